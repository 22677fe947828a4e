// A tab's copy of a project: the revision that the server has confirmed, with the tab's own pending batches on top.
import { applyEdits } from "./apply.js";
import { Emitter } from "./emitter.js";
import { newId, readProject } from "./model.js";
import { backOff, RequestError } from "./request.js";
import { Conflict } from "./values.js";

/** @import { Edit, ProjectFile } from "./model.js" */

/**
 * @typedef {{revision: number, id: string, edits: Edit[]}} Confirmed
 * @typedef {{revision: number, batches?: Confirmed[], project?: ProjectFile, epoch?: string}} Changes
 * @typedef {{edits: Edit[], reset: boolean, local: boolean}} ChangeEvent
 * @typedef {"saved" | "saving" | "offline"} SaveState
 *
 * @typedef {object} Batch One of this tab's batches.
 * @property {string} id
 * @property {Edit[]} edits
 * @property {Edit[]} inverse Takes back what it did: at first to this copy, and once confirmed to the project.
 * @property {"pending" | "confirmed" | "refused"} state
 *
 * @typedef {object} Server
 * @property {(batch: {id: string, edits: Edit[]}) => Promise<Confirmed>} post
 * @property {(revision: number, epoch: string) => Promise<Changes>} changesSince
 * @property {(failures: number) => number} [retryDelay]
 */

/** The statuses with which the server turns a batch down for good. After any other, the batch is kept. */
const REFUSALS = [400, 409, 413, 422];

/** @extends {Emitter<{change: ChangeEvent, refusal: string, trouble: RequestError, save: SaveState, queue: Batch[]}>} */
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
   * Shows a batch at once, and queues it. Throws a Conflict if it does not apply.
   * @param {Edit[]} edits
   * @param {(batch: Batch) => void} accepted Called before anyone hears of the change.
   */
  submit(edits, accepted) {
    const change = applyEdits(this.project, edits);
    /** @type {Batch} */
    const batch = { id: newId("b") + newId(""), edits, inverse: change.inverse, state: "pending" };
    this.pending.push(batch);
    accepted(batch);
    this.#queued();
    this.emit("change", { edits: change.edits, reset: false, local: true });
  }

  /**
   * Queues batches that an earlier page left unsent.
   * @param {{id: string, edits: Edit[]}[]} batches
   */
  adopt(batches) {
    this.#rebase(() => {
      for (const { id, edits } of batches) this.pending.push({ id, edits, inverse: [], state: "pending" });
    });
    this.#queued();
  }

  /**
   * Takes in changes from the server. It ignores those it has, and any after a gap.
   * @param {Changes} changes
   */
  receive({ revision, batches = [], project, epoch = this.epoch }) {
    if (project && (revision > this.revision || epoch !== this.epoch)) {
      Object.assign(this, { revision, epoch });
      Object.assign(this.project, readProject(project));
      this.#replay([]);
      this.emit("change", { edits: [], reset: true, local: false });
    }
    const fresh = batches.filter((batch) => batch.revision > this.revision);
    if (fresh[0]?.revision !== this.revision + 1) return;
    this.#rebase((made) => {
      for (const { revision, id, edits } of fresh) {
        const inverse = this.#make(edits, made);
        this.revision = revision;
        const own = this.pending.find((batch) => batch.id === id);
        if (own) this.#settle(own, "confirmed", inverse);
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
      try {
        batch.inverse = this.#make(batch.edits, made);
      } catch (error) {
        if (!(error instanceof Conflict)) throw error;
        batch.inverse = []; // It stays in the queue, since the server may have taken it already.
      }
    }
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
   */
  #settle(batch, state, inverse) {
    Object.assign(batch, { state, inverse });
    this.pending = this.pending.filter((other) => other !== batch);
  }

  #queued() {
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
    let confirmed;
    try {
      confirmed = await this.#server.post({ id: batch.id, edits: batch.edits });
    } catch (error) {
      if (!(error instanceof RequestError && REFUSALS.includes(error.status))) throw error;
      if (batch.state !== "pending") return;
      this.#rebase(() => this.#settle(batch, "refused", []));
      this.emit("refusal", error.message);
      return;
    }
    this.receive({ revision: confirmed.revision, batches: [confirmed] });
    while (this.revision < confirmed.revision) this.receive(await this.#server.changesSince(this.revision, this.epoch));
    // A project that came whole has the batch in it already.
    const { inverse } = batch;
    if (batch.state === "pending") this.#rebase(() => this.#settle(batch, "confirmed", inverse));
  }
}
