// The graph that every page shows. Defined in docs/reference/benchmarks.md.
const COLUMNS = 100;
const ROWS = 50;
const PITCH = { x: 200, y: 120 };

export const WIDTH = 140;
export const HEIGHT = 76; // title bar included

/** Each node's top left corner. The origin lies between the four middle nodes. */
export const cells = Array.from({ length: COLUMNS * ROWS }, (_, i) => ({
  title: `Node ${i}`,
  x: ((i % COLUMNS) - COLUMNS / 2) * PITCH.x + (PITCH.x - WIDTH) / 2,
  y: (Math.floor(i / COLUMNS) - ROWS / 2) * PITCH.y + (PITCH.y - HEIGHT) / 2,
}));

export const wires = cells.flatMap((_, i) => ((i + 1) % COLUMNS ? [{ from: i, to: i + 1 }] : []));
