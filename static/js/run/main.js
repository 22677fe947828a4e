// Everything that the editor's page shows of a run.
import * as editor from "../editor/api.js";
import { closest } from "../page/dom.js";
import { toast } from "../page/toast.js";
import { mountActions } from "./actions.js";
import { mountArena } from "./arena.js";
import { mountCards } from "./cards.js";
import { mountCharts } from "./charts.js";
import { RunClient } from "./client.js";
import { mountControls } from "./controls.js";
import { mountResources } from "./resources.js";
import { mountResults } from "./results.js";
import { mountScenarios } from "./scenarios.js";
import { mountShop } from "./shop.js";
import { mountStatus } from "./status.js";

export function mountRun() {
  const run = new RunClient(editor.doc);
  mountControls(run);
  mountScenarios(run);
  mountStatus(run);
  mountResources(run);
  mountActions(run);
  mountArena(run);
  mountShop(run);
  mountResults(run);
  mountCharts(run);
  mountCards(run);

  document.addEventListener("click", (event) => {
    const { revealGraph = "", revealNode } = closest(event, "[data-reveal-node]")?.dataset ?? {};
    if (!revealNode) return;
    if (run.doc.project.graphs.get(revealGraph)?.nodes.has(revealNode)) editor.reveal(revealGraph, revealNode);
    else toast("That node has been deleted since the run began.");
  });
  return run;
}
