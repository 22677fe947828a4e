// The notation that this person has chosen for large numbers. The document gets "notationchange" when it changes.
import { formatNumber } from "./format.js";

/** @import { Notation } from "./format.js" */

const KEY = "tickloom.notation";
let chosen = /** @type {Notation} */ (localStorage.getItem(KEY) ?? "short");

export const notation = () => chosen;

/** @param {Notation} next */
export function chooseNotation(next) {
  chosen = next;
  localStorage.setItem(KEY, next);
  document.dispatchEvent(new Event("notationchange"));
}

/** @param {string} text */
export const short = (text) => formatNumber(text, chosen);
