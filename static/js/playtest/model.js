// What the server says of testers, and how it is put into words and onto an axis. Nothing here touches the page.
import { formatDuration, formatTicks } from "../run/format.js";
import { TICKS_A_SECOND } from "../run/frame.js";

/**
 * internal/ship/playtest's Progress. Times are ticks.
 * @typedef {object} Progress
 * @property {string} status
 * @property {{message: string}} [error]
 * @property {number} ticks
 * @property {number} played
 * @property {number} visits
 * @property {{name: string, tick: number, played?: number}[]} milestones
 * @property {{name: string, tick: number}} [last]
 * @property {{name: string, wait: string}} [next]
 * @property {Record<string, string>} holdings
 */

/** @typedef {{id: string, number: number, label?: string, imported?: boolean, seen: string, progress: Progress}} Tester */
/** @typedef {{scenario: string, results: Record<string, string>, played?: Record<string, number>}} Bot */
/** @typedef {{name: string, testers: {tester: Tester, ticks: number}[], bots: (number | undefined)[]}} Strip */

/** @param {Progress} progress */
export function describeReach({ error, status, milestones, ticks }) {
  if (error) return `The game failed: ${error.message}`;
  if (status === "finished") return `Finished after ${formatTicks(ticks)}`;
  const last = milestones.at(-1);
  return `${formatTicks(ticks)} in, ${last ? `past ${last.name}` : "before any milestone"}`;
}

/** @param {Progress} progress */
export function describeStop({ last, next, ticks }) {
  const bought = last
    ? `Last bought ${last.name || "something"}, ${formatTicks(ticks - last.tick)} earlier.`
    : "Bought nothing.";
  if (!next) return `${bought} Nothing was in sight.`;
  return `${bought} ${next.name} was ${next.wait === "0" ? "affordable" : `${formatDuration(Number(next.wait))} away`}.`;
}

/**
 * A strip for each milestone, in the order in which they tend to fall, and a last one for where each tester stopped.
 * @param {Tester[]} testers
 * @param {Bot[]} bots
 * @param {string[]} names The project's milestones.
 * @param {boolean} played Whether to count time played.
 * @returns {Strip[]}
 */
export function stripsOf(testers, bots, names, played) {
  /** @type {Map<string, Strip["testers"]>} */
  const arrivals = new Map(names.map((name) => [name, []]));
  for (const tester of testers) {
    for (const { name, tick, played: own = tick } of tester.progress.milestones) {
      if (!arrivals.has(name)) arrivals.set(name, []);
      arrivals.get(name)?.push({ tester, ticks: played ? own : tick });
    }
  }
  const strips = [...arrivals].map(([name, reached]) => {
    const times = bots.map((bot) => (played ? bot.played?.[name] : bot.results[`milestone:${name}`]));
    return { name, testers: reached, bots: times.map((time) => (time === undefined ? time : Number(time))) };
  });
  const first = (/** @type {Strip} */ strip) => Math.min(Number.MAX_VALUE, ...timesIn(strip));
  const stops = testers.map((tester) => ({ tester, ticks: played ? tester.progress.played : tester.progress.ticks }));
  return [...strips.sort((a, b) => first(a) - first(b)), { name: "Stopped playing", testers: stops, bots: [] }];
}

/** @param {Strip} strip */
const timesIn = ({ testers, bots }) => [...testers.map(({ ticks }) => ticks), ...bots.flatMap((time) => time ?? [])];

const MARKS = [1, 10, 60, 600, 3600, 6 * 3600, 86400, 7 * 86400, 30 * 86400, 365 * 86400, 100 * 365 * 86400].map(
  (seconds) => seconds * TICKS_A_SECOND,
);

/**
 * A logarithmic axis of time, between round spans, that holds all of some strips.
 * @param {Strip[]} strips
 */
export function axisOf(strips) {
  const times = strips.flatMap(timesIn).sort((a, b) => a - b);
  const from = Math.min(
    Math.max(
      MARKS.findLastIndex((mark) => mark <= times[0]),
      0,
    ),
    MARKS.length - 2,
  );
  const beyond = MARKS.findIndex((mark, at) => at > from && mark >= (times.at(-1) ?? 0));
  const marks = MARKS.slice(from, beyond < 0 ? undefined : beyond + 1);
  const [low, high] = [marks[0], marks[marks.length - 1]];
  const place = (/** @type {number} */ ticks) =>
    Math.log(Math.min(Math.max(ticks, low), high) / low) / Math.log(high / low);
  return { marks, place };
}
