// A list of options that is driven from a text field, which keeps the focus.
import { closest } from "../../page/dom.js";

/** @template T */
export class OptionList {
  /** @type {T[]} */
  items = [];
  #at = 0;

  /**
   * @param {HTMLElement} field
   * @param {HTMLElement} list It must have an id.
   * @param {(item: T) => HTMLElement} render
   * @param {(item: T) => void} choose
   */
  constructor(field, list, render, choose) {
    this.field = field;
    this.list = list;
    this.render = render;
    this.choose = choose;
    field.setAttribute("aria-controls", list.id);
    const indexAt = (/** @type {Event} */ event) => [...list.children].indexOf(closest(event, "[role=option]") ?? list);
    list.addEventListener("mousedown", (event) => event.preventDefault());
    list.addEventListener("pointermove", (event) => indexAt(event) >= 0 && this.#point(indexAt(event)));
    list.addEventListener("click", (event) => indexAt(event) >= 0 && choose(this.items[indexAt(event)]));
  }

  /** @param {T[]} items */
  show(items) {
    this.items = items;
    this.list.replaceChildren(...items.map(this.render));
    this.list.hidden = !items.length;
    this.list.scrollTop = 0;
    this.#point(0);
  }

  /** @param {number} at */
  #point(at) {
    this.#at = at;
    this.field.removeAttribute("aria-activedescendant");
    [...this.list.children].forEach((option, i) => {
      option.id = `${this.list.id}-${i}`;
      option.ariaSelected = String(i === at);
      if (i === at) this.field.setAttribute("aria-activedescendant", option.id);
    });
  }

  /**
   * Answers the up and down arrows, and the keys that choose.
   * @param {KeyboardEvent} event
   * @param {string[]} choosing
   * @returns {boolean} Whether the key was used.
   */
  handle(event, choosing) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!this.items.length || !(step || choosing.includes(event.key))) return false;
    event.preventDefault();
    if (step) {
      this.#point((this.#at + step + this.items.length) % this.items.length);
      this.list.children[this.#at].scrollIntoView({ block: "nearest" });
    } else this.choose(this.items[this.#at]);
    return true;
  }
}
