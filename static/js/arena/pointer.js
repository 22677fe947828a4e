// The arena's gestures for a mouse and for fingers.

/** @import { Point } from "./crowd.js" */
/** @import { ArenaPanel } from "./panel.js" */

/** How far a press may stray, in pixels, and still be a click. */
const STRAY = { mouse: 4, touch: 10 };
const LONG_PRESS = 450;

/** @param {ArenaPanel} panel */
export function followPointer(panel) {
  const { stage } = panel;
  const { canvas, camera } = stage;
  /** @type {Map<number, Point>} Where each pressed pointer last was. */
  const pressed = new Map();
  /** @type {"click" | "box" | "pan"} */
  let gesture = "pan";
  let start = { x: 0, y: 0 };
  let button = 0;
  let pressedAt = 0;

  /** @param {MouseEvent} event */
  function pixelOf({ clientX, clientY }) {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }
  const strayOf = (/** @type {PointerEvent} */ event) => STRAY[event.pointerType === "touch" ? "touch" : "mouse"];

  /** @param {typeof gesture} next */
  function become(next) {
    gesture = next;
    stage.box = undefined;
    stage.redraw();
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    start = pixelOf(event);
    pressedAt = event.timeStamp;
    pressed.set(event.pointerId, start);
    // On a Mac, Control with a click is a right-click.
    button = event.ctrlKey && event.pointerType === "mouse" ? 2 : event.button;
    stage.cursor = undefined;
    become(pressed.size === 1 ? "click" : "pan");
  });

  canvas.addEventListener("pointermove", (event) => {
    const last = pressed.get(event.pointerId);
    if (!last) return;
    const now = pixelOf(event);
    if (gesture === "click") {
      if (Math.hypot(now.x - start.x, now.y - start.y) <= strayOf(event)) return;
      become(button === 0 && panel.dragSelects ? "box" : "pan");
    }
    pressed.set(event.pointerId, now);
    const other = [...pressed.values()].find((point) => point !== now);
    if (gesture === "box") {
      stage.box = [stage.box?.[0] ?? camera.toArena(start), camera.toArena(now)];
    } else if (other) {
      const span = (/** @type {Point} */ point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
      camera.pan((now.x - last.x) / 2, (now.y - last.y) / 2);
      camera.zoom(span(now) / span(last), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
    } else {
      camera.pan(now.x - last.x, now.y - last.y);
    }
    stage.redraw();
  });

  canvas.addEventListener("pointerup", (event) => {
    if (!pressed.delete(event.pointerId)) return;
    const point = camera.toArena(start);
    const held = event.pointerType === "touch" && event.timeStamp - pressedAt >= LONG_PRESS;
    if (gesture === "box" && stage.box) panel.select(stage.box, event.shiftKey);
    else if (gesture === "click" && (button === 2 || held)) panel.order(point);
    else if (gesture === "click" && button === 0) panel.click(point, 1.5 * strayOf(event), event.shiftKey);
    become("pan");
  });
  canvas.addEventListener("pointercancel", (event) => {
    pressed.delete(event.pointerId);
    become("pan");
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // A middle press would start the browser's own scrolling.
  canvas.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a trackpad comes as small turns of the wheel, with Control.
      const turn = Math.max(-0.4, Math.min(0.4, pixels / (event.ctrlKey ? 100 : 400)));
      camera.zoom(Math.exp(-turn), pixelOf(event));
      stage.redraw();
    },
    { passive: false },
  );
}
