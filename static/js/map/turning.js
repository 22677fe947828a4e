// Which number of a text a drag on the Map changes, and what it becomes. Nothing here touches the page.

/** @typedef {{start: number, textOf: (value: number) => string}} Turnable */

const FIRST = /^(\s*-?\s*)([1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|\d*\.?\d+)((?:e[-+]?\d+|\s*\p{L}+)?\s*(?:%|[-+*/].*)?)$/su;
const LAST = /^(.*\*\s*)(\d*\.?\d+)((?:e[-+]?\d+|\p{L}+)?\s*)$/su;

/**
 * @param {RegExp} form
 * @returns {(text: string) => Turnable | undefined}
 */
const numberBy = (form) => (text) => {
  const [, before, digits, after] = form.exec(text) ?? [];
  if (!digits) return undefined;
  return { start: Number(digits.replaceAll(",", "")), textOf: (value) => `${before}${value}${after}` };
};

/** The number that a text begins with, as in "1,500", "3.5 million" or "0.25 * Price". */
export const firstNumber = numberBy(FIRST);
/** The factor that it ends with, as in "Crew * 0.05". */
export const lastFactor = numberBy(LAST);

/**
 * @param {number} start
 * @param {number} doublings
 * @param {{fine?: boolean, factor?: boolean}} [how] A factor just above 1, as a growth is, moves by its distance from 1.
 */
export function turned(start, doublings, { fine, factor } = {}) {
  const base = factor && start > 1 && start < 1.5 ? 1 : 0;
  const part = start ? (start - base) * 2 ** doublings : Math.max(0, 2 ** doublings - 1);
  return Number((base + Number(part.toPrecision(fine ? 3 : 2))).toPrecision(12));
}
