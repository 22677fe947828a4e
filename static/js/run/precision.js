// The offer, beside the note that skipping is slow, to add the node that would let the world skip.
import * as editor from "../editor/api.js";
import { find } from "../page/dom.js";
import { toast } from "../page/toast.js";

/** @import { RunClient } from "./client.js" */

const PRECISION = "world.precision";

/** @param {RunClient} run */
export function mountPrecision(run) {
  const button = find("#add-precision");
  button.addEventListener("click", () => {
    const { graph = "", stepping } = run.frame?.view ?? {};
    editor.reveal(graph, stepping?.graph === graph ? stepping.node : undefined);
    editor.addNodeOfType(PRECISION);
    toast("The Precision node is added. Start over to run with it.");
    run.redraw();
  });
  run.onFrame((frame) => {
    const nodes =
      frame?.view.stepping?.drifting && !run.doc.readOnly && run.doc.project.graphs.get(frame.view.graph)?.nodes;
    button.hidden = !nodes || [...nodes.values()].some((node) => node.type === PRECISION);
  });
}
