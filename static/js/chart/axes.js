// Where a chart's axes put their ticks, and what they write there.
import { powerOfTen } from "../run/decimal.js";
import { TICKS_A_SECOND } from "../run/frame.js";

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];
const WIDENING = Array.from({ length: 17 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();

/** The steps of the time axis, in ticks. */
export const TIME_STEPS = [
  ...[0.1, 0.5, 1, 2, 5, 10, 15, 30],
  ...[1, 2, 5, 10, 15, 30].map((count) => count * MINUTE),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
  ...WIDENING.slice(0, 21).map((count) => count * DAY),
].map((seconds) => seconds * TICKS_A_SECOND);

/** The steps of a logarithmic axis, in powers of ten. */
export const LOG_STEPS = [1, 2, 3, 6, ...WIDENING.slice(3)];

/** About how wide a character of a label is, in pixels. */
export const LETTER = 6.2;

/**
 * Blanks the labels of an axis that would run into the one before, or off its ends. Half a label would misread.
 * @param {string[]} labels
 * @param {number[]} middles Where each lies, from left to right.
 * @param {number} width
 */
export function legible(labels, middles, width) {
  let free = 0;
  return labels.map((label, at) => {
    const half = (label.length * LETTER) / 2;
    if (middles[at] - half < free || middles[at] + half > width) return "";
    free = middles[at] + half + LETTER;
    return label;
  });
}

/**
 * The number that a height stands for, as text.
 * @param {number} height
 * @param {boolean} log
 * @param {number} shift
 */
export function valueAt(height, log, shift) {
  if (log) return powerOfTen(height);
  const [mantissa, exponent] = height.toExponential(6).split("e");
  return `${mantissa}e${Number(exponent) + shift}`;
}

/**
 * The span of the value axis: whole powers of ten, or else from zero.
 * @param {number | null} min
 * @param {number | null} max
 * @param {boolean} log
 * @returns {[number, number]}
 */
export function rangeOf(min, max, log) {
  if (min === null || max === null) return [0, 1];
  if (log) return [Math.floor(min), Math.floor(max) + 1];
  return [Math.min(0, min * 1.05), max > 0 ? max * 1.05 : min < 0 ? 0 : 1];
}
