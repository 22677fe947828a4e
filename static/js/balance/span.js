// Which values of a parameter are worth trying. Nothing here touches the page.
import { compact } from "../run/typed.js";

/** @typedef {{value: string, min?: string, max?: string}} Bounded */

/** @param {number} value */
export const tidy = (value) => String(Number(value.toPrecision(12))).replace("+", "");

/** @param {number} value As a designer would type it. */
export const typed = (value) => compact(tidy(value));

/**
 * From half a size to twice it, without crossing 1, where a factor turns from growth to decay.
 * @param {number} size
 */
function around(size) {
  if (size === 0) return [0, 1];
  if (size < 1) return [size / 2, Math.min(1, 2 * size)];
  if (size > 1 && size < 2) return [1 + (size - 1) / 2, 1 + (size - 1) * 2];
  return [size / 2, 2 * size];
}

/**
 * A parameter's bounds, or round numbers about its value where it has none.
 * It steps by whole numbers only for a switch, or where the bounds and the value are all whole.
 * @param {Bounded} parameter
 * @param {boolean} isSwitch
 */
export function spanOf({ value, min, max }, isSwitch) {
  if (isSwitch) return { low: 0, high: 1, step: 1 };
  const now = Number(value);
  const [near, far] = around(Math.abs(now));
  const low = Math.min(now, min ? Number(min) : now < 0 ? -far : near);
  const high = Math.max(now, max ? Number(max) : now < 0 ? -near : far);
  const whole = Boolean(min && max) && [low, now, high].every(Number.isInteger);
  const step = 10 ** Math.floor(Math.log10((high - low) / 50 || 1));
  /** @type {(end: number, round: (steps: number) => number) => number} */
  const rounded = (end, round) => Number(tidy(round(Number(tidy(end / step))) * step)) || 0;
  if (!Number.isFinite(step)) return { low, high, step };
  return {
    low: min ? low : Math.min(now, rounded(low, Math.ceil)),
    high: max ? high : Math.max(now, rounded(high, Math.floor)),
    step: whole ? Math.max(1, step) : step,
  };
}

/**
 * About ten round steps across the span, as a sweep spells them. Without a lower bound, one lands on the value.
 * @param {Bounded} parameter
 * @param {boolean} isSwitch
 */
export function valuesToSweep(parameter, isSwitch) {
  const { low, high, step } = spanOf(parameter, isSwitch);
  if (high - low === 1 && step === 1) return `${tidy(low)}, ${tidy(high)}`;
  const now = Number(parameter.value);
  // What is whole may well be a count.
  const least = Number.isInteger(now) && high - low >= 4 ? 1 : 0;
  const stride = [1, 2, 5, 10, 20, 50, 100]
    .map((times) => Number(tidy(times * step)))
    .find((each) => each >= least && (high - low) / each < 15.5);
  if (!stride || !Number.isFinite(stride) || low === high) return parameter.value;
  /** @type {(start: number, end: number) => number} */
  const towards = (start, end) => start + Math.trunc(Number(tidy((end - start) / stride))) * stride;
  const from = parameter.min ? low : towards(now, low);
  return `${typed(from)}..${typed(parameter.max ? high : towards(from, high))}:${typed(stride)}`;
}
