// The head of the world panel: the clock, and whatever stands between the run and plain running.
import { lossOf } from "../document/events.js";
import { closest, find, findAll } from "../page/dom.js";
import { formatClock, formatDuration } from "./format.js";
import { TICKS_A_SECOND } from "./frame.js";
import { chooseNotation, notation } from "./notation.js";
import { part, pointAt, setText } from "./patch.js";

/** @import { RunClient } from "./client.js" */
/** @import { Frame, Place } from "./frame.js" */

/**
 * A word for the run's state, and the badge's colour.
 * @param {Frame} frame
 * @returns {[string, string]}
 */
function describe({ status, error, paused, slow, catchUp, halted, replayed, view }) {
  if (error) return ["Failed", "bad"];
  if (status === "ending") return ["Ending", "warn"];
  if (status !== "running") return status === "finished" ? ["Finished", "accent"] : ["Stopped", ""];
  if (replayed) return ["Replay", "accent"];
  if (halted) return ["At a breakpoint", "warn"];
  if (catchUp) return ["Catching up", "accent"];
  if (view.forward) return ["Skipping", "accent"];
  if (paused || (view.bound && view.playspeed === 0)) return ["Paused", "warn"];
  return slow ? ["Running slow", "warn"] : ["Running", "good"];
}

/** @param {RunClient} run */
export function mountStatus(run) {
  const panel = find("#game");
  const { doc } = run;
  /** @type {[string, string] | undefined} What shows in place of the run's state while the stream is down. */
  let unlinked;

  /** @param {Place} place */
  function nameOf({ graph, node }) {
    const found = doc.project.graphs.get(graph)?.nodes.get(node);
    const title = doc.catalogue.types.find((type) => type.id === found?.type)?.title;
    return [title, found?.values?.name].filter(Boolean).join(" ") || node;
  }

  /**
   * Shows a notice about a node, with a button that goes there.
   * @param {string} name
   * @param {Place | undefined} place
   * @param {string} text
   */
  function notice(name, place, text) {
    const box = part(panel, name);
    box.hidden = !place;
    if (!place) return;
    setText(part(box, "text"), text);
    const button = find("button", box);
    button.hidden = !place.node;
    setText(button, place.node ? nameOf(place) : "");
    pointAt(button, place);
  }

  /** @param {Frame} frame */
  function showProgress({ catchUp, view: { forward } }) {
    const box = part(panel, "progress");
    const span = catchUp ?? (forward && { done: forward.done / TICKS_A_SECOND, total: forward.most / TICKS_A_SECOND });
    box.hidden = !span || !run.running || Boolean(run.frame?.replayed);
    if (!span) return;
    const doing = catchUp ? "Catching up" : "Skipping";
    setText(part(box, "text"), `${doing}: ${formatDuration(span.done)} of ${formatDuration(span.total)}`);
    /** @type {HTMLProgressElement} */ (find("progress", box)).value = span.done / span.total || 0;
  }

  doc.stream.on("trouble", (/** @type {{code: string} | undefined} */ trouble) => {
    const loss = lossOf(trouble);
    unlinked = loss ? [loss, "bad"] : trouble && ["Reconnecting", "warn"];
    run.redraw();
  });
  doc.stream.on("left", () => {
    if (unlinked?.[1] !== "bad") unlinked = ["Disconnected", "bad"];
  });
  find("#run-cancel").addEventListener("click", () => run.command({ type: "cancel" }));
  find("button", part(panel, "copy")).addEventListener("click", () => run.discard());
  const enlarge = find("#game-enlarge");
  enlarge.addEventListener("click", () => {
    enlarge.ariaPressed = String(panel.classList.toggle("large"));
    find(".editor").classList.toggle("enlarged");
  });
  panel.addEventListener("click", (event) => {
    const chosen = closest(event, "[data-notation]")?.dataset.notation;
    if (chosen) chooseNotation(/** @type {import("./format.js").Notation} */ (chosen));
    if (closest(event, "[data-reveal-node]") && panel.classList.contains("large")) enlarge.click();
  });

  run.onFrame((frame) => {
    find("#game-empty").hidden = Boolean(frame);
    panel.hidden = !frame;
    if (!frame) return;
    const { view, error } = frame;
    panel.dataset.status = frame.status;
    const [word, tone] = (run.running && unlinked) || describe(frame);
    const badge = find("#run-status");
    setText(badge, word);
    badge.className = `badge ${tone}`;
    setText(find("#run-clock"), formatClock(view.ticks / TICKS_A_SECOND), `Tick ${view.ticks.toLocaleString("en")}`);
    setText(part(panel, "scenario"), frame.scenario ?? "");
    for (const button of findAll("[data-notation]", panel)) {
      button.ariaPressed = String(button.dataset.notation === notation());
    }

    notice("fault", error, `On tick ${error?.tick.toLocaleString("en")}: ${error?.message}`);
    notice("stepping", run.running ? view.stepping : undefined, `Skipping is slow here: ${view.stepping?.reason}.`);
    showProgress(frame);
    part(panel, "copy").hidden = !frame.copy;
    part(panel, "slow").hidden = !frame.slow;
    part(panel, "paused").hidden = !frame.paused;
    setText(part(panel, "rules"), frame.notice ?? "");
    part(panel, "rules").hidden = !frame.notice;
    part(panel, "unbound").hidden = !run.running || view.bound;
    part(panel, "ended").hidden = run.running || frame.status === "ending";
    const omitted = frame.omitted ? `${frame.omitted.toLocaleString("en")} more entries are left off these lists.` : "";
    setText(part(panel, "omitted"), omitted);
  });
}
