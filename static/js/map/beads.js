// The beads that run along arrows. They are painted on a canvas under the drawing, which therefore never repaints for them.
import { find } from "../page/dom.js";
import { camera, cameraNews } from "./camera.js";
import { drawn, onDrawing } from "./drawing.js";
import { thickness } from "./gauges.js";
import { entry } from "./model.js";
import { mapShown, view } from "./shown.js";

/** @import { DrawnArrow } from "./drawing.js" */
/** @import { Reading } from "./model.js" */

/**
 * An arrow as the beads know it. Its points are SAMPLE apart, x then y. `phase` is how far its first bead has come,
 * and `bursts` how far each of those has that a flow sent.
 * @typedef {{points: Float32Array, length: number, colour: string, weight: number, phase: number, bursts: number[]}} Track
 */

const SAMPLE = 2;
const SPACING = 18;
/** Pixels a second. */
const [SLOWEST, FASTEST, BURST] = [14, 80, 170];
/** Below this zoom a bead would be less than a pixel. */
const LEAST_ZOOM = 0.2;

const canvas = /** @type {HTMLCanvasElement} */ (find("#map-beads"));
/** Keeps a canvas off the graphics card, for which hundreds of tiny copies are dear, and far dearer where it is emulated. */
const IN_MEMORY = { willReadFrequently: true };
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", IN_MEMORY));
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Map<string, Track>} */
let tracks = new Map();
/** @type {Map<string, ImageBitmap>} */
const sprites = new Map();
/** @type {Reading | undefined} */
let shown;
let [moving, requested, last] = [false, false, 0];

/** @param {string} path Cubic curves, as a first point and then three for each. */
function sample(path) {
  const c = (path.match(/-?[\d.]+/g) ?? []).map(Number);
  const points = [c[0], c[1]];
  let [x, y, gone] = [c[0], c[1], 0];
  for (let at = 0; at + 7 < c.length; at += 6) {
    const steps = Math.ceil(Math.hypot(c[at + 6] - c[at], c[at + 7] - c[at + 1])) + 8;
    for (let step = 1; step <= steps; step++) {
      const [t, u] = [step / steps, 1 - step / steps];
      const along = (/** @type {number} */ i) =>
        u * u * u * c[i] + 3 * u * u * t * c[i + 2] + 3 * u * t * t * c[i + 4] + t * t * t * c[i + 6];
      const [nextX, nextY] = [along(at), along(at + 1)];
      gone += Math.hypot(nextX - x, nextY - y);
      [x, y] = [nextX, nextY];
      for (; gone >= SAMPLE; gone -= SAMPLE) points.push(x, y);
    }
  }
  return Float32Array.from(points);
}

/** @param {DrawnArrow} arrow */
function trackOf({ key, element }) {
  let track = tracks.get(key);
  if (!track) {
    const points = sample(element.firstElementChild?.getAttribute("d") ?? "");
    const length = (points.length / 2 - 1) * SAMPLE;
    track = { points, length, colour: getComputedStyle(element).color, weight: 0, phase: 0, bursts: [] };
    tracks.set(key, track);
  }
  return track;
}

/**
 * A bead, painted once. Copying it costs far less than filling a circle.
 * @param {string} colour
 * @param {number} size In the canvas's pixels.
 */
function spriteOf(colour, size) {
  const key = `${colour} ${size}`;
  let sprite = sprites.get(key);
  if (!sprite) {
    const sheet = new OffscreenCanvas(size, size);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (sheet.getContext("2d", IN_MEMORY));
    pen.fillStyle = colour;
    pen.arc(size / 2, size / 2, size / 2, 0, 2 * Math.PI);
    pen.fill();
    sprite = sheet.transferToImageBitmap();
    sprites.set(key, sprite);
  }
  return sprite;
}

/** @param {number} now */
function paint(now) {
  const seconds = moving && !stillness.matches ? Math.min(now - last, 100) / 1000 : 0;
  [requested, last] = [false, now];
  context.clearRect(0, 0, canvas.width, canvas.height);
  if (!mapShown() || camera.zoom < LEAST_ZOOM) return;
  const [scale, left, top] = [camera.zoom, camera.x, camera.y].map((value) => value * devicePixelRatio);
  let any = false;
  for (const track of tracks.values()) {
    const { points, length, weight } = track;
    /** @type {(sprite: ImageBitmap, distance: number) => void} */
    const put = (sprite, distance) => {
      const [i, part] = [2 * Math.floor(distance / SAMPLE), (distance / SAMPLE) % 1];
      const x = (points[i] + (points[i + 2] - points[i]) * part) * scale + left - sprite.width / 2;
      const y = (points[i + 1] + (points[i + 3] - points[i + 1]) * part) * scale + top - sprite.width / 2;
      if (x > -20 && y > -20 && x < canvas.width && y < canvas.height) context.drawImage(sprite, x, y);
    };
    if (weight) {
      const speed = Math.sign(weight) * (SLOWEST + (FASTEST - SLOWEST) * Math.abs(weight));
      const sprite = spriteOf(track.colour, Math.ceil((2.5 + thickness(weight) / 2.6) * scale));
      track.phase = (track.phase + speed * seconds + SPACING) % SPACING;
      for (let distance = track.phase; distance < length; distance += SPACING) put(sprite, distance);
    }
    if (track.bursts.length) {
      track.bursts = track.bursts.map((distance) => distance + BURST * seconds).filter((distance) => distance < length);
      for (const distance of track.bursts) put(spriteOf(track.colour, Math.ceil(8 * scale)), distance);
    }
    any ||= weight !== 0 || track.bursts.length > 0;
  }
  if (any && moving && !stillness.matches) request();
}

function request() {
  if (!requested) requestAnimationFrame(paint);
  requested = true;
}

/**
 * @param {Reading | undefined} reading
 * @param {boolean} flowing False while time stands still.
 */
export function showBeads(reading, flowing) {
  [shown, moving] = [reading, flowing];
  for (const arrow of drawn.arrows.values()) {
    const weight = entry(reading?.arrows, arrow.key)?.weight ?? 0;
    if (weight || tracks.has(arrow.key)) trackOf(arrow).weight = arrow.against ? -weight : weight;
  }
  request();
}

/** @param {import("../run/frame.js").Place[]} passed The nodes that flows have passed. Those that change a stock send a bead. */
export function sendBursts(passed) {
  if (stillness.matches || !moving || !passed.length) return;
  for (const arrow of drawn.arrows.values()) {
    if (arrow.verb !== "changes" || !passed.some(({ graph, node }) => graph === arrow.graph && node === arrow.node))
      continue;
    trackOf(arrow).bursts.push(0);
  }
  request();
}

function forget() {
  tracks = new Map();
  showBeads(shown, moving);
}

new ResizeObserver(() => {
  const [width, height] = [view.clientWidth, view.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  Object.assign(canvas, { width, height });
  request();
}).observe(view);
onDrawing(forget);
document.addEventListener("themechange", forget);
cameraNews.addEventListener("move", request);
stillness.addEventListener("change", request);
