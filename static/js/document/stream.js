// The tab's one stream of server-sent events.
//
// A browser allows six connections to a host, across all its tabs. So only a few tabs keep a stream open, each
// holding a lock; further ones take brief streams in turn, and a hidden tab takes none.
import { Emitter } from "./emitter.js";
import { withLock } from "./locks.js";
import { backOff } from "./request.js";

const SLOTS = 4;
const PAUSE = 300;

/**
 * Its events are the server's, parsed, and "link", which says whether the server can be reached.
 * @extends {Emitter<Record<string, any>>}
 */
export class Stream extends Emitter {
  /** @type {boolean | undefined} */
  up;
  /** @type {Set<string>} */
  #names = new Set();
  #failures = 0;
  #close = () => {};

  /**
   * @param {string} name
   * @param {(value: any) => void} handler
   */
  on(name, handler) {
    // A new connection starts with the current state, which a listener that comes late has missed.
    if (!this.#names.has(name)) this.#close();
    this.#names.add(name);
    if (name === "link" && this.up !== undefined) handler(this.up);
    return super.on(name, handler);
  }

  /**
   * Keeps the stream going for as long as the page lives.
   * @param {() => string} address Asked anew for each connection.
   */
  async run(address) {
    document.addEventListener("visibilitychange", () => document.hidden && this.#close());
    for (;;) {
      while (document.hidden) {
        await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
      }
      const wait = await withSlot((held) => this.#connect(held ? address() : `${address()}&brief`));
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  /**
   * @param {string} address
   * @returns {Promise<number>} Once the connection has ended, how long to wait before the next.
   */
  #connect(address) {
    const source = new EventSource(address);
    for (const name of this.#names) source.addEventListener(name, (event) => this.emit(name, JSON.parse(event.data)));
    return new Promise((resolve) => {
      const end = (/** @type {number} */ wait) => {
        source.close();
        resolve(wait);
      };
      this.#close = () => end(0);
      let pausing = false;
      source.addEventListener("open", () => this.#setUp(true));
      // Every sound stream brings these, while one that opens only to fail must still back off.
      source.addEventListener("problems", () => {
        this.#failures = 0;
      });
      source.addEventListener("pause", () => {
        pausing = true;
      });
      // EventSource would give up for good after an error status, so it is never left to reconnect by itself.
      source.addEventListener("error", () => {
        if (!pausing) this.#setUp(false);
        end(pausing ? PAUSE : backOff(this.#failures++));
      });
    });
  }

  /** @param {boolean} up */
  #setUp(up) {
    if (up === this.up) return;
    this.up = up;
    this.emit("link", up);
  }
}

/**
 * Calls `use` while holding a free slot, or with false if there is none.
 * @param {(held: boolean) => Promise<number>} use
 */
async function withSlot(use) {
  for (let slot = 0; slot < SLOTS; slot++) {
    const wait = await withLock(`tickloom:stream:${slot}`, { ifAvailable: true }, (held) => (held ? use(true) : null));
    if (wait !== null) return wait;
  }
  return use(false);
}
