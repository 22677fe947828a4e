// The form that asks for a sweep.
import { doc } from "../../editor/api.js";
import { clone, closest, find, findAll } from "../../page/dom.js";
import { horizon, offer, offerScenarios, outlineOf } from "../panel.js";
import { isSwitch, placeOf } from "../parameters.js";
import { valuesToSweep } from "../span.js";

/** @import { Parameter } from "../model.js" */
/** @import { Panel } from "../panel.js" */

/** @param {HTMLElement} row */
const fieldsOf = (row) => ({
  name: /** @type {HTMLSelectElement} */ (find("select", row)),
  values: /** @type {HTMLInputElement} */ (find("input", row)),
});

export class SweepForm {
  /** @type {Parameter[] | undefined} */
  #parameters;

  /** @param {Panel} panel */
  constructor(panel) {
    this.panel = panel;
    this.list = panel.part("varied");
    panel.field("scenario").addEventListener("change", () => panel.invalidate());
    panel.part("vary").addEventListener("click", () => this.#add()?.focus());
    this.list.addEventListener("click", (event) => closest(event, "button")?.closest("li")?.remove());
    this.list.addEventListener("change", (event) => {
      const row = closest(event, "select")?.closest("li");
      if (row) this.#suggest(row);
    });
  }

  get question() {
    const rows = findAll("li", this.list).map(fieldsOf);
    return {
      vary: rows.map(({ name, values }) => ({ name: name.value, values: values.value })),
      seeds: this.panel.field("seeds").valueAsNumber,
      scenario: this.panel.field("scenario").value,
      horizon: horizon(),
    };
  }

  /** @param {AbortSignal} signal */
  async refresh(signal) {
    offerScenarios(this.panel.field("scenario"));
    const { parameters } = await outlineOf(this.panel.field("scenario").value);
    signal.throwIfAborted();
    const first = !this.#parameters?.length && !this.list.children.length;
    this.#parameters = parameters;
    this.panel.part("vary").hidden = this.#options.length === 0;
    this.panel.part("start").removeAttribute("disabled");
    for (const row of findAll("li", this.list)) this.#follow(row);
    if (first) this.#add();
  }

  /**
   * Keeps a row on its parameter, whatever that is now called. A deleted one keeps its row too, or the next sweep
   * would silently vary less than was asked.
   * @param {HTMLElement} row
   */
  #follow(row) {
    const { name, values } = fieldsOf(row);
    const chosen = this.#parameters?.find((each) => placeOf(each) === row.dataset.place)?.name ?? name.value;
    const known = this.#options.some(([value]) => value === chosen);
    offer(name, known ? this.#options : [[chosen, `${chosen} (deleted)`], ...this.#options]);
    name.value = chosen;
    if (known && values.value === row.dataset.suggested) this.#suggest(row);
  }

  get #options() {
    const options = (this.#parameters ?? []).map(({ name }) => [name, name]);
    const free = !options.some(([name]) => name.toLowerCase() === "scenario");
    return doc.project.scenarios.length && free ? [...options, ["scenario", "The scenario"]] : options;
  }

  #add() {
    const used = this.question.vary.map(({ name }) => name);
    const [unused] = this.#options.find(([name]) => !used.includes(name)) ?? [];
    if (unused === undefined) return undefined;
    const row = this.list.appendChild(clone("varied"));
    const { name } = fieldsOf(row);
    offer(name, this.#options);
    name.value = unused;
    this.#suggest(row);
    return name;
  }

  /**
   * Proposes values for the row's parameter, or every scenario.
   * @param {HTMLElement} row
   */
  #suggest(row) {
    const { name, values } = fieldsOf(row);
    const parameter = this.#parameters?.find((each) => each.name === name.value);
    values.value = parameter ? valuesToSweep(parameter, isSwitch(parameter)) : "*";
    Object.assign(row.dataset, { place: parameter ? placeOf(parameter) : "", suggested: values.value });
  }
}
