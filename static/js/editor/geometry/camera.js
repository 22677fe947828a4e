// Which part of the graph is in view. A point of the graph is drawn at `point * zoom + camera`.
import { find } from "../../page/dom.js";
import { emit, on } from "../state.js";
import { encloses, middle } from "./rect.js";
import { scene, sceneBounds } from "./scene.js";

/** @import { Point, Rect } from "./rect.js" */

const LEAST_ZOOM = 0.01;
const MOST_ZOOM = 2.5;
/** A desk with less room does not shrink the cards past this. */
const LEGIBLE_ZOOM = 0.6;

export const viewport = find("#canvas");
export const camera = { x: 0, y: 0, zoom: 1 };

/** Where the canvas is in the window. It is kept here so that no gesture forces a layout. */
export let screen = viewport.getBoundingClientRect();

/** @type {Map<string, typeof camera>} */
const remembered = new Map();
/** @type {Rect | undefined} What the camera was fitted to, until it is moved. */
let fitted;

/**
 * @param {{clientX: number, clientY: number}} event
 * @returns {Point}
 */
export const toGraph = ({ clientX, clientY }) => ({
  x: (clientX - screen.x - camera.x) / camera.zoom,
  y: (clientY - screen.y - camera.y) / camera.zoom,
});

/**
 * @param {Point} point
 * @returns {Point}
 */
export const toWindow = ({ x, y }) => ({
  x: x * camera.zoom + camera.x + screen.x,
  y: y * camera.zoom + camera.y + screen.y,
});

/** @returns {Rect} */
export const visibleArea = () => ({
  x: -camera.x / camera.zoom,
  y: -camera.y / camera.zoom,
  w: screen.width / camera.zoom,
  h: screen.height / camera.zoom,
});

/** @param {typeof camera} view */
function moveTo(view) {
  fitted = undefined;
  remembered.set(scene.id, { ...Object.assign(camera, view) });
  emit("camera");
}

/** @param {number} zoom */
const limited = (zoom) => Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, zoom));

/**
 * @param {number} dx
 * @param {number} dy
 */
export const panBy = (dx, dy) => moveTo({ x: camera.x + dx, y: camera.y + dy, zoom: camera.zoom });

/**
 * @param {number} factor
 * @param {Point} [about] The point of the graph that stays where it is.
 */
export function zoomBy(factor, about = middle(visibleArea())) {
  const zoom = limited(camera.zoom * factor);
  moveTo({ x: camera.x + about.x * (camera.zoom - zoom), y: camera.y + about.y * (camera.zoom - zoom), zoom });
}

/**
 * @param {Point} point
 * @param {number} [wanted] The zoom.
 */
export function centreOn(point, wanted = camera.zoom) {
  const zoom = limited(wanted);
  moveTo({ x: Math.round(screen.width / 2 - point.x * zoom), y: Math.round(screen.height / 2 - point.y * zoom), zoom });
}

/**
 * @param {Rect} rect
 * @param {number} [least] The zoom that it keeps even if the rectangle then overflows.
 */
export function fit(rect, least = 0) {
  const margin = Math.min(80, screen.width / 12);
  const zoom = Math.min(1, (screen.width - margin) / (rect.w || 1), (screen.height - margin) / (rect.h || 1));
  centreOn(middle(rect), Math.max(least, zoom));
  fitted = rect;
}

/** @param {Rect} rect */
export function bringIntoView(rect) {
  if (!encloses(visibleArea(), rect)) centreOn(middle(rect));
}

export function measure() {
  screen = viewport.getBoundingClientRect();
}

new ResizeObserver(() => {
  measure();
  emit("camera");
}).observe(viewport);
document.addEventListener("scroll", measure, { capture: true, passive: true });

// Each desk gives the canvas another size. What was fitted is fitted again, and any other view keeps its middle.
document.addEventListener("deskshown", () => {
  const [before, centre] = [screen, middle(visibleArea())];
  measure();
  if (screen.width === before.width && screen.height === before.height) return;
  if (fitted) fit(fitted, Math.min(camera.zoom, LEGIBLE_ZOOM));
  else centreOn(centre);
});

on(["graph"], () => {
  const view = remembered.get(scene.id);
  if (view) moveTo(view);
  else fit(sceneBounds());
});
