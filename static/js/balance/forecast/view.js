// Draws a forecast over the ghost of another, and lists how far each result has moved between them.
import { ChartPanel } from "../../chart/panel.js";
import { sentence } from "../../document/request.js";
import { doc } from "../../editor/api.js";
import { element, find } from "../../page/dom.js";
import { part } from "../../run/patch.js";
import { formatTicks, isTime, movementOf } from "../model.js";
import { nodeLink, OWN_VALUES, resultView } from "../panel.js";

/** @import { Result } from "../model.js" */
/** @import { Course, Forecast } from "./forecaster.js" */

const MOST_ROWS = 200;

export class ForecastView {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.chart = new ChartPanel(find(".chart", root), () => `${doc.project.name} forecast`);
  }

  /**
   * @param {Forecast} forecast
   * @param {string[]} scenarios
   * @param {Forecast} [reference]
   */
  show(forecast, scenarios, reference) {
    const courses = scenarios.flatMap((name) => forecast.courses.get(name) ?? []);
    /** @type {(course: Course | undefined, ghost: boolean) => import("../../chart/history.js").Layer[]} */
    const layerOf = (course, ghost) => {
      const label = courses.length > 1 ? course?.scenario || OWN_VALUES : "";
      return course?.chart.ticks?.length ? [{ history: course.chart, label, ghost }] : [];
    };
    const layers = courses.flatMap((course) => layerOf(course, false));
    // More than one ghost would bury the lines.
    const ghosts = layerOf(reference?.courses.get(scenarios[0]), true);
    this.chart.root.hidden = layers.length === 0;
    part(this.root, "blank").hidden = layers.length > 0;
    this.chart.show([...layers, ...ghosts]);
    this.#list(forecast, courses, reference);
    part(this.root, "faults").replaceChildren(...courses.flatMap(faultOf));
  }

  /**
   * @param {Forecast} forecast
   * @param {Course[]} courses
   * @param {Forecast} [reference]
   */
  #list({ outline }, courses, reference) {
    // Milestones stand in the order in which they fall. They keep to the reference's, so no row jumps under a slider.
    const order = reference?.courses.get(courses[0]?.scenario) ?? courses[0];
    const when = (/** @type {Result} */ { key }) => Number(order?.results[key] ?? Number.MAX_VALUE);
    const ofKind = (/** @type {string} */ kind) => outline.results.filter((result) => result.kind === kind);
    const results = [
      ...ofKind("milestone").sort((a, b) => when(a) - when(b)),
      ...["wait", "record", "amount"].flatMap(ofKind),
    ];
    const rows = results.slice(0, MOST_ROWS).map((result) => {
      const name = element("th", { scope: "row", title: result.name }, result.name);
      const cells = courses.map((course) => cell(result, course, reference?.courses.get(course.scenario)));
      return element("tr", { "data-kind": result.kind, "data-result": result.key }, name, ...cells);
    });
    const heads = courses.map(({ scenario }) =>
      element("th", { class: "number" }, courses.length > 1 ? scenario || OWN_VALUES : "Result"),
    );
    const head = element("tr", {}, element("th", {}, `Over ${formatTicks(outline.horizon)}`), ...heads);
    const table = part(this.root, "moves");
    table.dataset.columns = String(Math.min(courses.length, 3));
    table.replaceChildren(element("thead", {}, head), element("tbody", {}, ...rows));
  }
}

/**
 * @param {Result} result
 * @param {Course} course
 * @param {Course} [before]
 */
function cell(result, course, before) {
  const value = course.results[result.key];
  const known = course.status !== "running" || (result.kind === "milestone" && value !== undefined);
  if (!known) return element("td", { class: "number muted" }, "…");
  const { text, direction } = movementOf(result, before ? before.results[result.key] : value, value);
  const tone = !isTime(result) ? "accent" : direction < 0 ? "good" : "warn";
  const moved = element("span", { class: `badge ${tone}` }, text);
  return element("td", { class: "number" }, element("div", {}, resultView(result, value), " ", moved));
}

/** @param {Course} course */
function faultOf({ scenario, error }) {
  if (!error) return [];
  const text = `${scenario || "The run"} failed at ${formatTicks(error.tick)}. ${sentence(error.message)} `;
  const link = error.node ? nodeLink({ ...error, name: "Show the node" }) : "";
  return [element("p", { class: "notice bad" }, text, link)];
}
