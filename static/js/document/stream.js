// The stream of a tab that has a project open. A hidden tab keeps none.
import "./browser.js";
import { Emitter } from "./emitter.js";
import { Subscription } from "./events.js";

/** @import { RequestError } from "./request.js" */

/**
 * Its events are the server's, parsed; "link", which says whether the stream flows; and "trouble", which says why not.
 * @extends {Emitter<Record<string, any>>}
 */
export class Stream extends Emitter {
  /** @type {boolean | undefined} */
  up;
  /** @type {RequestError | undefined} */
  trouble;
  /** @type {Set<string>} Those of the events that have come with nobody listening. */
  #missed = new Set();
  /** @type {Set<string>} */
  #names = new Set();
  /** @type {Subscription | undefined} */
  #subscription;

  /**
   * @param {string} name
   * @param {(value: any) => void} handler
   */
  on(name, handler) {
    // A new connection starts with the current state.
    if (this.#missed.delete(name)) this.reopen();
    this.#names.add(name);
    if (name === "link" && this.up !== undefined) handler(this.up);
    if (name === "trouble" && this.trouble) handler(this.trouble);
    return super.on(name, handler);
  }

  /**
   * Keeps the stream going for as long as the page lives.
   * @param {() => string} address Asked anew for each connection.
   */
  run(address) {
    this.#subscription = new Subscription({
      address,
      receive: ({ name, data }) => (this.#names.has(name) ? this.emit(name, JSON.parse(data)) : this.#missed.add(name)),
      linked: (trouble) => this.#linked(trouble),
    });
    document.addEventListener("visibilitychange", () => this.reopen());
    this.reopen();
  }

  /** Asks for the address again. */
  reopen() {
    if (document.hidden) this.#subscription?.close();
    else this.#subscription?.open();
  }

  /** @param {RequestError} [trouble] */
  #linked(trouble) {
    if (trouble?.message !== this.trouble?.message) {
      this.trouble = trouble;
      this.emit("trouble", trouble);
    }
    if (!trouble === this.up) return;
    this.up = !trouble;
    this.emit("link", this.up);
  }
}
