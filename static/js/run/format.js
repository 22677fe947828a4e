// Numbers and times as people read them.
import { parseDecimal } from "./decimal.js";

/** @typedef {"short" | "scientific" | "engineering"} Notation */

const SUFFIXES = ["", "K", "M", "B", "T", "Qa", "Qi", "Sx", "Sp", "Oc", "No", "Dc"];

/**
 * Rounds to so many significant digits, halves up. The carry of 999,999 moves the exponent.
 * @param {import("./decimal.js").Decimal} value
 * @param {number} count
 */
function round({ digits, exponent }, count) {
  const kept = String(Math.round(Number(digits.padEnd(count + 1, "0").slice(0, count + 1)) / 10));
  return { digits: kept.slice(0, count), exponent: exponent + kept.length - count };
}

/**
 * Shortens a number, as to 1.23M or 1.23e45. What is not a number stays as it is.
 * @param {string} text
 * @param {Notation} notation
 */
export function formatNumber(text, notation) {
  const value = parseDecimal(text);
  if (!value) return text;
  if (!value.digits) return "0";
  const sign = value.negative ? "−" : "";
  if (value.exponent >= -3 && value.exponent < 3) {
    const { digits, exponent } = round(value, Math.max(3, value.exponent + 3));
    if (exponent < 3) return sign + Number(`0.${digits}e${exponent + 1}`);
  }
  const { digits, exponent } = round(value, 3);
  const suffix = notation === "short" ? SUFFIXES[Math.floor(exponent / 3)] : undefined;
  const shift = suffix || notation === "engineering" ? ((exponent % 3) + 3) % 3 : 0;
  const mantissa = `${digits.slice(0, shift + 1)}.${digits.slice(shift + 1)}`.replace(/\.$/, "");
  return sign + mantissa + (suffix ?? `e${exponent - shift}`);
}

/**
 * Every digit of a number, with its thousands set apart.
 * @param {string} text
 */
export const formatExact = (text) =>
  text.replace(/^-?\d{4,}(?=\.\d+$|$)/, (whole) => BigInt(whole).toLocaleString("en"));

/** @type {[string, number][]} */
const UNITS = [
  ["y", 365 * 86400],
  ["d", 86400],
  ["h", 3600],
  ["min", 60],
  ["s", 1],
];

/**
 * A span of time in its two largest units, as in "3 h 12 min".
 * @param {number} seconds
 */
export function formatDuration(seconds) {
  if (seconds >= 1000 * UNITS[0][1]) return "1,000 y or more";
  if (seconds < 9.995) return `${Number(seconds.toFixed(seconds < 1 ? 2 : 1))} s`;
  const whole = Math.round(seconds);
  const at = UNITS.findIndex(([, size]) => whole >= size);
  const [[unit, size], next] = [UNITS[at], UNITS[at + 1]];
  const rest = next ? Math.floor((whole % size) / next[1]) : 0;
  return `${Math.floor(whole / size)} ${unit}${rest ? ` ${rest} ${next[0]}` : ""}`;
}

/**
 * A point in world time, as in "2 d 03:12:05".
 * @param {number} seconds
 */
export function formatClock(seconds) {
  const days = Math.floor(seconds / 86400);
  const time = new Date((seconds % 86400) * 1000).toISOString().slice(11, 19);
  return days ? `${days.toLocaleString("en")} d ${time}` : time;
}
