// The What matters tab: parameters ranked by how far a tenth moves a result, and what the pacing leaves out.
import { sentence } from "../document/request.js";
import { doc } from "../editor/api.js";
import { element, icon } from "../page/dom.js";
import { formatExact, timesApart } from "../run/format.js";
import { TICKS_A_SECOND } from "../run/frame.js";
import { setText } from "../run/patch.js";
import { byReason, describeGap } from "../run/reasons.js";
import { fitted } from "../run/typed.js";
import { compute } from "./compute.js";
import { counted, movementOf, shiftOf, shortfallOf } from "./model.js";
import { followResults, horizon, nodeLink, offerScenarios, Panel, writerOf } from "./panel.js";

/** @import { Outcome, Outline, Pacing, Parameter, Result } from "./model.js" */
/** @typedef {Outcome & {parameter: string, up: boolean, value: string, pacing?: Pacing}} Nudge */

const MOST_NAMED = 60;
const PATIENCE_KEY = `tickloom.patience.${doc.id}`;

export function mountMatters() {
  const panel = new Panel("matters", () => panel.attempt(study));
  const [choice, scenario, patience] = ["result", "scenario", "patience"].map((name) => panel.field(name));
  /** @type {Outline | undefined} */
  let outline;
  /** @type {{parameters: Parameter[], runs: number}} */
  let plan = { parameters: [], runs: 0 };
  /** @type {Nudge[]} */
  let nudges = [];

  /** @param {AbortSignal} signal */
  function study(signal) {
    offerScenarios(scenario);
    return compute("matters", { scenario: scenario.value, horizon: horizon() }, signal, {
      outline(/** @type {Outline} */ next) {
        followResults(choice, next, outline);
        outline = next;
      },
      study(found) {
        [plan, nudges] = [found, []];
      },
      nudge(nudge) {
        nudges.push(nudge);
        draw();
        panel.drawn();
      },
    });
  }

  function draw() {
    const [base] = nudges;
    const result = outline?.results.find(({ key }) => key === choice.value);
    if (!base || !result) return;
    const status = `${writerOf(result)(base.results[result.key])} as it stands`;
    setText(panel.part("status"), nudges.length < plan.runs ? `Run ${nudges.length} of ${plan.runs}…` : status);
    panel.part("no-parameters").hidden = plan.parameters.length > 0;
    panel.part("ranking").hidden = plan.parameters.length === 0;
    panel.part("rows").replaceChildren(...rank(plan.parameters, nudges, result, nudges.length === plan.runs));
    panel.part("flags").replaceChildren(...flagsOf(base, Number(patience.value) * TICKS_A_SECOND));
  }

  patience.value = localStorage.getItem(PATIENCE_KEY) ?? patience.value;
  patience.addEventListener("change", () => {
    localStorage.setItem(PATIENCE_KEY, patience.value);
    draw();
  });
  choice.addEventListener("change", draw);
  scenario.addEventListener("change", () => panel.invalidate());
}

/**
 * @param {Parameter[]} parameters
 * @param {Nudge[]} nudges
 * @param {Result} result
 * @param {boolean} complete
 */
function rank(parameters, [base, ...nudges], result, complete) {
  const before = base.results[result.key];
  const sizeOf = (/** @type {Nudge | undefined} */ nudge) =>
    nudge && !nudge.error ? Math.abs(shiftOf(before, nudge.results[result.key])) : 0;
  const entries = parameters.map((parameter) => {
    const sides = [false, true].map((up) => nudges.find((n) => n.parameter === parameter.name && n.up === up));
    return { parameter, sides, size: Math.max(...sides.map(sizeOf)) };
  });
  const longest = Math.max(0, ...nudges.map(sizeOf).filter(Number.isFinite)) || 1;

  /**
   * @param {Parameter} parameter
   * @param {Nudge | undefined} nudge
   */
  function side(parameter, nudge) {
    if (!nudge) return element("td", { class: "muted" }, complete ? "At zero or its bound" : "…");
    const shortfall = element("small", {}, shortfallOf(parameter.value, nudge.value));
    if (nudge.error) {
      return element("td", { title: nudge.error.message }, element("span", { class: "badge bad" }, "Fails"), shortfall);
    }
    const after = nudge.results[result.key];
    const write = writerOf(result, [before, after]);
    const { text, direction } = movementOf(result, before, after);
    const bar = element("i", { class: "reach", "data-direction": String(direction) });
    bar.style.setProperty("--fill", String(Math.min(1, sizeOf(nudge) / longest)));
    const words = after === undefined && before !== undefined ? write(after) : text || "No change";
    const title = `At ${nudge.value}: ${write(after)}`;
    const label = element("span", {}, words, shortfall);
    return element("td", { title, class: text ? "" : "muted" }, element("div", {}, bar, label));
  }

  return entries
    .sort((a, b) => Math.sign(b.size - a.size) || 0)
    .map(({ parameter, sides }) => {
      const value = element(
        "span",
        { class: "muted number", title: formatExact(parameter.value) },
        fitted(parameter.value, 8),
      );
      const cells = sides.map((nudge) => side(parameter, nudge));
      return element("tr", {}, element("th", { scope: "row" }, nodeLink(parameter), " ", value), ...cells);
    });
}

/**
 * @param {Nudge} base
 * @param {number} allowed The longest wait that is no cause for concern, in ticks.
 */
function flagsOf({ pacing, error }, allowed) {
  const { unbought = [], unreached = [], gaps = [] } = pacing ?? {};
  /** @type {(items: (Node | string)[], kind: string) => HTMLElement} */
  const list = (items, kind) => {
    const shown = items.slice(0, MOST_NAMED).map((item) => element("li", {}, item));
    const more = items.length > MOST_NAMED ? element("li", { class: "muted" }, "and more") : "";
    return element("ul", { class: kind }, ...shown, more);
  };
  /** @type {(title: string, items: (Node | string)[], kind?: string) => HTMLElement[]} */
  const section = (title, items, kind = "names") => {
    const heading = element("h3", { class: "row" }, icon("alert"), title);
    return items.length ? [element("section", {}, heading, list(items, kind))] : [];
  };
  const reasons = byReason(unbought).map(([reason, things]) =>
    element("div", {}, element("p", { class: "muted" }, reason), list(things.map(nodeLink), "names")),
  );
  const long = gaps.filter(({ from, to }) => to - from > allowed);
  const [when, lasted] = [long.map(({ from }) => from), long.map(({ from, to }) => to - from)].map(timesApart);
  const waits = long.map((gap) => {
    const rest = ` from ${when(gap.from)}, ${describeGap(gap)}`;
    return element("span", { class: "muted" }, element("b", {}, lasted(gap.to - gap.from)), rest);
  });
  const flags = [
    ...section("The run fails", error ? [sentence(error.message)] : [], "lines"),
    ...section(`${counted(unreached.length, "milestone")} never reached`, unreached.map(nodeLink)),
    ...section(`${counted(unbought.length, "thing")} never bought`, reasons, "reasons"),
    // A run keeps its ten longest waits.
    ...section(
      long.length < 10 ? `${counted(long.length, "wait")} too long` : "At least 10 waits too long",
      waits,
      "lines",
    ),
  ];
  const fine = element("p", { class: "notice good" }, "Everything is bought and reached, and no wait is too long.");
  return flags.length ? flags : [fine];
}
