// A tab's copy of a project: the revision that the server has confirmed, with the tab's own pending batches on top.
import { applyEdits, applyWhatHolds } from "./apply.js";
import { Emitter } from "./emitter.js";
import { readProject } from "./model.js";
import { backOff, RequestError } from "./request.js";

/** @import { Batch, Offer } from "./batch.js" */
/** @import { Edit, ProjectFile } from "./model.js" */

/**
 * @typedef {{edits: number[], message: string, conflict: boolean}} LeftOut Some edits, by their places in a batch.
 * @typedef {{revision: number, id: string, edits: Edit[], unmerged?: LeftOut[]}} Confirmed
 * @typedef {{revision: number, batches?: Confirmed[], project?: ProjectFile, epoch?: string}} Changes
 * @typedef {{edits: Edit[], reset: boolean, local: boolean}} ChangeEvent
 * @typedef {"saved" | "saving" | "offline"} SaveState
 *
 * @typedef {object} Server
 * @property {(offer: Offer) => Promise<Confirmed>} post
 * @property {(name: string, revision: number) => Promise<unknown>} name Makes a revision a named version.
 * @property {(revision: number, epoch: string) => Promise<Changes>} changesSince
 * @property {(failures: number) => number} [retryDelay]
 *
 * @typedef {object} Events
 * @property {undefined} arrival Changes from the server are about to be made.
 * @property {ChangeEvent} change
 * @property {Edit[]} theirs A batch that someone else has made.
 * @property {{batch: Batch, left: LeftOut[]}} leftOut Comes while the batch is still in the queue.
 * @property {RequestError} trouble
 * @property {SaveState} save
 * @property {Batch[]} queue
 */

/** The statuses with which the server turns a batch down for good. After any other, the batch is kept. */
const REFUSALS = [400, 409, 413, 422];

/** @extends {Emitter<Events>} */
export class Replica extends Emitter {
  /** @type {Batch[]} */
  pending = [];
  /** @type {SaveState} */
  saveState = "saved";
  #server;
  #sending = false;
  #wake = () => {};

  /**
   * @param {ProjectFile} file
   * @param {number} revision
   * @param {string} epoch The start of the server that the revision is from. After another, it may mean something else.
   * @param {Server} server
   */
  constructor(file, revision, epoch, server) {
    super();
    this.project = readProject(file);
    this.revision = revision;
    this.epoch = epoch;
    this.#server = server;
  }

  /**
   * Shows a batch at once, and queues it. One made on the copy as it stands throws a Conflict if it does not apply.
   * @param {Batch} batch
   * @param {() => void} accepted Called before anyone hears of the change.
   */
  submit(batch, accepted) {
    const change = (batch.late ? applyWhatHolds : applyEdits)(this.project, batch.edits);
    batch.inverse = change.inverse;
    this.pending.push(batch);
    accepted();
    this.#queued();
    if (batch.edits.length > 0) this.emit("change", { edits: change.edits, reset: false, local: true });
  }

  /**
   * Queues batches that an earlier page left unsent.
   * @param {Batch[]} batches
   */
  adopt(batches) {
    this.#rebase(() => this.pending.push(...batches));
    this.#queued();
  }

