// The game of the npm package and of an exported page. tickloom.d.ts says what each part does.
import { Engine, TickloomError } from "./engine.js";

/** @import * as API from "./tickloom.js" */

export { TickloomError };

/** The milliseconds that catching up computes for between its pauses. */
const SLICE = 8;

/** In the order of internal/run/game's. */
const NOTATIONS = ["exact", "short", "scientific", "engineering"];

/** Lets the page draw and take input. A timer would do too, but one in a hidden tab waits a second or more. */
function pause() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** @param {unknown} value */
const toJSON = (value) => JSON.stringify(value, (_, each) => (typeof each === "bigint" ? String(each) : each)) ?? "";

/** @implements {API.Game} */
class Game {
  #engine;

  /**
   * @param {Engine} engine
   * @param {{extra?: unknown, updated: boolean}} opened
   */
  constructor(engine, { extra, updated }) {
    this.#engine = engine;
    this.extra = extra;
    this.updated = updated;
  }

  /**
   * @param {string} name
   * @param {number[]} numbers
   */
  #ask(name, ...numbers) {
    return JSON.parse(this.#engine.call(name, [], numbers).text);
  }

  /** @type {API.Game["advance"]} */
  advance(milliseconds, { away = false, budget = Infinity } = {}) {
    return this.#engine.call("advance", [], [Number(milliseconds), Number(away), Number(budget)]).status === 0;
  }

  /** @type {API.Game["catchUp"]} */
  async catchUp(milliseconds, { away, progress } = {}) {
    const all = this.behind + Math.max(milliseconds, 0);
    for (let done = this.advance(milliseconds, { away, budget: SLICE }); !done; ) {
      progress?.(all ? Math.max(1 - this.behind / all, 0) : 0);
      await pause();
      done = this.advance(0, { budget: SLICE });
    }
    progress?.(1);
  }

  /** @returns {number} */
  get behind() {
    return this.#ask("behind");
  }

  forgo() {
    this.#engine.call("forgo");
  }

  /** @param {API.Command} command */
  apply(command) {
    this.#engine.call("apply", [toJSON(command)]);
  }

  /** @returns {API.State} */
  state() {
    return this.#ask("state");
  }

  /** @returns {API.View} */
  view(seat = 0) {
    return this.#ask("view", Number(seat));
  }

  /** @returns {API.Arena} */
  arena() {
    return this.#ask("arena");
  }

  /** @type {API.Game["unit"]} */
  unit(id) {
    return this.#ask("unit", Number(id));
  }

  /** @type {API.Game["read"]} */
  read(name, notation = "exact") {
    return this.#engine.call("read", [name], [NOTATIONS.indexOf(notation)]).text;
  }

  /** @returns {API.GameEvent[]} */
  events() {
    return this.#ask("events");
  }

  /** @param {unknown} [extra] */
  save(extra) {
    return this.#engine.call("save", [toJSON(extra)]).text;
  }
}

/**
 * @param {string} project
 * @param {API.Options & Required<Pick<API.Options, "engine">>} options
 * @returns {Promise<API.Game>}
 */
export async function load(project, { engine: wasm, save = null, ...options }) {
  if (typeof project !== "string") throw new TickloomError("project", "the project must be the text of its file");
  if (save !== null && typeof save !== "string")
    throw new TickloomError("save", "a save must be the text that save() gave");
  const engine = await Engine.start(wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm));
  const opened = engine.call("open", [project, toJSON(options), ...(save === null ? [] : [save])]);
  return new Game(engine, JSON.parse(opened.text));
}
