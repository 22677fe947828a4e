// What an import would change: the cells that differ, and what that does to the milestones.
import { compute } from "../balance/compute.js";
import { sentence } from "../document/request.js";
import { doc } from "../editor/api.js";
import { element } from "../page/dom.js";
import { timesApart } from "../run/format.js";
import { counted } from "./preview.js";

/** @import { Outcome, Outline, Result } from "../balance/model.js" */
/** @import { Edit } from "../document/model.js" */
/** @import { Reading } from "./preview.js" */

/** How many scenarios are forecast, beside the parameters' own values. */
const SCENARIOS = 3;

/** @param {(string | Node)[][]} rows */
const listing = (rows) => {
  const lines = rows.map((cells) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell))));
  const table = element("table", { class: "table" }, element("tbody", {}, ...lines));
  return element("div", { class: "import-list", tabindex: "0" }, table);
};

/** @type {(was: string, now: string) => Node} */
const becomes = (was, now) =>
  element("span", {}, element("span", { class: "muted" }, was || "empty", " → "), element("b", {}, now || "empty"));

/** @param {Reading["changes"]} changes */
function cellsOf({ count, first }) {
  const rows = first.map(({ row, column, was, now, kind }) =>
    kind === "changed" ? [`${row} · ${column}`, becomes(was, now)] : [row || `Column ${column}`, kind],
  );
  if (count > first.length) rows.push([`${(count - first.length).toLocaleString("en")} more`, ""]);
  const title = count ? counted(count, "difference") : "No cell differs";
  return element("div", { id: "import-cells" }, element("h3", {}, title), listing(rows));
}

/**
 * @param {Edit[]} edits
 * @param {AbortSignal} signal
 */
async function forecast(edits, signal) {
  const scenarios = ["", ...doc.project.scenarios.slice(0, SCENARIOS).map(({ name }) => name)];
  /** @type {Result[]} */
  let milestones = [];
  /** @type {Map<string, Outcome>} */
  const courses = new Map(scenarios.map((name) => [name, { status: "", ticks: 0, hash: "", results: {} }]));
  await compute("forecast", { scenarios, edits }, signal, {
    outline: (/** @type {Outline} */ { results }) => (milestones = results.filter(({ kind }) => kind === "milestone")),
    course: (course) => courses.set(course.scenario, course),
  });
  return { milestones, courses };
}

/**
 * @param {Edit[]} edits
 * @param {AbortSignal} signal
 * @returns {Promise<Node>}
 */
async function milestonesOf(edits, signal) {
  const after = await forecast(edits, signal);
  const fault = [...after.courses.values()].find(({ error }) => error)?.error;
  if (fault) return element("p", { class: "notice warn" }, `The run would fail. ${sentence(fault.message)}`);
  // A project that cannot run today has no times to compare with.
  const before = await forecast([], signal).catch(() => undefined);
  const rows = [...after.courses].flatMap(([scenario, { results }]) =>
    after.milestones.flatMap(({ key, name }) => {
      const [was, now] = [before?.courses.get(scenario)?.results[key], results[key]];
      if (before && was === now) return [];
      const spell = timesApart([was ?? 0, now ?? 0]);
      const [from, to] = [was, now].map((ticks) => (ticks === undefined ? "not reached" : spell(ticks)));
      return [[scenario ? `${name} · ${scenario}` : name, before ? becomes(from, to) : to]];
    }),
  );
  if (rows.length) return listing(rows);
  return element("p", { class: "muted" }, after.milestones.length ? "None moves." : "The project has none.");
}

/**
 * Shows the cells at once, and the milestones when they have been forecast.
 * @param {Reading} reading
 * @param {AbortSignal} signal
 */
export function effectOf({ changes, edits }, signal) {
  const effect = element("div", { class: "import-effect" }, cellsOf(changes));
  if (!edits.length) return effect;
  const waiting = element("p", { class: "muted" }, "Forecasting…");
  effect.append(element("div", { id: "import-milestones" }, element("h3", {}, "Milestones"), waiting));
  milestonesOf(edits, signal).then(
    (shown) => waiting.replaceWith(shown),
    ({ message, problems = [] }) => {
      const where = problems[0]?.row ? `Row ${problems[0].row}: ` : "";
      const others = problems.length > 1 ? ` It would have ${counted(problems.length, "problem")} in all.` : "";
      const text = `The project would not run. ${sentence(where + (problems[0]?.message ?? message).split(" (read by ")[0])}${others}`;
      waiting.replaceWith(element("p", { class: "notice warn" }, text));
    },
  );
  return effect;
}