  /**
   * Takes in changes from the server. It ignores those it has, and any after a gap.
   * @param {Changes} changes
   */
  receive({ revision, batches = [], project, epoch = this.epoch }) {
    if (project && (revision > this.revision || epoch !== this.epoch)) {
      this.emit("arrival", undefined);
      this.#delay();
      Object.assign(this, { revision, epoch });
      Object.assign(this.project, readProject(project));
      this.#replay([]);
      this.emit("change", { edits: [], reset: true, local: false });
    }
    const fresh = batches.filter((batch) => batch.revision > this.revision);
    if (fresh[0]?.revision !== this.revision + 1) return;
    this.emit("arrival", undefined);
    this.#rebase((made) => {
      for (const { revision, id, edits, unmerged } of fresh) {
        const inverse = this.#make(edits, made);
        this.revision = revision;
        const own = this.pending.find((batch) => batch.id === id);
        if (own) this.#settle(own, "confirmed", inverse, unmerged);
        else {
          this.#delay();
          this.emit("theirs", edits);
        }
      }
    });
  }

  /** Cuts short the wait before the next try. */
  retry() {
    this.#wake();
  }

  /**
   * Lifts the pending batches off the project, changes what is under them, and puts them back.
   * @param {(made: Edit[]) => void} change
   */
  #rebase(change) {
    /** @type {Edit[]} */
    const made = [];
    const count = this.pending.length;
    for (const batch of this.pending.toReversed()) this.#make(batch.inverse, made);
    change(made);
    this.#replay(made);
    if (this.pending.length < count) this.#queued();
    this.emit("change", { edits: made, reset: false, local: false });
  }

  /** @param {Edit[]} made */
  #replay(made) {
    for (const batch of this.pending) {
      // What does not apply stays in the queue, since the server may yet merge it, or have taken it already.
      const { edits, inverse } = applyWhatHolds(this.project, batch.edits, batch.whole);
      for (const edit of edits) made.push(edit);
      batch.inverse = inverse;
    }
  }

  #delay() {
    for (const batch of this.pending) batch.late = true;
  }

  /**
   * @param {Edit[]} edits
   * @param {Edit[]} made Gains the primitive edits.
   */
  #make(edits, made) {
    const change = applyEdits(this.project, edits);
    for (const edit of change.edits) made.push(edit);
    return change.inverse;
  }

  /**
   * @param {Batch} batch
   * @param {Batch["state"]} state
   * @param {Edit[]} inverse
   * @param {LeftOut[]} [left]
   */
  #settle(batch, state, inverse, left = []) {
    Object.assign(batch, { state, inverse });
    if (left.length > 0) this.emit("leftOut", { batch, left });
    this.pending = this.pending.filter((other) => other !== batch);
  }

  #queued() {
    // A version that is next to go holds what the server has now, however long it takes to get there.
    const version = this.pending[0]?.version;
    if (version) version.revision ??= this.revision;
    if (this.saveState === "offline") this.#delay();
    this.emit("queue", this.pending);
    if (this.pending.length === 0) this.#report("saved");
    else if (this.saveState === "saved") this.#report("saving");
    if (!this.#sending) this.#drain();
  }

  /** @param {SaveState} state */
  #report(state) {
    if (state === this.saveState) return;
    this.saveState = state;
    this.emit("save", state);
  }

  /** Posts the pending batches one at a time, each until the server has answered it. */
  async #drain() {
    this.#sending = true;
    for (let failures = 0; this.pending.length > 0; ) {
      const batch = this.pending[0];
      try {
        await this.#send(batch);
        failures = 0;
        if (this.pending.length > 0) this.#report("saving");
      } catch (error) {
        if (!(error instanceof RequestError)) throw error;
        if (batch.state !== "pending") continue;
        if (this.saveState !== "offline") this.emit("trouble", error);
        this.#delay();
        this.#report("offline");
        await new Promise((resolve) => {
          this.#wake = () => resolve(undefined);
          setTimeout(resolve, (this.#server.retryDelay ?? backOff)(failures++));
        });
      }
    }
    this.#sending = false;
  }

  /** @param {Batch} batch */
  async #send(batch) {
    const { id, edits, whole, insist, version } = batch;
    /** @type {(state: Batch["state"], inverse: Edit[], left?: LeftOut[]) => void} */
    const settle = (state, inverse, left) => {
      if (batch.state === "pending") this.#rebase(() => this.#settle(batch, state, inverse, left));
    };
    let confirmed;
    try {
      if (version) {
        await this.#server.name(version.name, version.revision ?? this.revision);
        return settle("confirmed", []);
      }
      confirmed = await this.#server.post({ id, edits, whole, insist });
    } catch (error) {
      if (!(error instanceof RequestError && REFUSALS.includes(error.status))) throw error;
      return settle("refused", [], [{ edits: [...edits.keys()], message: error.message, conflict: false }]);
    }
    // A batch of which nothing was made has no revision of its own.
    const made = confirmed.edits.length > 0;
    if (made) this.receive({ revision: confirmed.revision, batches: [confirmed] });
    while (this.revision < confirmed.revision) this.receive(await this.#server.changesSince(this.revision, this.epoch));
    // A project that came whole has the batch in it already.
    settle(made ? "confirmed" : "refused", made ? batch.guess : [], confirmed.unmerged);
  }
}
