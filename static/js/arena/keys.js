// The arena's keys. The arrows move a cursor, which does what the mouse would.

/** @import { ArenaPanel } from "./panel.js" */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** The cursor crosses the view's height in this many steps. */
const STEPS = 16;
export const ZOOM_STEP = 1.5;

/** @param {ArenaPanel} panel */
export function followKeys(panel) {
  const { stage } = panel;
  const { canvas, camera } = stage;
  const cursor = () => (stage.cursor ??= camera.centre);
  const step = () => camera.height / STEPS;

  /** @type {(way: number[], boxing: boolean) => void} */
  function move([right, down], boxing) {
    const from = cursor();
    const length = step() / camera.scale;
    stage.cursor = camera.inside({ x: from.x + right * length, y: from.y + down * length });
    camera.reveal(stage.cursor);
    if (boxing && panel.canSelect) stage.box = [stage.box?.[0] ?? from, stage.cursor];
  }

  /** @param {number} by */
  function visit(by) {
    const { crowd } = stage;
    if (!crowd?.length) return;
    const at = crowd.id.indexOf(stage.marked);
    const next = (Math.max(at, by < 0 ? 0 : -1) + by + crowd.length) % crowd.length;
    stage.cursor = crowd.at(next);
    camera.reveal(stage.cursor);
    panel.card.show(crowd.id[next]);
  }

  /** @type {Record<string, (event: KeyboardEvent) => void>} */
  const keys = {
    Enter: ({ shiftKey }) => (shiftKey ? panel.order(cursor()) : panel.click(cursor(), step() / 2, false)),
    ContextMenu: () => panel.order(cursor()),
    Escape: () => panel.dismiss(),
    "+": () => camera.zoom(ZOOM_STEP, camera.toPixels(cursor())),
    "=": (event) => keys["+"](event),
    "-": () => camera.zoom(1 / ZOOM_STEP, camera.toPixels(cursor())),
    Home: () => camera.fit(),
    PageDown: () => visit(1),
    PageUp: () => visit(-1),
  };

  canvas.addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey) {
      if (key.toLowerCase() !== "a") return;
      panel.selectAll();
    } else if (event.altKey) return;
    else if (key in ARROWS) move(ARROWS[key], event.shiftKey);
    else if (key in keys) keys[key](event);
    else return;
    event.preventDefault();
    stage.redraw();
  });
  canvas.addEventListener("keyup", (event) => {
    if (event.key !== "Shift" || !stage.cursor || !stage.box) return;
    panel.select(stage.box, false);
    stage.box = undefined;
    stage.redraw();
  });
  canvas.addEventListener("blur", () => {
    stage.cursor = stage.box = undefined;
    stage.redraw();
  });
}
