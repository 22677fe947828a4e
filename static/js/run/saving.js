// The world panel's list of what the bots are saving for.
import { find } from "../page/dom.js";
import { part, patchList, pointAt, setText } from "./patch.js";
import { describeWait } from "./reasons.js";

/** @import { RunClient } from "./client.js" */

/** @param {RunClient} run */
export function mountSaving(run) {
  const list = find("#game-saving");
  run.onFrame((frame) => {
    const { saving, ticks = 0 } = frame?.view ?? {};
    const keyOf = (/** @type {unknown} */ _, /** @type {number} */ index) => String(index);
    patchList(list, "saving", saving ?? [], keyOf, (row, pick) => {
      setText(part(row, "item"), pick.item);
      pointAt(part(row, "item"), pick);
      setText(part(row, "wait"), describeWait(pick, ticks));
    });
  });
}
