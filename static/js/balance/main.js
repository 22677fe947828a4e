// The balancing tabs of the editor's page.
import * as editor from "../editor/api.js";
import { closest, find, findAll } from "../page/dom.js";
import { mountPlaytests } from "../playtest/main.js";
import { mountCompare } from "./compare.js";
import { mountFindings } from "./findings.js";
import { mountFit } from "./fit/main.js";
import { mountForecast } from "./forecast/main.js";
import { mountMatters } from "./matters.js";
import { mountPlayers } from "./players.js";
import { mountReport } from "./report.js";
import { mountSeek } from "./seek.js";
import { mountSweeps } from "./sweep/main.js";

/** @param {import("../run/client.js").RunClient} run */
export function mountBalance(run) {
  mountForecast(run);
  mountPlayers();
  mountFindings();
  mountReport();
  mountSweeps(run);
  mountSeek();
  mountMatters();
  if (!editor.doc.readOnly) {
    mountFit();
    mountPlaytests();
    mountCompare();
  }

  /** @param {boolean} wide */
  function widen(wide) {
    find("#tools").classList.toggle("wide", wide);
    for (const button of findAll("[data-widens]")) button.ariaPressed = String(wide);
  }
  document.addEventListener("click", (event) => {
    const button = closest(event, "[data-widens]");
    if (button) widen(button.ariaPressed !== "true");
    else if (closest(event, "#tools :is([data-reveal-node], .difference)")) widen(false);
  });
}
