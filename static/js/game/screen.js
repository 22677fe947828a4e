// What a game's page has beyond the world panel's sections: its tabs, its goals, its news and its ending.
import { closest, find, findAll } from "../page/dom.js";
import { toast } from "../page/toast.js";
import { formatTicks } from "../run/format.js";
import { short } from "../run/notation.js";
import { outcomeOf } from "../run/outcome.js";
import { byName, part, patchList, setNumber, setText } from "../run/patch.js";

/** @import { Frame, Loot } from "../run/frame.js" */
/** @import { GameClient } from "./client.js" */

/** @param {GameClient} run Its sections must be mounted first, since a tab shows only while it has rows. */
function mountTabs(run) {
  const bar = find(".leaves");
  const buttons = /** @type {HTMLButtonElement[]} */ (findAll("button", bar));
  let chosen = "";
  bar.addEventListener("click", (event) => {
    chosen = closest(event, "button")?.getAttribute("value") ?? chosen;
    find("#world").scrollTop = 0;
    run.redraw();
  });
  run.onFrame(() => {
    const leafOf = (/** @type {HTMLButtonElement} */ { value }) => find(`[data-leaf=${value}]`);
    const filled = buttons.filter((button) => leafOf(button).querySelector("li"));
    const current = filled.find(({ value }) => value === chosen) ?? filled[0];
    for (const button of buttons) {
      const leaf = leafOf(button);
      button.hidden = leaf.hidden = !filled.includes(button);
      button.ariaCurrent = String(button === current);
      button.classList.toggle("tempting", Boolean(leaf.querySelector(".affordable, .layer [aria-disabled=false]")));
      leaf.classList.toggle("current", button === current);
    }
    bar.hidden = filled.length < 2;
  });
}

/**
 * @param {Frame} frame
 * @param {string[]} stats
 */
function showGoals({ view: { milestones, variables } }, stats) {
  setText(find("#goals-count"), `${milestones.filter(({ reached }) => reached).length} of ${milestones.length}`);
  patchList(find("#goals"), "goal", milestones, byName, (row, { name, reached, tick }) => {
    row.classList.toggle("reached", reached);
    setText(part(row, "name"), name);
    setText(part(row, "value"), reached ? `after ${formatTicks(tick)}` : "");
  });
  const shown = variables.filter(({ name }) => stats.includes(name));
  patchList(find("#stats"), "goal", shown, byName, (row, { name, value }) => {
    setText(part(row, "name"), name);
    setNumber(part(row, "value"), value);
  });
}

/** @param {Frame} frame */
function endingOf(frame) {
  if (frame.error) return `The game has stopped, because of a mistake in its rules: ${frame.error.message}`;
  return frame.status === "running" ? "" : ["Game over", ...outcomeOf(frame)].join("\n");
}

/** @param {GameClient} run */
function mountNews(run) {
  /** @type {Loot[]} */
  let before = [];
  run.news.on("events", (events) => {
    const loot = run.frame?.view.loot ?? [];
    for (const { type, item } of events) if (type === "milestone") toast(`Goal reached: ${item}`, "good");
    for (const { name, rows } of loot.filter((each) => events.some(({ item }) => item === each.name))) {
      const earlier = before.find((each) => each.name === name)?.rows ?? [];
      const came = rows
        .map((row, at) => ({ name: row.name, count: Number(row.came) - Number(earlier[at]?.came ?? 0) }))
        .filter(({ count }) => count > 0)
        .map((row) => (row.count > 1 ? `${row.name} ×${short(String(row.count))}` : row.name));
      if (came.length) toast(`${name}: ${came.join(", ")}`, "good");
    }
    before = loot;
  });
}

/**
 * @param {GameClient} run
 * @param {string[]} stats The variables to list.
 */
export function mountScreen(run, stats) {
  run.onFrame((frame) => {
    if (!frame) return;
    showGoals(frame, stats);
    const ending = find("#ending");
    setText(ending, endingOf(frame));
    ending.hidden = !ending.textContent;
  });
  mountTabs(run);
  mountNews(run);
}
