// The world panel's recipes and loot.
import { closest, find } from "../page/dom.js";
import { formatDuration } from "./format.js";
import { bySection, fillLook } from "./look.js";
import { about, short } from "./notation.js";
import { byName, part, patchList, setFill, setNumber, setText } from "./patch.js";
import { fillOffer } from "./shop.js";

/** @import { Playable } from "./source.js" */
/** @import { Drop, Recipe } from "./frame.js" */

/** @param {string | undefined} share From 0 to 1. */
export const percent = (share) => (share ? `${Number((Number(share) * 100).toPrecision(3))}%` : "–");

/** @param {string} seconds Spelt so that no line breaks within it. */
const span = (seconds) => formatDuration(Number(seconds)).replaceAll(" ", "\u00a0");

/** @param {Recipe} recipe */
function describe({ gives, cycle, locked }) {
  const made = gives.map(({ name, value }) => `${about(value)} ${name}`).join(" + ");
  return locked ? "Locked" : [made && `Gives ${made}`, cycle && span(cycle)].filter(Boolean).join(" · ");
}

/** @param {Recipe} recipe */
function describeQueue({ queued, left }) {
  if (queued === "0") return "";
  return `${short(queued)} queued${left ? ` · next in ${span(left)}` : ""}`;
}

/**
 * @param {HTMLElement} row
 * @param {Drop & {last: boolean}} drop
 */
function fillDrop(row, { name, came, next, odds, within, last }) {
  row.classList.toggle("last", last);
  setText(part(row, "drop"), name);
  setText(part(row, "within"), within ? (within === "1" ? "due now" : `within ${short(within)}`) : "");
  setText(part(row, "next"), percent(next));
  setText(part(row, "odds"), percent(odds));
  setNumber(part(row, "came"), came);
}

/** @param {Playable} run */
export function mountWares(run) {
  const [recipes, loot] = [find("#game-recipes"), find("#game-loot")];

  for (const [list, type, key] of /** @type {const} */ ([
    [recipes, "craft", "recipe"],
    [loot, "draw", "loot"],
  ])) {
    list.addEventListener("click", (event) => {
      const button = closest(event, "[data-part=buy][aria-disabled=false]");
      const name = closest(event, "li[data-key]")?.dataset.key;
      if (button && name) run.command({ type, [key]: name, count: button.dataset.count ?? "1" });
    });
  }

  run.onFrame((frame) => {
    if (!frame) return;
    const { view } = frame;
    const { count = "1" } = find("#game").dataset;
    const all = view.recipes ?? [];
    // One locked recipe shows, as a glimpse of what comes next.
    const glimpse = all.find((recipe) => recipe.locked);
    const open = all.filter(
      (recipe) => recipe.queued !== "0" || recipe === glimpse || !(recipe.locked || recipe.maxed),
    );
    patchList(recipes, "shop-item", bySection(open), byName, (row, recipe) => {
      fillLook(row, recipe);
      fillOffer(row, recipe, { view, count, verb: "Craft", playable: run.playable });
      setText(part(row, "about"), describe(recipe));
      setText(part(row, "adds"), describeQueue(recipe));
      part(row, "cycle").hidden = !recipe.left;
      setFill(part(row, "cycle"), Number(recipe.progress));
    });
    patchList(loot, "loot", bySection(view.loot ?? []), byName, (row, each) => {
      fillLook(row, each);
      fillOffer(row, each, { view, count, verb: "Draw", playable: run.playable });
      part(row, "buy").hidden = !each.forSale;
      const drops = each.rows.map((drop, at) => ({
        ...drop,
        name: drop.name || `Row ${at + 1}`,
        last: at + 1 === each.last,
      }));
      patchList(part(row, "drops"), "drop", drops, (_, at) => String(at), fillDrop);
    });
  });
}
