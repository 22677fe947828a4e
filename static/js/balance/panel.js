// What the balancing panels have in common: they work only while in view, and tell of trouble in one way.
import { AWAY, Code } from "../document/codes.js";
import { RequestError, request, sentence } from "../document/request.js";
import { doc } from "../editor/api.js";
import { element, find } from "../page/dom.js";
import { showTab } from "../page/widgets.js";
import { EVERY_TICK, formatExact, formatTicks, tellApart } from "../run/format.js";
import { short } from "../run/notation.js";
import { part, pointAt } from "../run/patch.js";
import { counterpartOf, isTime } from "./model.js";

/** @import { ChangeEvent } from "../document/replica.js" */
/** @import { Named, Outline, Result } from "./model.js" */

/** The edits that cannot change a run. */
const COSMETIC = /^(moveNode|routeWire|setName|renameGraph|\w+Frame)$/;

const GROUPS = { milestone: "Milestones", record: "Records", amount: "Amounts at the end", wait: "Pacing" };

/** What is out of date for fewer milliseconds than this is not marked, since the mark would only flicker. */
const UNNOTICED = 350;

/** @type {string | undefined} A horizon chosen by someone who may not change the project's. */
let ownHorizon;

export const horizon = () => ownHorizon ?? (doc.project.horizon || "7d");

/** @param {string} value */
export function setHorizon(value) {
  if (doc.readOnly) ownHorizon = value;
  else doc.apply([{ op: "setHorizon", value }]);
  document.dispatchEvent(new Event("horizonchange"));
}

/** @param {(change?: ChangeEvent) => void} changed Called whenever a run may now come out otherwise. */
export function onChange(changed) {
  document.addEventListener("horizonchange", () => changed());
  doc.on("change", (change) => (change.reset || change.edits.some(({ op }) => !COSMETIC.test(op))) && changed(change));
}

/** @type {(scenario: string) => Promise<Outline>} */
export const outlineOf = (scenario) => request("GET", `/p/${doc.id}/outline?${new URLSearchParams({ scenario })}`);

export class Panel {
  #stale = true;
  #queued = false;
  /** @type {Map<"refresh" | "errand", AbortController>} */
  #work = new Map();
  /** The timer that marks what is shown as out of date. */
  #ageing = 0;

  /**
   * @param {string} id
   * @param {() => void} refresh Called while the panel is in view, once what it shows may be out of date.
   * @param {import("./unsaved.js").Unsaved} [unsaved] Given if refresh sends unsaved edits along, and so need not wait.
   */
  constructor(id, refresh, unsaved) {
    this.unsaved = unsaved;
    this.root = find(`#${id}`);
    this.refresh = refresh;
    const look = () => {
      if (this.shown) this.#catchUp();
      else if (this.#work.has("refresh")) {
        this.#stale = true;
        this.cancel("refresh");
      }
    };
    document.addEventListener("tabshown", look);
    document.addEventListener("visibilitychange", look);
    onChange((change) => unsaved?.foresaw(change) || this.invalidate());
    doc.stream.on("link", (up) => up && this.part("trouble").dataset.code === AWAY && this.invalidate());
    this.#catchUp();
  }

  /** Whether the last refresh was of the project as it now is. */
  get current() {
    return !this.#stale;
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
    if (this.#stale && this.shown) this.#age();
    if (this.#queued) return;
    this.#queued = true;
    // The rest of the gesture may make more edits.
    await undefined;
    if (!this.unsaved?.plain) await doc.saved();
    this.#queued = false;
    if (!this.#stale || !this.shown) return;
    this.#stale = false;
    this.refresh();
  }

  #age() {
    this.#ageing ||= setTimeout(() => this.root.toggleAttribute("data-outdated", true), UNNOTICED);
  }

  /** @param {boolean} [latest] Whether what has been drawn is of the project as it now is. */
  drawn(latest = true) {
    clearTimeout(this.#ageing);
    this.#ageing = 0;
    if (latest && !this.#stale) this.root.removeAttribute("data-outdated");
    else this.#age();
  }

  /** @param {"refresh" | "errand"} kind */
  cancel(kind) {
    this.#work.get(kind)?.abort();
    this.#release(kind);
  }

  /** @param {"refresh" | "errand"} kind */
  #release(kind) {
    this.#work.delete(kind);
    this.#showWork();
  }

  #showWork() {
    this.root.ariaBusy = String(this.#work.size > 0);
    this.root.toggleAttribute("data-errand", this.#work.has("errand"));
  }

  /**
   * Does work in place of any of its kind that is under way, and shows why if it fails.
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   * @param {"refresh" | "errand"} kind An errand is what the person asked for, and outlasts edits and other tabs.
   */
  async attempt(work, kind = "refresh") {
    this.cancel(kind);
    const own = new AbortController();
    this.#work.set(kind, own);
    this.#showWork();
    if (kind === "refresh") this.#age();
    try {
      await work(own.signal);
      if (!own.signal.aborted) this.complain();
    } catch (error) {
      if (own.signal.aborted) return;
      if (!(error instanceof RequestError)) throw error;
      this.complain(error);
    } finally {
      // Left unaborted, a finished request keeps its connection for the next.
      if (this.#work.get(kind) === own) {
        this.#release(kind);
        if (kind === "refresh") this.drawn();
      }
    }
  }

  /** @param {RequestError} [error] */
  complain(error) {
    const notice = this.part("trouble");
    notice.hidden = !error;
    notice.dataset.code = error?.code ?? "";
    if (error?.code !== Code.problems) return notice.replaceChildren(error ? sentence(error.message) : "");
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
 * Offers an outline's results, and keeps the choice even if it has been renamed since the outline before.
 * @param {HTMLSelectElement} select
 * @param {Outline} outline
 * @param {Outline} [before]
 */
export function followResults(select, outline, before) {
  const kept = before && counterpartOf(select.value, before, outline);
  offerResults(select, outline.results);
  if (kept) select.value = kept;
}

/** The most digits that a result gains to tell it from another. */
const MOST_DETAIL = 3;

/**
 * Gives a function that writes a result's values, with the digits that tell these ones apart.
 * @param {Result} result
 * @param {(string | undefined)[]} [values]
 * @returns {(value: string | undefined) => string}
 */
export function writerOf(result, values = []) {
  const known = values.filter((value) => value !== undefined);
  const write = isTime(result) ? tellApart(known, formatTicks, EVERY_TICK) : tellApart(known, short, MOST_DETAIL);
  return (value) => (value !== undefined ? write(value) : result.kind === "milestone" ? "Not reached" : "–");
}

/**
 * A result in short, with every digit on hover.
 * @param {Result} result
 * @param {string | undefined} value
 * @param {boolean} failed Whether the run did, which is then why it has no value.
 * @param {ReturnType<typeof writerOf>} write
 */
export function resultView(result, value, failed, write) {
  if (failed && value === undefined) return element("span", { class: "muted" }, "Failed");
  const title = value === undefined ? "" : `${formatExact(value)}${isTime(result) ? " ticks" : ""}`;
  return element("span", { class: value === undefined ? "muted" : "", title }, write(value));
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
