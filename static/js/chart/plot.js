// Lines over world time, drawn by uPlot. Heights are prepared beforehand, so uPlot never sees a number past a double.
import uPlot from "../../vendor/uplot/uplot.js";
import { color } from "../page/theme.js";
import { EVERY_TICK, formatTicks } from "../run/format.js";
import { TICKS_A_SECOND } from "../run/frame.js";
import { short } from "../run/notation.js";
import { LOG_STEPS, legible, rangeOf, TIME_STEPS, valueAt } from "./axes.js";
import { drawMarks } from "./marks.js";

/** @import { Line, Mark } from "./history.js" */
/** @typedef {Line & {token: string}} Stroke A line with the design token of its colour. */
/** @typedef {{strokes: Stroke[], marks: Mark[], scale: "log" | "linear" | "share", shift: number}} Drawing */

const DASHES = [[], [7, 4], [2, 3], [9, 3, 2, 3]];

/** @type {(token: string, alpha: number) => string} */
const faded = (token, alpha) => color(token).replace(/^rgb\((.*)\)$/, `rgba($1, ${alpha})`);

/** @param {Stroke} stroke */
function lookOf({ token, layer, ghost, percentile }) {
  const scaled = (/** @type {number[]} */ dash) => dash.map((length) => length * devicePixelRatio);
  if (percentile) return { stroke: faded(token, percentile === "p50" ? 1 : 0), width: 1.25, dash: scaled([1.5, 2]) };
  const dash = scaled(DASHES[ghost ? 0 : layer % DASHES.length]);
  return { stroke: faded(token, ghost ? 0.35 : 1), width: 1.75, dash };
}

export class Plot {
  /** @type {uPlot | undefined} */
  chart;
  /** @type {Drawing} */
  #drawing = { strokes: [], marks: [], scale: "log", shift: 0 };
  /** What the chart was built for; uPlot takes new data, but no new options. */
  #shape = "";
  /** @type {{min: number, max: number} | undefined} The span of ticks that a drag has chosen. */
  #zoom;

  /**
   * @param {HTMLElement} root
   * @param {() => void} onCursor
   */
  constructor(root, onCursor) {
    this.root = root;
    this.onCursor = onCursor;
    root.addEventListener("dblclick", () => this.zoomOut());
  }

  zoomOut() {
    this.#zoom = undefined;
    this.chart?.setData(this.chart.data);
  }

  /** @param {Drawing} drawing */
  draw(drawing) {
    // Stacked areas are painted from the top one down.
    const strokes = drawing.scale === "share" ? drawing.strokes.toReversed() : drawing.strokes;
    this.#drawing = { ...drawing, strokes };
    const tables = strokes.map((stroke) => /** @type {uPlot.AlignedData} */ ([stroke.ticks, stroke.heights]));
    const data = tables.length ? uPlot.join(tables) : /** @type {uPlot.AlignedData} */ ([[]]);
    const size = { width: this.root.clientWidth, height: this.root.clientHeight };
    const looks = strokes.map(({ token, layer, ghost, percentile }) => [token, layer, ghost, percentile]);
    const shape = JSON.stringify([drawing.scale, looks, color("text")]);
    if (this.chart && shape === this.#shape) {
      if (size.width !== this.chart.width || size.height !== this.chart.height) this.chart.setSize(size);
      this.chart.setData(data);
      return;
    }
    this.#shape = shape;
    this.chart?.destroy();
    this.chart = new uPlot({ ...size, ...this.#options() }, data, this.root);
  }

  /** @returns {Omit<uPlot.Options, "width" | "height">} */
  #options() {
    const { strokes, scale } = this.#drawing;
    const [log, share] = [scale === "log", scale === "share"];
    const { fontFamily } = getComputedStyle(this.root);
    const axis = {
      stroke: color("muted"),
      font: `11px ${fontFamily}`,
      grid: { stroke: color("line"), width: 1 },
      ticks: { show: false },
    };
    /** @param {number} height */
    const label = (height) =>
      share ? `${height}%` : short(valueAt(height, log, this.#drawing.shift)).replace(/\.0+(?!\d)/, "");
    return {
      padding: [18, 20, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { setScale: false }, points: { show: false } },
      scales: {
        x: {
          time: false,
          range: (_, min, max) => [this.#zoom?.min ?? min, this.#zoom?.max ?? Math.max(max, min + TICKS_A_SECOND)],
        },
        y: { range: (_, min, max) => (share ? [0, 100] : rangeOf(min, max, log)) },
      },
      axes: [
        {
          ...axis,
          size: 26,
          space: 84,
          incrs: TIME_STEPS,
          values: (chart, ticks) => {
            const middles = ticks.map((tick) => chart.valToPos(tick, "x", true) / devicePixelRatio);
            const labels = ticks.map((tick) => formatTicks(tick, EVERY_TICK));
            return legible(labels, middles, chart.width);
          },
        },
        {
          ...axis,
          space: 24,
          ...(log && { incrs: LOG_STEPS }),
          size: (_, labels) => 20 + 7 * Math.max(4, ...(labels ?? []).map((text) => text.length)),
          values: (_, heights) => heights.map(label),
        },
      ],
      series: [
        {},
        ...strokes.map((stroke) => ({
          ...(share ? { stroke: color("panel"), fill: color(stroke.token), width: 0.5 } : lookOf(stroke)),
          points: { show: false },
        })),
      ],
      bands: strokes.flatMap(({ label, token, percentile }, high) => {
        const low = strokes.findIndex((other) => other.label === label && other.percentile === "p10");
        return percentile === "p90" ? [{ series: [high + 1, low + 1], fill: faded(token, 0.2) }] : [];
      }),
      hooks: {
        draw: [(chart) => drawMarks(chart, this.#drawing.marks, fontFamily)],
        setCursor: [() => this.onCursor()],
        setSelect: [(chart) => this.#zoomTo(chart)],
      },
    };
  }

  /** @param {uPlot} chart */
  #zoomTo(chart) {
    const { left, width } = chart.select;
    const [min, max] = [chart.posToVal(left, "x"), chart.posToVal(left + width, "x")];
    chart.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    if (width < 4 || max - min < TICKS_A_SECOND) return;
    this.#zoom = { min, max };
    chart.setScale("x", this.#zoom);
  }
}
