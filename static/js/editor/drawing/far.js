// Cards and wires by the thousand. Everything is on whole device pixels and grouped by colour, which even a
// software rasteriser paints within a frame.
import { color } from "../../page/theme.js";
import { HEADER } from "../geometry/shape.js";
import { ringOf } from "../marks.js";
import { selection } from "../selection.js";
import { FACE_LINE, faceOf } from "./face.js";

/** @import { Box, Link } from "../geometry/scene.js" */

/** @typedef {{x: number, y: number, scale: number}} View From the graph's units to device pixels. */

const LEAST_SCALE_FOR_HEADERS = 0.12;
const LEAST_SCALE_FOR_TITLES = 0.17;
const MOST_TITLES = 600;
/** In CSS pixels. Smaller text could not be read, so a face keeps this size and loses letters. */
const LEAST_LINE = 10;

/** @param {string} category */
export const categoryToken = (category) => (category ? `category-${category}` : "muted");

/** @param {Box} box */
const ringFor = (box) => (selection.nodes.has(box.id) ? "text" : ringOf(box.id));

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Map<string, Link[]>} byType
 */
export function paintFarLinks(pen, { x, y, scale }, byType) {
  pen.lineWidth = 1;
  for (const [type, links] of byType) {
    pen.strokeStyle = color(`port-${type}`);
    pen.beginPath();
    for (const { from, out, via, to, into } of links) {
      pen.moveTo(x + (from.x + out.x) * scale, y + (from.y + out.y) * scale);
      for (const stop of via) pen.lineTo(x + stop.x * scale, y + stop.y * scale);
      pen.lineTo(x + to.x * scale, y + (to.y + into.y) * scale);
    }
    pen.stroke();
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Box[]} boxes
 */
export function paintFarCards(pen, { x, y, scale }, boxes) {
  /**
   * @param {Box} box
   * @param {number} height In the graph's units.
   * @param {number} margin In pixels.
   */
  const fill = (box, height, margin) =>
    pen.fillRect(
      Math.round(x + box.x * scale) - margin,
      Math.round(y + box.y * scale) - margin,
      Math.ceil(box.w * scale) + 2 * margin,
      Math.ceil(height * scale) + 2 * margin,
    );

  if (scale < LEAST_SCALE_FOR_HEADERS) {
    const tokenOf = (/** @type {Box} */ box) => ringFor(box) || categoryToken(box.shape.category);
    for (const [token, held] of Map.groupBy(boxes, tokenOf)) {
      pen.fillStyle = color(token);
      for (const box of held) fill(box, box.h, 0);
    }
    return;
  }

  const titled = scale >= LEAST_SCALE_FOR_TITLES * devicePixelRatio && boxes.length <= MOST_TITLES;
  for (const [ring, held] of Map.groupBy(boxes, ringFor)) {
    if (ring) {
      pen.fillStyle = color(ring);
      for (const box of held) fill(box, box.h, titled ? 2 : 1);
    }
    pen.fillStyle = color(titled ? "raised" : "far-card");
    for (const box of held) fill(box, box.h, 0);
  }
  pen.globalAlpha = titled ? 0.2 : 1;
  for (const [category, held] of Map.groupBy(boxes, (box) => box.shape.category)) {
    pen.fillStyle = color(categoryToken(category));
    for (const box of held) fill(box, titled ? box.h : HEADER * 0.7, 0);
  }
  pen.globalAlpha = 1;
  if (titled) paintFaces(pen, { x, y, scale }, boxes);
}

/**
 * Breaks a name between words into one line or two, and cuts short what is still too long.
 * @param {string} name
 * @param {number} letters How many a line holds.
 * @param {boolean} twoLines
 */
function linesOf(name, letters, twoLines) {
  const gap = twoLines && name.length > letters ? name.lastIndexOf(" ", letters) : -1;
  const lines = gap > 0 ? [name.slice(0, gap), name.slice(gap + 1)] : [name];
  return lines.map((line) => (line.length > letters ? `${line.slice(0, letters - 1)}…` : line));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {View} view
 * @param {Box[]} boxes
 */
function paintFaces(pen, { x, y, scale }, boxes) {
  const pitch = Math.max(FACE_LINE * scale, LEAST_LINE * devicePixelRatio);
  pen.save();
  Object.assign(pen, { font: `600 ${pitch * 0.92}px Inter, sans-serif`, textAlign: "center", textBaseline: "middle" });
  for (const box of boxes) {
    const { name, value } = faceOf(box);
    const [width, room] = [box.w * scale - 4, Math.floor((box.h * scale) / pitch)];
    const letters = Math.floor(width / (pitch * 0.42));
    const valued = value !== "" && room > 1 && value.length <= letters;
    const lines = [...linesOf(name, letters, room - Number(valued) > 1), ...(valued ? [value] : [])];
    const top = y + (box.y + box.h / 2) * scale - ((lines.length - 1) * pitch) / 2;
    lines.forEach((line, at) => {
      pen.fillStyle = color(valued && at === lines.length - 1 ? categoryToken(box.shape.category) : "text");
      pen.fillText(line, x + (box.x + box.w / 2) * scale, top + at * pitch, width);
    });
  }
  pen.restore();
}
