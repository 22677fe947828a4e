// A run's history, and the lines that a chart draws from it. Nothing here touches the page.
import { log10, parseDecimal } from "../run/decimal.js";
import { TICKS_A_SECOND } from "../run/frame.js";

/** @typedef {{name: string, into?: string, values: string[]}} Series */
/** @typedef {{tick: number, kind: "purchase" | "milestone" | "reset", name: string, count: number}} Mark */
/** @typedef {{ticks: number[], amounts: Series[], variables: Series[], outputs: Series[], marks: Mark[]}} History */

/** @typedef {Record<"p10" | "p50" | "p90", History>} Bands Percentiles of many runs, point by point. */

/**
 * One history on a chart. Further layers are overlays: their lines are dashed. Lines with one label have one colour.
 * A ghost is drawn faintly, and stays out of the legend.
 * @typedef {{history: History, label?: string, ghost?: boolean, bands?: Bands}} Layer
 */

/**
 * What is plotted. A share is of the income of the resource `into`.
 * @typedef {{title: string, of: "amounts" | "variables" | "outputs", into?: string}} Measure
 */

/**
 * One line of a layer. `values` are what it stands for, and `heights` where it is drawn.
 * @typedef {object} Line
 * @property {string} name
 * @property {string} label
 * @property {number} layer
 * @property {boolean} ghost
 * @property {string} [percentile] Set if it is one of a layer's bands, which stay out of the legend as ghosts do.
 * @property {number[]} ticks
 * @property {string[]} values
 * @property {(number | null)[]} heights
 */

/**
 * Replaces a history's points from an index on.
 * @param {History | undefined} history
 * @param {History} update
 * @param {number} from
 * @returns {History}
 */
export function extend(history, update, from) {
  if (!history || from === 0) return update;
  const join = (/** @type {Measure["of"]} */ of) =>
    update[of].map((series, at) => ({
      ...series,
      values: history[of][at].values.slice(0, from).concat(series.values),
    }));
  return {
    ticks: history.ticks.slice(0, from).concat(update.ticks),
    amounts: join("amounts"),
    variables: join("variables"),
    outputs: join("outputs"),
    marks: update.marks,
  };
}

/**
 * Carries a history on from its last sample, which in a long run lies minutes back, to the moment shown.
 * @param {History} history
 * @param {import("../run/frame.js").View} view
 * @returns {History}
 */
export function withPresent(history, { ticks, resources, variables, shop }) {
  if (ticks <= (history.ticks.at(-1) ?? Infinity)) return history;
  /** @type {(of: Measure["of"], now: [string, string | undefined][]) => Series[]} */
  const latest = (of, now) => {
    const byName = new Map(now);
    return history[of].map((series) => ({
      ...series,
      values: [byName.get(series.name) || series.values.at(-1) || "0"],
    }));
  };
  const present = {
    ticks: [ticks],
    amounts: latest(
      "amounts",
      resources.map(({ name, amount }) => [name, amount]),
    ),
    variables: latest(
      "variables",
      variables.map(({ name, value }) => [name, value]),
    ),
    outputs: latest(
      "outputs",
      shop.map(({ name, output }) => [name, output]),
    ),
    marks: history.marks,
  };
  return extend(history, present, history.ticks.length);
}

/**
 * @param {History} history
 * @returns {Measure[]}
 */
export function measuresOf(history) {
  /** @type {Measure[]} */
  const plain = [
    { title: "Amounts", of: "amounts" },
    { title: "Output a second", of: "outputs" },
    { title: "Variables", of: "variables" },
  ];
  const targets = new Set(history.outputs.flatMap((series) => series.into ?? []));
  /** @type {Measure[]} */
  const shares = [...targets].map((into) => ({ title: `Share of ${into} income`, of: "outputs", into }));
  return [...plain.filter((measure) => history[measure.of].length), ...shares];
}

/**
 * Each series as a percentage of their sum. Drains are no part of income.
 * @param {Series[]} all
 * @returns {Series[]}
 */
