// The Goal seek tab: finds the value of a parameter at which a result meets a target, or is least or greatest.
import { doc } from "../editor/api.js";
import { element, find } from "../page/dom.js";
import { toast } from "../page/toast.js";
import { EVERY_TICK, formatTicks } from "../run/format.js";
import { short } from "../run/notation.js";
import { setText } from "../run/patch.js";
import { compact } from "../run/typed.js";
import { compute } from "./compute.js";
import { Figure, labelOf } from "./figure/figure.js";
import { drawLines } from "./figure/lines.js";
import { counted, isTime, rankOf } from "./model.js";
import { followResults, horizon, offer, offerScenarios, onChange, outlineOf, Panel, writerOf } from "./panel.js";
import { editsFor, isAdjustable, isSwitch, placeOf } from "./parameters.js";
import { spanOf, typed } from "./span.js";

/** @import { Outline, Parameter, Result } from "./model.js" */
/** @typedef {{value: string, result: string, error?: string}} Try */
/**
 * @typedef {object} Answer
 * @property {"found" | "jumps" | "breaks" | "none"} verdict
 * @property {string} target
 * @property {Try | null} closest
 * @property {Try[]} [across]
 * @property {number} horizon
 * @property {number} ran
 * @property {boolean} [pastHorizon]
 */
/** @typedef {Record<"scenario" | "parameter" | "from" | "to" | "result" | "target", string>} Goal */

export function mountSeek() {
  const panel = new Panel("seek", () => panel.attempt(prepare));
  const figure = new Figure(panel.part("figure"));
  const form = /** @type {HTMLFormElement} */ (find("form", panel.root));
  /** @type {Outline | undefined} */
  let outline;
  let suggested = { place: "", range: "" };
  /** Whether the project has changed since the last search began. */
  let edited = false;
  const verdict = panel.part("verdict");

  const chosen = () => ({
    parameter: outline?.parameters.find(({ name }) => name === panel.field("parameter").value),
    result: outline?.results.find(({ key }) => key === panel.field("result").value),
  });

  /** @param {AbortSignal} signal */
  async function prepare(signal) {
    offerScenarios(panel.field("scenario"));
    const next = await outlineOf(panel.field("scenario").value);
    signal.throwIfAborted();
    followResults(panel.field("result"), next, outline);
    outline = next;
    const names = outline.parameters.map(({ name }) => [name, name]);
    offer(panel.field("parameter"), names);
    const kept = outline.parameters.find((parameter) => placeOf(parameter) === suggested.place);
    if (kept) panel.field("parameter").value = kept.name;
    suggest();
  }

  function suggest() {
    const { parameter, result } = chosen();
    panel.part("find").toggleAttribute("disabled", !parameter);
    panel.part("no-parameters").hidden = outline?.parameters.length !== 0;
    panel.field("target").placeholder = result && isTime(result) ? "2 h" : "1.5M";
    panel.field("target").disabled = panel.field("target").hidden = Boolean(panel.field("aim").value);
    const [from, to] = [panel.field("from"), panel.field("to")];
    const changed = `${from.value} ${to.value}` !== suggested.range;
    if (!parameter || (changed && placeOf(parameter) === suggested.place)) return;
    const { low, high } = spanOf(parameter, isSwitch(parameter));
    [from.value, to.value] = [typed(low), typed(high)];
    suggested = { place: placeOf(parameter), range: `${from.value} ${to.value}` };
  }

  /** An answer about an older project may still be read, but not used. */
  function outdate() {
    edited = true;
    verdict.className = "notice verdict";
    verdict.querySelector(":scope > :not(.grow)")?.remove();
    verdict.append(element("span", { class: "badge" }, "Edited since"));
  }

  /** @param {AbortSignal} signal */
  async function search(signal) {
    const { parameter, result } = chosen();
    if (!parameter || !result) return;
    const { aim, ...asked } = Object.fromEntries(new FormData(form));
    const goal = /** @type {Goal} */ ({ ...asked, target: aim || asked.target });
    /** @type {Try[]} */
    const tries = [];
    /** @param {Answer} [answer] */
    const draw = (answer) => {
      const points = tries
        .toSorted((a, b) => rankOf(a.value) - rankOf(b.value))
        .map(({ value, result, error }) => ({
          x: value,
          spread: [result || undefined],
          failed: Boolean(error) && !result,
        }));
      const picked = answer?.verdict === "found" ? answer.closest?.value : undefined;
      panel.part("blank").hidden = true;
      figure.show((frame) =>
        drawLines(frame, parameter.name, result, [{ points }], { target: aim ? undefined : answer?.target, picked }),
      );
    };
    verdict.hidden = true;
    setText(panel.part("status"), "");
    await doc.saved();
    edited = false;
    /** @type {Answer} */
    const answer = await compute("seek", { ...goal, horizon: horizon() }, signal, {
      try(made) {
        tries.push(made);
        setText(panel.part("status"), counted(tries.length, "run"));
        draw();
      },
    });
    draw(answer);
    verdict.hidden = false;
    verdict.className = `notice verdict ${answer.verdict === "found" ? "good" : "warn"}`;
    const words = element("span", { class: "grow" }, ...describe(answer, goal, result, tries), reachOf(answer, result));
    verdict.replaceChildren(words, ...applyButton(answer.closest, parameter, goal.scenario));
    if (edited) outdate();
  }

  onChange(outdate);
  form.addEventListener("change", suggest);
  panel.field("scenario").addEventListener("change", () => panel.invalidate());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    panel.attempt(search, "errand");
  });
  panel.part("stop").addEventListener("click", () => {
    panel.cancel("errand");
    setText(panel.part("status"), "Cancelled");
  });
}

