// The world panel's generators and upgrades.
import { closest, find, findAll } from "../page/dom.js";
import { ratio } from "./decimal.js";
import { formatDuration, formatExact, formatPrice } from "./format.js";
import { bySection, fillLook } from "./look.js";
import { about, notation, short } from "./notation.js";
import { byName, part, patchList, setFill, setNumber, setText } from "./patch.js";

/** @import { Playable } from "./source.js" */
/** @import { Item, View } from "./frame.js" */

/** @type {Record<string, "one" | "ten" | "max">} */
const QUOTES = { 1: "one", 10: "ten", max: "max" };
/** A cycle that is over sooner than this, in seconds of the player's time, shows as a steady stream. */
const BLUR = 0.4;

/** @param {Item} item */
function describe({ effect, produces, output, cycle, locked, owned }) {
  if (locked && owned === "0") return "Locked";
  if (effect) return `${effect.targets.join(", ")}: ${effect.stat} ${effect.adds ?? `×${about(effect.factor)}`}`;
  if (!produces || !output) return "";
  const every = cycle ? ` · ${formatDuration(Number(cycle))} cycle` : "";
  return `${output === "0" ? `Makes ${produces}` : `${about(output)} ${produces}/s`}${every}`;
}

/** @type {(name: string, view: View) => string} What there is of a currency, which may be a generator. */
const bankOf = (name, { resources, shop }) =>
  resources.find((each) => each.name === name)?.amount ?? shop.find((each) => each.name === name)?.owned ?? "0";

/** @param {Item} item */
function describeAdded({ adds = [] }) {
  const rates = adds.map(({ name, value }) => `${value.startsWith("-") ? "" : "+"}${about(value)} ${name}/s`);
  return rates.length ? `Next: ${rates.join(", ")}` : "";
}

/**
 * Fills in a row's count, and its button with the price.
 * @param {HTMLElement} row
 * @param {Item} item
 * @param {{view: View, count: string, verb: string, playable: boolean}} offer
 */
export function fillOffer(row, item, { view, count, verb, playable }) {
  const quote = item[QUOTES[count]];
  const costs = quote.costs ?? [];
  const open = !item.locked && !item.maxed;
  const affordable = open && quote.affordable;
  row.classList.toggle("locked", Boolean(item.locked));
  row.classList.toggle("affordable", affordable);
  setNumber(part(row, "owned"), item.upgrade ? item.bought : item.owned);

  const button = part(row, "buy");
  button.dataset.count = count === "max" ? count : quote.count;
  button.ariaDisabled = String(!affordable || !playable);
  setText(part(row, "what"), item.name);
  const price = costs
    .filter(({ value }) => verb === "Buy" || value !== "0")
    .map(({ name, value }) => `${formatPrice(value, bankOf(name, view), notation())} ${name}`);
  const exact = costs.map(({ name, value }) => `${formatExact(value)} ${name}`);
  const priced = price.join(" + ") || (quote.count ? "Free" : "No price");
  setText(part(row, "price"), item.maxed ? "Maxed" : priced, exact.join(" + "));
  const waiting = open && !affordable && quote.count === "1";
  const wait = item.wait ? `in ${formatDuration(Number(item.wait))}` : "Not yet";
  const offer = quote.count === "1" ? verb : `${verb} ×${short(quote.count)}${quote.more ? "+" : ""}`;
  setText(part(row, "verb"), waiting ? wait : open ? offer : "");
  const saved = Math.min(...costs.map((cost) => ratio(bankOf(cost.name, view), cost.value)));
  setFill(button, open && !affordable ? saved : 0);
}

/** @param {Playable} run */
export function mountShop(run) {
  const panel = find("#game");
  panel.dataset.count = "1";

  /**
   * @param {HTMLElement} row
   * @param {Item & {heading: string}} item
   * @param {View} view
   */
  function fill(row, item, view) {
    const { playspeed } = view;
    fillLook(row, item);
    // An upgrade is bought a level at a time.
    fillOffer(row, item, {
      view,
      count: item.upgrade ? "1" : (panel.dataset.count ?? "1"),
      verb: "Buy",
      playable: run.playable,
    });
    setText(part(row, "about"), describe(item));
    setText(part(row, "adds"), describeAdded(item));

    const sell = part(row, "sell");
    const refund = item.refund?.map(({ name, value }) => `${short(value)} ${name}`).join(" + ");
    sell.hidden = !refund;
    sell.ariaDisabled = String(!run.playable);
    sell.ariaLabel = sell.title = `Sell one ${item.name} for ${refund}`;

    const bar = part(row, "cycle");
    bar.hidden = !item.cycle || item.owned === "0";
    const blurred = playspeed > 0 && Number(item.cycle) / playspeed < BLUR;
    bar.classList.toggle("streaming", blurred && run.running);
    setFill(bar, blurred ? 1 : Number(item.progress));
  }

  panel.addEventListener("click", (event) => {
    const choice = closest(event, "[data-buys]")?.dataset.buys;
    if (choice) {
      panel.dataset.count = choice;
      run.redraw();
    }
    const button = closest(event, "[data-part=buy][aria-disabled=false]");
    const item = closest(event, ":is(#game-generators, #game-upgrades) > [data-key]")?.dataset.key;
    if (button && item) run.command({ type: "buy", item, count: button.dataset.count ?? "1" });
    if (item && closest(event, "[data-part=sell][aria-disabled=false]")) run.command({ type: "sell", item });
  });

  run.onFrame((frame) => {
    if (!frame) return;
    const { view } = frame;
    for (const button of findAll("[data-buys]", panel))
      button.ariaPressed = String(button.dataset.buys === panel.dataset.count);
    const generators = view.shop.filter((item) => !item.upgrade);
    const upgrades = view.shop.filter((item) => item.upgrade);
    // One locked generator shows, as a glimpse of what comes next.
    const glimpse = generators.find((item) => item.locked && item.owned === "0");
    const shown = generators.filter((item) => !item.locked || item.owned !== "0" || item === glimpse);
    const offered = upgrades.filter((item) => (!item.locked || item.bought !== "0") && !item.maxed);
    patchList(find("#game-generators"), "shop-item", bySection(shown), byName, (row, item) => fill(row, item, view));
    patchList(find("#game-upgrades"), "shop-item", bySection(offered), byName, (row, item) => fill(row, item, view));

    const bought = upgrades.filter((item) => item.maxed || (item.locked && item.bought !== "0"));
    const locked = upgrades.filter((item) => item.locked && !bought.includes(item)).length;
    part(panel, "upgrades").hidden = !upgrades.length;
    setText(part(panel, "tally"), `${bought.length} bought · ${locked} locked`, bought.map(byName).join(", "));
  });
}
