// Draws a forecast over the ghost of another, and lists how far each result has moved between them.
import { ChartPanel } from "../../chart/panel.js";
import { sentence } from "../../document/request.js";
import { doc } from "../../editor/api.js";
import { element, find } from "../../page/dom.js";
import { EVERY_TICK, formatTicks } from "../../run/format.js";
import { part } from "../../run/patch.js";
import { describeWait } from "../../run/reasons.js";
import { counterpartOf, failedBefore, formatShare, isTime, movementOf } from "../model.js";
import { nodeLink, OWN_VALUES, resultView, writerOf } from "../panel.js";
import { isOneOfMany } from "./forecaster.js";
import { arrivalOf, standingOf } from "./targets.js";

/** @import { Cohort, Result, Spread } from "../model.js" */
/** @import { Course, Forecast } from "./forecaster.js" */

const MOST_ROWS = 200;
const LIST = new Intl.ListFormat("en");

export class ForecastView {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.chart = new ChartPanel(find(".chart", root), () => `${doc.project.name} forecast`);
  }

  /**
   * @param {Forecast} forecast
   * @param {string[]} scenarios
   * @param {Forecast | undefined} reference
   * @param {string} referenceName
   * @param {Map<string, Cohort>} [cohorts] How other seeds fall, by scenario.
   */
  show(forecast, scenarios, reference, referenceName, cohorts = new Map()) {
    const courses = scenarios.flatMap((name) => forecast.courses.get(name) ?? []);
    /** @type {(course: Course | undefined, ghost: boolean) => import("../../chart/history.js").Layer[]} */
    const layerOf = (course, ghost) => {
      const label = courses.length > 1 ? course?.scenario || OWN_VALUES : "";
      const bands = course && !ghost ? cohorts.get(course.scenario)?.bands : undefined;
      return course?.chart.ticks?.length ? [{ history: course.chart, label, ghost, bands }] : [];
    };
    const layers = courses.flatMap((course) => layerOf(course, false));
    // More than one ghost would bury the lines.
    const ghosts = layerOf(reference?.courses.get(scenarios[0]), true);
    this.chart.root.hidden = layers.length === 0;
    part(this.root, "blank").hidden = layers.length > 0;
    this.#list(forecast, courses, cohorts, reference);
    part(this.root, "waits").replaceChildren(...courses.flatMap((course) => waitsOf(course, courses.length > 1)));
    part(this.root, "faults").replaceChildren(
      ...courses.flatMap(faultOf),
      ...courses.flatMap(uncheckedOf),
      ...loansOf(reference, referenceName),
      ...loansOf(forecast, "The solid version"),
    );
    // The chart comes last, since it takes the room that the rest leave.
    this.chart.show([...layers, ...ghosts]);
  }

  /**
   * @param {Forecast} forecast
   * @param {Course[]} courses
   * @param {Map<string, Cohort>} cohorts
   * @param {Forecast} [reference]
   */
  #list(forecast, courses, cohorts, reference) {
    const [{ outline }, lucky] = [forecast, isOneOfMany(forecast)];
    // Milestones stand in the order in which they fall. They keep to the reference's, so no row jumps under a slider.
    const order = reference?.courses.get(courses[0]?.scenario);
    const keyBefore = (/** @type {string} */ key) => reference && counterpartOf(key, outline, reference.outline);
    const when = (/** @type {Result} */ { key }) =>
      Number((order ? order.results[keyBefore(key) ?? ""] : courses[0]?.results[key]) ?? Number.MAX_VALUE);
    const ofKind = (/** @type {string} */ kind) => outline.results.filter((result) => result.kind === kind);
    const results = [
      ...ofKind("milestone").sort((a, b) => when(a) - when(b)),
      ...["wait", "record", "amount"].flatMap(ofKind),
    ];
    const valuesOf = (/** @type {Result} */ { key }) => courses.map((course) => course.results[key]);
    const [first] = ofKind("milestone");
    const writeMilestone = first && writerOf(first, ofKind("milestone").flatMap(valuesOf));
    const rows = results.slice(0, MOST_ROWS).map((result) => {
      const name = element("th", { scope: "row", title: result.name }, result.name);
      const was = keyBefore(result.key);
      const write = result.kind === "milestone" ? writeMilestone : writerOf(result, valuesOf(result));
      const cells = courses.map((course) => cell(result, course, reference?.courses.get(course.scenario), was, write));
      for (const [at, course] of courses.entries()) cells[at].append(againstTarget(result, course));
      for (const [at, { scenario }] of lucky ? courses.entries() : []) {
        cells[at].append(spreadView(result, cohorts.get(scenario)?.spreads[result.key]));
      }
      return element("tr", { "data-kind": result.kind, "data-result": result.key }, name, ...cells);
    });
    const heads = courses.map(({ scenario }) =>
      element("th", { class: "number" }, courses.length > 1 ? scenario || OWN_VALUES : lucky ? "Seed 0" : "Result"),
    );
    const head = element("tr", {}, element("th", {}, `Over ${formatTicks(outline.horizon, EVERY_TICK)}`), ...heads);
    const table = part(this.root, "moves");
    table.dataset.columns = String(courses.length);
    table.replaceChildren(element("thead", {}, head), element("tbody", {}, ...rows));
  }
}

