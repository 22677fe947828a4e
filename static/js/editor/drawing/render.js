// Draws at most once a frame, and only what is in view.
import { mapShown } from "../../map/shown.js";
import { find } from "../../page/dom.js";
import { camera, viewport, visibleArea } from "../geometry/camera.js";
import { DETAIL_ZOOM } from "../geometry/hit.js";
import { encloses, grown, overlaps } from "../geometry/rect.js";
import { scene } from "../geometry/scene.js";
import { on } from "../state.js";
import { drawCards, MOST_CARDS } from "./cards.js";
import { drawFrames } from "./frames.js";
import { pulses } from "./overlay.js";
import { paint, slide } from "./paint.js";

/** A pan paints this many pixels past each edge, and then only slides the picture until they are used up. */
const PAN_MARGIN = 256;

const plane = find("#plane");
const stale = { paint: true, marks: true };
let requested = false;
let drawn = { x: 0, y: 0, zoom: 0 };
let painted = { area: visibleArea(), zoom: 0, near: false };
let settle = 0;

/** While it pans, the plane is a layer of its own. At rest and while zooming it is not, so that its text is sharp. */
function movePlane() {
  if (camera.x === drawn.x && camera.y === drawn.y && camera.zoom === drawn.zoom) return;
  plane.classList.toggle("panning", camera.zoom === drawn.zoom);
  clearTimeout(settle);
  settle = setTimeout(() => plane.classList.remove("panning"), 1000);
  plane.style.transform = `translate(${Math.round(camera.x)}px,${Math.round(camera.y)}px) scale(${camera.zoom})`;
  drawn = { ...camera };
}

/** @param {import("../geometry/rect.js").Rect} area */
const boxesIn = (area) => [...scene.boxes.values()].filter((box) => overlaps(box, area));

export function draw() {
  requested = false;
  if (mapShown()) return;
  const area = visibleArea();
  // Pins and badges stand a little outside their cards.
  const detailed = camera.zoom >= DETAIL_ZOOM ? boxesIn(grown(area, 30)) : undefined;
  const near = detailed !== undefined && detailed.length <= MOST_CARDS;
  movePlane();
  drawCards(near ? detailed : undefined, stale.marks);
  drawFrames(area);

  const unchanged = !stale.paint && (near || !stale.marks) && painted.zoom === camera.zoom && painted.near === near;
  if (!unchanged || !encloses(grown(painted.area, 0.01), area)) {
    const margin = unchanged ? PAN_MARGIN : 0;
    painted = { area: grown(area, margin / camera.zoom), zoom: camera.zoom, near };
    paint(painted.area, margin, near ? [] : boxesIn(painted.area));
  }
  slide();
  if (viewport.dataset.drawn !== scene.id) viewport.dataset.drawn = scene.id;
  Object.assign(stale, { paint: false, marks: false });
  if (pulses.size) request({ paint: true });
}

/** @param {Partial<typeof stale>} parts */
function request(parts) {
  Object.assign(stale, parts);
  if (!requested) requestAnimationFrame(draw);
  requested = true;
}

on(["camera"], () => request({}));
on(["motion", "overlay"], () => request({ paint: true }));
on(["scene", "selection", "view"], () => request({ paint: true, marks: true }));
on(["marks"], () => request({ marks: true }));
document.addEventListener("themechange", () => request({ paint: true }));
