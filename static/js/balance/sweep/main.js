// The Sweeps tab: starts sweeps, lists the stored ones, and follows them while they run.
import { AWAY } from "../../document/codes.js";
import { request } from "../../document/request.js";
import { doc } from "../../editor/api.js";
import { confirmed } from "../../page/confirm.js";
import { closest, find } from "../../page/dom.js";
import { during } from "../../page/once.js";
import { part, patchList, setFill, setText } from "../../run/patch.js";
import { counted } from "../model.js";
import { Panel } from "../panel.js";
import { SweepForm } from "./form.js";
import { SweepViews } from "./views.js";

/** @import { RequestError } from "../../document/request.js" */
/** @import { RunClient } from "../../run/client.js" */
/** @import { Outcome, Result } from "../model.js" */

/**
 * @typedef {Outcome & {run: number, values: string[], seed: string}} Row
 *
 * @typedef {object} Sweep
 * @property {string} id
 * @property {number} revision
 * @property {{names: string[], results: Result[], seeds: number, scenario: string, horizon: string}} description
 * @property {number} runs
 * @property {number} done
 * @property {"running" | "finished" | "cancelled" | "failed"} status
 * @property {string} [error]
 * @property {boolean} [older] Its rows were run under older rules.
 */

/** How often a running sweep is asked after, in milliseconds. Asking keeps no connection open. */
const POLL = 350;

/** @param {RunClient} run */
export function mountSweeps(run) {
  const url = `/p/${doc.id}/sweeps`;
  const panel = new Panel("sweeps", () => panel.attempt(prepare));
  const form = new SweepForm(panel);
  /** @param {number} row */
  const open = (row) => run.begin(`${url}/${chosen}/runs/${row}`);
  const views = new SweepViews(panel, doc.readOnly ? undefined : open);
  /** @type {Sweep[]} */
  let sweeps = [];
  let chosen = "";
  /** @type {{id: string, rows: Row[]}} */
  let loaded = { id: "", rows: [] };
  let [timer, asked] = [0, 0];

  /** @param {AbortSignal} signal */
  function prepare(signal) {
    return Promise.all([follow(), doc.readOnly || form.refresh(signal)]);
  }

  async function follow() {
    const turn = ++asked;
    clearTimeout(timer);
    const listed = await request("GET", url);
    if (turn !== asked) return;
    sweeps = listed;
    const sweep = sweeps.find(({ id }) => id === chosen) ?? sweeps[0];
    chosen = sweep?.id ?? "";
    if (loaded.id !== chosen) loaded = { id: chosen, rows: [] };
    while (sweep && loaded.rows.length < sweep.done) {
      const page = await request("GET", `${url}/${chosen}?from=${loaded.rows.length}`);
      if (turn !== asked) return;
      loaded.rows.push(...page);
    }
    draw(sweep);
    if (sweeps.some(({ status }) => status === "running")) timer = setTimeout(poll, POLL);
  }

  function poll() {
    if (!panel.shown) return panel.invalidate();
    follow().catch((/** @type {RequestError} */ error) => {
      // The top bar says when the server is away, and the sweep goes on once it is back.
      if (error.code === AWAY) timer = setTimeout(poll, 4 * POLL);
      else if (error.code) panel.complain(error);
      else throw error;
    });
  }

  /** @param {Sweep | undefined} sweep */
  function draw(sweep) {
    patchList(
      panel.part("stored"),
      "stored-sweep",
      sweeps,
      ({ id }) => id,
      (row, each) => {
        find("button", row).ariaPressed = String(each.id === chosen);
        setText(part(row, "title"), titleOf(each), titleOf(each));
        setText(part(row, "detail"), detailOf(each));
      },
    );
    panel.part("blank").hidden = Boolean(sweep);
    panel.part("chosen").hidden = !sweep;
    if (!sweep) return;
    const failed = loaded.rows.filter((row) => row.error).length;
    const unchecked = loaded.rows.filter((row) => row.unchecked).length;
    const counts = [failed && `${failed} failed`, unchecked && `${unchecked} left an Expect unchecked`];
    setText(panel.part("failures"), sweep.error ?? counts.filter(Boolean).join(", "));
    setText(
      panel.part("status"),
      [sweep.older && "Run under older rules", sweep.revision !== doc.revision && "Edited since"]
        .filter(Boolean)
        .join(" · "),
      `Run on revision ${sweep.revision}`,
    );
    panel.part("cancel").hidden = panel.part("progress").hidden = sweep.status !== "running";
    setFill(panel.part("progress"), sweep.done / sweep.runs);
    panel.part("export").setAttribute("href", `${url}/${chosen}/csv`);
    views.show(sweep, loaded.rows);
  }

  /** @type {(method: string, path: string, body?: object) => Promise<void>} */
  const send = (method, path, body) =>
    panel.attempt(async () => {
      // Only a new sweep waits for the edits, which may themselves wait for the room that deleting one makes.
      if (body) await doc.saved();
      chosen = (await request(method, url + path, body)).id ?? chosen;
      await follow();
    }, "errand");
  find("form", panel.root).addEventListener("submit", (event) => {
    event.preventDefault();
    during(find("form", panel.root), send("POST", "", form.question));
  });
  panel.part("cancel").addEventListener("click", () => send("POST", `/${chosen}/cancel`));
  panel.part("delete").addEventListener("click", async () => {
    const path = `/${chosen}`;
    if (await confirmed("Delete this sweep?", "Its results will be gone.")) send("DELETE", path);
  });
  panel.part("stored").addEventListener("click", (event) => {
    chosen = closest(event, "[data-key]")?.dataset.key ?? chosen;
    panel.attempt(follow, "errand");
  });
  // Another tab may have started one.
  panel.root.addEventListener("tabshown", () => panel.invalidate());
}

/** @param {Sweep} sweep */
function titleOf({ description: { names, seeds } }) {
  return [...names, ...(seeds > 1 || !names.length ? [counted(seeds, "seed")] : [])].join(" × ");
}

/** @param {Sweep} sweep */
function detailOf({ description: { names, scenario, horizon }, status, runs, done }) {
  const size = status === "finished" ? counted(runs, "run") : `${done.toLocaleString("en")} of ${counted(runs, "run")}`;
  const player = names.includes("scenario") ? "" : scenario;
  return [size, status === "finished" ? "" : status, player, horizon].filter(Boolean).join(" · ");
}
