// A slider for each parameter. The forecast follows the hand, and the project changes once, on letting go.
import { doc } from "../../editor/api.js";
import { find } from "../../page/dom.js";
import { byName, part, patchList, pointAt, setText } from "../../run/patch.js";
import { compact, fitted } from "../../run/typed.js";
import { editsFor, isAdjustable, isSwitch, keyIn, nodeOf } from "../parameters.js";
import { spanOf, tidy } from "../span.js";

/** @import { Parameter } from "../model.js" */

const MOST_SLIDERS = 200;
/** In characters. */
const WIDEST_BOX = 8;

export class Sliders {
  /** @type {Parameter[]} */
  #parameters = [];
  #scenario = "";
  /** @type {Map<string, Parameters<typeof editsFor>[0][number]>} The values that are tried but not in the project. */
  #tried = new Map();
  /** Whether a hand is on a slider. */
  moving = false;
  /** @type {string | undefined} Names the key presses in a row that made the last change, if any did. */
  streak;
  /** @type {string | undefined} The streak that the slider with the keyboard is on. */
  #pressing;

  /**
   * @param {HTMLElement} list
   * @param {() => void} changed
   */
  constructor(list, changed) {
    this.list = list;
    /** @type {import("../../document/model.js").Edit[]} */
    let made = [];
    /** @param {Event} event */
    const take = ({ type, target }) => {
      const input = /** @type {HTMLInputElement} */ (target);
      const row = /** @type {HTMLElement} */ (input.closest("[data-key]"));
      const parameter = this.#parameters.find(({ name }) => name === row.dataset.key);
      const sliding = input.type === "range";
      if (!parameter || (type === "input" && !sliding)) return;
      const value = sliding ? spell(parameter, tidy(input.valueAsNumber)) : input.value.trim();
      const { text } = inputsOf(row);
      setBox(text, value || text.title);
      if (!value) return;
      const streak = this.#pressing;
      const scenario = keyIn(parameter, this.#scenario) === undefined ? "" : this.#scenario;
      this.#tried.set(JSON.stringify([parameter.name, scenario]), { parameter, scenario, value });
      this.moving = type === "input";
      // A visitor's values stay tried, and an owner's are saved.
      if (!this.moving && !doc.readOnly) {
        made = this.edits;
        doc.apply(made, { merge: streak });
        this.#tried.clear();
      }
      this.streak = this.#pressing = streak;
      changed();
    };
    list.addEventListener("input", take);
    list.addEventListener("change", take);
    for (const type of ["focusin", "focusout"]) {
      list.addEventListener(type, ({ target: box }) => {
        if (box instanceof HTMLInputElement && box.title.length > WIDEST_BOX) setBox(box, box.title);
      });
    }
    let streaks = 0;
    list.addEventListener("keydown", (event) => {
      const input = event.target;
      if (!(input instanceof HTMLInputElement)) return;
      if (input.type === "range") this.#pressing ??= `slider ${++streaks}`;
      else if (event.key === "Escape") input.value = input.defaultValue;
    });
    for (const type of ["focusout", "pointerdown"]) list.addEventListener(type, () => (this.#pressing = undefined));
    doc.on("change", ({ edits, reset, local }) => {
      // A press's edit comes by again when the server confirms it.
      const echo = !reset && !local && edits.every(({ op, id }) => op === made[0]?.op && id === made[0].id);
      if (!echo) this.streak = this.#pressing = undefined;
      // A forecast that fails brings no new list.
      for (const { name } of this.#parameters.filter((parameter) => !nodeOf(parameter))) {
        list.querySelector(`[data-key="${CSS.escape(name)}"]`)?.remove();
      }
    });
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
    const shown = parameters.filter(nodeOf).slice(0, MOST_SLIDERS);
    patchList(this.list, "slider", shown, byName, (row, each) => this.#fill(row, each));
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
    const spelt = spell(parameter, value);
    if (text.title !== spelt || document.activeElement !== text) setBox(text, spelt);
    const binary = isSwitch(parameter);
    row.classList.toggle("binary", binary);

    // The ends stay where they are until the value or the bounds leave them, or the thumb would jump back each time.
    const { low, high, step } = spanOf(parameter, binary);
    const now = Number(value);
    const inside = (min || now > Number(range.min)) && (max || now < Number(range.max));
    const bounds = `${min} ${max} ${binary}`;
    if (!inside || row.dataset.bounds !== bounds) {
      row.dataset.bounds = bounds;
      Object.assign(range, { min: tidy(low), max: tidy(high), step: tidy(step) });
    } else if (step < Number(range.step) && !Number.isInteger(now)) range.step = tidy(step);
    Object.assign(range, { ariaLabel: name, value, disabled: !adjustable || !Number.isFinite(high - low) });
  }
}

/** @type {(parameter: Parameter, value: string) => string} A switch stays written as one. */
const spell = (parameter, value) => (isSwitch(parameter) ? String(value !== "0") : compact(value));

/**
 * Fills a slider's box, which grows to fit. What is longer than it can grow is rounded, until the box is typed in.
 * @param {HTMLInputElement} box
 * @param {string} value
 */
function setBox(box, value) {
  box.title = value;
  box.value = box.defaultValue = document.activeElement === box ? value : fitted(value, WIDEST_BOX);
  box.style.setProperty("--letters", String(Math.min(WIDEST_BOX, box.value.length)));
}

/** @param {HTMLElement} row */
const inputsOf = (row) => ({
  range: /** @type {HTMLInputElement} */ (find("[type=range]", row)),
  text: /** @type {HTMLInputElement} */ (find(".input", row)),
});
