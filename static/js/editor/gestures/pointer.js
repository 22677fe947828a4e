// Turns pointer events on the canvas into gestures, and the wheel and two fingers into panning and zooming.

import { settings } from "../../page/settings.js";
import { setOverlay } from "../drawing/overlay.js";
import { measure, panBy, screen, toGraph, viewport, zoomBy } from "../geometry/camera.js";
import { on } from "../state.js";
import { hover, unhover } from "./hover.js";
import { doubleClick, gestureFor, rightClick } from "./press.js";

/** @import { Gesture } from "./drags.js" */

const LONG_PRESS_MS = 550;

/** @type {{gesture: Gesture, press: PointerEvent, last: PointerEvent, moved: boolean} | undefined} */
let active;
/** @type {Map<number, PointerEvent>} */
const fingers = new Map();
/** @type {PointerEvent | undefined} */
let resting;
let spaceHeld = false;

/** Where the mouse is in the graph, if it is over the canvas and was used since the keyboard moved the selection. */
export const pointerPlace = () => resting && toGraph(resting);

export function forgetPointer() {
  resting = undefined;
}

/** @param {MouseEvent} a @param {MouseEvent} b */
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** Ends the gesture under way and puts back what it moved. Says whether there was one. */
export function cancelGesture() {
  const ended = active;
  active = undefined;
  if (ended?.moved) {
    ended.gesture.restore?.();
    setOverlay({});
  }
  viewport.classList.remove("dragging");
  return Boolean(ended);
}

/** Keeps panning while a drag is held past the edge of the canvas. */
function followEdge() {
  if (!active?.moved || active.gesture.pans) return;
  const { last, gesture } = active;
  const speed = (/** @type {number} */ at, /** @type {number} */ low, /** @type {number} */ high) =>
    (Math.min(60, Math.max(0, low - at)) - Math.min(60, Math.max(0, at - high))) / 4;
  const [dx, dy] = [speed(last.clientX, screen.left, screen.right), speed(last.clientY, screen.top, screen.bottom)];
  if (dx || dy) {
    panBy(dx, dy);
    gesture.move?.(toGraph(last), last);
  }
  requestAnimationFrame(followEdge);
}

/** @param {PointerEvent} event One of two fingers, which has moved. */
function pinch(event) {
  const before = fingers.get(event.pointerId) ?? event;
  const other = [...fingers.values()].find((finger) => finger !== before) ?? event;
  panBy((event.clientX - before.clientX) / 2, (event.clientY - before.clientY) / 2);
  const between = { clientX: (event.clientX + other.clientX) / 2, clientY: (event.clientY + other.clientY) / 2 };
  zoomBy((apart(event, other) + 1) / (apart(before, other) + 1), toGraph(between));
}

viewport.addEventListener("pointerdown", (press) => {
  measure();
  unhover();
  cancelGesture();
  viewport.focus({ preventScroll: true });
  viewport.setPointerCapture(press.pointerId);
  if (press.pointerType === "touch") {
    if (fingers.set(press.pointerId, press).size > 1) return;
    setTimeout(() => active?.press === press && !active.moved && cancelGesture() && rightClick(press), LONG_PRESS_MS);
  }
  active = { gesture: gestureFor(press, spaceHeld), press, last: press, moved: false };
});

viewport.addEventListener("pointermove", (event) => {
  if (fingers.has(event.pointerId)) {
    if (fingers.size === 2) pinch(event);
    fingers.set(event.pointerId, event);
  } else resting = event;
  if (!active) return fingers.size ? undefined : hover(event);
  active.last = event;
  if (!active.moved) {
    if (apart(event, active.press) < (event.pointerType === "touch" ? 8 : 4)) return;
    active.moved = true;
    viewport.classList.toggle("dragging", Boolean(active.gesture.pans));
    requestAnimationFrame(followEdge);
  }
  active.gesture.move?.(toGraph(event), event);
});

viewport.addEventListener("pointerup", (event) => {
  fingers.delete(event.pointerId);
  const ended = active;
  cancelGesture();
  if (ended?.moved) ended.gesture.drop?.(toGraph(event), event);
  else ended?.gesture.click?.();
});

viewport.addEventListener("pointercancel", (event) => {
  fingers.delete(event.pointerId);
  cancelGesture();
});

viewport.addEventListener("pointerleave", () => {
  forgetPointer();
  unhover();
});

viewport.addEventListener("dblclick", doubleClick);
viewport.addEventListener("contextmenu", (event) => event.preventDefault());
// The press has already placed the focus. Left alone, a tap would take it back from a field that it had just opened,
// and the middle button would start the browser's own scrolling.
viewport.addEventListener("mousedown", (event) => event.preventDefault());

/** @param {WheelEvent} event */
export function wheel(event) {
  event.preventDefault();
  const unit = [1, 32, screen.height][event.deltaMode];
  const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
  if (event.ctrlKey || event.metaKey || settings.wheelZooms.on) {
    // A pinch on a trackpad sends small steps and a wheel large ones: the limit suits both.
    zoomBy(Math.exp(-Math.max(-20, Math.min(20, dy)) / 100), toGraph(event));
  } else if (event.shiftKey && !dx) panBy(-dy, 0);
  else panBy(-dx, -dy);
  if (active?.moved && !active.gesture.pans) active.gesture.move?.(toGraph(active.last), active.last);
}

viewport.addEventListener("wheel", wheel, { passive: false });

/** @param {boolean} held */
function holdSpace(held) {
  spaceHeld = held;
  viewport.classList.toggle("pannable", held);
}

addEventListener("keydown", ({ code, target }) => {
  if (code === "Space" && (target === viewport || target === document.body)) holdSpace(true);
});
addEventListener("keyup", ({ code }) => code === "Space" && holdSpace(false));
addEventListener("blur", () => holdSpace(false));

on(["graph"], cancelGesture);
