// The Compare tab: two versions on one chart, beside what changed between them.
import { readProject } from "../document/model.js";
import { request } from "../document/request.js";
import { doc } from "../editor/api.js";
import { element } from "../page/dom.js";
import { differenceRows } from "../project/differences.js";
import { forecastOf } from "./forecast/forecaster.js";
import { ForecastView } from "./forecast/view.js";
import { offer, offerScenarios, Panel } from "./panel.js";
import { versionOptions } from "./versions.js";

/** @import { Mark } from "../document/model.js" */
/** @import { Forecast } from "./forecast/forecaster.js" */

export function mountCompare() {
  const panel = new Panel("compare", () => panel.attempt(compare));
  const view = new ForecastView(panel.root);
  const [from, to, scenario] = ["from", "to", "scenario"].map((name) => panel.field(name));

  /** @param {AbortSignal} signal */
  async function offerVersions(signal) {
    const { versions, options } = await versionOptions();
    signal.throwIfAborted();
    const fresh = from.options.length === 0;
    offer(from, options);
    offer(to, [["", "The project now"], ...options]);
    if (fresh) from.value = String((versions.find(({ revision }) => revision < doc.revision) ?? versions[0]).revision);
  }

  /** @param {AbortSignal} signal */
  async function compare(signal) {
    offerScenarios(scenario);
    await offerVersions(signal);
    const revisions = [Number(from.value), to.value ? Number(to.value) : doc.revision];
    const { marks, project } = await request("GET", `/p/${doc.id}/versions/${revisions.join("/")}`);
    signal.throwIfAborted();
    const telling = marks.filter((/** @type {Mark} */ mark) => mark.kind !== "moved");
    const none = element("li", { class: "empty" }, marks.length ? "Only the layout differs." : "They are the same.");
    const rows = differenceRows(doc, readProject(project), telling);
    panel.part("differences").replaceChildren(...(rows.length ? rows : [none]));

    /** @type {Forecast[]} */
    const sides = [];
    const scenarios = [scenario.value];
    const run = (/** @type {number} */ revision, /** @type {number} */ side) =>
      forecastOf({ revision }, scenarios, signal, (forecast) => {
        sides[side] = forecast;
        const settled = sides[0]?.courses.get(scenario.value)?.status !== "running";
        if (!sides[1]) return;
        view.show(sides[1], scenarios, settled ? sides[0] : undefined, "The faint version");
        panel.drawn();
      });
    // One side that cannot run still leaves the other to look at.
    for (const side of await Promise.allSettled(revisions.map(run))) if (side.status === "rejected") throw side.reason;
  }

  panel.part("bar").addEventListener("change", () => panel.invalidate());
  // A version may have been named since, which is no edit.
  panel.root.addEventListener("tabshown", () => panel.invalidate());
  document.querySelector("#versions")?.addEventListener("htmx:after:swap", () => panel.invalidate());
}
