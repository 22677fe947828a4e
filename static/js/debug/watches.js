// Watches: formulas whose values the Debug tab shows while a run goes on, or on any tick of a replay.
import { sentence } from "../document/request.js";
import { closest, find } from "../page/dom.js";
import { toast } from "../page/toast.js";
import { part, patchList, setNumber, setText } from "../run/patch.js";
import { keptList } from "./kept.js";

const MAX_WATCHES = 50;
/** The time between two readings of a live run, in milliseconds. */
const POLL = 300;

/** @param {import("./client.js").DebugClient} run */
export function mountWatches(run) {
  const [panel, list, form] = [find("#debug"), find("#watches"), find("#watch-form")];
  /** @type {HTMLInputElement} */
  const input = find("input", form);
  /** @type {ReturnType<typeof keptList<string>>} */
  const kept = keptList(run.doc.id, "watches");
  run.watches = kept.read();

  /** @param {string[]} formulas */
  function change(formulas) {
    run.watches = [...new Set(formulas)];
    kept.write(run.watches);
    run.readWatches();
    run.redraw();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (run.watches.length >= MAX_WATCHES) return toast(`There may be at most ${MAX_WATCHES} watches.`, "bad");
    if (input.value.trim()) change([...run.watches, input.value.trim()]);
    input.value = "";
  });
  list.addEventListener("click", (event) => {
    const gone = closest(event, "[data-removes]")?.parentElement?.dataset.key;
    if (gone) change(run.watches.filter((formula) => formula !== gone));
  });

  // A replay's watches come with each tick.
  async function poll() {
    if (!panel.hidden && !document.hidden && run.watches.length) await run.readWatches();
    setTimeout(poll, POLL);
  }
  if (!run.doc.replay) poll();

  run.onFrame(() => {
    patchList(list, "watch", run.watches, String, (row, formula) => {
      const { value = "", problem } = run.watched.find((watch) => watch.formula === formula) ?? {};
      setText(part(row, "formula"), formula, formula);
      part(row, "value").classList.toggle("faulty", Boolean(problem));
      if (problem) setText(part(row, "value"), sentence(problem), "");
      else setNumber(part(row, "value"), value);
    });
  });
}