/**
 * @param {Answer} answer
 * @param {Goal} goal
 * @param {Result} result
 * @param {Try[]} tries
 */
function describe({ verdict, target, closest, across = [] }, { parameter, from, to, target: aim }, result, tries) {
  const write = writerOf(result, [target, ...[closest, ...across].map((made) => made?.result || undefined)]);
  const at = (/** @type {Try} */ made) => `${write(made.result || undefined)} at ${compact(made.value)}`;
  const extreme = aim === "least" || aim === "greatest";
  const wanted = extreme ? `a ${aim}` : labelOf(target, isTime(result));
  if (verdict === "found" && closest) {
    const near = target === "0" ? "close to" : "within 0.1% of";
    // In two units, a time a minute short of five days would read an hour short.
    const got = isTime(result) ? formatTicks(closest.result, 1) : short(closest.result, 1);
    const gives = `${result.name}: ${got}, ${extreme ? `the ${aim} found from ${from} to ${to}` : `${near} ${wanted}`}.`;
    return [element("strong", {}, `${parameter} = ${compact(closest.value)}`), gives];
  }
  if (verdict === "breaks") {
    const [low, broken, high] = across;
    const why = broken.error ? `fails: ${broken.error}` : "gets no number for it.";
    const between = `${result.name} passes ${wanted} between ${low.value} and ${high.value}`;
    return [element("strong", {}, between), `The run at ${broken.value} ${why}`];
  }
  const none = element("strong", {}, `No value of ${parameter} from ${from} to ${to} gives ${wanted}`);
  if (verdict === "jumps") return [none, `${result.name} jumps from ${across.map(at).join(" to ")}.`];
  if (closest && tries.every((made) => made.result === closest.result))
    return [none, `${parameter} makes no difference to ${result.name}, which is always ${write(closest.result)}.`];
  if (closest) return [none, `The closest is ${at(closest)}.`];
  const failed = tries.every(({ error }) => error);
  return [none, failed ? `Every run fails: ${tries[0].error}` : `No run gets a number for ${result.name}.`];
}

/**
 * Says where the horizon has a bearing on the answer.
 * @param {Answer} answer
 * @param {Result} result
 */
function reachOf({ horizon, ran, pastHorizon, closest, across = [] }, { kind }) {
  const [end, far] = [horizon, ran].map((ticks) => formatTicks(ticks, EVERY_TICK));
  if (pastHorizon && kind === "milestone")
    return ` That is past the horizon of ${end}, so a forecast will not reach it.`;
  if (pastHorizon) return ` The runs last ${far}, past the horizon of ${end}, so a forecast may show less.`;
  const missed = !closest || across.some(({ result, error }) => !result && !error);
  return kind === "milestone" && missed ? ` The runs stop at ${far}.` : "";
}

/**
 * @param {Try | null} closest
 * @param {Parameter} parameter
 * @param {string} scenario
 */
function applyButton(closest, parameter, scenario) {
  if (!closest || doc.readOnly || !isAdjustable(parameter, scenario)) return [];
  const value = compact(closest.value);
  const button = element("button", { type: "button", class: "button", "data-once": "" }, `Use ${value}`);
  button.addEventListener("click", () => {
    if (!doc.apply(editsFor([{ parameter, scenario, value }]))) return;
    const step = doc.steps.top("undo");
    toast(`${parameter.name} is now ${value}.`, "good", { label: "Undo", run: () => doc.undo(step) });
  });
  return [button];
}
