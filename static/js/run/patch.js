// Keeps the panels' elements in step with a run. Elements stay in place from one frame to the next, so that focus,
// hover and a click under way survive ten frames a second.
import { clone, find } from "../page/dom.js";
import { formatExact } from "./format.js";
import { about, short } from "./notation.js";
import { fillInSight, loseSight } from "./sight.js";

/** A list of more rows than this keeps only those in sight in step with every frame. */
const LONG = 30;

/**
 * Finds the part of a panel or row that its template marks with data-part.
 * @param {HTMLElement} within
 * @param {string} name
 */
export const part = (within, name) => find(`[data-part=${name}]`, within);

/**
 * @param {HTMLElement} target
 * @param {string} text
 * @param {string} [title]
 */
export function setText(target, text, title) {
  if (target.textContent !== text) target.textContent = text;
  if (title !== undefined && target.title !== title) target.title = title;
}

/**
 * Shows a number short, with every digit on hover.
 * @param {HTMLElement} target
 * @param {string} value
 */
export const setNumber = (target, value, before = "", after = "") =>
  setText(target, before + short(value) + after, formatExact(value));

/**
 * Shows a rate in the same way.
 * @param {HTMLElement} target
 * @param {string} value
 */
export const setRate = (target, value, before = "", after = "") =>
  setText(target, before + about(value) + after, formatExact(value));

/**
 * Fills a bar, from 0 to 1. It glides forward, and jumps back.
 * @param {HTMLElement} bar
 * @param {number} share
 */
export function setFill(bar, share) {
  const fill = Math.max(0, Math.min(1, share || 0));
  bar.classList.toggle("jumps", fill < Number(bar.style.getPropertyValue("--fill")));
  bar.style.setProperty("--fill", fill.toFixed(4));
}

/**
 * Makes a list's children one for each entry, cloning a template for those that are new.
 * A section around the list is hidden while it is empty.
 * @template T
 * @param {HTMLElement} list
 * @param {string} template
 * @param {T[]} entries
 * @param {(entry: T, index: number) => string} keyOf Gives the row's data-key.
 * @param {(row: HTMLElement, entry: T) => void} fill
 */
export function patchList(list, template, entries, keyOf, fill) {
  const keys = entries.map(keyOf);
  const wanted = new Set(keys);
  /** @type {Map<string, HTMLElement>} */
  const rows = new Map();
  for (const row of /** @type {HTMLElement[]} */ ([...list.children])) {
    const { key = "" } = row.dataset;
    if (wanted.has(key) && !rows.has(key)) rows.set(key, row);
    else {
      loseSight(row);
      row.remove();
    }
  }
  const long = list.classList.toggle("long", entries.length > LONG);
  let next = list.firstElementChild;
  entries.forEach((entry, index) => {
    const row = rows.get(keys[index]) ?? clone(template);
    if (row.dataset.key !== keys[index]) row.dataset.key = keys[index];
    if (row === next) next = row.nextElementSibling;
    else list.insertBefore(row, next);
    if (long) fillInSight(row, () => fill(row, entry));
    else {
      loseSight(row);
      fill(row, entry);
    }
  });
  const section = list.closest("[data-while-filled]");
  if (section instanceof HTMLElement && find("[data-list]", section) === list) section.hidden = !entries.length;
}

/** @param {{name: string}} entry */
export const byName = (entry) => entry.name;

/**
 * Makes a button go to a node.
 * @param {HTMLElement} button
 * @param {import("./frame.js").Place} place
 */
export function pointAt(button, { graph, node }) {
  Object.assign(button.dataset, { revealGraph: graph, revealNode: node });
}
