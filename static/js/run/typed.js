// Numbers as a designer types them, for boxes, cards and cells that have little room. Nothing here touches the page.
import { parseDecimal } from "./decimal.js";
import { round } from "./format.js";

/** @import { Decimal } from "./decimal.js" */

/** Those that formulas read, a thousand apart. */
const SUFFIXES = ["", "K", "M", "B", "T"];

/**
 * @param {string} text
 * @returns {Decimal | null}
 */
function read(text) {
  const [, number, suffix = ""] = /^(.*?)([kKMBT])?$/s.exec(text.trim()) ?? [];
  const value = parseDecimal(number);
  return value && { ...value, exponent: value.exponent + 3 * SUFFIXES.indexOf(suffix.toUpperCase()) };
}

/** @param {Decimal} value */
function write({ negative, digits, exponent }) {
  const kept = digits.replace(/0+$/, "");
  if (!kept) return "0";
  const sign = negative ? "-" : "";
  if (exponent < 0 && exponent >= -4) return `${sign}0.${"0".repeat(-exponent - 1)}${kept}`;
  const thousands = exponent < 6 ? 0 : Math.floor(exponent / 3);
  const scientific = exponent < 0 || thousands >= SUFFIXES.length;
  const whole = scientific ? 1 : exponent - 3 * thousands + 1;
  const mantissa = `${kept.padEnd(whole, "0").slice(0, whole)}.${kept.slice(whole)}`.replace(/\.$/, "");
  return sign + mantissa + (scientific ? `e${exponent}` : SUFFIXES[thousands]);
}

/**
 * The same number without its run of zeros, as 330M or 2.5e15. Any other text stays as it is.
 * @param {string} text
 */
export function compact(text) {
  const value = read(text);
  return value && write(value).length < text.length ? write(value) : text;
}

/**
 * A number in so many characters, marked with ≈ if that takes rounding. Cutting it off would hide its size.
 * @param {string} text
 * @param {number} room
 */
export function fitted(text, room) {
  const value = text.length > room && read(text);
  if (!value) return text;
  let shown = write(value);
  for (let count = Math.min(room, value.digits.length - 1); shown.length > room && count > 0; count--) {
    shown = `≈${write(round(value, count, "nearest"))}`;
  }
  return shown;
}
