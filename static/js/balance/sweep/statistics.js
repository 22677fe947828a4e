// Ordering and summing up a sweep's results. Nothing here touches the page.
import { rankOf } from "../model.js";

/** @import { Result } from "../model.js" */

/**
 * Sorts by a value: numbers by size, then text, and last what is missing, whichever the direction.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string | undefined} read
 */
export function sortedBy(items, read, direction = 1) {
  const keyed = items.map((item) => {
    const text = read(item);
    const rank = rankOf(text ?? "");
    return { item, text: text ?? "", rank, group: text === undefined ? 2 : Number(Number.isNaN(rank)) };
  });
  keyed.sort((a, b) => a.group - b.group || direction * (a.group ? a.text.localeCompare(b.text) : a.rank - b.rank));
  return keyed.map(({ item }) => item);
}

/**
 * The 10th, 25th, 50th, 75th and 90th percentiles, each the value of a real run. A milestone or record that was not reached
 * counts as later than any that was, since leaving it out would make the game look faster than it is.
 * @param {(string | undefined)[]} values
 * @param {Result} result
 */
export function percentiles(values, { kind }) {
  const counted = kind === "milestone" || kind === "record" ? values : values.filter((value) => value !== undefined);
  const sorted = sortedBy(counted, (value) => value);
  return [10, 25, 50, 75, 90].map((percent) => sorted[Math.ceil((percent * sorted.length) / 100) - 1]);
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 */
export function groupsOf(items, keyOf) {
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const item of items) groups.get(keyOf(item))?.push(item) ?? groups.set(keyOf(item), [item]);
  return [...groups.values()];
}
