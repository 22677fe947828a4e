// What the balancing panels have in common: they work only while in view, and tell of trouble in one way.
import { RequestError, sentence } from "../document/request.js";
import { doc } from "../editor/api.js";
import { element, find } from "../page/dom.js";
import { showTab } from "../page/widgets.js";
import { formatExact } from "../run/format.js";
import { short } from "../run/notation.js";
import { part, pointAt } from "../run/patch.js";
import { formatTicks, isTime } from "./model.js";

/** @import { Named, Result } from "./model.js" */

/** The edits that cannot change a run. */
const COSMETIC = /^(moveNode|routeWire|setName|renameGraph|\w+Frame)$/;

const GROUPS = { milestone: "Milestones", record: "Records", amount: "Amounts at the end", wait: "Pacing" };

/** @type {string | undefined} A horizon chosen by someone who may not change the project's. */
let ownHorizon;

export const horizon = () => ownHorizon ?? (doc.project.horizon || "7d");

/** @param {string} value */
export function setHorizon(value) {
  if (doc.readOnly) ownHorizon = value;
  else doc.apply([{ op: "setHorizon", value }]);
  document.dispatchEvent(new Event("horizonchange"));
}

export class Panel {
  #stale = true;
  #queued = false;
  /** @type {AbortController | undefined} */
  #work;

  /**
   * @param {string} id
   * @param {() => void} refresh Called while the panel is in view, once what it shows may be out of date.
   */
  constructor(id, refresh) {
    this.root = find(`#${id}`);
    this.refresh = refresh;
    const look = () => {
      if (this.shown) this.#catchUp();
      else if (this.#work) {
        this.#stale = true;
        this.cancel();
      }
    };
    document.addEventListener("tabshown", look);
    document.addEventListener("visibilitychange", look);
    document.addEventListener("horizonchange", () => this.invalidate());
    doc.on("change", ({ edits, reset }) => (reset || edits.some(({ op }) => !COSMETIC.test(op))) && this.invalidate());
    doc.stream.on("link", (up) => up && this.part("trouble").dataset.code === "away" && this.invalidate());
    this.#catchUp();
  }

  get shown() {
    return !this.root.hidden && !document.hidden;
  }

  /** @param {string} name */
  part(name) {
    return part(this.root, name);
  }

  /** @param {string} name */
  field(name) {
    return /** @type {HTMLInputElement & HTMLSelectElement} */ (find(`[name=${name}]`, this.root));
  }

  invalidate() {
    this.#stale = true;
    this.#catchUp();
  }

  // The server runs what it has stored, so the edits go first.
  async #catchUp() {
    if (this.#queued) return;
    this.#queued = true;
    await doc.saved();
    this.#queued = false;
    if (!this.#stale || !this.shown) return;
    this.#stale = false;
    this.refresh();
  }

  cancel() {
    this.#work?.abort();
    this.#work = undefined;
    this.root.ariaBusy = "false";
  }

  /**
   * Does work in place of any that is under way, and shows why if it fails.
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   */
  async attempt(work) {
    this.cancel();
    const own = new AbortController();
    this.#work = own;
    this.root.ariaBusy = "true";
    try {
      await work(own.signal);
      if (!own.signal.aborted) this.complain();
    } catch (error) {
      if (own.signal.aborted) return;
      if (!(error instanceof RequestError)) throw error;
      this.complain(error);
    } finally {
      // Left unaborted, a finished request keeps its connection for the next.
      if (this.#work === own) {
        this.#work = undefined;
        this.root.ariaBusy = "false";
      }
    }
  }

  /** @param {RequestError} [error] */
  complain(error) {
    const notice = this.part("trouble");
    notice.hidden = !error;
    notice.dataset.code = error?.code ?? "";
    if (error?.code !== "problems") return notice.replaceChildren(error ? sentence(error.message) : "");
    const button = element("button", { type: "button", class: "button small" }, "Show the problems");
    button.addEventListener("click", () => showTab("problems"));
    notice.replaceChildren(`The project cannot run: ${error.problems[0]?.message}`, button);
  }
}

/**
 * Sets a menu's options, and keeps its choice if that is still among them.
 * @param {HTMLSelectElement} select
 * @param {string[][]} options Each a value, a label, and perhaps the label of its group.
 */
export function offer(select, options) {
  const shape = JSON.stringify(options);
  if (select.dataset.shape === shape) return;
  select.dataset.shape = shape;
  const kept = select.selectedOptions[0]?.value;
  select.replaceChildren();
  for (const [value, label, group] of options) {
    const last = select.lastElementChild;
    const same = last?.getAttribute("label") === group;
    const parent = group ? (same && last) || select.appendChild(element("optgroup", { label: group })) : select;
    parent.append(new Option(label, value, false, value === kept));
  }
}

export const OWN_VALUES = "Own values";

/** A project's first scenario leads, since the parameters' own values often leave the bots off. */
export const scenarioNames = () => [...doc.project.scenarios.map(({ name }) => name), ""];

/** @param {HTMLSelectElement} select */
export function offerScenarios(select) {
  const options = scenarioNames().map((name) => [name, name || OWN_VALUES]);
  offer(select, options);
  select.closest("label")?.toggleAttribute("hidden", options.length === 1);
}

/**
 * @param {HTMLSelectElement} select
 * @param {Result[]} results
 */
export function offerResults(select, results) {
  const options = Object.entries(GROUPS).flatMap(([kind, group]) =>
    results.filter((result) => result.kind === kind).map(({ key, name }) => [key, name, group]),
  );
  offer(select, options);
}

/**
 * @param {Result} result
 * @param {string | undefined} value
 */
export function formatResult(result, value) {
  if (value === undefined) return result.kind === "milestone" ? "Not reached" : "–";
  return isTime(result) ? formatTicks(value) : short(value);
}

/**
 * A result in short, with every digit on hover.
 * @param {Result} result
 * @param {string | undefined} value
 */
export function resultView(result, value) {
  const title = value === undefined ? "" : `${formatExact(value)}${isTime(result) ? " ticks" : ""}`;
  return element("span", { class: value === undefined ? "muted" : "", title }, formatResult(result, value));
}

/**
 * A button that goes to a node.
 * @param {Named} named
 */
export function nodeLink(named) {
  const button = element("button", { type: "button", class: "node-link" }, named.name);
  pointAt(button, named);
  return button;
}
