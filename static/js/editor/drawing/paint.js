// Paints what lies under the cards: the grid, frames and wires, and the cards themselves when they are far off.
import { splitEndpoint, withValues } from "../../document/model.js";
import { find } from "../../page/dom.js";
import { color } from "../../page/theme.js";
import { titleOf } from "../catalogue.js";
import { camera, screen } from "../geometry/camera.js";
import { along, mayCross, pointsOf, trace } from "../geometry/curves.js";
import { GRID, grown, overlaps } from "../geometry/rect.js";
import { pinOf, scene, shownGraph } from "../geometry/scene.js";
import { HEADER, shapeOf } from "../geometry/shape.js";
import { CHANGE_COLOURS, comparison } from "../marks.js";
import { selection } from "../selection.js";
import { paintFarCards, paintFarLinks } from "./far.js";
import { frameColour } from "./frames.js";
import { byName, overlay, pulses } from "./overlay.js";

/** @import { Wire } from "../../document/model.js" */
/** @import { Point, Rect } from "../geometry/rect.js" */
/** @import { Box, Link } from "../geometry/scene.js" */

const PULSE_MS = 550;
const MOST_CURVES = 700;

const canvas = /** @type {HTMLCanvasElement} */ (find("#wires"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

/**
 * A wire takes its output's colour, or its input's where the output could carry anything.
 * @param {Link} link
 */
const typeOfLink = ({ out, into }) => (out.port.type === "any" ? into.port.type : out.port.type) ?? "any";

/** Where the graph's origin is on the painted picture, in CSS pixels. */
let origin = { x: 0, y: 0 };

/** @param {import("./far.js").View} view */
function paintGrid({ x: left, y: top, scale }) {
  let pitch = GRID * scale;
  while (pitch < 19 * devicePixelRatio) pitch *= 2;
  const size = Math.round(devicePixelRatio * 1.5);
  // Upright lines with bands of the background laid across them leave dots, in a hundred fills and not thousands.
  pen.fillStyle = color("dots");
  for (let x = left % pitch; x < canvas.width; x += pitch) pen.fillRect(Math.round(x) - 1, 0, size, canvas.height);
  pen.fillStyle = color("bg");
  for (let y = (top % pitch) - pitch; y < canvas.height; y += pitch) {
    pen.fillRect(0, Math.round(y) - 1 + size, canvas.width, Math.round(y + pitch) - Math.round(y) - size);
  }
}

/**
 * @param {Rect} rect
 * @param {string} token
 * @param {number} fill The opacity of the inside.
 * @param {number} edge The opacity of the outline.
 */
function paintArea({ x, y, w, h }, token, fill, edge) {
  pen.beginPath();
  pen.roundRect(x, y, w, h, 10);
  pen.fillStyle = pen.strokeStyle = color(token);
  pen.globalAlpha = fill;
  pen.fill();
  pen.globalAlpha = edge;
  pen.lineWidth = 1 / camera.zoom;
  if (edge) pen.stroke();
  pen.globalAlpha = 1;
}

/**
 * @param {Point[]} points
 * @param {string} token
 * @param {number} width
 */
function paintWire(points, token, width, opacity = 1) {
  pen.beginPath();
  trace(pen, points);
  pen.strokeStyle = color(token);
  pen.lineWidth = Math.max(width, width / 2 / camera.zoom);
  pen.globalAlpha = opacity;
  pen.stroke();
  pen.globalAlpha = 1;
}

/**
 * @param {Point} point
 * @param {number} radius
 * @param {string} token
 */
function paintDot({ x, y }, radius, token) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = color(token);
  pen.fill();
}

/** @param {Link} link */
function paintLink(link) {
  const type = typeOfLink(link);
  const points = pointsOf(link);
  const chosen = selection.wires.has(link.id);
  if (chosen || overlay.hot === link.id) paintWire(points, "accent", 9, chosen ? 0.55 : 0.3);
  const lit = chosen || selection.nodes.has(link.from.id) || selection.nodes.has(link.to.id);
  paintWire(points, `port-${type}`, type === "flow" ? 2.5 : 2, lit ? 1 : 0.78);
  for (const stop of link.via) paintDot(stop, 5, `port-${type}`);
}

/** Paints a comparison's changed wires and frames, and ghosts of what it says was removed. */
function paintComparison() {
  const shown = comparison.filter((mark) => mark.graph === scene.id);
  /** @type {Map<string, Rect>} */
  const ghosts = new Map();
  pen.font = "600 14px Inter, sans-serif";
  pen.setLineDash([6, 5]);
  for (const { kind, item, id, old } of shown) {
    const frame = item === "frame" && (scene.frames.get(id) ?? /** @type {Rect} */ (old));
    if (frame) paintArea(frame, CHANGE_COLOURS[kind], 0.06, 1);
    if (item !== "node" || kind !== "removed") continue;
    const node = withValues(old);
    const ghost = { x: node.x ?? 0, y: node.y ?? 0, ...shapeOf(shownGraph(), node) };
    ghosts.set(id, ghost);
    paintArea(ghost, "bad", 0.12, 1);
    pen.fillText(`− ${titleOf(node)}`, ghost.x + 12, ghost.y + 22, ghost.w - 24);
  }
  for (const { old } of shown.filter(({ item, kind }) => item === "wire" && kind === "removed")) {
    const { from, to } = /** @type {Wire} */ (old);
    const ends = [from, to].map(splitEndpoint).flatMap(({ node, port }, side) => {
      const box = scene.boxes.get(node) ?? ghosts.get(node);
      const pin = scene.boxes.get(node)?.shape.pins.find((each) => each.port.key === port && each.output === !side);
      return box ? [{ x: box.x + (side ? 0 : box.w), y: box.y + (pin?.y ?? HEADER / 2) }] : [];
    });
    if (ends.length === 2) paintWire(ends, "bad", 2);
  }
  pen.setLineDash([]);
  for (const { kind, item, id } of shown) {
    const link = item === "wire" && scene.links.get(id);
    if (link) paintWire(pointsOf(link), CHANGE_COLOURS[kind], 9, 0.45);
  }
}

/** Paints each link by name as a dashed wire, with a halo round the card at its other end. */
function paintLinksByName() {
  const haloed = new Set();
  for (const link of byName.links) {
    const [from, to] = [scene.boxes.get(link.from), scene.boxes.get(link.to)];
    if (!from || !to) continue;
    const [other, token] = link.inward ? [from, "name-in"] : [to, "name-out"];
    if (!haloed.has(other)) paintArea(grown(other, 4 / Math.min(1, camera.zoom)), token, 0.45, 0);
    haloed.add(other);
    const start = { x: from.x + from.w, y: from.y + HEADER / 2 };
    const end = { x: to.x, y: to.y + (pinOf(to, link.port, false)?.y ?? HEADER / 2) };
    pen.setLineDash([6 / camera.zoom, 4 / camera.zoom]);
    paintWire([start, end], token, 2.5);
    pen.setLineDash([]);
  }
}

function paintPulses() {
  for (const [id, start] of pulses) {
    const share = (performance.now() - start) / PULSE_MS;
    const link = scene.links.get(id);
    if (!link || share >= 1) pulses.delete(id);
    else {
      paintWire(pointsOf(link), "warn", 6, 0.35 * (1 - share));
      paintDot(along(pointsOf(link), share), 4.5, "warn");
    }
  }
}

/** Moves the painted picture to where the camera now has it. */
export function slide() {
  canvas.style.transform = `translate(${Math.round(camera.x) - origin.x}px,${Math.round(camera.y) - origin.y}px)`;
}

/**
 * @param {Rect} area The part of the graph to paint.
 * @param {number} margin How many pixels that reaches past each edge of the view.
 * @param {Box[]} farCards The cards that are not in the DOM.
 */
export function paint(area, margin, farCards) {
  const [width, height] = [screen.width, screen.height].map((side) =>
    Math.ceil((side + 2 * margin) * devicePixelRatio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.style.width = `${width / devicePixelRatio}px`;
  origin = { x: Math.round(camera.x) + margin, y: Math.round(camera.y) + margin };
  const scale = camera.zoom * devicePixelRatio;
  const view = { scale, x: origin.x * devicePixelRatio, y: origin.y * devicePixelRatio };
  const inGraphUnits = () => pen.setTransform(scale, 0, 0, scale, view.x, view.y);

  pen.resetTransform();
  pen.fillStyle = color("bg");
  pen.fillRect(0, 0, width, height);
  if (!farCards.length) paintGrid(view);

  inGraphUnits();
  for (const frame of scene.frames.values()) {
    if (!overlaps(frame, area)) continue;
    paintArea(frame, "frame-ground", 0.65, 0);
    paintArea(frame, frameColour(frame), 0.06, 0.35);
  }
  if (comparison.length) paintComparison();
  const links = [...scene.links.values()].filter((link) => mayCross(link, area) && !overlay.lifted?.has(link.id));
  if (links.length <= MOST_CURVES) links.forEach(paintLink);
  paintLinksByName();
  paintPulses();

  pen.resetTransform();
  if (links.length > MOST_CURVES) paintFarLinks(pen, view, Map.groupBy(links, typeOfLink));
  paintFarCards(pen, view, farCards);

  inGraphUnits();
  for (const { points, type } of overlay.drafts ?? []) paintWire(points, `port-${type}`, 2.5);
  if (overlay.band) paintArea(overlay.band, "accent", 0.1, 0.9);
}
