// Shows a sweep as a line, a heat map, a histogram or a table. What a figure has no room for is held at one value.
import { closest, element, findAll } from "../../page/dom.js";
import { compact } from "../../run/typed.js";
import { Figure } from "../figure/figure.js";
import { drawHeat } from "../figure/heat.js";
import { drawHistogram } from "../figure/histogram.js";
import { drawLines } from "../figure/lines.js";
import { failedBefore } from "../model.js";
import { offer, offerResults } from "../panel.js";
import { groupsOf, percentiles, sortedBy } from "./statistics.js";
import { SweepTable } from "./table.js";

/** @import { Result } from "../model.js" */
/** @import { Frame } from "../figure/figure.js" */
/** @import { Panel } from "../panel.js" */
/** @import { Row, Sweep } from "./main.js" */
/** @typedef {{name: string, at: number, values: string[]}} Axis */

const MOST_LINES = 6;

export class SweepViews {
  /** @type {Sweep | undefined} */
  #sweep;
  /** @type {Row[]} */
  #rows = [];
  #view = "";
  /** The key of the result that the person has picked. */
  #picked = "";
  /** @type {Map<number, string>} The value at which each axis is held. */
  #held = new Map();

  /**
   * @param {Panel} panel
   * @param {ConstructorParameters<typeof SweepTable>[1]} open
   */
  constructor(panel, open) {
    this.panel = panel;
    this.figure = new Figure(panel.part("figure"));
    this.table = new SweepTable(panel.part("table"), open);
    panel.part("views").addEventListener("click", (event) => {
      this.#view = closest(event, "[data-view]")?.dataset.view ?? this.#view;
      this.#draw();
    });
    panel.part("choices").addEventListener("change", ({ target }) => {
      const { dataset, value } = /** @type {HTMLSelectElement} */ (target);
      if (target === panel.field("result")) this.#picked = value;
      if (dataset.axis) this.#held.set(Number(dataset.axis), value);
      this.#draw();
    });
  }

  /**
   * @param {Sweep} sweep
   * @param {Row[]} rows
   */
  show(sweep, rows) {
    if (sweep.id !== this.#sweep?.id) {
      [this.#view, this.#held] = ["", new Map()];
      this.panel.part("held").replaceChildren();
    }
    [this.#sweep, this.#rows] = [sweep, rows];
    this.#draw();
  }

  #draw() {
    const { panel } = this;
    if (!this.#sweep) return;
    const { names, seeds, results } = this.#sweep.description;
    const possible = { heat: names.length > 1, line: names.length > 0, histogram: seeds > 1, table: true };
    const offered = Object.entries(possible).flatMap(([view, can]) => (can ? view : []));
    const view = this.#view || offered[0];
    for (const button of findAll("button", panel.part("views"))) {
      button.hidden = !offered.includes(button.dataset.view ?? "");
      button.ariaPressed = String(button.dataset.view === view);
    }
    offerResults(panel.field("result"), results);
    const result = results.find(({ key }) => key === this.#picked) ?? this.#firstToMove(results);
    panel.field("result").value = result.key;
    panel.part("table").hidden = view !== "table";
    panel.part("choices").hidden = view === "table";
    if (view === "table") this.table.show(this.#sweep, this.#rows);
    this.figure.show(view === "table" ? undefined : this.#painter(view, result, this.#axes(names), seeds));
  }

  /**
   * A flat line says little, so a sweep opens on a result that differs between its runs.
   * @param {Result[]} results
   */
  #firstToMove(results) {
    const sound = this.#rows.filter(({ error }) => !error);
    const listed = [...this.panel.field("result").options].flatMap(({ value }) =>
      results.filter(({ key }) => key === value),
    );
    return listed.find(({ key }) => sound.some((row) => row.results[key] !== sound[0].results[key])) ?? listed[0];
  }

  /**
   * Numbers are in order of size and come first, since they make the better axis to go across.
   * @param {string[]} names
   * @returns {Axis[]}
   */
  #axes(names) {
    const axes = names.map((name, at) => {
      const values = [...new Set(this.#rows.map((row) => row.values[at]))];
      const named = values.some((value) => Number.isNaN(Number(value)));
      return { name, at, named, values: named ? values : sortedBy(values, String) };
    });
    return axes.sort((a, b) => Number(a.named) - Number(b.named));
  }

  /**
   * @param {string} view
   * @param {Result} result
   * @param {Axis[]} axes
   * @param {number} seeds
   * @returns {(frame: Frame) => string}
   */
  #painter(view, result, axes, seeds) {
    const [across, second] = axes;
    const shown = view === "histogram" ? 0 : view === "heat" || second?.values.length <= MOST_LINES ? 2 : 1;
    const rows = this.#hold(axes.slice(shown));
    // A run that failed says nothing of what came after its fault.
    const valuesOf = (/** @type {Row[]} */ group) =>
      group.flatMap((row) => (failedBefore(row, result) ? [] : [row.results[result.key]]));
    const spreadOf = (/** @type {Row[]} */ group) => percentiles(valuesOf(group), result);
    if (view === "histogram") return (frame) => drawHistogram(frame, result, valuesOf(rows), rows.length);
    if (view === "heat") {
      const cells = groupsOf(rows, ({ values }) => `${values[across.at]},${values[second.at]}`).map((group) => {
        const [x, y] = [across, second].map(({ at }) => group[0].values[at]);
        return { x, y, value: spreadOf(group)[2], failed: valuesOf(group).length === 0 };
      });
      return (frame) => drawHeat(frame, across, second, result, cells);
    }
    const nameOf = (/** @type {Row} */ row) => (shown > 1 ? `${second.name} ${compact(row.values[second.at])}` : "");
    const places = new Map(across.values.map((value, at) => [value, at]));
    const lines = groupsOf(rows, nameOf).map((line) => ({
      name: nameOf(line[0]).replace(/^scenario /, ""),
      points: groupsOf(line, ({ values }) => values[across.at])
        .map((group) => ({
          x: group[0].values[across.at],
          spread: seeds > 1 ? spreadOf(group) : valuesOf(group).slice(0, 1),
          failed: valuesOf(group).length === 0,
        }))
        .sort((a, b) => (places.get(a.x) ?? 0) - (places.get(b.x) ?? 0)),
    }));
    return (frame) => drawLines(frame, across.name, result, lines);
  }

  /**
   * Offers a menu for each of the axes, and gives the rows that lie at their chosen values.
   * @param {Axis[]} axes
   */
  #hold(axes) {
    const home = this.panel.part("held");
    /** @type {HTMLSelectElement[]} */
    const old = findAll("select", home);
    const menus = axes.map(({ name, at, values }) => {
      const menu =
        old.find(({ dataset }) => dataset.axis === String(at)) ??
        home.appendChild(
          element("select", { class: "input", "data-axis": String(at), "aria-label": `Hold ${name} at` }),
        );
      const options = values.map((value) => [value, `${name}: ${compact(value)}`]);
      offer(menu, options);
      menu.value = this.#held.get(at) ?? this.#rows[0]?.values[at];
      return menu;
    });
    for (const menu of old) if (!menus.includes(menu)) menu.remove();
    const chosen = menus.map((menu) => menu.value);
    return this.#rows.filter(({ values }) => axes.every(({ at }, index) => values[at] === chosen[index]));
  }
}