/**
 * @param {Result} result
 * @param {Course} course
 * @param {Course | undefined} before
 * @param {string | undefined} was The result's key in that, if it had the result at all.
 * @param {ReturnType<typeof writerOf>} write
 */
function cell(result, course, before, was, write) {
  const value = course.results[result.key];
  const known = course.status !== "running" || (result.kind === "milestone" && value !== undefined);
  if (!known) return element("td", { class: "number muted" }, "…");
  const { text, direction } =
    before && !was
      ? { text: "new", direction: 0 }
      : movementOf(result, before && was ? before.results[was] : value, value);
  const tone = !isTime(result) || !direction ? "accent" : direction < 0 ? "good" : "warn";
  const moved = element("span", { class: `badge ${tone}` }, text);
  const view = resultView(result, value, failedBefore(course, result), write);
  return element("td", { class: "number" }, element("div", {}, view, " ", moved));
}

/**
 * Says how a result falls over many seeds, unless they all agree. It takes its room in any case, so that no row jumps.
 * @param {Result} result
 * @param {Spread} [spread]
 */
function spreadView(result, spread) {
  if (!spread?.p10 || spread.p10 === spread.p90) return element("small", { class: "spread" });
  const write = writerOf(result);
  const [p10, p50, p90] = [spread.p10, spread.p50, spread.p90].map((value) => (value ? write(value) : "never"));
  const title = `p10 ${p10}, p50 ${p50}, p90 ${p90}. ${formatShare(spread.reached)} of the seeds get there.`;
  return element("small", { class: "spread", title }, `p50 ${p50}`, element("span", {}, ` (${p10} – ${p90})`));
}

/**
 * Says how a milestone stands to its target, if it has one.
 * @param {Result} result
 * @param {Course} course
 */
function againstTarget({ kind, name }, course) {
  const target = kind === "milestone" && course.targets?.find((each) => each.name === name);
  if (!target) return "";
  const fell = arrivalOf(course, name, target.played);
  const wanted = `${formatTicks(target.ticks)}${target.played ? " played" : ""}`;
  const { text, met } = standingOf(fell, target.ticks);
  const words = met ? text : `${fell === undefined ? "" : fell < target.ticks ? "early: " : "late: "}target ${wanted}`;
  return element("span", { class: `aimed ${met ? "met" : ""}`, title: `The target is ${wanted}: ${text}` }, words);
}

/**
 * Says what a course's longest wait was for, and what its bots are saving for at the end.
 * @param {Course} course
 * @param {boolean} named Whether to say which scenario it is.
 */
function waitsOf({ scenario, status, ticks, gaps: [longest], saving }, named) {
  if (status === "running") return [];
  const lines = [
    ...(longest?.endedBy ? [`The longest wait is from ${formatTicks(longest.from)}, for ${longest.endedBy}.`] : []),
    ...(saving ?? []).map((pick) => `At the end the bot is saving for ${pick.item}. ${describeWait(pick, ticks)}.`),
  ];
  if (!named || !lines.length) return lines.map((line) => element("p", {}, line));
  return [element("p", {}, element("b", {}, `${scenario || OWN_VALUES}: `), lines.join(" "))];
}

/**
 * Says which scenarios a version had to borrow.
 * @param {Forecast | undefined} forecast
 * @param {string} name
 */
function loansOf(forecast, name) {
  return [...(forecast?.courses.values() ?? [])].flatMap(({ scenario, loan }) => {
    if (!loan) return [];
    const but = loan.unused.length ? `, but for ${LIST.format(loan.unused)}, which it lacks` : "";
    const text = `${name} has no scenario ${scenario}, so it runs with today's values${but}.`;
    return [element("p", { class: "notice" }, text)];
  });
}

/** @param {Course} course */
function faultOf({ scenario, error }) {
  if (!error) return [];
  const text = `${scenario || "The run"} failed at ${formatTicks(error.tick)}. ${sentence(error.message)} `;
  const link = error.node ? nodeLink({ ...error, name: "Show the node" }) : "";
  return [element("p", { class: "notice bad" }, text, link)];
}

/** @param {Course} course */
function uncheckedOf({ scenario, unchecked }) {
  if (!unchecked) return [];
  const [first] = unchecked;
  const what = unchecked.length > 1 ? `${unchecked.length} Expects were` : "an Expect was";
  const text = `${scenario || "The run"} ended at ${formatTicks(first.tick)}, before ${what} checked. `;
  const link = nodeLink({ ...first, name: unchecked.length > 1 ? "Show the first" : "Show the node" });
  return [element("p", { class: "notice warn" }, text, link)];
}
