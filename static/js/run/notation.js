// The notation that this person has chosen for large numbers. The document gets "notationchange" when it changes.
import { formatNumber } from "./format.js";

/** @import { Notation } from "./format.js" */

const KEY = "tickloom.notation";
let chosen = /** @type {Notation} */ (localStorage.getItem(KEY) ?? "short");

export const notation = () => chosen;

/** @param {Notation} next */
export function chooseNotation(next) {
  chosen = next;
  document.dispatchEvent(new Event("notationchange"));
  localStorage.setItem(KEY, next);
}

/**
 * An amount, rounded down so that it never reads as a price or a goal that it has not reached.
 * @param {string} text
 * @param {number} [detail]
 */
export const short = (text, detail = 0) => formatNumber(text, chosen, "down", detail);

/**
 * A rate or a factor, to the nearest.
 * @param {string} text
 */
export const about = (text) => formatNumber(text, chosen, "nearest");
