// Everything that the editor's page shows of a run.
import { mountBreakpoints } from "../debug/breakpoints.js";
import { DebugClient } from "../debug/client.js";
import { mountWatches } from "../debug/watches.js";
import * as editor from "../editor/api.js";
import { closest } from "../page/dom.js";
import { toast } from "../page/toast.js";
import { mountReplayActions } from "../replay/actions.js";
import { ReplayClient } from "../replay/client.js";
import { mountTimeline } from "../replay/timeline.js";
import { mountActions } from "./actions.js";
import { mountArena } from "./arena.js";
import { mountCards } from "./cards.js";
import { mountCharts } from "./charts.js";
import { mountControls } from "./controls.js";
import { mountFollowing } from "./following.js";
import { mountOpened } from "./opened.js";
import { mountPeople } from "./people.js";
import { mountPrecision } from "./precision.js";
import { mountResources } from "./resources.js";
import { mountResults } from "./results.js";
import { mountSaving } from "./saving.js";
import { mountScenarios } from "./scenarios.js";
import { mountShop } from "./shop.js";
import { mountStatus } from "./status.js";
import { mountWares } from "./wares.js";

export function mountRun() {
  const { doc } = editor;
  const run = doc.replay ? new ReplayClient(doc, doc.replay) : new DebugClient(doc);
  mountStatus(run);
  mountResources(run);
  mountPeople(run);
  mountActions(run);
  mountArena(run);
  mountSaving(run);
  mountShop(run);
  mountWares(run);
  mountResults(run);
  mountCharts(run);
  mountCards(run);
  mountBreakpoints(run);
  mountWatches(run);
  if (run instanceof ReplayClient) {
    mountTimeline(run);
    mountReplayActions(run);
  } else {
    mountControls(run);
    mountFollowing(run);
    mountOpened(run);
    mountPrecision(run);
    mountScenarios(run);
  }

  document.addEventListener("click", (event) => {
    const { revealGraph = "", revealNode } = closest(event, "[data-reveal-node]")?.dataset ?? {};
    if (!revealNode) return;
    if (run.doc.project.graphs.get(revealGraph)?.nodes.has(revealNode)) editor.reveal(revealGraph, revealNode);
    else toast("That node has been deleted since the run began.");
  });
  return run;
}
