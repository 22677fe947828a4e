// The one way by which the editor changes the shown graph.

import { settings } from "../../page/settings.js";
import { toast } from "../../page/toast.js";
import { GRID } from "../geometry/rect.js";
import { scene } from "../geometry/scene.js";
import { doc } from "../state.js";

/** @import { Edit } from "../../document/model.js" */

/**
 * Applies edits as one undo step. Those that name no graph are for the shown one.
 * @param {Edit[]} edits
 * @param {{merge?: string, whole?: boolean}} [options] As the document's `apply` takes them.
 */
export function edit(edits, options) {
  if (!edits.length) return false;
  if (doc.readOnly) {
    toast("This link only lets you look. Fork the project to edit it.");
    return false;
  }
  keepLayout();
  const graph = scene.id;
  return doc.apply(
    edits.map((each) => ({ graph, ...each })),
    options,
  );
}

/** Saves the places of cards that were laid out on opening, before an edit can change how they would be laid out. */
function keepLayout() {
  if (!scene.unplaced.size) return;
  const edits = [...scene.unplaced].map(({ id, x, y }) => ({ op: "moveNode", graph: scene.id, id, value: [x, y] }));
  doc.apply(edits, { undoable: false });
}

/** @param {number} coordinate */
export const snap = (coordinate) => (settings.snap.on ? Math.round(coordinate / GRID) * GRID : Math.round(coordinate));
