// Lets a forecast start before its edit has been saved, by sending the edit along.
import { doc } from "../editor/api.js";

/** The edits that are small, and that the server makes just as this tab has. */
const PLAIN = /^set(Value|Cell|Scenario)$/;

/** The revision that this tab's project will have, unless someone else edits it first. */
const expected = () => doc.revision + doc.replica.pending.filter(({ edits }) => edits.length > 0).length;

export class Unsaved {
  /** @type {number | undefined} The revision that the last subject stood for. */
  #foreseen;

  constructor() {
    doc.replica.on("leftOut", () => (this.#foreseen = undefined));
  }

  /** Whether all that is not saved yet can be sent along. */
  get plain() {
    const plain = (/** @type {import("../document/batch.js").Batch} */ { late, edits }) =>
      !late && edits.every(({ op }) => PLAIN.test(op));
    return doc.saveState === "saving" && doc.replica.pending.every(plain);
  }

  /**
   * The project as this tab shows it, with some more edits that are only tried.
   * @param {import("../document/model.js").Edit[]} tried
   * @returns {import("./model.js").Subject}
   */
  subject(tried) {
    this.#foreseen = this.plain ? expected() : undefined;
    if (!this.plain) return { edits: tried };
    const pending = doc.replica.pending.flatMap(({ edits }) => edits.map(({ seen, was, ...edit }) => edit));
    return { revision: doc.revision, edits: [...pending, ...tried] };
  }

  /**
   * Whether a change is only the server confirming what the last subject held.
   * @param {import("../document/replica.js").ChangeEvent} [change]
   */
  foresaw(change) {
    return change !== undefined && !change.local && !change.reset && this.#foreseen === expected();
  }
}
