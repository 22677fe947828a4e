// The Charts tab: the run's history, as the stream adds to it.
import { extend } from "../chart/history.js";
import { ChartPanel } from "../chart/panel.js";
import { find } from "../page/dom.js";

/** @import { History } from "../chart/history.js" */
/** @import { RunClient } from "./client.js" */

/** @param {RunClient} run */
export function mountCharts(run) {
  const root = find("#run-chart");
  const panel = new ChartPanel(root, () => run.doc.project.name);
  /** @type {History | undefined} */
  let history;
  let shown = "";

  run.doc.stream.on("chart", (/** @type {History & {run: string, from: number}} */ update) => {
    history = extend(history, update, update.from);
    root.hidden = history.ticks.length === 0;
    find("#charts-empty").hidden = !root.hidden;
    if (update.run !== shown) panel.plot.zoomOut();
    shown = update.run;
    panel.show([{ history }]);
  });
}
