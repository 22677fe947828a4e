// Places numbers along an axis. Those that span powers of ten, or fit no double, go on a logarithmic one.
import { LOG_STEPS, TIME_STEPS } from "../../chart/axes.js";
import { log10, powerOfTen } from "../../run/decimal.js";

/**
 * @typedef {object} Scale
 * @property {(text: string | undefined) => number} place From 0 to 1, or NaN for what has no place.
 * @property {(share: number) => string} valueAt
 * @property {(most: number) => string[]} ticks
 */

/**
 * @param {(string | undefined)[]} texts
 * @param {{time?: boolean, padded?: boolean}} [options] A time counts ticks.
 * @returns {Scale}
 */
export function scaleOf(texts, { time = false, padded = false } = {}) {
  const numbers = texts.flatMap((text) => (text && !Number.isNaN(Number(text)) ? text : []));
  const [least, most] = extent(numbers.map((text) => log10(text) ?? Number.NaN));
  const positive = numbers.every((text) => log10(text) !== null);
  const log = most > 300 || (!time && positive && most - least >= 3);
  const heightOf = (text = "") => (log ? (log10(text) ?? Number.NaN) : text ? Number(text) : Number.NaN);
  let [low, high] = extent(numbers.map(heightOf));
  // Ticks have 12 digits, which cannot mark off a narrower spread.
  const spread = high - low > Math.abs(high) * 1e-10;
  const margin = spread ? (padded ? (high - low) / 16 : 0) : Math.abs(low) / 10 || 1;
  [low, high] = [log || low < 0 ? low - margin : Math.max(0, low - margin), high + margin];
  /** @type {(height: number, decimals?: number) => string} */
  const textOf = (height, decimals) => (log ? powerOfTen(height, decimals) : String(Number(height.toPrecision(12))));
  return {
    place: (text) => (heightOf(text) - low) / (high - low),
    valueAt: (share) => textOf(low + share * (high - low)),
    ticks(count) {
      const rough = (high - low) / count;
      const decimal = [1, 2, 5, 10].map((step) => step * 10 ** Math.floor(Math.log10(rough)));
      const step =
        (time ? TIME_STEPS : log && rough > 0.5 ? LOG_STEPS : decimal).find((each) => each >= rough) ?? rough;
      const first = Math.ceil(low / step - 1e-9);
      const length = Math.min(count + 1, Math.floor(high / step + 1e-9) - first + 1);
      const decimals = Math.max(0, -Math.floor(Math.log10(step)));
      return Array.from({ length }, (_, at) => textOf((first + at) * step, decimals));
    },
  };
}

/** @param {number[]} numbers */
function extent(numbers) {
  const finite = numbers.filter(Number.isFinite).sort((a, b) => a - b);
  return [finite[0] ?? 0, finite.at(-1) ?? 1];
}
