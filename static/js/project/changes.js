// Says in a few lines how a table or a setting differs from an earlier one. Nothing here touches the page.
import { nameColumn } from "../document/model.js";

/** @import { Project } from "../document/model.js" */

const MOST_LINES = 12;

/**
 * @param {string} what
 * @param {string | null | undefined} before
 * @param {string | null | undefined} after
 */
export const change = (what, before, after, none = "default") => `${what}: ${before || none} → ${after || none}`;

/** @param {string[]} lines */
export const brief = (lines) =>
  lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), `and ${lines.length - MOST_LINES + 1} more`] : lines;

/**
 * Compares two lists of named sets of values. If they differ in nothing but their order, it says that.
 * @param {Map<string, Map<string, string>>} before
 * @param {Map<string, Map<string, string>>} after
 * @param {string} none What a missing value reads as.
 */
function compare(before, after, none) {
  const lines = [...new Set([...after.keys(), ...before.keys()])].flatMap((name) => {
    const [was, now] = [before.get(name), after.get(name)];
    if (!was || !now) return `${name}: ${was ? "removed" : "added"}`;
    return [...new Set([...now.keys(), ...was.keys()])]
      .filter((key) => (was.get(key) ?? "") !== (now.get(key) ?? ""))
      .map((key) => change(`${name} · ${key}`, was.get(key), now.get(key), none));
  });
  return lines.length > 0 ? lines : ["in another order"];
}

/**
 * A table's rows by their names, or by their numbers if those do not tell them apart.
 * @param {string[][]} table
 */
function rowsOf([header = [], ...rows]) {
  const column = nameColumn(header);
  const named = column >= 0 && new Set(rows.map((row) => row[column])).size === rows.length;
  return new Map(
    rows.map((row, i) => [
      (named && row[column]) || `Row ${i + 1}`,
      new Map(header.map((title, at) => [title, row[at]])),
    ]),
  );
}

/**
 * @param {string[][]} [before]
 * @param {string[][]} [after]
 */
export const tableChanges = (before = [], after = []) => compare(rowsOf(before), rowsOf(after), "empty");

/**
 * @param {string} key
 * @param {Partial<Project>} before
 * @param {Project} after
 */
export function settingChanges(key, before, after) {
  if (key === "name" || key === "horizon") return [change(key, before[key], after[key])];
  const [was, now] = [before, after].map(
    ({ scenarios }) => new Map((scenarios ?? []).map(({ name, values }) => [name, new Map(Object.entries(values))])),
  );
  return compare(was, now, "default");
}
