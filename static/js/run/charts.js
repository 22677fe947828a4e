// The Charts tab: the run's history, as the stream adds to it.
import { extend, withPresent } from "../chart/history.js";
import { ChartPanel } from "../chart/panel.js";
import { find } from "../page/dom.js";

/** @import { History } from "../chart/history.js" */
/** @import { RunClient } from "./client.js" */

/** The time between two drawings, in milliseconds: the least, and for each line of a chart that has many. */
const [REST, REST_A_LINE] = [400, 20];

/** @param {RunClient} run */
export function mountCharts(run) {
  const root = find("#run-chart");
  const panel = new ChartPanel(root, () => run.doc.project.name);
  /** @type {History | undefined} */
  let history;
  let charted = "";
  let timer = 0;

  function draw() {
    timer = 0;
    if (!history || run.frame?.id !== charted) return;
    root.hidden = history.ticks.length === 0;
    find("#charts-empty").hidden = !root.hidden;
    panel.show([{ history: withPresent(history, run.frame.view) }]);
  }
  const drawSoon = () => {
    const lines = panel.plot.chart?.series.length ?? 0;
    if (!timer) timer = setTimeout(draw, root.hidden ? 0 : Math.max(REST, REST_A_LINE * lines));
  };

  // A kind's population takes the colour of its units, unless another kind has it too.
  run.doc.stream.on("arena", (/** @type {import("../arena/crowd.js").Arena} */ arena) => {
    const kinds = (arena.kinds ?? []).filter((kind) => kind.color !== "owner");
    const distinct = kinds.filter((kind) => kinds.every((other) => other === kind || other.color !== kind.color));
    panel.colors = new Map(distinct.map((kind) => [kind.name, `unit-${kind.color}`]));
  });
  run.doc.stream.on("run", drawSoon);
  run.doc.stream.on("chart", (/** @type {History & {run: string, from: number}} */ update) => {
    history = extend(history, update, update.from);
    if (update.run !== charted) panel.plot.zoomOut();
    charted = update.run;
    drawSoon();
  });
}
