// What lies under a point of the graph.
import { selection } from "../selection.js";
import { camera } from "./camera.js";
import { approach, mayCross } from "./curves.js";
import { distance, grown, overlaps } from "./rect.js";
import { scene } from "./scene.js";

/** @import { Point } from "./rect.js" */
/** @import { Box, Link } from "./scene.js" */
/** @import { Pin } from "./shape.js" */

/**
 * A card, or a pin on it; a wire's curve, or the reroute point `stop` on it; or nothing.
 * @typedef {{box?: Box, pin?: Pin, link?: Link, curve?: number, stop?: number}} Hit
 */

/** Below this zoom, cards are painted without their rows and pins. */
export const DETAIL_ZOOM = 0.35;

/**
 * A card's place in the pile. Selected cards lie on top.
 * @param {Box} box
 */
export const heightOf = (box) => box.depth + (selection.nodes.has(box.id) ? 1e8 : 0);

/**
 * The nearest wire within a distance.
 * @param {Point} point
 * @param {number} reach
 * @param {(link: Link) => boolean} [wanted]
 * @returns {Hit}
 */
export function linkNear(point, reach, wanted = () => true) {
  const area = grown(point, reach);
  /** @type {Hit} */
  let hit = {};
  let nearest = reach;
  for (const link of scene.links.values()) {
    if (!mayCross(link, area) || !wanted(link)) continue;
    const stop = link.via.findIndex((via) => distance(via, point) <= reach);
    if (stop >= 0) return { link, stop };
    const found = approach(link, point);
    if (found.distance <= nearest) [nearest, hit] = [found.distance, { link, curve: found.curve }];
  }
  return hit;
}

/**
 * @param {Point} point
 * @param {boolean} [finger] A finger needs larger targets than a mouse.
 * @returns {Hit}
 */
export function hitAt(point, finger = false) {
  const reach = camera.zoom < DETAIL_ZOOM ? 0 : finger ? 22 : 13;
  const area = grown(point, reach);
  const near = [...scene.boxes.values()].filter((box) => overlaps(box, area));
  for (const box of near.sort((a, b) => heightOf(b) - heightOf(a))) {
    const gap = (/** @type {Pin} */ pin) => distance({ x: box.x + pin.x, y: box.y + pin.y }, point);
    const [pin] = box.shape.pins.filter((each) => each.port.type && gap(each) < reach).sort((a, b) => gap(a) - gap(b));
    if (pin || overlaps(box, grown(point, 0))) return { box, pin };
  }
  return linkNear(point, (finger ? 14 : 7) / camera.zoom);
}
