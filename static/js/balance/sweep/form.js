// The form that asks for a sweep.
import { doc } from "../../editor/api.js";
import { clone, closest, find, findAll } from "../../page/dom.js";
import { horizon, offer, offerScenarios } from "../panel.js";
import { spanOf, tidy } from "../parameters.js";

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

  /** @param {Parameter[]} parameters */
  show(parameters) {
    const first = !this.#parameters?.length && !this.list.children.length;
    this.#parameters = parameters;
    offerScenarios(this.panel.field("scenario"));
    this.panel.part("vary").hidden = this.#options.length === 0;
    for (const row of findAll("li", this.list)) {
      const { name } = fieldsOf(row);
      if (this.#options.some(([value]) => value === name.value)) offer(name, this.#options);
      else row.remove();
    }
    if (first) this.#add();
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
   * Proposes about ten round steps across the parameter's span, or every scenario.
   * @param {HTMLElement} row
   */
  #suggest(row) {
    const { name, values } = fieldsOf(row);
    const parameter = this.#parameters?.find((each) => each.name === name.value);
    values.value = parameter?.value ?? "*";
    if (!parameter) return;
    const { low, high, step } = spanOf(parameter);
    const round = [1, 2, 5, 10, 20, 50, 100].map((times) => times * step).find((each) => (high - low) / each < 15.5);
    if (round && Number.isFinite(round)) values.value = `${tidy(low)}..${tidy(high)}:${tidy(round)}`;
  }
}
