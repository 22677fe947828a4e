// What the world panel's sections draw: a run's latest frame, wherever the run goes on.

/** @import { Command, Frame } from "./frame.js" */

/** @typedef {{on: (name: string, handler: (value: any) => void) => unknown}} Stream It brings "run" and "arena" events. */

/**
 * @typedef {object} Controls
 * @property {boolean} playable Whether a command would be carried out at once.
 * @property {(command: Command) => unknown} command
 * @property {(id: number) => Promise<import("../arena/card.js").Unit | null>} unit
 */

/** @typedef {RunSource & Controls} Playable */

export class RunSource {
  /** @type {Frame | null} */
  frame = null;
  /** @type {((frame: Frame | null) => void)[]} */
  #drawers = [];
  #drawing = false;

  /** @param {Stream} stream */
  constructor(stream) {
    this.stream = stream;
    stream.on("run", (/** @type {Frame | null} */ frame) => {
      this.frame = frame;
      this.redraw();
    });
    document.addEventListener("notationchange", () => this.redraw());
  }

  get running() {
    return this.frame?.status === "running";
  }

  /** @param {(frame: Frame | null) => void} draw Called at most once a display frame. */
  onFrame(draw) {
    this.#drawers.push(draw);
    draw(this.frame);
  }

  redraw() {
    if (this.#drawing) return;
    this.#drawing = true;
    requestAnimationFrame(() => {
      this.#drawing = false;
      for (const draw of this.#drawers) draw(this.frame);
    });
  }
}
