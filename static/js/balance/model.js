// What the server says of headless runs, and how their results are put into words. Nothing here touches the page.
import { log10, parseDecimal, ratio } from "../run/decimal.js";
import { formatDuration, formatTicks } from "../run/format.js";
import { TICKS_A_SECOND } from "../run/frame.js";

/** @import { Gap, Saving, Unbought } from "../run/frame.js" */

/**
 * @typedef {{graph: string, node: string, name: string}} Named
 * @typedef {Named & {value: string, min?: string, max?: string}} Parameter
 * @typedef {Named & {ticks: number, played?: boolean}} Target
 * @typedef {{key: string, kind: "record" | "milestone" | "amount" | "wait", name: string}} Result
 * @typedef {{results: Result[], origins: Record<string, string>}} Measures
 * @typedef {Measures & {revision: number, horizon: number, random: boolean, parameters: Parameter[]}} Outline
 * @typedef {{message: string, graph: string, node: string, tick: number}} Fault
 * @typedef {{error?: Fault, unchecked?: Fault[]}} Objections Why a run failed, or the Expects that it ended short of.
 * @typedef {{played?: Record<string, number>}} Played The ticks of time played at each milestone, with a Player.
 * @typedef {Objections & Played & {status: string, ticks: number, hash: string, results: Record<string, string>}} Outcome
 * @typedef {{unbought: Unbought[], unreached: Named[], gaps: Gap[], saving: Saving[] | null}} Pacing
 * @typedef {{reached: number, p10?: string, p50?: string, p90?: string}} Spread A result over many seeds.
 *
 * @typedef {object} Cohort The players of one scenario, who differ only in luck.
 * @property {string} scenario
 * @property {number} runs How many of its seeds have been run.
 * @property {number} seeds
 * @property {Record<string, Spread>} spreads By a result's key.
 * @property {Record<string, Spread | undefined>} played In time played, by a milestone's name.
 * @property {number} failed
 * @property {Fault} [error]
 * @property {import("../chart/history.js").Bands} [bands]
 *
 * @typedef {object} Subject What is run: a revision, or else the latest, with edits that are only tried.
 * @property {number} [revision]
 * @property {string} [run] A live run, whose present state is started from.
 * @property {import("../document/model.js").Edit[]} [edits]
 */

/** @param {Result} result */
export const isTime = ({ kind }) => kind === "milestone" || kind === "wait";

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * A share that is neither none nor all never reads as either.
 * @param {number} share
 */
export const formatShare = (share) =>
  `${share > 0 && share < 1 ? Math.min(99, Math.max(1, Math.round(100 * share))) : 100 * share}%`;

/**
 * A number on a scale that keeps its order, even past a double's range. What is not a number gives NaN.
 * @param {string} text
 */
export function rankOf(text) {
  const value = parseDecimal(text);
  if (!value || Math.abs(value.exponent) < 300) return value ? Number(text) : Number.NaN;
  const sign = value.negative ? -1 : 1;
  return value.exponent < 0 ? 0 : sign * (log10(text.replace("-", "")) ?? 0) * 1e290 + sign * 1e300;
}

/**
 * The key that a result has in another version, which may name it otherwise or lack it.
 * @param {string} key
 * @param {Measures} own
 * @param {Measures} other
 */
export function counterpartOf(key, own, other) {
  const origin = own.origins[key];
  if (origin && other.origins[key] === origin) return key;
  const renamed = origin && other.results.find((result) => other.origins[result.key] === origin);
  return (renamed || other.results.find((result) => result.key === key))?.key;
}

/**
 * Whether a run's fault came before it could give a result. A milestone that fell earlier stands.
 * @param {Outcome} outcome
 * @param {Result} result
 */
export const failedBefore = ({ error, results }, { kind, key }) =>
  Boolean(error) && !(kind === "milestone" && key in results);

/**
 * How far a result has moved, as a share of what it was: 0.25 for a quarter more. A milestone that appears or
 * goes missing, and anything else that cannot be measured, has moved infinitely far.
 * @param {string | undefined} before
 * @param {string | undefined} after
 */
export function shiftOf(before, after) {
  if (before === after) return 0;
  if (before === undefined || after === undefined) return after === undefined ? Infinity : -Infinity;
  const shift = (ratio(after, before) || Number.NaN) - 1;
  if (!Number.isNaN(shift)) return shift;
  const plain = (Number(after) - Number(before)) / Math.abs(Number(before));
  return Number.isNaN(plain) ? Infinity : plain;
}

/**
 * Says how a result has moved, as in "41 min sooner". The direction is -1 for sooner or less.
 * @param {Result} result
 * @param {string | undefined} before
 * @param {string | undefined} after
 * @returns {{text: string, direction: number}}
 */
export function movementOf(result, before, after) {
  const shift = shiftOf(before, after);
  const direction = Math.sign(shift);
  if (before === after) return { text: "", direction };
  if (before === undefined) return { text: result.kind === "milestone" ? "now reached" : "new", direction };
  if (after === undefined) return { text: isTime(result) ? `was ${formatTicks(before)}` : "gone", direction };
  if (isTime(result)) {
    const words = result.kind === "wait" ? ["shorter", "longer"] : ["sooner", "later"];
    const seconds = Math.abs(Number(after) - Number(before)) / TICKS_A_SECOND;
    const rounded = seconds < 600 ? seconds : 60 * Math.round(seconds / 60);
    return { text: `${formatDuration(rounded)} ${words[+(shift > 0)]}`, direction };
  }
  return { text: formatShift(shift), direction };
}

/**
 * Says how far a value was moved, if a bound held that to less than a tenth.
 * @param {string} value
 * @param {string} nudged
 */
export function shortfallOf(value, nudged) {
  const size = Math.abs(shiftOf(value.replace(/^-/, ""), nudged.replace(/^-/, "")));
  if (Math.abs(size - 0.1) < 1e-6) return "";
  const lower = rankOf(nudged) < rankOf(value);
  return `only ${formatShift(lower ? -size : size)}, to its ${lower ? "min" : "max"}`;
}

/** @param {number} shift */
function formatShift(shift) {
  if (!Number.isFinite(shift)) return "changed";
  if (shift >= 9) return `×${shift < 999 ? Math.round(shift + 1) : (shift + 1).toExponential(1).replace("+", "")}`;
  const percent = Math.abs(shift) * 100;
  return `${shift < 0 ? "−" : "+"}${percent < 0.1 ? "<0.1" : percent.toFixed(percent < 10 ? 1 : 0)}%`;
}
