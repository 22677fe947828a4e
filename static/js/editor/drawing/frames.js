// The words and handles of comment frames. Their grounds are painted under the wires.
import { clone, find } from "../../page/dom.js";
import { camera } from "../geometry/camera.js";
import { overlaps } from "../geometry/rect.js";
import { scene } from "../geometry/scene.js";
import { selection } from "../selection.js";

/** @import { Frame } from "../../document/model.js" */
/** @import { Rect } from "../geometry/rect.js" */

/** @type {Record<string, string>} */
export const FRAME_COLOURS = {
  gray: "muted",
  violet: "category-idle",
  green: "category-world",
  orange: "category-gameplay",
  blue: "category-data",
  pink: "port-host",
};

const MOST_FRAMES = 150;

const layer = find("#frames");
/** @type {Map<string, {view: HTMLElement, drawn: string}>} */
const mounted = new Map();

/** @param {Frame} frame */
export const frameColour = ({ color = "" }) => (Object.hasOwn(FRAME_COLOURS, color) ? FRAME_COLOURS[color] : "muted");

/** @param {Rect} area */
export function drawFrames(area) {
  const visible = [...scene.frames.values()].filter((frame) => overlaps(frame, area)).slice(0, MOST_FRAMES);
  const ids = new Set(visible.map((frame) => frame.id));
  for (const [id, { view }] of mounted) {
    if (ids.has(id)) continue;
    view.remove();
    mounted.delete(id);
  }
  // A heading grows as the view draws back, so that it can still be read.
  const size = Math.round(Math.max(15, Math.min(34, 11 / camera.zoom)));
  for (const frame of visible) {
    const chosen = selection.frames.has(frame.id);
    const drawn = JSON.stringify([frame, chosen, size]);
    const known = mounted.get(frame.id);
    if (known?.drawn === drawn) continue;
    const view = known?.view ?? layer.appendChild(clone("frame-template"));
    mounted.set(frame.id, { view, drawn });
    const [heading, ...note] = frame.title.split("\n");
    view.dataset.frame = frame.id;
    view.classList.toggle("selected", chosen);
    view.style.cssText = `translate:${frame.x}px ${frame.y}px;width:${frame.w}px;height:${frame.h}px`;
    view.style.color = `var(--${frameColour(frame)})`;
    Object.assign(find("strong", view), { textContent: heading }).style.fontSize = `${size}px`;
    Object.assign(find("p", view), { textContent: note.join("\n"), hidden: size > 26 });
  }
}
