// Moving, lining up, framing and deleting what is selected.
import { newId } from "../../document/model.js";
import { fit, visibleArea } from "../geometry/camera.js";
import { frameHeadroom, layOut } from "../geometry/layout.js";
import { boundsOf, encloses, GRID, grown, middle } from "../geometry/rect.js";
import { scene, sceneBounds } from "../geometry/scene.js";
import { select, selectedBoxes, selectedFrames, selection } from "../selection.js";
import { routing } from "./connect.js";
import { edit, snap } from "./edit.js";

/** @import { Edit, Frame } from "../../document/model.js" */
/** @import { Point, Rect } from "../geometry/rect.js" */
/** @import { Box, Link } from "../geometry/scene.js" */

/** @typedef {{boxes: Box[], frames: Frame[], links: Link[]}} Load */

/**
 * The selection, with what its frames hold and the wires that lie wholly within it.
 * @returns {Load}
 */
export function carried() {
  const holders = selectedFrames();
  const held = (/** @type {Rect} */ rect) => holders.some((frame) => encloses(frame, rect));
  const boxes = new Set([...scene.boxes.values()].filter((box) => selection.nodes.has(box.id) || held(box)));
  const links = [...scene.links.values()].filter((link) => boxes.has(link.from) && boxes.has(link.to));
  return { boxes: [...boxes], frames: [...scene.frames.values()].filter(held), links };
}

/**
 * @param {Box} box
 * @param {Point} to
 * @returns {Edit}
 */
const placing = ({ id }, { x, y }) => ({ op: "moveNode", id, value: [x, y] });

/**
 * @param {Frame} frame
 * @param {Partial<Frame>} change
 * @returns {Edit}
 */
export const reframing = (frame, change) => ({ op: "setFrame", id: frame.id, value: change });

/**
 * The edits that move a load from where it stands in the scene.
 * @param {Load} load
 * @param {number} dx
 * @param {number} dy
 */
export function moving({ boxes, frames, links }, dx, dy) {
  const moved = (/** @type {Point} */ { x, y }) => ({ x: x + dx, y: y + dy });
  return [
    // Someone else may have deleted one of them during the drag.
    ...boxes.filter(({ id }) => scene.boxes.has(id)).map((box) => placing(box, moved(box))),
    ...frames.map((frame) => reframing(frame, moved(frame))),
    ...links.filter((link) => link.via.length).map((link) => routing(link, link.via.map(moved))),
  ];
}

/**
 * @param {number} dx
 * @param {number} dy
 */
export function nudge(dx, dy) {
  edit(moving(carried(), dx, dy), { merge: `nudge ${scene.id} ${[...selection.nodes, ...selection.frames]}` });
}

export function deleteSelection() {
  edit([
    ...[...selection.wires].map((id) => ({ op: "removeWire", id })),
    ...[...selection.nodes].map((id) => ({ op: "removeNode", id })),
    ...[...selection.frames].map((id) => ({ op: "removeFrame", id })),
  ]);
}

/**
 * @param {"x" | "y"} axis
 * @param {number} share 0 lines up the near edges, 0.5 the middles and 1 the far edges.
 */
export function align(axis, share) {
  const boxes = selectedBoxes();
  const bounds = boundsOf(boxes);
  const size = axis === "x" ? "w" : "h";
  edit(boxes.map((box) => placing(box, { ...box, [axis]: bounds[axis] + (bounds[size] - box[size]) * share })));
}

/**
 * Makes the gaps between the selected cards equal.
 * @param {"x" | "y"} axis
 */
export function distribute(axis) {
  const boxes = selectedBoxes().sort((a, b) => a[axis] - b[axis]);
  const size = axis === "x" ? "w" : "h";
  const spare = boundsOf(boxes)[size] - boxes.reduce((sum, box) => sum + box[size], 0);
  const gap = Math.max(GRID, spare / (boxes.length - 1));
  let next = boxes[0][axis];
  edit(
    boxes.map((box) => {
      const at = Math.round(next);
      next += box[size] + gap;
      return placing(box, { ...box, [axis]: at });
    }),
  );
}

/** Lays out the selection if it holds several cards, and else the whole graph. */
export function autoLayout() {
  const chosen = carried();
  const whole = chosen.boxes.length < 2;
  const { boxes, frames, links } = whole
    ? { boxes: [...scene.boxes.values()], frames: [...scene.frames.values()], links: [...scene.links.values()] }
    : chosen;
  const places = layOut(boxes, frames, links, boundsOf([...boxes, ...frames]));
  edit([
    ...boxes.map((box) => placing(box, places.get(box) ?? box)),
    ...frames.map((frame) => reframing(frame, places.get(frame) ?? {})),
    ...links.filter((link) => link.via.length).map((link) => routing(link, [])),
  ]);
  if (whole) fit(sceneBounds());
}

/** Draws a comment frame around the selection, or an empty one in the middle of the view. */
export function addFrame() {
  const held = [...selectedBoxes(), ...selectedFrames()];
  const { x, y, w, h } = held.length ? grown(boundsOf(held), GRID) : grown(middle(visibleArea()), 140);
  const above = frameHeadroom("", w) - GRID;
  const frame = { id: newId("f"), title: "Comment", x: snap(x), y: snap(y - above), w, h: h + above };
  if (edit([{ op: "addFrame", value: frame }])) select({ frames: [frame.id] });
}
