// The project that a tab has open: its edits, its undo, and what the server says of it.

import { Emitter } from "./emitter.js";
import { Replica } from "./replica.js";
import { sentence } from "./request.js";
import { Conflict } from "./values.js";

/** @import { Edit, Mark, NodeType, Peer, Problem, ProjectFile } from "./model.js" */
/** @import { Batch, ChangeEvent, SaveState, Server } from "./replica.js" */
/** @import { Stream } from "./stream.js" */

/**
 * @typedef {{types: NodeType[], profiles: Record<string, string[]>, fits: Record<string, string[]>}} Catalogue
 * @typedef {{replay?: import("../replay/client.js").Replay}} Pinned Set on the page of a run's replay.
 * @typedef {{epoch: string, revision: number, project: ProjectFile}} Contents
 * @typedef {{id: string, role: string, catalogue: Catalogue} & Contents & Pinned} Boot
 *
 * @typedef {object} Step What one undo or redo takes back.
 * @property {Batch[]} batches
 * @property {string[]} graphs Those that its edits were first aimed at.
 * @property {string} [merge]
 *
 * @typedef {object} Events
 * @property {ChangeEvent} change
 * @property {string} refusal
 * @property {string[]} takenBack The graphs in which an undo or a redo has just been made.
 * @property {undefined} restore
 * @property {SaveState} save
 * @property {Problem[]} problems
 * @property {Peer[]} peers
 * @property {{graph: string, nodes: string[]}} selection
 * @property {Mark[] | null} diff
 * @property {Edit[]} trial The edits that a drag would make if it ended now.
 * @property {{graph: string, node?: string}} reveal
 */

const MAX_STEPS = 500;

/** The edits that only the server can work out, and so can be taken back only once it has. */
const COMPOUND = ["rename", "collapse", "expand"];

/** @extends {Emitter<Events>} */
export class ProjectDocument extends Emitter {
  /** @type {Problem[]} */
  problems = [];
  /** @type {Peer[]} */
  peers = [];
  /** Whether this tab has restored a version, which is as far back as its undo goes. */
  restored = false;
  /** @type {Step[]} */
  #undo = [];
  /** @type {Step[]} */
  #redo = [];

  /**
   * @param {Boot} boot
   * @param {Server} server
   * @param {Pick<Stream, "on" | "emit">} stream
   */
  constructor({ id, role, epoch, revision, project, catalogue, replay }, server, stream) {
    super();
    this.id = id;
    this.role = role;
    this.readOnly = role === "view" || role === "play";
    this.catalogue = catalogue;
    this.replay = replay;
    this.stream = stream;
    this.replica = new Replica(project, revision, epoch, server);
    this.project = this.replica.project;

    this.replica.on("change", (change) => this.emit("change", change));
    this.replica.on("save", (state) => this.emit("save", state));
    this.replica.on("refusal", (message) => this.emit("refusal", `That change was not made: ${message}.`));
    this.replica.on("trouble", ({ message }) => {
      this.emit("refusal", `${sentence(message)} Your edits are kept in this browser until they can be saved.`);
    });
    stream.on("changes", (changes) => this.replica.receive(changes));
    stream.on("link", (up) => up && this.replica.retry());
  }

  get revision() {
    return this.replica.revision;
  }

  get saveState() {
    return this.replica.saveState;
  }

  get canUndo() {
    return top(this.#undo) !== undefined;
  }

  get canRedo() {
    return top(this.#redo) !== undefined;
  }

  /**
   * Makes a batch of edits, as one undo step. Batches in a row with the same `merge` key share a step.
   * @param {Edit[]} edits
   * @param {{merge?: string, undoable?: boolean}} [options]
   * @returns {boolean} False if the batch does not apply, which a "refusal" event explains.
   */
  apply(edits, { merge, undoable = true } = {}) {
    if (edits.length === 0) return true;
    return this.#submit(edits, "That change was not made", (batch) => {
      if (!undoable) return;
      const last = this.#undo.at(-1);
      if (merge !== undefined && last?.merge === merge) last.batches.push(batch);
      else this.#undo.push({ batches: [batch], graphs: graphsOf(edits), merge });
      if (this.#undo.length > MAX_STEPS) this.#undo.shift();
      this.#redo.length = 0;
    });
  }

  undo() {
    if (this.canUndo) this.#takeBack(this.#undo, this.#redo, "Cannot undo");
    else if (this.restored) {
      this.emit("refusal", 'Undo stops at a restore. To take it back, open History and restore "Before a restore".');
    }
  }

  redo() {
    this.#takeBack(this.#redo, this.#undo, "Cannot redo");
  }

  /** Drops the steps made before a version was restored, since the project that they changed is gone. */
  noteRestore() {
    this.#undo.length = this.#redo.length = 0;
    this.restored = true;
    this.emit("restore", undefined);
  }

  /**
   * Tells the other tabs what is selected in this one.
   * @param {string} graph
   * @param {Iterable<string>} nodes
   */
  select(graph, nodes) {
    this.emit("selection", { graph, nodes: [...nodes] });
  }

  /** @returns {Promise<void>} Settles once the server has answered every batch. */
  saved() {
    return new Promise((resolve) => {
      if (this.saveState === "saved") return resolve();
      const stop = this.on("save", (state) => {
        if (state !== "saved") return;
        stop();
        resolve();
      });
    });
  }

  /**
   * @param {Step[]} from
   * @param {Step[]} to
   * @param {string} excuse
   */
  #takeBack(from, to, excuse) {
    const step = top(from);
    if (!step) return;
    const unresolved = (/** @type {Batch} */ { state, edits }) =>
      state === "pending" && edits.some(({ op }) => COMPOUND.includes(op));
    if (step.batches.some(unresolved)) {
      if (this.saveState === "offline") this.emit("refusal", `${excuse} that until it has been saved.`);
      else this.saved().then(() => this.#takeBack(from, to, excuse));
      return;
    }
    from.pop();
    const last = from.at(-1);
    if (last) last.merge = undefined;
    const inverse = step.batches.toReversed().flatMap((batch) => batch.inverse);
    const { graphs } = step;
    if (!this.#submit(inverse, excuse, (batch) => to.push({ batches: [batch], graphs }))) return;
    const remaining = graphs.filter((id) => this.project.graphs.has(id));
    this.emit("takenBack", remaining);
  }

  /**
   * @param {Edit[]} edits
   * @param {string} excuse
   * @param {(batch: Batch) => void} accepted
   */
  #submit(edits, excuse, accepted) {
    try {
      if (this.readOnly) throw new Conflict("this link is for viewing, so fork the project to edit it");
      if (edits.length === 0) throw new Conflict("someone has changed it since");
      this.replica.submit(edits, accepted);
      return true;
    } catch (error) {
      if (!(error instanceof Conflict)) throw error;
      this.emit("refusal", `${excuse}: ${error.message}.`);
      return false;
    }
  }
}

/**
 * @param {Edit[]} edits
 * @returns {string[]}
 */
const graphsOf = (edits) => [
  ...new Set(edits.flatMap(({ op, graph, value }) => graph ?? (op === "addGraph" ? value.id : []))),
];

/**
 * Gives the latest step, once any that the server refused are dropped.
 * @param {Step[]} steps
 */
function top(steps) {
  while (steps.at(-1)?.batches.every(({ state }) => state === "refused")) steps.pop();
  return steps.at(-1);
}
