// One of a tab's batches, from the gesture that made it to the server's answer.
import { newId } from "./model.js";

/** @import { Edit } from "./model.js" */

/**
 * @typedef {object} Offer What the server is sent, as graph.Offer describes it.
 * @property {string} id
 * @property {Edit[]} edits
 * @property {boolean} [whole]
 * @property {boolean} [insist]
 *
 * @typedef {object} Extras
 * @property {import("./seen.js").Context} [context] What its edits touch, in case that is deleted before they arrive.
 * @property {{name: string, revision?: number}} [version] Makes it the naming of a version, which has no edits.
 *
 * @typedef {Offer & Extras} Kept What outlives the page.
 *
 * @typedef {object} Progress
 * @property {"pending" | "confirmed" | "refused"} state
 * @property {Edit[]} inverse Takes back what it did: at first to this copy, and once confirmed to the project.
 * @property {Edit[]} guess Stands for the inverse if this page never sees the server make the batch.
 * @property {boolean} [readSince] It is a rename, and others have used the new name. Only renaming back reaches their texts.
 * @property {boolean} [late] Its maker may have moved on, or the project has, before the answer comes.
 *
 * @typedef {Kept & Progress} Batch
 */

/**
 * @param {Partial<Batch>} given
 * @returns {Batch}
 */
export const newBatch = (given) => ({
  id: newId("b") + newId(""),
  edits: [],
  state: "pending",
  inverse: [],
  guess: [],
  ...given,
});

/** @type {(batch: Batch) => Kept} */
export const toKeep = ({ id, edits, whole, insist, context, version }) => ({
  id,
  edits,
  whole,
  insist,
  context,
  version,
});

/** @param {Kept} kept */
export const fromKept = (kept) => newBatch({ ...kept, late: true });

/**
 * Whether only the server can work an edit out.
 * @param {Edit} edit
 */
export const isCompound = ({ op }) => op === "rename" || op === "collapse" || op === "expand";

/**
 * @param {Batch} batch One that has just been applied to this copy.
 * @returns {Edit[]}
 */
export function guessInverse({ edits, inverse }) {
  if (!edits.some(isCompound)) return inverse;
  const [{ seen, ...edit }, more] = edits;
  return edit.op === "rename" && !more ? [{ ...edit, value: edit.was ?? seen?.was ?? "", was: edit.value.trim() }] : [];
}
