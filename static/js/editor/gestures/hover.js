// The pointer at rest: it highlights a wire, and during a run shows the value on a wire or an output.
import { find, placeAt } from "../../page/dom.js";
import { overlay, setOverlay } from "../drawing/overlay.js";
import { toGraph, viewport } from "../geometry/camera.js";
import { hitAt } from "../geometry/hit.js";
import { scene } from "../geometry/scene.js";

/** @typedef {(place: {graph: string, node: string, port: string}) => Promise<string>} Probe */

const POLL_MS = 250;

const tip = find("#probe");
/** @type {Probe | null} */
let probe = null;
/** @type {{graph: string, node: string, port: string} | undefined} */
let watched;
let pointer = { clientX: 0, clientY: 0 };

/** @param {Probe | null} next What answers for the run, or null when there is no run. */
export function setProbe(next) {
  probe = next;
  if (!probe) unhover();
}

/** @param {NonNullable<typeof watched>} place */
async function poll(place) {
  const value = watched === place && (await probe?.(place));
  if (watched !== place) return;
  Object.assign(tip, { textContent: value || "", hidden: !value });
  placeAt(tip, pointer.clientX + 14, pointer.clientY - 32);
  setTimeout(poll, POLL_MS, place);
}

export function unhover() {
  watched = undefined;
  tip.hidden = true;
  if (overlay.hot) setOverlay({});
}

/** @param {PointerEvent} event */
export function hover(event) {
  pointer = event;
  const { box, pin, link } = hitAt(toGraph(event));
  const [source, output] = link ? [link.from, link.out] : [box, pin?.output ? pin : undefined];
  const port = output?.port.type === "flow" ? undefined : output?.port.key;
  if (!port || source?.id !== watched?.node || port !== watched?.port) {
    watched = source && port && probe ? { graph: scene.id, node: source.id, port } : undefined;
    tip.hidden = true;
    if (watched) poll(watched);
  }
  if (link?.id !== overlay.hot) setOverlay({ hot: link?.id });
  viewport.classList.toggle("on-wire", Boolean(link));
}
