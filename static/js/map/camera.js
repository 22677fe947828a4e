// Which part of the Map is in view. A point of it is drawn at `point * zoom + camera`.
import { find } from "../page/dom.js";
import { MARGIN } from "./model.js";
import { view } from "./shown.js";

/** @import { Rect } from "./model.js" */

/** A Map opens no smaller than can be read, and no larger than looks right. */
const [LEAST_OPENING, MOST_OPENING] = [0.56, 1.3];
/** Below this zoom only names are drawn, as the smaller texts cannot be read. */
const LEGIBLE = 0.48;
const [LEAST_ZOOM, MOST_ZOOM] = [0.05, 3];

export const plane = find("#map-plane");
export const camera = { x: 0, y: 0, zoom: 1 };
/** Fires "move". */
export const cameraNews = new EventTarget();

let size = { width: 1, height: 1 };
/** Whether the person has chosen what is in view, so that a new layout should leave it alone. */
let steered = false;

/** @param {typeof camera} to */
function moveTo(to) {
  Object.assign(camera, to);
  const [x, y] = [camera.x - MARGIN * camera.zoom, camera.y - MARGIN * camera.zoom];
  plane.style.transform = `translate(${x}px,${y}px) scale(${camera.zoom})`;
  plane.classList.toggle("far", camera.zoom < LEGIBLE);
  cameraNews.dispatchEvent(new Event("move"));
}

/** @param {number} [least] */
export function fit(least = LEAST_ZOOM) {
  const [width, height] = [view.clientWidth, view.clientHeight];
  const zoom = Math.max(least, Math.min(width / size.width, height / size.height, MOST_OPENING));
  const [x, y] = [width - size.width * zoom, height - size.height * zoom].map((spare) => Math.round(spare / 2));
  steered = least === LEAST_ZOOM && zoom < LEAST_OPENING;
  moveTo({ x: Math.max(x, 0) + MARGIN * zoom, y: Math.max(y, 0) + MARGIN * zoom, zoom });
}

/**
 * @param {typeof size} drawn
 * @param {boolean} afresh Whether to forget where the person had gone.
 */
export function frame(drawn, afresh) {
  size = drawn;
  if (afresh || !steered) fit(LEAST_OPENING);
}

/**
 * @param {number} dx
 * @param {number} dy
 */
export function panBy(dx, dy) {
  steered = true;
  moveTo({ ...camera, x: camera.x + dx, y: camera.y + dy });
}

/**
 * @param {number} factor
 * @param {{x: number, y: number}} [about] The point of the view that stays where it is.
 */
export function zoomBy(factor, about = { x: view.clientWidth / 2, y: view.clientHeight / 2 }) {
  const zoom = Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, camera.zoom * factor));
  const kept = zoom / camera.zoom;
  steered = true;
  moveTo({ x: about.x - (about.x - camera.x) * kept, y: about.y - (about.y - camera.y) * kept, zoom });
}

/**
 * @param {Rect} rect
 * @returns {Rect}
 */
export const inView = ({ x, y, w, h }) => ({
  x: x * camera.zoom + camera.x,
  y: y * camera.zoom + camera.y,
  w: w * camera.zoom,
  h: h * camera.zoom,
});

/** @param {Rect} rect */
export function bringIntoView(rect) {
  const { x, y, w, h } = inView(rect);
  if (x + w > 0 && y + h > 0 && x < view.clientWidth && y < view.clientHeight) return;
  panBy((view.clientWidth - w) / 2 - x, (view.clientHeight - h) / 2 - y);
}

/** @param {{clientX: number, clientY: number}} event */
export function pointOf({ clientX, clientY }) {
  const { x, y } = view.getBoundingClientRect();
  return { x: clientX - x, y: clientY - y };
}
