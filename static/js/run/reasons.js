// What a bot says for itself, in words. Nothing here touches the page.
import { formatTicks, timesApart } from "./format.js";
import { TICKS_A_SECOND } from "./frame.js";

/** @import { Gap, Saving, Unbought } from "./frame.js" */

const LIST = new Intl.ListFormat("en");

/**
 * What a bot's pick waits for, and until when at today's rates.
 * @param {Saving} saving
 * @param {number} now The world's tick.
 */
export function describeWait({ short, wait }, now) {
  if (!short.length) return "Affordable now";
  const lack = `Short of ${LIST.format(short)}`;
  if (!wait) return `${lack} for good, at today's rates`;
  const ticks = Math.max(1, Math.round(Number(wait) * TICKS_A_SECOND));
  const [until, left] = [timesApart([now, now + ticks])(now + ticks), formatTicks(ticks)];
  return until === left ? `${lack} for ${left}` : `${lack} until ${until}, which is in ${left}`;
}

/**
 * What a long wait was for.
 * @param {Gap} gap
 */
export function describeGap({ endedBy, for: item }) {
  if (endedBy) return `until ${endedBy}`;
  return item ? `to the end, saving for ${item}` : "to the end";
}

/** @type {Record<Unbought["reason"], string>} */
const REASONS = {
  beaten: "Beaten by",
  useless: "Of no use to the bot",
  cap: "Above the cap of their currency",
  dear: "Too dear",
  locked: "Locked",
  where: "Left out by the bot's Where or Active",
  unlisted: "Among no Auto Buy's items",
};

/**
 * The things never bought, under each reason.
 * @param {Unbought[]} things
 */
export function byReason(things) {
  /** @type {Map<string, Unbought[]>} */
  const groups = new Map();
  for (const [reason, words] of Object.entries(REASONS)) {
    for (const thing of things.filter((each) => each.reason === reason)) {
      const title = thing.rival ? `${words} ${thing.rival}` : words;
      groups.get(title)?.push(thing) ?? groups.set(title, [thing]);
    }
  }
  return [...groups];
}
