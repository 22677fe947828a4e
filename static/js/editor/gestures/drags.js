// The drags that pan, select, move and resize. Each begins on a press and makes at most one edit, when it ends.
import { carried, moving, reframing } from "../actions/arrange.js";
import { routing, splicing } from "../actions/connect.js";
import { edit, snap } from "../actions/edit.js";
import { setOverlay } from "../drawing/overlay.js";
import { panBy } from "../geometry/camera.js";
import { linkNear } from "../geometry/hit.js";
import { boundsOf, encloses, grown, overlaps } from "../geometry/rect.js";
import { linksAt, scene } from "../geometry/scene.js";
import { select, selection, toggle } from "../selection.js";
import { emit } from "../state.js";

/** @import { Frame, Node } from "../../document/model.js" */
/** @import { Point } from "../geometry/rect.js" */
/** @import { Link } from "../geometry/scene.js" */

/**
 * @typedef {object} Gesture
 * @property {(point: Point, event: PointerEvent) => void} [move]
 * @property {(point: Point, event: PointerEvent) => void} [drop] The release after a drag.
 * @property {() => void} [click] The release of a press that never moved.
 * @property {() => void} [restore] Puts back what `move` changed. It also runs before `drop`.
 * @property {boolean} [pans] Whether the drag itself moves the view.
 */

/**
 * @param {PointerEvent} press
 * @param {() => void} [click]
 * @returns {Gesture}
 */
export function pan(press, click) {
  let last = press;
  return {
    pans: true,
    click,
    move(_, event) {
      panBy(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    },
  };
}

/**
 * @param {Point} start
 * @param {boolean} adding
 * @returns {Gesture}
 */
export function boxSelect(start, adding) {
  const kept = adding ? { ...selection } : { nodes: [], frames: [] };
  return {
    click: () => select(kept),
    move(point) {
      const band = boundsOf([grown(start, 0), grown(point, 0)]);
      const nodes = [...scene.boxes.values()].filter((box) => overlaps(box, band)).map((box) => box.id);
      const frames = [...scene.frames.values()].filter((frame) => encloses(band, frame)).map((frame) => frame.id);
      select({ nodes: [...kept.nodes, ...nodes], frames: [...kept.frames, ...frames] });
      setOverlay({ band });
    },
  };
}

/**
 * The wire near the pointer that a node could be spliced into.
 * @param {Node} node
 * @param {Point} point
 */
export const spliceTarget = (node, point) => linkNear(point, 30, (link) => splicing(node, link).length > 0).link;

/**
 * Selects a card or frame, and drags the selection by it.
 * @param {"nodes" | "frames"} kind
 * @param {Point & {id: string}} handle
 * @param {Point} start
 * @param {boolean} adding
 * @param {() => void} [click] What a plain click does besides selecting.
 * @returns {Gesture}
 */
export function moveSelection(kind, handle, start, adding, click) {
  const wasSelected = selection[kind].has(handle.id);
  if (!wasSelected) adding ? toggle(kind, handle.id) : select({ [kind]: [handle.id] });
  const load = carried();
  const points = [...load.boxes, ...load.frames, ...load.links.flatMap((link) => link.via)];
  const origins = points.map(({ x, y }) => ({ x, y }));
  const origin = { x: handle.x, y: handle.y };
  const loose = points.length === 1 && kind === "nodes" && !linksAt(handle.id).length ? load.boxes[0].node : undefined;
  const boxes = new Set(load.boxes);
  let shift = { x: 0, y: 0 };
  /** @type {Link | undefined} */
  let target;

  /** @param {Point} by */
  function show(by) {
    points.forEach((point, i) => {
      point.x = origins[i].x + by.x;
      point.y = origins[i].y + by.y;
    });
    emit("motion");
  }

  return {
    click() {
      if (adding) return wasSelected ? toggle(kind, handle.id) : undefined;
      select({ [kind]: [handle.id] });
      click?.();
    },
    move(point, { altKey }) {
      const place = altKey ? Math.round : snap;
      shift = { x: place(origin.x + point.x - start.x) - origin.x, y: place(origin.y + point.y - start.y) - origin.y };
      target = loose && spliceTarget(loose, point);
      show(shift);
      setOverlay({ hot: target?.id, carry: { ...shift, boxes } });
    },
    restore: () => show({ x: 0, y: 0 }),
    drop() {
      if (shift.x || shift.y)
        edit([...moving(load, shift.x, shift.y), ...(loose && target ? splicing(loose, target) : [])]);
    },
  };
}

/**
 * Drags some of an object's numbers, and saves them at the end.
 * @template {object} T
 * @param {T} subject
 * @param {(point: Point) => Partial<T>} changeAt
 * @param {(change: Partial<T>) => void} save
 * @returns {Gesture}
 */
function adjust(subject, changeAt, save) {
  const original = { ...subject };
  const show = (/** @type {Partial<T>} */ change) => {
    Object.assign(subject, change);
    emit("motion");
  };
  return {
    move: (point) => show(changeAt(point)),
    restore: () => show(original),
    drop: (point) => save(changeAt(point)),
  };
}

/** @param {Frame} frame */
export const resizeFrame = (frame) =>
  adjust(
    frame,
    ({ x, y }) => ({ w: Math.max(120, snap(x - frame.x)), h: Math.max(60, snap(y - frame.y)) }),
    (size) => edit([reframing(frame, size)]),
  );

/**
 * @param {Link} link
 * @param {number} stop Which of its reroute points.
 */
export const moveStop = (link, stop) =>
  adjust(
    link,
    ({ x, y }) => ({ via: link.via.with(stop, { x: Math.round(x), y: Math.round(y) }) }),
    ({ via = [] }) => edit([routing(link, via)]),
  );
