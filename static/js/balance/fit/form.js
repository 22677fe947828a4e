// The question that a fit answers: what may move, and for whom.
import { doc } from "../../editor/api.js";
import { clone, closest, element, findAll } from "../../page/dom.js";
import { part } from "../../run/patch.js";
import { OWN_VALUES, offer, scenarioNames } from "../panel.js";
import { columnsOf } from "./movable.js";

/** @import { Parameter } from "../model.js" */
/** @import { Panel } from "../panel.js" */
/** @import { Movable } from "./movable.js" */

/** @type {(row: HTMLElement, name: string) => HTMLInputElement & HTMLSelectElement} */
const control = (row, name) => /** @type {HTMLInputElement & HTMLSelectElement} */ (part(row, name));

export class FitForm {
  /** @type {Movable[]} */
  #movables = [];

  /** @param {Panel} panel */
  constructor(panel) {
    this.panel = panel;
    this.list = panel.part("varied");
    panel.part("add").addEventListener("click", () => control(this.#add(), "what").focus());
    this.list.addEventListener("change", () => this.#drawRows());
    this.list.addEventListener("click", (event) => {
      if (!closest(event, "[data-part=remove]")) return;
      closest(event, "li")?.remove();
      panel.part("add").focus();
      this.#drawRows();
    });
    panel.field("seeds").addEventListener("input", () => this.#drawRows());
  }

  get #rows() {
    return findAll(":scope > li", this.list);
  }

  get #scenarios() {
    return findAll("input:checked", this.panel.part("scenarios")).map((box) => box.getAttribute("value") ?? "");
  }

  /** @param {Parameter[]} parameters */
  offer(parameters) {
    const own = parameters.map(({ name }) => ({ name, group: "Parameters", cells: [] }));
    this.#movables = [...columnsOf(doc.project.graphs.values()), ...own];
    if (this.#rows.length === 0 && this.#movables.length > 0) this.#add();
    this.#drawRows();
    const names = scenarioNames();
    const kept = this.#scenarios.filter((name) => names.includes(name));
    const boxes = names.map((name, at) => {
      const box = element("input", { type: "checkbox", value: name });
      box.checked = kept.length ? kept.includes(name) : at === 0;
      return element("label", {}, box, element("span", { class: "clip" }, name || OWN_VALUES));
    });
    this.panel.part("scenarios").replaceChildren(...boxes);
    this.panel.part("for-whom").hidden = names.length === 1;
  }

  /** Adds a row, on something that is not chosen yet. Costs are what most designers move first. */
  #add() {
    const taken = this.#rows.map((row) => control(row, "what").value);
    const free = this.#movables.filter(({ name }) => !taken.includes(name));
    const row = this.list.appendChild(clone("fit-varied"));
    this.#drawRows();
    const first = free.find(({ name }) => /\..*(cost|price)/i.test(name)) ?? free[0];
    if (first) control(row, "what").value = first.name;
    this.#drawRows();
    return row;
  }

  #drawRows() {
    const options = this.#movables.map(({ name, group }) => [name, name, group]);
    for (const row of this.#rows) {
      const what = control(row, "what");
      offer(what, options);
      const cells = this.#movables.find(({ name }) => name === what.value)?.cells ?? [];
      offer(control(row, "which"), [["", "Every row"], ...cells]);
      control(row, "which").hidden = cells.length === 0;
    }
    const { panel } = this;
    panel.part("nothing").hidden = options.length > 0;
    panel.part("add").toggleAttribute("disabled", options.length === 0);
    panel.part("start").toggleAttribute("disabled", options.length === 0 || this.#rows.length === 0);
    panel.field("percentile").disabled = panel.field("seeds").valueAsNumber === 1;
  }

  get question() {
    const number = (/** @type {string} */ name) => this.panel.field(name).valueAsNumber;
    const vary = this.#rows.map((row) => ({
      name: control(row, "which").value || control(row, "what").value,
      low: control(row, "low").value,
      high: control(row, "high").value,
    }));
    const within = Number((number("within") / 100).toPrecision(12));
    return { vary, scenarios: this.#scenarios, seeds: number("seeds"), percentile: number("percentile"), within };
  }
}
