// Lays a moment over the drawing, as internal/flowmap/svg.go does for a file. It touches only what has changed.
import { find } from "../page/dom.js";
import { about, short } from "../run/notation.js";
import { drawn } from "./drawing.js";
import { entry } from "./model.js";

/** @import { Reading } from "./model.js" */

/** @type {WeakMap<Element, {value: Element, note: Element, level: Element, caption: string}>} */
const boxParts = new WeakMap();
/** @type {WeakMap<Element, string>} What each label says where no moment gives it a text. */
const captions = new WeakMap();

/**
 * @param {string | undefined} text
 * @param {(number: string) => string} [write]
 */
export const spelt = (text = "", write = about) => text.replace(/⟨([-\d.e]+)⟩/g, (_, number) => write(number));

/** @param {number} weight */
export const thickness = (weight) => 1.5 + 9 * Math.abs(weight);

/**
 * @param {Element} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function set(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** @param {Element} element */
function partsOf(element) {
  const [value, note, level] = [".fm-value", ".fm-note", ".fm-level"].map((selector) => find(selector, element));
  const parts = { value, note, level, caption: note.textContent ?? "" };
  boxParts.set(element, parts);
  return parts;
}

/** @param {Reading | undefined} reading */
export function showReading(reading) {
  for (const { key, element, open, w } of drawn.boxes.values()) {
    if (open) continue;
    const gauge = entry(reading?.boxes, key) ?? {};
    const { value, note, level, caption } = boxParts.get(element) ?? partsOf(element);
    write(value, spelt(gauge.value, short));
    write(note, spelt(gauge.note) || caption);
    set(level, "width", ((gauge.fill ?? 0) * w).toFixed(1));
    set(element, "data-state", gauge.state ?? "");
    set(element, "data-bottleneck", String(Boolean(gauge.bottleneck)));
  }
  for (const { key, element, label } of drawn.arrows.values()) {
    const { text = "", weight = 0 } = entry(reading?.arrows, key) ?? {};
    set(element, "data-moving", String(weight !== 0));
    set(/** @type {Element} */ (element.firstElementChild), "stroke-width", thickness(weight).toFixed(1));
    if (!label) continue;
    set(label, "data-moving", String(weight !== 0));
    if (!captions.has(label)) captions.set(label, label.textContent ?? "");
    write(label, spelt(text) || (captions.get(label) ?? ""));
  }
}