function sharesOf(all) {
  const logs = all.map((series) => series.values.map((value) => log10(value) ?? -Infinity));
  const totals = (logs[0] ?? []).map((_, at) => {
    const top = logs.reduce((most, values) => Math.max(most, values[at]), -Infinity);
    return top + Math.log10(logs.reduce((sum, values) => sum + 10 ** (values[at] - top), 0));
  });
  return all.map(({ name }, index) => ({
    name,
    values: logs[index].map((log, at) => String(Number((100 * 10 ** (log - totals[at]) || 0).toFixed(2)))),
  }));
}

/**
 * The lines of a measure. On a linear scale heights are divided by 10^shift, which keeps them within a double.
 * Shares are stacked, the first at the bottom, and only the first layer has them.
 * @param {Layer[]} layers
 * @param {Measure} measure
 * @param {boolean} log
 * @param {Set<string>} [hidden] Labels of lines that are not drawn, and so do not set the scale.
 * @returns {{lines: Line[], shift: number}}
 */
export function linesOf(layers, { of, into }, log, hidden = new Set()) {
  /** @type {Line[]} */
  const lines = layers.slice(0, into ? 1 : undefined).flatMap(({ history, label, ghost = false, bands }, layer) => {
    /** @type {(all: Series[], ticks: number[]) => Line[]} */
    const named = (all, ticks) =>
      all.map(({ name, values }) => {
        return { name, label: label ? `${name} · ${label}` : name, layer, ghost, ticks, values, heights: [] };
      });
    const all = into ? sharesOf(history.outputs.filter((series) => series.into === into)) : history[of];
    const spread = Object.entries((!into && bands) || {}).flatMap(([percentile, band]) =>
      named(band[of], band.ticks).map((line) => ({ ...line, ghost: true, percentile })),
    );
    return [...named(all, history.ticks), ...spread];
  });
  const drawn = lines.filter((line) => !hidden.has(line.label));
  let shift = 0;
  if (into) {
    drawn.forEach((line, index) => {
      line.heights = line.values.map((value, at) => Number(value) + (drawn[index - 1]?.heights[at] ?? 0));
    });
  } else if (log) {
    for (const line of drawn) line.heights = line.values.map(log10);
  } else {
    const parsed = drawn.map((line) => line.values.map(parseDecimal));
    const top = parsed.flat().reduce((most, value) => Math.max(most, value?.exponent ?? 0), 0);
    shift = top > 9 ? top : 0;
    drawn.forEach((line, index) => {
      line.heights = parsed[index].map(
        (value) => value && Number(`${value.negative ? "-" : ""}0.${value.digits}e${value.exponent + 1 - shift}`),
      );
    });
  }
  return { lines, shift };
}

/**
 * Lines as CSV at full precision, a row for each tick that any of them has.
 * @param {Line[]} lines
 */
export function toCsv(lines) {
  // A name that starts like a formula would run in a spreadsheet.
  const quote = (/** @type {string} */ name) =>
    `"${name.replace(/(^|[;\t\r\n])(?=\s*[=+\-@])/g, "$1'").replaceAll('"', '""')}"`;
  const ticks = [...new Set(lines.flatMap((line) => line.ticks))].sort((a, b) => a - b);
  const columns = lines.map((line) => new Map(line.ticks.map((tick, at) => [tick, line.values[at]])));
  const rows = ticks.map((tick) => [
    tick,
    Number((tick / TICKS_A_SECOND).toFixed(3)),
    ...columns.map((column) => column.get(tick) ?? ""),
  ]);
  const taken = new Set(["tick", "seconds"]);
  const headings = lines.map(({ label: name, percentile }) => {
    const label = percentile ? `${name} ${percentile}` : name;
    let heading = label;
    for (let count = 2; taken.has(heading.toLowerCase()); count++) heading = `${label} (${count})`;
    taken.add(heading.toLowerCase());
    return quote(heading);
  });
  const header = ["tick", "seconds", ...headings];
  return `\ufeff${[header, ...rows].map((row) => row.join(",")).join("\n")}\n`;
}
