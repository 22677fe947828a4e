// A slider for each parameter. The forecast follows the hand, and the project changes once, on letting go.
import { doc } from "../../editor/api.js";
import { find } from "../../page/dom.js";
import { byName, part, patchList, pointAt, setText } from "../../run/patch.js";
import { editsFor, isAdjustable, keyIn, spanOf, tidy } from "../parameters.js";

/** @import { Parameter } from "../model.js" */

const MOST_SLIDERS = 200;

export class Sliders {
  /** @type {Parameter[]} */
  #parameters = [];
  #scenario = "";
  /** @type {Map<string, Parameters<typeof editsFor>[0][number]>} The values that are tried but not in the project. */
  #tried = new Map();
  /** Whether a hand is on a slider. */
  moving = false;

  /**
   * @param {HTMLElement} list
   * @param {() => void} changed
   */
  constructor(list, changed) {
    this.list = list;
    /** @param {Event} event */
    const take = ({ type, target }) => {
      const input = /** @type {HTMLInputElement} */ (target);
      const row = /** @type {HTMLElement} */ (input.closest("[data-key]"));
      const parameter = this.#parameters.find(({ name }) => name === row.dataset.key);
      const sliding = input.type === "range";
      const value = sliding ? tidy(input.valueAsNumber) : input.value.trim();
      if (!parameter || (type === "input" && !sliding)) return;
      inputsOf(row).text.value = value || parameter.value;
      if (!value) return;
      const scenario = keyIn(parameter, this.#scenario) === undefined ? "" : this.#scenario;
      this.#tried.set(JSON.stringify([parameter.name, scenario]), { parameter, scenario, value });
      this.moving = type === "input";
      // A visitor's values stay tried, and an owner's are saved.
      if (!this.moving && !doc.readOnly) {
        doc.apply(this.edits);
        this.#tried.clear();
      }
      changed();
    };
    list.addEventListener("input", take);
    list.addEventListener("change", take);
    // A slider that is let go where it began sends no change.
    list.addEventListener("pointerup", () =>
      setTimeout(() => {
        if (!this.moving) return;
        this.moving = false;
        if (!doc.readOnly) this.#tried.clear();
        changed();
      }),
    );
  }

  get edits() {
    return editsFor([...this.#tried.values()]);
  }

  /**
   * @param {Parameter[]} parameters As the scenario has them.
   * @param {string} scenario
   */
  show(parameters, scenario) {
    // A forecast from before an edit would put its slider back.
    if (this.moving || doc.saveState !== "saved") return;
    [this.#parameters, this.#scenario] = [parameters, scenario];
    patchList(this.list, "slider", parameters.slice(0, MOST_SLIDERS), byName, (row, each) => this.#fill(row, each));
  }

  /**
   * @param {HTMLElement} row
   * @param {Parameter} parameter
   */
  #fill(row, parameter) {
    const { name, value, min, max } = parameter;
    const { range, text } = inputsOf(row);
    const adjustable = isAdjustable(parameter, this.#scenario);
    setText(part(row, "name"), name, name);
    pointAt(part(row, "name"), parameter);
    const owner = keyIn(parameter, this.#scenario) === undefined ? "" : this.#scenario;
    setText(part(row, "owner"), adjustable ? owner : "formula", owner ? `The scenario ${owner} sets this value` : "");
    Object.assign(text, { ariaLabel: `Value of ${name}`, disabled: !adjustable });
    if (text.defaultValue !== value || document.activeElement !== text) text.value = text.defaultValue = value;

    // The ends stay where they are until the value or the bounds leave them, or the thumb would jump back each time.
    const { low, high, step } = spanOf(parameter);
    const now = Number(value);
    const inside = now >= Number(range.min) && now < Number(range.max);
    if (!inside || row.dataset.bounds !== `${min} ${max}`) {
      row.dataset.bounds = `${min} ${max}`;
      Object.assign(range, { min: tidy(low), max: tidy(high), step: tidy(step) });
    } else if (step < Number(range.step) && !Number.isInteger(now)) range.step = tidy(step);
    Object.assign(range, { ariaLabel: name, value, disabled: !adjustable || !Number.isFinite(high - low) });
  }
}

/** @param {HTMLElement} row */
const inputsOf = (row) => ({
  range: /** @type {HTMLInputElement} */ (find("[type=range]", row)),
  text: /** @type {HTMLInputElement} */ (find(".input", row)),
});
