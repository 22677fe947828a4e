// The whole graph in small, with the part in view outlined. Pressing or dragging on it goes there.
import { find } from "../../page/dom.js";
import { settings } from "../../page/settings.js";
import { color } from "../../page/theme.js";
import { centreOn, visibleArea } from "../geometry/camera.js";
import { encloses, grown } from "../geometry/rect.js";
import { scene, sceneBounds } from "../geometry/scene.js";
import { on } from "../state.js";
import { categoryToken } from "./far.js";
import { frameColour } from "./frames.js";

const SIZE = { w: 168, h: 104 };
/** Cards narrower than this many pixels share a square of that side, so that the map's size bounds the painting. */
const GRAIN = 2;

const map = find("#minimap");
const canvas = /** @type {HTMLCanvasElement} */ (find("canvas", map));
const outline = find("div", map);
let view = { x: 0, y: 0, scale: 1 };
let bounds = sceneBounds();
let timer = 0;

/** The map stays out of the way while the whole graph is in view. */
export function placeMinimap() {
  const area = visibleArea();
  map.hidden = !settings.minimap.on || !scene.boxes.size || encloses(area, bounds);
  outline.style.transform = `translate(${area.x * view.scale + view.x}px,${area.y * view.scale + view.y}px)`;
  outline.style.width = `${area.w * view.scale}px`;
  outline.style.height = `${area.h * view.scale}px`;
}

function repaint() {
  timer = 0;
  bounds = sceneBounds();
  const { x, y, w, h } = grown(bounds, 60 + bounds.w / 20);
  const scale = Math.min(SIZE.w / w, SIZE.h / h);
  view = { scale, x: SIZE.w / 2 - (x + w / 2) * scale, y: SIZE.h / 2 - (y + h / 2) * scale };
  Object.assign(canvas, { width: SIZE.w * devicePixelRatio, height: SIZE.h * devicePixelRatio });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.transform(scale, 0, 0, scale, view.x, view.y);
  pen.globalAlpha = 0.15;
  for (const frame of scene.frames.values()) {
    pen.fillStyle = color(frameColour(frame));
    pen.fillRect(frame.x, frame.y, frame.w, frame.h);
  }
  pen.globalAlpha = 0.75;
  const side = GRAIN / scale;
  const filled = new Uint8Array(SIZE.w * SIZE.h);
  for (const box of scene.boxes.values()) {
    const [column, row] = [Math.floor((box.x - x) / side), Math.floor((box.y - y) / side)];
    const tiny = box.w < side;
    if (tiny && filled[row * SIZE.w + column]) continue;
    filled[row * SIZE.w + column] = 1;
    pen.fillStyle = color(categoryToken(box.shape.category));
    if (tiny) pen.fillRect(x + column * side, y + row * side, side, side);
    else pen.fillRect(box.x, box.y, box.w, box.h);
  }
  placeMinimap();
}

function repaintSoon() {
  if (!timer) timer = setTimeout(repaint, 120 + scene.boxes.size / 50);
}

/** @param {PointerEvent} event */
function goTo({ offsetX, offsetY }) {
  centreOn({ x: (offsetX - view.x) / view.scale, y: (offsetY - view.y) / view.scale });
}

canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  goTo(event);
});
canvas.addEventListener("pointermove", (event) => {
  if (canvas.hasPointerCapture(event.pointerId)) goTo(event);
});

repaintSoon();
on(["scene"], repaintSoon);
on(["camera"], placeMinimap);
document.addEventListener("themechange", repaintSoon);
