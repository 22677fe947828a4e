// The Fit tab: finds the values at which the milestones meet their targets, and applies them as one step.
import { sentence } from "../../document/request.js";
import { doc } from "../../editor/api.js";
import { element, find } from "../../page/dom.js";
import { toast } from "../../page/toast.js";
import { showTab } from "../../page/widgets.js";
import { formatTicks } from "../../run/format.js";
import { setText } from "../../run/patch.js";
import { compact } from "../../run/typed.js";
import { compute } from "../compute.js";
import { counted } from "../model.js";
import { horizon, nodeLink, OWN_VALUES, onChange, outlineOf, Panel } from "../panel.js";
import { FitForm } from "./form.js";

/** @import { Edit } from "../../document/model.js" */
/** @import { Target } from "../model.js" */
/**
 * @typedef {Target & {scenario: string, before: number | null, after: number | null, met: boolean, why?: string}} Arrival
 * @typedef {object} Answer
 * @property {number} runs
 * @property {boolean} met
 * @property {Arrival[]} [targets] Missing where only the count of runs is new.
 * @property {{name: string, from: string, to: string}[]} [changes]
 * @property {Edit[]} [edits]
 * @property {string[]} [notes]
 * @property {string} [error]
 */

export function mountFit() {
  const panel = new Panel("fit", () => panel.attempt(prepare));
  const form = new FitForm(panel);
  const verdict = panel.part("verdict");
  /** @type {Answer | undefined} */
  let best;
  /** @type {"running" | "done" | "stopped"} */
  let stage = "done";
  /** Whether the project has changed since the last fit began. */
  let edited = false;
  /** @type {unknown} The undo step that applied it. */
  let applied;

  /** @param {AbortSignal} signal */
  async function prepare(signal) {
    const { parameters } = await outlineOf("");
    signal.throwIfAborted();
    form.offer(parameters);
  }

  function draw() {
    panel.part("blank").hidden = Boolean(best);
    verdict.hidden = panel.part("answer").hidden = !best;
    if (!best) return;
    const { targets = [], changes = [], notes = [], error, met } = best;
    const count = `${targets.filter((target) => target.met).length} of ${counted(targets.length, "target")} met`;
    const title = { running: `${count} so far`, stopped: `Stopped with ${count}`, done: count }[stage];
    const lines = [...notes, ...(error ? [`a run of these values fails: ${error}`] : [])].map(sentence);
    const tone = stage === "running" || edited ? "" : met && !error ? "good" : "warn";
    verdict.className = `notice verdict ${tone}`;
    const words = element("span", { class: "grow" }, element("strong", {}, title), lines.join(" "));
    verdict.replaceChildren(words, ...actions(best));
    const several = new Set(targets.map(({ scenario }) => scenario)).size > 1;
    panel.part("targets").replaceChildren(...targets.flatMap((target) => targetRows(target, several)));
    panel.part("changes").replaceChildren(...changes.map(changeRow));
    panel.part("unchanged").hidden = changes.length > 0;
  }

  /**
   * An answer about an older project may still be read, but not used.
   * @param {Answer} answer
   */
  function actions({ edits = [] }) {
    const isLatest = applied && applied === doc.steps.top("undo");
    if (edited) return [element("span", { class: "badge" }, isLatest ? "Applied" : "Edited since")];
    if (stage === "running" || edits.length === 0) return [];
    const what = counted(edits.length, "change");
    const button = element("button", { type: "button", class: "button primary", "data-once": "" }, `Apply ${what}`);
    button.addEventListener("click", () => {
      if (!doc.apply(edits, { whole: true })) return;
      const step = doc.steps.top("undo");
      toast(`Applied ${what}.`, "good", { label: "Undo", run: () => doc.undo(step) });
      applied = step;
      draw();
    });
    return [button];
  }

  /** @param {AbortSignal} signal */
  async function fit(signal) {
    [best, stage] = [undefined, "running"];
    draw();
    setText(panel.part("status"), "");
    await doc.saved();
    [edited, applied] = [false, undefined];
    const progress = (/** @type {Answer} */ answer) => {
      setText(panel.part("status"), counted(answer.runs, "run"));
      if (!answer.targets) return;
      best = answer;
      draw();
    };
    try {
      const answer = await compute("fit", { ...form.question, horizon: horizon() }, signal, { progress });
      stage = "done";
      progress(answer);
    } catch (error) {
      if (!signal.aborted) stop();
      throw error;
    }
  }

  /** The best so far has been run too, so it may be applied. */
  function stop() {
    stage = "stopped";
    draw();
  }

  onChange(() => {
    edited = true;
    draw();
  });
  find("form", panel.root).addEventListener("submit", (event) => {
    event.preventDefault();
    panel.attempt(fit, "errand");
  });
  panel.part("stop").addEventListener("click", () => {
    panel.cancel("errand");
    stop();
  });
  panel.part("to-timeline").addEventListener("click", () => {
    showTab("forecast");
    find("#forecast [data-view=timeline]").click();
  });
}

/** @type {(...children: (Node | string)[]) => HTMLElement} */
const numberCell = (...children) => element("td", { class: "number" }, ...children);

/**
 * @param {Arrival} target
 * @param {boolean} named Whether to say which scenario it is.
 */
function targetRows(target, named) {
  const { scenario, ticks, played, before, after, met, why } = target;
  const when = (/** @type {number | null} */ time) => (time === null ? "Not reached" : formatTicks(time));
  const percent = after === null ? 0 : (100 * (after - ticks)) / ticks;
  const off = `${percent < 0 ? "−" : "+"}${Math.abs(percent).toFixed(Math.abs(percent) < 100 ? 1 : 0)}%`;
  const who = named ? element("span", { class: "muted" }, ` ${scenario || OWN_VALUES}`) : "";
  const row = element(
    "tr",
    {},
    element("th", { scope: "row" }, nodeLink(target), who),
    numberCell(`${formatTicks(ticks)}${played ? " played" : ""}`),
    numberCell(element("span", { class: "muted" }, when(before))),
    numberCell(when(after)),
    numberCell(element("span", { class: `badge ${met ? "good" : "warn"}` }, after === null ? "missed" : off)),
  );
  return why ? [row, element("tr", { class: "why" }, element("td", { colspan: "5" }, sentence(why)))] : [row];
}

/** @param {{name: string, from: string, to: string}} change */
const changeRow = ({ name, from, to }) =>
  element(
    "tr",
    {},
    element("th", { scope: "row" }, name),
    numberCell(element("span", { class: "muted" }, compact(from) || "0")),
    numberCell(compact(to)),
  );
