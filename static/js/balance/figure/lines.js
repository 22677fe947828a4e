// A result against one parameter: a line through the medians, within bands of percentiles over seeds.
import { isTime } from "../model.js";
import { writerOf } from "../panel.js";
import { labelOf, tint } from "./figure.js";
import { scaleOf } from "./scale.js";

/** @import { Result } from "../model.js" */
/** @import { Frame } from "./figure.js" */

/**
 * A point's spread is one value, or the 10th, 25th, 50th, 75th and 90th percentiles.
 * @typedef {{x: string, spread: (string | undefined)[], failed: boolean}} Point
 * @typedef {{name?: string, points: Point[]}} Line
 */

const MOST_DOTS = 120;

/** @param {Point} point */
const middleOf = ({ spread }) => spread[spread.length >> 1];

/**
 * @param {Frame} frame
 * @param {string} name What is varied.
 * @param {Result} result
 * @param {Line[]} lines
 * @param {{target?: string, picked?: string}} [marks] A level to rule, and the x of a point to ring.
 */
export function drawLines(frame, name, result, lines, { target, picked } = {}) {
  const all = lines.flatMap((line) => line.points);
  const time = isTime(result);
  const values = [...all.flatMap((point) => point.spread), target];
  const write = writerOf(result, values);
  const up = scaleOf(values, { time, padded: true });
  const xOf = drawAcross(frame, name, [...new Set(all.map((point) => point.x))]);
  const levels = up.ticks(Math.max(2, Math.floor(frame.height / 36)));
  const measured = all.some((point) => point.spread.some((value) => !Number.isNaN(up.place(value))));
  frame.upward(result.name, measured ? levels.map((level) => [up.place(level), labelOf(level, time)]) : []);
  // A milestone that is not reached lies above the top of the chart.
  const yOf = (/** @type {string | undefined} */ value) => frame.y(Number.isNaN(up.place(value)) ? 1 : up.place(value));
  const placed = (/** @type {Point} */ point) => !Number.isNaN(up.place(middleOf(point)));
  /** @type {(points: Point[], at: number) => string[]} */
  const corners = (points, at) => points.map(({ x, spread }) => `${xOf(x)},${yOf(spread[at])}`);

  lines.forEach(({ name: label, points }, series) => {
    /** @type {Frame["add"]} */
    const add = (...shape) => {
      const added = frame.add(...shape);
      tint(added, series);
      return added;
    };
    for (const stretch of stretchesOf(points, placed)) {
      const middle = stretch[0].spread.length >> 1;
      for (let at = 0; at < middle; at++) {
        const outline = [...corners(stretch, at), ...corners(stretch, 2 * middle - at).reverse()];
        add("polygon", { class: "band", points: outline.join(" ") });
      }
      add("polyline", { class: "trace", points: corners(stretch, middle).join(" ") });
    }
    for (const point of points.length > MOST_DOTS ? [] : points) {
      const where = `${label ? `${label}, ` : ""}${name} ${point.x}`;
      if (point.failed) {
        add("path", { class: "cross", d: `M${xOf(point.x) - 4},${frame.y(0) - 4}l8,8m0,-8l-8,8` }, `${where}: Failed`);
        continue;
      }
      const [low, high] = [point.spread[0], point.spread[4]].map(write);
      const band = point.spread.length > 1 ? `\n80% of seeds: ${low} to ${high}` : "";
      const tip = `${where}: ${write(middleOf(point))}${band}`;
      const kind = point.x === picked ? "picked" : placed(point) ? "" : "missing";
      add(
        "circle",
        { class: `dot ${kind}`, cx: xOf(point.x), cy: yOf(middleOf(point)), r: kind === "picked" ? 6 : 3.5 },
        tip,
      );
    }
  });
  if (target) frame.add("line", { class: "target", x1: frame.x(0), x2: frame.x(1), y1: yOf(target), y2: yOf(target) });
  frame.annotate([
    ...lines.flatMap(({ name }, series) => (name ? [{ text: `● ${name}`, kind: "key", series }] : [])),
    ...(all.some(({ failed }) => failed) ? [{ text: "× failed", kind: "fault" }] : []),
    ...(all.every((point) => point.failed || placed(point))
      ? []
      : [{ text: `○ ${result.kind === "milestone" ? "not reached" : "no value"}` }]),
    ...(all[0]?.spread.length > 1 ? [{ text: "Bands: 50% and 80% of seeds" }] : []),
    ...(target ? [{ text: `Target: ${labelOf(target, time)}`, kind: "goal" }] : []),
  ]);
  return `${result.name} against ${name}`;
}

/**
 * Draws the axis of what is varied, and gives where a value lies on it. Names are spaced evenly.
 * @param {Frame} frame
 * @param {string} name
 * @param {string[]} values
 */
function drawAcross(frame, name, values) {
  const named = values.some((value) => Number.isNaN(Number(value)));
  const scale = scaleOf(values);
  const place = (/** @type {string} */ value) =>
    named ? (values.indexOf(value) + 0.5) / values.length : 0.02 + 0.96 * scale.place(value);
  const ticks = named ? values : scale.ticks(Math.max(2, Math.floor(frame.width / 70)));
  frame.across(
    name,
    ticks.map((tick) => [place(tick), named ? tick : labelOf(tick)]),
  );
  return (/** @type {string} */ value) => frame.x(place(value) || 0);
}

/**
 * Splits points at those that are left out.
 * @param {Point[]} points
 * @param {(point: Point) => boolean} kept
 */
function stretchesOf(points, kept) {
  /** @type {Point[][]} */
  const stretches = [[]];
  for (const point of points) {
    if (kept(point)) stretches.at(-1)?.push(point);
    else stretches.push([]);
  }
  return stretches.filter((stretch) => stretch.length);
}
