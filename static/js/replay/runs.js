// The Runs tab, which the server renders.
import { request, sentence } from "../document/request.js";
import { run } from "../editor/main.js";
import { confirmed } from "../page/confirm.js";
import { closest, find, findAll } from "../page/dom.js";
import { toast } from "../page/toast.js";
import { formatTicks } from "../run/format.js";

const [panel, list] = [find("#runs"), find("#run-list")];
const refresh = () => panel.hidden || list.dispatchEvent(new Event("refresh"));
panel.addEventListener("tabshown", refresh);
new MutationObserver(() => {
  for (const cell of findAll("[data-ticks]:empty", list)) {
    cell.textContent = formatTicks(cell.dataset.ticks ?? 0);
  }
}).observe(list, { childList: true });

/** @param {DOMStringMap} button Its run is "" for all that have ended. */
async function remove({ deletes: id, number }) {
  const agreed = id
    ? confirmed(`Delete run ${number}?`, "It will be gone, with its replay.")
    : confirmed("Delete the runs that have ended?", "They will be gone, with their replays.");
  if (!(await agreed)) return;
  await request("DELETE", `/api/projects/${run.doc.id}/runs${id && `/${id}`}`);
  refresh();
  panel.focus();
}

/** @param {DOMStringMap} button Its run may be one that a limit keeps asleep, and so has no page to stop it from. */
async function stop({ stops: id }) {
  await request("DELETE", `/api/runs/${id}`);
  refresh();
  panel.focus();
}

list.addEventListener("click", (event) => {
  const button = closest(event, "[data-deletes], [data-stops]")?.dataset;
  if (button) (button.stops ? stop : remove)(button).catch(({ message }) => toast(sentence(message), "bad"));
});

let listed = "";
run.onFrame((frame) => {
  const now = `${frame?.id} ${frame?.status}`;
  if (now !== listed && !frame?.replayed) refresh();
  listed = now;
});
