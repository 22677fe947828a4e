// A chart with its choices, legend and exports. It draws any histories it is given, a run's or a forecast's, inside
// the markup of the chartFigure template.
import { closest, find } from "../page/dom.js";
import { download } from "../page/download.js";
import { formatClock } from "../run/format.js";
import { TICKS_A_SECOND } from "../run/frame.js";
import { part, patchList, setNumber, setRate, setText } from "../run/patch.js";
import { linesOf, measuresOf, toCsv } from "./history.js";
import { marksAtCursor } from "./marks.js";
import { toPng } from "./picture.js";
import { Plot } from "./plot.js";

/** @import { Layer, Measure } from "./history.js" */

const COLORS = 8;

export class ChartPanel {
  /** @type {Layer[]} */
  #layers = [];
  /** @type {import("./plot.js").Stroke[]} */
  #strokes = [];
  /** @type {Set<string>} The labels of the lines that are switched off. */
  #hidden = new Set();
  /** @type {Map<string, string>} The tokens of lines whose subjects have a colour of their own, by name. */
  colors = new Map();
  /** @type {(tick: number) => void} Hears of each tick that the pointer comes to. */
  onPoint = () => {};
  #log = true;
  #share = false;
  #rates = false;

  /**
   * @param {HTMLElement} root
   * @param {() => string} subject What is charted, for the names of exported files.
   */
  constructor(root, subject) {
    this.root = root;
    this.subject = subject;
    this.choice = /** @type {HTMLSelectElement} */ (find("select", root));
    this.plot = new Plot(part(root, "plot"), () => this.#showLegend());
    const draw = () => this.#draw();
    new ResizeObserver(draw).observe(this.plot.root);
    document.addEventListener("themechange", draw);
    document.addEventListener("notationchange", draw);
    this.choice.addEventListener("change", draw);
    part(root, "log").addEventListener("click", () => {
      this.#log = !this.#log;
      draw();
    });
    part(root, "legend").addEventListener("click", (event) => {
      const label = closest(event, "[data-key]")?.dataset.key;
      if (label && !this.#hidden.delete(label)) this.#hidden.add(label);
      draw();
    });
    part(root, "csv").addEventListener("click", () => this.#download("csv", new Blob([toCsv(this.#strokes)])));
    part(root, "png").addEventListener("click", async () => {
      const canvas = this.plot.chart?.ctx.canvas;
      const legend = this.#strokes.filter((stroke) => stroke.heights.length && !stroke.ghost);
      if (canvas) this.#download("png", await toPng(canvas, this.#title, legend));
    });
  }

  /** @param {Layer[]} layers The first gives the marks, and the rest are overlays. */
  show(layers) {
    this.#layers = layers;
    this.#draw();
  }

  get #title() {
    return `${this.subject()} – ${this.choice.value}`;
  }

  /** @returns {Measure} */
  #measure() {
    const { choice } = this;
    const measures = measuresOf(this.#layers[0].history);
    const chosen = measures.find((measure) => measure.title === choice.value) ?? measures[0];
    const titles = measures.map((measure) => measure.title);
    if (titles.join() !== [...choice.options].map((option) => option.value).join()) {
      choice.replaceChildren(...titles.map((title) => new Option(title, title, false, title === chosen.title)));
    }
    return chosen ?? { title: "", of: "amounts" };
  }

  #draw() {
    if (!this.#layers.length || !this.plot.root.clientWidth) return;
    const measure = this.#measure();
    const { lines, shift } = linesOf(this.#layers, measure, this.#log, this.#hidden);
    const labels = [...new Set(lines.map((line) => line.label))];
    this.#strokes = lines.map((line) => ({
      ...line,
      token: this.colors.get(line.name) ?? seriesToken(labels.indexOf(line.label)),
    }));
    this.#share = Boolean(measure.into);
    this.#rates = measure.of === "outputs";
    const toggle = /** @type {HTMLButtonElement} */ (part(this.root, "log"));
    toggle.disabled = this.#share;
    toggle.ariaPressed = String(this.#log && !this.#share);
    this.plot.draw({
      strokes: this.#strokes.filter((stroke) => stroke.heights.length),
      marks: this.#layers[0].history.marks,
      scale: this.#share ? "share" : this.#log ? "log" : "linear",
      shift,
    });
    this.#showLegend();
  }

  /** Shows each line's value under the pointer, or else its last. */
  #showLegend() {
    const { chart } = this.plot;
    const pointed = chart?.data[0][chart.cursor.idx ?? -1];
    const entries = this.#strokes.filter((stroke) => !stroke.ghost);
    const fill = (/** @type {HTMLElement} */ row, /** @type {(typeof entries)[number]} */ stroke) => {
      const at = stroke.ticks.findLastIndex((tick) => tick <= (pointed ?? Infinity));
      row.ariaPressed = String(!this.#hidden.has(stroke.label));
      row.style.setProperty("--series", `var(--${stroke.token})`);
      setText(part(row, "name"), stroke.label);
      (this.#rates ? setRate : setNumber)(part(row, "value"), stroke.values[at] ?? "", "", this.#share ? "%" : "");
    };
    patchList(part(this.root, "legend"), "legend-entry", entries, (stroke) => stroke.label, fill);

    const tip = part(this.root, "tip");
    tip.hidden = pointed === undefined;
    if (!chart || pointed === undefined) return;
    this.onPoint(pointed);
    setText(
      tip,
      [formatClock(pointed / TICKS_A_SECOND, true), ...marksAtCursor(chart, this.#layers[0].history.marks)].join("\n"),
    );
    const x = chart.over.offsetLeft + (chart.cursor.left ?? 0);
    tip.style.left = `${x + tip.offsetWidth + 24 > chart.width ? x - tip.offsetWidth - 10 : x + 10}px`;
  }

  /**
   * @param {string} extension
   * @param {Blob | null} content
   */
  #download(extension, content) {
    if (content) download(content, `${this.#title}.${extension}`);
  }
}

/** @param {number} index */
const seriesToken = (index) => `series-${(index % COLORS) + 1}`;
