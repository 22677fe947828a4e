// Numbers and times as people read them.
import { exceeds, parseDecimal } from "./decimal.js";
import { TICKS_A_SECOND } from "./frame.js";

/** @import { Decimal } from "./decimal.js" */
/** @typedef {"short" | "scientific" | "engineering"} Notation */
/** @typedef {"down" | "nearest" | "up"} Rounding Down is toward zero. */

const SUFFIXES = ["", "K", "M", "B", "T", "Qa", "Qi", "Sx", "Sp", "Oc", "No", "Dc"];

/**
 * Rounds to so many significant digits. The carry of 999,999 moves the exponent.
 * @param {Decimal} value
 * @param {number} count
 * @param {Rounding} rounding
 * @returns {Decimal}
 */
export function round({ negative, digits, exponent }, count, rounding) {
  const carries = digits.length > count && (rounding === "up" || (rounding === "nearest" && digits[count] >= "5"));
  const kept = String(BigInt(digits.padEnd(count, "0").slice(0, count)) + BigInt(carries));
  return { negative, digits: kept.slice(0, count), exponent: exponent + kept.length - count };
}

/**
 * Shortens a number, as to 1.23M or 1.23e45. What is not a number stays as it is.
 * @param {string} text
 * @param {Notation} notation
 * @param {Rounding} [rounding]
 * @param {number} [detail] How many digits to add.
 */
export function formatNumber(text, notation, rounding = "down", detail = 0) {
  const value = parseDecimal(text);
  if (!value) return text;
  if (!value.digits) return "0";
  const sign = value.negative ? "−" : "";
  if (value.exponent >= -3 && value.exponent < 3) {
    const { digits, exponent } = round(value, Math.max(3, value.exponent + 3) + detail, rounding);
    if (exponent < 3) return sign + Number(`0.${digits}e${exponent + 1}`);
  }
  const { digits, exponent } = round(value, 3 + detail, rounding);
  const suffix = notation === "short" ? SUFFIXES[Math.floor(exponent / 3)] : undefined;
  const shift = suffix || notation === "engineering" ? ((exponent % 3) + 3) % 3 : 0;
  const mantissa = `${digits.slice(0, shift + 1)}.${digits.slice(shift + 1)}`.replace(/\.$/, "");
  return sign + mantissa + (suffix ?? `e${exponent - shift}`);
}

/**
 * Shortens a price so that it reads as more than the bank exactly when it is more. A bank is rounded down, so a
 * price is rounded up, unless that would lift it past a bank that can pay it.
 * @param {string} price
 * @param {string} bank
 * @param {Notation} notation
 */
export function formatPrice(price, bank, notation) {
  const low = formatNumber(price, notation);
  return low === formatNumber(bank, notation) && !exceeds(price, bank) ? low : formatNumber(price, notation, "up");
}

/**
 * Gives a function that writes each of some values with the least detail that tells it from the others.
 * @template T
 * @param {T[]} values
 * @param {(value: T, detail: number) => string} write
 * @param {number} most The detail at which it gives up.
 * @returns {(value: T) => string}
 */
export function tellApart(values, write, most) {
  /** @type {Map<T, string>} */
  const written = new Map();
  let alike = [...new Set(values)];
  for (let detail = 0; detail <= most && alike.length; detail++) {
    /** @type {Map<string | undefined, number>} */
    const uses = new Map();
    for (const value of alike) {
      const text = write(value, detail);
      written.set(value, text);
      uses.set(text, (uses.get(text) ?? 0) + 1);
    }
    alike = alike.filter((value) => uses.get(written.get(value)) !== 1);
  }
  return (value) => written.get(value) ?? write(value, 0);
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

/** The detail at which a span of any length shows every tick. */
export const EVERY_TICK = UNITS.length - 1;

/**
 * A span of time in its two largest units, as in "3 h 12 min".
 * @param {number} seconds
 * @param {number} [detail] How many units to add. After seconds come their hundredths.
 */
export function formatDuration(seconds, detail = 0) {
  if (seconds >= 1000 * UNITS[0][1] && !detail) return "1,000 y or more";
  if (seconds < 0.005) return `${Number(seconds.toPrecision(1))} s`;
  if (seconds < 9.995 && !detail) return `${Number(seconds.toFixed(seconds < 1 ? 2 : 1))} s`;
  const first = UNITS.findIndex(([, size]) => Math.max(1, Math.round(seconds)) >= size);
  const hundredths = detail > 0 && first + 2 + detail > UNITS.length;
  let rest = hundredths ? seconds : Math.round(seconds);
  const parts = UNITS.slice(hundredths ? 0 : first, first + 2 + detail).map(([unit, size]) => {
    const count = size === 1 ? Number(rest.toFixed(2)) : Math.floor(rest / size);
    rest %= size;
    return count ? `${count} ${unit}` : "";
  });
  return parts.filter(Boolean).join(" ");
}

/**
 * A point in world time, as in "2 d 03:12:05".
 * @param {number} seconds
 * @param {boolean} [fine] Whether to add hundredths, where there are any.
 */
export function formatClock(seconds, fine = false) {
  const days = Math.floor(seconds / 86400);
  const hundredths = fine && seconds % 1 ? (seconds % 1).toFixed(2).slice(1) : "";
  const time = new Date((seconds % 86400) * 1000).toISOString().slice(11, 19) + hundredths;
  return days ? `${days.toLocaleString("en")} d ${time}` : time;
}

/**
 * @param {number | string} ticks
 * @param {number} [detail]
 */
export const formatTicks = (ticks, detail = 0) => formatDuration(Number(ticks) / TICKS_A_SECOND, detail);

/**
 * Gives a function that writes any of these counts of ticks so that no two read alike.
 * @param {(number | string)[]} ticks
 */
export const timesApart = (ticks) => tellApart(ticks, formatTicks, EVERY_TICK);
