// How a result is spread over seeds.
import { counted, isTime } from "../model.js";
import { writerOf } from "../panel.js";
import { percentiles } from "../sweep/statistics.js";
import { labelOf } from "./figure.js";
import { scaleOf } from "./scale.js";

/** @import { Result } from "../model.js" */
/** @import { Frame } from "./figure.js" */

/**
 * @param {Frame} frame
 * @param {Result} result
 * @param {(string | undefined)[]} values One for each seed that did not fail.
 * @param {number} seeds
 */
export function drawHistogram(frame, result, values, seeds) {
  const time = isTime(result);
  const scale = scaleOf(values, { time, padded: true });
  const places = values.map(scale.place).filter((place) => !Number.isNaN(place));
  const counts = Array(Math.max(9, Math.min(41, Math.round(1.5 * Math.sqrt(places.length)))) | 1).fill(0);
  for (const place of places) counts[Math.min(counts.length - 1, Math.floor(place * counts.length))]++;

  const up = scaleOf(["0", String(Math.max(1, ...counts))], { padded: true });
  const levels = up.ticks(Math.max(2, Math.floor(frame.height / 36))).filter((level) => !level.includes("."));
  frame.upward(
    "Seeds",
    levels.map((level) => [up.place(level), level]),
  );
  const ticks = places.length ? scale.ticks(Math.max(2, Math.floor(frame.width / 90))) : [];
  frame.across(
    result.name,
    ticks.map((tick) => [scale.place(tick), labelOf(tick, time)]),
  );
  const edges = [...counts, 0].map((_, edge) => scale.valueAt(edge / counts.length));
  const bounds = edges.map(writerOf(result, edges));
  counts.forEach((count, at) => {
    const [from, to] = [bounds[at], bounds[at + 1]];
    const y = frame.y(up.place(String(count)));
    const box = { x: frame.x(at / counts.length) + 1, y, width: Math.max(1, frame.width / counts.length - 2) };
    if (count)
      frame.add(
        "rect",
        { class: "bin", rx: 2, ...box, height: frame.y(0) - y },
        `${from} to ${to}: ${counted(count, "seed")}`,
      );
  });

  const [low, , median, , high] = percentiles(values, result);
  const x = frame.x(scale.place(median));
  if (!Number.isNaN(x)) frame.add("line", { class: "target", x1: x, x2: x, y1: frame.y(0), y2: frame.y(1) });
  const missing = values.length - places.length;
  const write = writerOf(result, [low, median, high]);
  const summary = [
    { text: `Median: ${write(median)}`, kind: "goal" },
    ...(low === undefined ? [] : [{ text: `80%: ${write(low)} to ${write(high)}` }]),
  ];
  frame.annotate([
    ...(values.length ? summary : []),
    ...(values.length < seeds ? [{ text: `${seeds - values.length} failed`, kind: "fault" }] : []),
    ...(missing ? [{ text: `${missing} ${result.kind === "milestone" ? "not reached" : "with no value"}` }] : []),
  ]);
  return `${result.name} over ${counted(values.length, "seed")}`;
}
