// What the server could not merge, kept with its values until the person applies or dismisses it.
import { Emitter } from "./emitter.js";
import { nodesOf, replacedBy, slotOf } from "./seen.js";
import { same } from "./values.js";

/** @import { Batch } from "./batch.js" */
/** @import { Edit, Project } from "./model.js" */
/** @import { LeftOut } from "./replica.js" */

/**
 * @typedef {object} Entry What was left out of one batch.
 * @property {string} id The batch's.
 * @property {number} order
 * @property {string[]} reasons
 * @property {Edit[]} edits
 * @property {boolean} [whole]
 * @property {import("./seen.js").Context} context
 */

/** @extends {Emitter<{change: string}>} Its event names the entry that has come, changed or gone. */
export class Unmerged extends Emitter {
  /** @type {Map<string, Entry>} */
  #entries = new Map();

  /** In the order in which they were made, which is the one to apply them in. */
  get entries() {
    return [...this.#entries.values()].sort((a, b) => a.order - b.order);
  }

  /** @param {string} id */
  get(id) {
    return this.#entries.get(id);
  }

  /**
   * @param {string} id
   * @param {Entry | undefined} entry
   */
  set(id, entry) {
    if (entry) this.#entries.set(id, entry);
    else this.#entries.delete(id);
    this.emit("change", id);
  }

  /** @param {string} id */
  dismiss(id) {
    this.set(id, undefined);
  }

  /**
   * @param {Batch} batch
   * @param {LeftOut[]} left
   */
  keep({ id, edits: all, whole, context = [] }, left) {
    const places = new Set(left.flatMap(({ edits }) => edits));
    const edits = all.filter((_, at) => places.has(at));
    const earlier = this.entries;
    const order = Math.max(Date.now(), (earlier.at(-1)?.order ?? 0) + 1);
    this.set(id, { id, order, reasons: left.map(({ message }) => message), edits, whole, context });
    // Of a value that was typed over and over, as by a slider, only the last is wanted.
    const setting = edits.filter(({ op, seen }) => op.startsWith("set") && seen?.was !== undefined);
    const replaced = new Map(setting.map((edit) => [slotOf(edit), edit.seen?.was]));
    const isReplaced = (/** @type {Edit} */ edit) =>
      replaced.has(slotOf(edit)) && same(replaced.get(slotOf(edit)), edit.value);
    for (const entry of earlier) if (entry.id !== id && entry.edits.every(isReplaced)) this.dismiss(entry.id);
  }
}

/**
 * An entry's edits as they are offered again: in place of what the project holds now, and with what they need.
 * @param {Entry} entry
 * @param {Project} project
 * @returns {Edit[]}
 */
export function insisting({ edits, context }, project) {
  const touched = new Set();
  return edits.map(({ was: expected, ...edit }) => {
    const home = context.find(({ id }) => id === edit.graph);
    const needed = nodesOf(edit);
    const graph =
      home && !edit.op.startsWith("remove")
        ? { ...home, nodes: home.nodes.filter(({ id }) => needed.includes(id)) }
        : undefined;
    // A cell's place is in the table as it was, so only the server can tell what is there now.
    const known = !edit.seen?.rows && !touched.has(slotOf(edit));
    touched.add(slotOf(edit));
    const now = known ? replacedBy(edit, project) : undefined;
    // The table that its maker saw tells their changes from the cells that they left alone.
    const was = edit.op === "setTable" ? (expected ?? edit.seen?.was) : now;
    return { ...edit, seen: { ...edit.seen, graph, was } };
  });
}
