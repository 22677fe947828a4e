// The project that a tab has open: its edits, its undo, and what the server says of it.

import { fromKept, guessInverse, isCompound, newBatch } from "./batch.js";
import { Emitter } from "./emitter.js";
import { readProject } from "./model.js";
import { Replica } from "./replica.js";
import { sentence } from "./request.js";
import { contextOf, withSeen } from "./seen.js";
import { Steps } from "./steps.js";
import { insisting, Unmerged } from "./unmerged.js";
import { Conflict } from "./values.js";

/** @import { Batch, Kept } from "./batch.js" */
/** @import { Edit, Mark, NodeType, Peer, Problem, Project, ProjectFile } from "./model.js" */
/** @import { ChangeEvent, LeftOut, SaveState, Server } from "./replica.js" */
/** @import { Step } from "./steps.js" */
/** @import { Stream } from "./stream.js" */

/**
 * @typedef {object} Catalogue
 * @property {NodeType[]} types
 * @property {Record<string, string[]>} profiles
 * @property {Record<string, string[]>} fits
 * @property {string[]} builtIn The names that a formula can read though nothing declares them.
 *
 * @typedef {{replay?: import("../replay/client.js").Replay}} Pinned Set on the page of a run's replay.
 * @typedef {{epoch: string, revision: number, project: ProjectFile}} Contents
 * @typedef {{id: string, role: string, catalogue: Catalogue} & Contents & Pinned} Boot
 *
 * @typedef {object} Events
 * @property {ChangeEvent} change
 * @property {string} refusal
 * @property {string[]} takenBack The graphs in which an undo or a redo has just been made.
 * @property {undefined} steps What can be undone has changed, by no edit.
 * @property {SaveState} save
 * @property {boolean} typing
 * @property {Problem[]} problems
 * @property {Peer[]} peers
 * @property {{graph: string, nodes: string[]}} selection
 * @property {Mark[] | null} diff
 * @property {Edit[]} trial The edits that a drag would make if it ended now.
 * @property {{graph: string, node?: string}} reveal
 */

/** @extends {Emitter<Events>} */
export class ProjectDocument extends Emitter {
  /** @type {Problem[]} */
  problems = [];
  /** @type {Peer[]} */
  peers = [];
  steps = new Steps();
  unmerged = new Unmerged();
  /** Whether a field holds text that is not yet an edit. */
  typing = false;
  /** @type {Project | undefined} The project as it was when the typing began, if it has changed since. */
  #beforeTyping;

  /**
   * @param {Boot} boot
   * @param {Server} server
   * @param {Pick<Stream, "on" | "emit"> & {up?: boolean}} stream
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
    this.replica.on("leftOut", ({ batch, left }) => this.#report(batch, left));
    this.replica.on("theirs", (edits) => this.steps.noteReaders(edits));
    this.replica.on("arrival", () => {
      if (this.typing) this.#beforeTyping ??= readProject({ ...this.project, graphs: graphFiles(this.project) });
    });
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
    return this.steps.top("undo") !== undefined;
  }

  get canRedo() {
    return this.steps.top("redo") !== undefined;
  }

  /** The project that the next edit is made on: what the person saw as they began to type it. */
  get seen() {
    return this.#beforeTyping ?? this.project;
  }

  /** @param {boolean} typing True from a field's first keystroke, until its edit has been applied or given up. */
  setTyping(typing) {
    if (!typing) this.#beforeTyping = undefined;
    if (typing === this.typing) return;
    this.typing = typing;
    this.emit("typing", typing);
  }

  /**
   * Makes a batch of edits, as one undo step. Batches in a row with the same `merge` key share a step.
   * @param {Edit[]} edits
   * @param {{merge?: string, undoable?: boolean, whole?: boolean}} [options] `whole` merges them all or none.
   * @returns {boolean} False if the batch does not apply, which a "refusal" event explains.
   */
  apply(edits, { merge, undoable = true, whole } = {}) {
    if (edits.length === 0) return true;
    const batch = this.#batch(edits, this.seen, { whole, late: this.seen !== this.project });
    if (undoable) this.#beforeTyping = undefined;
    return this.#submit(batch, "That change was not made", () => undoable && this.steps.add(batch, merge));
  }

