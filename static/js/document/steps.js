// A tab's undo and redo stacks.
import { newBatch } from "./batch.js";
import { namesIn } from "./seen.js";

/** @import { Batch } from "./batch.js" */
/** @import { Edit } from "./model.js" */

/**
 * @typedef {object} Step What one undo or redo takes back.
 * @property {Batch[]} batches
 * @property {string[]} graphs Those that its edits were first aimed at.
 * @property {string} [merge]
 *
 * @typedef {{graphs: string[], batches: (Pick<Batch, "id" | "inverse"> & Partial<Batch>)[]}} KeptStep
 * @typedef {{undo: KeptStep[], redo: KeptStep[], restored: boolean}} KeptSteps
 */

const MAX_STEPS = 500;

export class Steps {
  /** @type {Step[]} */
  undo = [];
  /** @type {Step[]} */
  redo = [];
  /** Whether this tab has restored a version, which is as far back as its undo goes. */
  restored = false;

  /**
   * Gives the latest step, once any of which the server made nothing are dropped.
   * @param {"undo" | "redo"} way
   */
  top(way) {
    const steps = this[way];
    while (steps.at(-1)?.batches.every(({ state }) => state === "refused")) steps.pop();
    return steps.at(-1);
  }

  /**
   * @param {Batch} batch
   * @param {string} [merge] Batches in a row with the same key share a step.
   */
  add(batch, merge) {
    const last = this.undo.at(-1);
    if (merge !== undefined && last?.merge === merge) last.batches.push(batch);
    else this.undo.push({ batches: [batch], graphs: graphsOf(batch.edits), merge });
    if (this.undo.length > MAX_STEPS) this.undo.shift();
    this.redo.length = 0;
  }

  /**
   * @param {"undo" | "redo"} way
   * @param {Step} step
   */
  take(way, step) {
    this[way] = this[way].filter((other) => other !== step);
    const last = this[way].at(-1);
    if (last) last.merge = undefined;
  }

  /**
   * @param {"undo" | "redo"} way
   * @param {Step} step
   * @param {Batch} batch What has taken the step back.
   */
  addReverse(way, { graphs }, batch) {
    this[way === "undo" ? "redo" : "undo"].push({ batches: [batch], graphs });
  }

  /** @param {Edit[]} edits Someone else's, which may read a name that a step here has given. */
  noteReaders(edits) {
    const renames = [...this.undo, ...this.redo].flatMap(({ batches }) => batches.filter(isRename));
    if (renames.length === 0) return;
    const read = namesIn(edits.flatMap(({ value, op, port }) => (op === "setScenario" ? [value, port] : [value])));
    for (const batch of renames) {
      const [{ value: old, was: name }] = batch.guess;
      // A Unit Kind's list of fields also holds names that have not changed.
      const kept = namesIn([old]);
      const isRead = [...namesIn([name])].some((each) => read.has(each) && !kept.has(each));
      batch.readSince ||= batch.state === "confirmed" && isRead;
    }
  }

  endAtRestore() {
    Object.assign(this, { undo: [], redo: [], restored: true });
  }

  /**
   * @param {number} [most] How many of the latest steps to give, of each stack.
   * @returns {KeptSteps}
   */
  toKeep(most = MAX_STEPS) {
    const keep = (/** @type {Step[]} */ steps) =>
      steps.slice(Math.max(0, steps.length - most)).flatMap(({ graphs, batches }) => {
        const made = batches.filter(({ state }) => state !== "refused");
        const kept = made.map((batch) => {
          const { id, state, guess, inverse, readSince } = batch;
          return { id, inverse: state === "pending" ? guess : inverse, ...(isRename(batch) && { guess, readSince }) };
        });
        return kept.length > 0 ? { graphs, batches: kept } : [];
      });
    return { undo: keep(this.undo), redo: keep(this.redo), restored: this.restored };
  }

  /** @param {KeptSteps} kept The steps of the page that this one has replaced. */
  resume({ undo, redo, restored }) {
    const revive = (/** @type {KeptStep} */ { graphs, batches }) => ({
      graphs,
      batches: batches.map((batch) => newBatch({ ...batch, state: "confirmed" })),
    });
    if (this.undo.length === 0) this.redo = redo.map(revive);
    this.undo.unshift(...undo.map(revive));
    this.restored = restored;
  }

  /**
   * Puts a batch that an earlier page left unsent back in its step, if it had one here.
   * @param {Batch} batch
   */
  relink(batch) {
    for (const { batches } of [...this.undo, ...this.redo]) {
      const at = batches.findIndex(({ id }) => id === batch.id);
      if (at >= 0) batches[at] = Object.assign(batch, { guess: batches[at].inverse });
    }
    return batch;
  }
}

/**
 * @param {Edit[]} edits
 * @returns {string[]}
 */
const graphsOf = (edits) => [
  ...new Set(edits.flatMap(({ op, graph, value }) => (op === "addGraph" ? value.id : (graph ?? [])))),
];

/** @param {Batch} batch */
const isRename = ({ guess }) => guess[0]?.op === "rename";
