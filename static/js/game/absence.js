// What happened while the player was away, in words and numbers. Nothing here touches the page.
import { difference } from "../run/decimal.js";
import { formatDuration } from "../run/format.js";

/** @import { View } from "../run/frame.js" */
/** @typedef {{name: string, icon: string, change: string}} Gain A milestone's change is empty. */

/**
 * How long they were gone, and what the Player node made of it.
 * @param {View} before
 * @param {number} milliseconds
 */
export function describeAbsence({ player }, milliseconds) {
  const seconds = milliseconds / 1000;
  const { offlineRate = "1", offlineCap } = player ?? {};
  const pace = offlineRate === "1" ? "" : ` at ${Number((Number(offlineRate) * 100).toPrecision(4))}%`;
  const away = `You were away for ${formatDuration(seconds)}.`;
  if (offlineRate === "0" || offlineCap === "0") return `${away} Production waited for you.`;
  if (offlineCap && Number(offlineCap) < seconds)
    return `${away} Production ran${pace} for ${formatDuration(Number(offlineCap))}, which is its limit.`;
  return pace ? `${away} Production ran${pace}.` : away;
}

/**
 * All that the player has more or less of, by every digit, and then the milestones that they have reached.
 * @param {View} before
 * @param {View} after
 * @returns {Gain[]}
 */
export function gainsOf(before, after) {
  const holdings = (/** @type {View} */ { resources, stats = [], shop, recipes = [] }) => [
    ...resources.map(({ name, icon, amount }) => ({ name, icon, amount })),
    ...stats.map(({ name, icon, value }) => ({ name, icon, amount: value })),
    ...[...shop, ...recipes].map(({ name, icon, owned }) => ({ name, icon, amount: owned })),
  ];
  const had = new Map(holdings(before).map(({ name, amount }) => [name, amount]));
  const reached = new Set(before.milestones.filter((each) => each.reached).map(({ name }) => name));
  return [
    ...holdings(after)
      .map(({ name, icon = "", amount }) => ({ name, icon, change: difference(amount, had.get(name) ?? "0") }))
      .filter(({ change }) => change !== "0"),
    ...after.milestones
      .filter((each) => each.reached && !reached.has(each.name))
      .map(({ name }) => ({ name, icon: "", change: "" })),
  ];
}
