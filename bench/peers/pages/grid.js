// The graph and the view that the peers' pages show.
export * from "./cells.js";

/** The zoom, and where the origin is on screen. */
export const start = {
  zoom: Number(new URLSearchParams(location.search).get("zoom") ?? 1),
  x: innerWidth / 2,
  y: innerHeight / 2,
};
