// The Players tab: the scenarios side by side, each over many seeds.
import { sentence } from "../document/request.js";
import { element } from "../page/dom.js";
import { formatTicks } from "../run/format.js";
import { setText } from "../run/patch.js";
import { compute } from "./compute.js";
import { counted, formatShare } from "./model.js";
import { horizon, nodeLink, OWN_VALUES, Panel, scenarioNames } from "./panel.js";

/** @import { Cohort, Outline, Result, Spread } from "./model.js" */

const MOST_SCENARIOS = 8;
const MOST_ROWS = 200;

export function mountPlayers() {
  const panel = new Panel("players", () => panel.attempt(play));
  const [seeds, clock] = ["seeds", "clock"].map((name) => panel.field(name));
  /** @type {{outline: Outline, cohorts: Cohort[]} | undefined} */
  let shown;

  /** @param {AbortSignal} signal */
  function play(signal) {
    const names = scenarioNames();
    const scenarios = (names.length > 1 ? names.slice(0, -1) : names).slice(0, MOST_SCENARIOS);
    /** @type {Map<string, Cohort>} */
    const cohorts = new Map();
    /** @type {Outline} */
    let outline;
    return compute("players", { scenarios, seeds: Number(seeds.value), horizon: horizon() }, signal, {
      outline(found) {
        outline = found;
      },
      cohort(cohort) {
        if (cohorts.set(cohort.scenario, cohort).size < scenarios.length) return;
        shown = { outline, cohorts: [...cohorts.values()] };
        draw();
        panel.drawn();
      },
    });
  }

  function draw() {
    if (!shown) return;
    const { outline, cohorts } = shown;
    const timed = cohorts.some(({ played }) => Object.keys(played).length > 0);
    clock.closest("label")?.toggleAttribute("hidden", !timed);
    seeds.closest("label")?.toggleAttribute("hidden", !outline.random);
    const milestones = outline.results.filter(({ kind }) => kind === "milestone");
    panel.part("blank").hidden = milestones.length > 0;
    const parts = milestones.length ? tableOf(milestones, cohorts, timed && clock.value === "played") : [];
    panel.part("table").replaceChildren(...parts);
    panel.part("faults").replaceChildren(...cohorts.flatMap(faultOf));
    const [runs, all] = [Math.min(...cohorts.map(({ runs }) => runs)), cohorts[0].seeds];
    const luck = outline.random ? `${counted(all, "seed")} each` : "Nothing is random, so one run each";
    const status = runs < all ? `Seed ${runs} of ${all}…` : `${luck}, over ${formatTicks(outline.horizon)}`;
    setText(panel.part("status"), status);
  }

  seeds.addEventListener("change", () => panel.invalidate());
  clock.addEventListener("change", draw);
}

/**
 * @param {Result[]} milestones
 * @param {Cohort[]} cohorts
 * @param {boolean} played Whether to count only the time played.
 */
function tableOf(milestones, cohorts, played) {
  /** @type {(cohort: Cohort, milestone: Result) => Spread} */
  const spreadOf = (cohort, { key, name }) => (played ? cohort.played[name] : cohort.spreads[key]) ?? { reached: 0 };
  const median = (/** @type {Result} */ milestone) => Number(spreadOf(cohorts[0], milestone).p50 ?? Number.MAX_VALUE);
  const lucky = cohorts[0].seeds > 1;
  const rows = milestones
    .toSorted((a, b) => median(a) - median(b))
    .slice(0, MOST_ROWS)
    .map((milestone) => {
      const cells = cohorts.flatMap((cohort) => cellsOf(spreadOf(cohort, milestone), lucky));
      const name = element("th", { scope: "row", title: milestone.name }, milestone.name);
      return element("tr", { "data-result": milestone.key }, name, ...cells);
    });
  const names = cohorts.map(({ scenario }) =>
    element("th", { scope: "colgroup", colspan: lucky ? "4" : "1", class: "first" }, scenario || OWN_VALUES),
  );
  const columns = cohorts.flatMap(() =>
    Object.entries(COLUMNS).map(([name, title], at) =>
      element("th", { title, class: at ? "number" : "number first" }, name),
    ),
  );
  const corner = element("th", { rowspan: lucky ? "2" : "1" }, "Milestone");
  const head = element("thead", {}, element("tr", {}, corner, ...names), lucky ? element("tr", {}, ...columns) : "");
  return [head, element("tbody", {}, ...rows)];
}

const COLUMNS = {
  p10: "The luckiest player in ten is there by then",
  p50: "Half of the players are there by then",
  p90: "Nine players in ten are there by then",
  Reach: "The share who get there within the horizon",
};

/**
 * @param {Spread} spread
 * @param {boolean} lucky Whether there is more than one run.
 */
function cellsOf({ p10, p50, p90, reached }, lucky) {
  /** @type {(ticks: string | undefined, kind: string) => HTMLElement} */
  const cell = (ticks, kind) =>
    ticks === undefined
      ? element("td", { class: `number muted ${kind}`, title: "Not reached" }, "–")
      : element("td", { class: `number ${kind}` }, formatTicks(ticks));
  if (!lucky) return [cell(p50, "first")];
  const share = element("td", { class: reached < 1 ? "number short" : "number muted" }, formatShare(reached));
  return [cell(p10, "muted first"), cell(p50, "median"), cell(p90, "muted"), share];
}

/** @param {Cohort} cohort */
function faultOf({ scenario, failed, runs, error }) {
  if (!error) return [];
  const count = `${failed} of ${counted(runs, "run")}${scenario ? ` of ${scenario}` : ""}`;
  const text = `${count} failed, the first at ${formatTicks(error.tick)}. ${sentence(error.message)} `;
  return [element("p", { class: "notice bad" }, text, nodeLink({ ...error, name: "Show the node" }))];
}
