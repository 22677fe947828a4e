// Draws at most once a frame, and only what is in view.
import { find } from "../../page/dom.js";
import { camera, viewport, visibleArea } from "../geometry/camera.js";
import { DETAIL_ZOOM } from "../geometry/hit.js";
import { grown, overlaps } from "../geometry/rect.js";
import { scene } from "../geometry/scene.js";
import { on } from "../state.js";
import { drawCards } from "./cards.js";
import { drawFrames } from "./frames.js";
import { pulses } from "./overlay.js";
import { paint } from "./paint.js";

const MOST_CARDS = 300;

const plane = find("#plane");
const stale = { paint: true, marks: true };
let requested = false;
let drawn = { x: 0, y: 0, zoom: 0 };
let settle = 0;

/** While it pans, the plane is a layer of its own. At rest and while zooming it is not, so that its text is sharp. */
function movePlane() {
  if (camera.x === drawn.x && camera.y === drawn.y && camera.zoom === drawn.zoom) return;
  plane.classList.toggle("panning", camera.zoom === drawn.zoom);
  clearTimeout(settle);
  settle = setTimeout(() => plane.classList.remove("panning"), 400);
  plane.style.transform = `translate(${Math.round(camera.x)}px,${Math.round(camera.y)}px) scale(${camera.zoom})`;
  drawn = { ...camera };
}

function draw() {
  requested = false;
  const area = grown(visibleArea(), 30);
  const visible = [...scene.boxes.values()].filter((box) => overlaps(box, area));
  const near = camera.zoom >= DETAIL_ZOOM && visible.length <= MOST_CARDS;
  movePlane();
  drawCards(near ? visible : [], stale.marks);
  drawFrames(area);
  if (stale.paint || !near) paint(area, near ? [] : visible);
  viewport.dataset.drawn = scene.id;
  Object.assign(stale, { paint: false, marks: false });
  if (pulses.size) request({ paint: true });
}

/** @param {Partial<typeof stale>} parts */
function request(parts) {
  Object.assign(stale, parts);
  if (!requested) requestAnimationFrame(draw);
  requested = true;
}

on(["camera", "motion", "overlay"], () => request({ paint: true }));
on(["scene", "selection"], () => request({ paint: true, marks: true }));
on(["marks"], () => request({ marks: true }));
document.addEventListener("themechange", () => request({ paint: true }));
