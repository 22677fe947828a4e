// A result against two parameters, as a grid of shaded cells.
import { tellApart } from "../../run/format.js";
import { fitted } from "../../run/typed.js";
import { isTime } from "../model.js";
import { writerOf } from "../panel.js";
import { sortedBy } from "../sweep/statistics.js";
import { scaleOf } from "./scale.js";

/** @import { Result } from "../model.js" */
/** @import { Frame } from "./figure.js" */
/** @typedef {{name: string, values: string[]}} Axis */

/**
 * @param {Frame} frame
 * @param {Axis} across
 * @param {Axis} upward
 * @param {Result} result
 * @param {{x: string, y: string, value: string | undefined, failed: boolean}[]} cells
 */
export function drawHeat(frame, across, upward, result, cells) {
  const values = cells.map((cell) => cell.value);
  const scale = scaleOf(values, { time: isTime(result) });
  const [write, brief] = [writerOf(result, values), writerOf(result)];
  const [width, height] = [frame.width / across.values.length, frame.height / upward.values.length];
  const [columns, rows] = [across, upward].map((axis) => new Map(axis.values.map((value, at) => [value, at])));
  const gap = Math.min(width, height) > 10 ? 2 : 0;
  for (const { x, y, value, failed } of cells) {
    const [left, top] = [frame.x(0) + (columns.get(x) ?? 0) * width, frame.y(0) - ((rows.get(y) ?? 0) + 1) * height];
    const heat = scale.place(value);
    const text = failed ? "Failed" : write(value);
    const kind = failed ? "failed" : Number.isNaN(heat) ? "missing" : "";
    const box = { class: `cell ${kind}`, x: left, y: top, width: width - gap, height: height - gap, rx: gap * 1.5 };
    frame
      .add("rect", box, `${across.name} ${x}, ${upward.name} ${y}: ${text}`)
      .style.setProperty("--heat", `${heat || 0}`);
    const label = [text, failed ? text : brief(value)].find((each) => width >= 6 * each.length + 4);
    if (height < 16 || !label) continue;
    const place = { x: left + (width - gap) / 2, y: top + (height - gap) / 2 + 4 };
    frame.add("text", { class: `middle on-cell ${heat > 0.55 ? "hot" : ""}`, ...place }, label);
  }
  /** @type {(axis: Axis, size: number, room: number) => [number, string][]} */
  const ticks = ({ values }, size, room) => {
    const label = tellApart(values, (value, detail) => fitted(value, 8 + detail), 34);
    return values.flatMap((value, at) =>
      at % Math.ceil(room / size) ? [] : [[(at + 0.5) / values.length, label(value)]],
    );
  };
  frame.across(across.name, ticks(across, width, 56));
  frame.upward(upward.name, ticks(upward, height, 16), false);
  const shaded = sortedBy([...new Set(values.filter((value) => !Number.isNaN(scale.place(value))))], (value) => value);
  const ends = [shaded[0], shaded.at(-1)];
  const [low, high] = ends.map(writerOf(result, ends));
  const key = [
    { text: low, kind: "cold", swatch: true },
    { text: high, kind: "warm", swatch: true },
  ];
  frame.annotate([{ text: result.name }, ...(shaded.length > 1 ? key : [])]);
  return `${result.name} by ${across.name} and ${upward.name}`;
}
