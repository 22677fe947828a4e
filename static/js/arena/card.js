// The card that shows one unit's fields, kept up to date while it is open.
import { find } from "../page/dom.js";
import { byName, part, patchList, setText } from "../run/patch.js";

/** @import { Stage } from "./stage.js" */

/** @typedef {{id: number, kind: string, fields: {name: string, value: string}[] | null}} Unit */

const PERIOD = 250;

/**
 * Rounds the fractions in a value, and drops a vector's name. A ref, such as "Bush #10043", stays whole.
 * @param {string} value
 */
function brief(value) {
  if (value.includes("#")) return value;
  const round = (/** @type {number} */ number) => (Math.abs(number) < 1 ? number.toPrecision(3) : number.toFixed(2));
  return value.replace(/^vec/, "").replace(/\d+\.\d+/g, (digits) => String(Number(round(Number(digits)))));
}

export class UnitCard {
  #timer = 0;
  /** Counts the showings, so that a late answer about another unit is dropped. */
  #serial = 0;

  /**
   * @param {HTMLElement} root
   * @param {Stage} stage
   * @param {(id: number) => Promise<Unit | null>} ask Gives null where the fields cannot be had.
   */
  constructor(root, stage, ask) {
    this.root = root;
    this.stage = stage;
    this.ask = ask;
    find("button", root).addEventListener("click", () => {
      this.show(0);
      stage.canvas.focus({ preventScroll: true });
    });
  }

  /** @param {number} id A unit, or 0 to close the card. */
  show(id) {
    const { stage, root } = this;
    const { crowd, camera } = stage;
    const i = crowd?.id.indexOf(id) ?? -1;
    clearTimeout(this.#timer);
    this.#serial++;
    stage.marked = id;
    stage.redraw();
    root.hidden = i < 0;
    if (!crowd || i < 0) return;
    root.classList.toggle("aside", camera.toPixels(crowd.at(i)).x < camera.width / 2);
    setText(part(root, "name"), `${crowd.kinds[crowd.kind[i]].name} ${id}`);
    this.#fill([], "");
    this.#refresh(id, this.#serial);
  }

  /**
   * @param {number} id
   * @param {number} serial
   */
  async #refresh(id, serial) {
    const unit = document.hidden ? null : await this.ask(id);
    if (serial !== this.#serial) return;
    if (unit?.kind) this.#fill(unit.fields ?? [], "");
    else this.#fill([], unit ? "This unit is gone." : "Fields show while the run goes on.");
    if (unit?.kind !== "") this.#timer = setTimeout(() => this.#refresh(id, serial), unit ? PERIOD : 4 * PERIOD);
  }

  /**
   * @param {{name: string, value: string}[]} fields
   * @param {string} note
   */
  #fill(fields, note) {
    setText(part(this.root, "note"), note);
    const rows = fields.filter(({ name }) => name !== "id");
    patchList(part(this.root, "fields"), "unit-field", rows, byName, (row, { name, value }) => {
      setText(part(row, "name"), name);
      setText(part(row, "value"), brief(value), value);
    });
  }
}
