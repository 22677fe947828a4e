// The engine's numbers arrive as text, with exponents far past a double's. This module reads that text.

/**
 * A number as `sign * d.ddd * 10^exponent`. Zero has no digits.
 * @typedef {{ negative: boolean, digits: string, exponent: number }} Decimal
 */

/**
 * Reads a number such as `-12.5` or `1.5e309`. Anything else, such as a vector or `true`, gives null.
 * @param {string} text
 * @returns {Decimal | null}
 */
export function parseDecimal(text) {
  const match = /^(-?)(\d+)(?:\.(\d+))?(?:e([-+]?\d+))?$/.exec(text);
  if (!match) return null;
  const [, sign, whole, fraction = "", power = "0"] = match;
  const all = whole + fraction;
  const first = all.search(/[1-9]/);
  if (first < 0) return { negative: false, digits: "", exponent: 0 };
  return {
    negative: sign === "-",
    digits: all.slice(first).replace(/0+$/, ""),
    exponent: Number(power) + whole.length - 1 - first,
  };
}

/**
 * Whether one positive number is more than another, by every digit.
 * @param {string} text
 * @param {string} other
 */
export function exceeds(text, other) {
  const [a, b] = [parseDecimal(text), parseDecimal(other)];
  if (!a?.digits || !b?.digits) return Boolean(a?.digits);
  return a.exponent === b.exponent ? a.digits > b.digits : a.exponent > b.exponent;
}

/**
 * The base-10 logarithm, or null for what is not a positive number.
 * @param {string} text
 * @returns {number | null}
 */
export function log10(text) {
  const value = parseDecimal(text);
  if (!value?.digits || value.negative) return null;
  return value.exponent + Math.log10(Number(`${value.digits[0]}.${value.digits.slice(1)}`));
}

/**
 * One positive number over another, even where neither fits a double. It is 0 if either is not positive.
 * @param {string} part
 * @param {string} whole
 */
export function ratio(part, whole) {
  const [above, below] = [log10(part), log10(whole)];
  return above === null || below === null ? 0 : 10 ** (above - below);
}

/**
 * Ten to a power, as text, even where it fits no double.
 * @param {number} power
 * @param {number} [decimals]
 */
export function powerOfTen(power, decimals = 6) {
  const exponent = Math.floor(power);
  return `${(10 ** (power - exponent)).toFixed(decimals)}e${exponent}`;
}

/** Of two numbers that are more digits apart than this, the lesser makes no difference that the engine could hold. */
const FARTHEST = 80;

/**
 * One number less another, by every digit. It is "0" if either is no number.
 * @param {string} text
 * @param {string} other
 */
export function difference(text, other) {
  const [a, b] = [parseDecimal(text), parseDecimal(other)];
  if (!a || !b) return "0";
  const terms = [a, { ...b, negative: !b.negative }].filter(({ digits }) => digits);
  const top = Math.max(...terms.map(({ exponent }) => exponent));
  const near = terms.filter(({ exponent }) => top - exponent <= FARTHEST);
  const last = Math.min(...near.map(({ digits, exponent }) => exponent + 1 - digits.length));
  let sum = 0n;
  for (const { negative, digits, exponent } of near)
    sum += BigInt((negative ? "-" : "") + digits.padEnd(exponent + 1 - last, "0"));
  if (!sum) return "0";
  const [sign, all] = sum < 0n ? ["-", String(-sum)] : ["", String(sum)];
  const [digits, whole] = [all.replace(/0+$/, ""), all.length + last];
  if (whole > 21 || whole < -6)
    return `${sign}${digits[0]}${digits.length > 1 ? "." : ""}${digits.slice(1)}e${whole - 1}`;
  if (whole <= 0) return `${sign}0.${"0".repeat(-whole)}${digits}`;
  return (
    sign + (digits.length > whole ? `${digits.slice(0, whole)}.${digits.slice(whole)}` : digits.padEnd(whole, "0"))
  );
}
