// The Runs tab, which the server renders.
import { find, findAll } from "../page/dom.js";
import { formatDuration } from "../run/format.js";
import { TICKS_A_SECOND } from "../run/frame.js";

/** @param {import("../run/client.js").RunClient} run */
export function mountRuns(run) {
  const [panel, list] = [find("#runs"), find("#run-list")];
  const refresh = () => panel.hidden || list.dispatchEvent(new Event("refresh"));
  panel.addEventListener("tabshown", refresh);
  new MutationObserver(() => {
    for (const cell of findAll("[data-ticks]:empty", list)) {
      cell.textContent = formatDuration(Number(cell.dataset.ticks) / TICKS_A_SECOND);
    }
  }).observe(list, { childList: true });

  let listed = "";
  run.onFrame((frame) => {
    const now = `${frame?.id} ${frame?.status}`;
    if (now !== listed && !frame?.replayed) refresh();
    listed = now;
  });
}