  /**
   * Makes what could not be merged after all, in place of what is there now.
   * @param {string} id
   */
  insist(id) {
    const entry = this.unmerged.get(id);
    if (!entry) return;
    const edits = insisting(entry, this.project);
    const batch = newBatch({ edits, context: entry.context, whole: entry.whole, insist: true, late: true });
    if (this.#submit(batch, "That change was not made", () => this.steps.add(batch))) this.unmerged.dismiss(id);
  }

  /**
   * Keeps the project as a version, with the edits made so far and no later ones.
   * @param {string} name
   */
  nameVersion(name) {
    this.replica.submit(newBatch({ edits: [], version: { name } }), () => {});
  }

  /** @param {Kept[]} kept The batches that an earlier page left unsent. */
  adopt(kept) {
    this.replica.adopt(kept.map((each) => this.steps.relink(fromKept(each))));
  }

  /** @param {Step} [step] One to take back out of turn. */
  undo(step) {
    if (step && !this.steps.undo.includes(step)) this.emit("refusal", "That has been taken back already.");
    else if (this.canUndo) this.#takeBack("undo", step);
    else if (this.steps.restored) {
      this.emit("refusal", 'Undo stops at a restore. To take it back, open History and restore "Before a restore".');
    }
  }

  redo() {
    this.#takeBack("redo");
  }

  /** Drops the steps made before a version was restored, since the project that they changed is gone. */
  noteRestore() {
    this.steps.endAtRestore();
    this.emit("steps", undefined);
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
   * @param {"undo" | "redo"} way
   * @param {Step} [chosen]
   */
  #takeBack(way, chosen) {
    const [step, excuse] = [chosen ?? this.steps.top(way), `Cannot ${way}`];
    if (!step || !this.steps[way].includes(step)) return;
    if (step.batches.some(({ state, edits }) => state === "pending" && edits.some(isCompound))) {
      if (this.saveState === "offline") this.emit("refusal", `${excuse} that until it has been saved.`);
      else this.saved().then(() => this.#takeBack(way, chosen));
      return;
    }
    this.steps.take(way, step);
    const inverse = step.batches.toReversed().flatMap((batch) => (batch.readSince ? batch.guess : batch.inverse));
    // What comes back may read a name that has changed since, unless the step is what changed it.
    const made = step.batches.flatMap(({ edits }) => edits.filter(({ op }) => op !== "rename"));
    const batch = this.#batch(inverse, this.project, { whole: true }, made);
    if (!this.#submit(batch, excuse, () => this.steps.addReverse(way, step, batch))) return;
    const remaining = step.graphs.filter((id) => this.project.graphs.has(id));
    this.emit("takenBack", remaining);
  }

  /**
   * @param {Edit[]} edits
   * @param {Project} seen
   * @param {Partial<Batch>} traits
   * @param {Edit[]} [earlier] Edits whose names these may hold.
   */
  #batch(edits, seen, traits, earlier = []) {
    const unsaved = this.replica.pending.flatMap((batch) => batch.edits);
    const proposed = withSeen(edits, seen, this.catalogue.types, [...earlier, ...unsaved]);
    return newBatch({ edits: proposed, context: contextOf(edits, seen), ...traits });
  }

  /**
   * @param {Batch} batch
   * @param {string} excuse
   * @param {() => void} accepted
   */
  #submit(batch, excuse, accepted) {
    try {
      if (this.readOnly) throw new Conflict("this link is for viewing, so fork the project to edit it");
      if (batch.edits.length === 0) throw new Conflict("someone has changed it since");
      this.replica.submit(batch, () => {
        batch.guess = guessInverse(batch);
        accepted();
      });
      return true;
    } catch (error) {
      if (!(error instanceof Conflict)) throw error;
      this.emit("refusal", `${excuse}: ${error.message}.`);
      return false;
    }
  }

  /**
   * Says what the server has left out, and keeps it. What a rule refuses at once needs no keeping: its maker is there.
   * @param {Batch} batch
   * @param {LeftOut[]} left
   */
  #report(batch, left) {
    const kept = !batch.version && (batch.late || left.some(({ conflict }) => conflict));
    if (kept) this.unmerged.keep(batch, left);
    const what = batch.state === "refused" ? "That change" : "Part of that change";
    const lead = batch.version ? `The version “${batch.version.name}” was not kept` : `${what} was not made`;
    this.emit("refusal", `${lead}: ${left[0].message}.${kept ? " It is kept under Not merged." : ""}`);
  }
}

/** @param {Project} project */
const graphFiles = (project) => [...project.graphs.values()].map((graph) => graph.toJSON());
