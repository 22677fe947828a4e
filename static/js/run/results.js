// The tabs under the canvas that list what has happened: milestones, longest waits, records, and the log.
import { find, findAll } from "../page/dom.js";
import { fillValue } from "./actions.js";
import { formatClock, formatTicks, timesApart } from "./format.js";
import { TICKS_A_SECOND } from "./frame.js";
import { byName, part, patchList, pointAt, setFill, setNumber, setText } from "./patch.js";

/** @import { RunClient } from "./client.js" */
/** @import { Gap, Line, Milestone } from "./frame.js" */

/** @param {Milestone[]} milestones */
function showMilestones(milestones) {
  const reached = milestones.filter((milestone) => milestone.reached).sort((a, b) => a.tick - b.tick);
  const ordered = [...reached, ...milestones.filter((milestone) => !milestone.reached)];
  const when = timesApart(reached.map(({ tick }) => tick));
  setText(find("#milestones-count"), milestones.length ? `${reached.length}/${milestones.length}` : "");
  patchList(find("#milestone-rows"), "milestone", ordered, byName, (row, milestone) => {
    const { tick } = milestone;
    const before = reached[reached.indexOf(milestone) - 1];
    row.classList.toggle("reached", milestone.reached);
    setText(part(row, "name"), milestone.name);
    pointAt(part(row, "name"), milestone);
    setText(part(row, "time"), milestone.reached ? when(tick) : "Not yet");
    setText(part(row, "played"), milestone.played === undefined ? "" : formatTicks(milestone.played));
    setText(part(row, "since"), before ? `+${formatTicks(tick - before.tick)}` : "");
    setText(part(row, "tick"), milestone.reached ? tick.toLocaleString("en") : "");
  });
}

/** @param {Gap[]} gaps The longest first. */
function showGaps(gaps) {
  const lasted = timesApart(gaps.map(({ from, to }) => to - from));
  const when = timesApart(gaps.map(({ from }) => from));
  const fill = (/** @type {HTMLElement} */ row, /** @type {Gap} */ { from, to, endedBy, played, for: item }) => {
    setText(part(row, "played"), played === undefined ? "" : formatTicks(played));
    setText(part(row, "length"), lasted(to - from));
    setFill(part(row, "share"), (to - from) / (gaps[0].to - gaps[0].from));
    setText(part(row, "from"), when(from), `Tick ${from.toLocaleString("en")}`);
    setText(part(row, "end"), endedBy ?? (item ? `Still waiting for ${item}` : "Still waiting"));
  };
  patchList(find("#gap-rows"), "gap", gaps, (_, index) => String(index), fill);
}

/**
 * @param {string} run
 * @param {Line[]} lines
 */
function showLog(run, lines) {
  const panel = find("#log");
  setText(find("#log-count"), lines.at(-1)?.serial.toLocaleString("en") ?? "");
  if (panel.hidden) return;
  const distinct = (/** @type {number} */ ticks) => new Set(lines.map(({ tick }) => Math.floor(tick / ticks))).size;
  const fine = distinct(TICKS_A_SECOND) < distinct(1);
  const following = panel.scrollTop + panel.clientHeight >= panel.scrollHeight - 8;
  const fill = (/** @type {HTMLElement} */ row, /** @type {Line} */ line) => {
    setText(part(row, "time"), formatClock(line.tick / TICKS_A_SECOND, fine), `Tick ${line.tick.toLocaleString("en")}`);
    setText(part(row, "message"), line.message);
    pointAt(part(row, "message"), line);
    setNumber(part(row, "value"), line.value ?? "");
  };
  patchList(find("#log-rows"), "log-line", lines, (line) => `${run} ${line.serial}`, fill);
  find("#log-empty").hidden = lines.length > 0;
  if (following) panel.scrollTop = panel.scrollHeight;
}

/** @param {RunClient} run */
export function mountResults(run) {
  find("#log").addEventListener("tabshown", () => run.redraw());
  run.onFrame((frame) => {
    const { milestones = [], gaps = [], records = [], log = [] } = frame?.view ?? {};
    showMilestones(milestones);
    showGaps(gaps);
    for (const cell of findAll(".results [data-played]")) cell.hidden = !frame?.view.player;
    patchList(find("#record-rows"), "named-value", records, byName, fillValue);
    find("#milestones-empty").hidden = milestones.length + gaps.length + records.length > 0;
    showLog(frame?.id ?? "", log);
  });
}
