// Which of a table's columns fills which input, as graph.Matching has it.
import { fold } from "../rules/tokens.js";

/** @import { Graph, Node } from "./model.js" */

/** @typedef {Map<string, string>} Matching The title of each input's column, where that is not the input's own name. */

const ENTRY = /(\w+)\s*:\s*("(?:[^"\\]|\\.)*"|[^,]*)/g;
const FROM_ROW = /^\s*row\s*\.\s*(?:\[([^[\]]+)\]|([\p{L}\p{M}\p{Nd}_]+))\s*$/iu;

/** @param {string} title */
function unquoted(title) {
  try {
    return title.startsWith('"') ? String(JSON.parse(title)) : title;
  } catch {
    return title;
  }
}

/**
 * @param {Node | undefined} table
 * @param {Graph} [graph] With it, a Name such as row.title on a definition counts too.
 * @returns {Matching}
 */
export function matchingOf(table, graph) {
  const entries = [...String(table?.values?.columns ?? "").matchAll(ENTRY)];
  const matching = new Map(entries.map(([, input, title]) => [input.toLowerCase(), unquoted(title.trim())]));
  if (!table || !graph) return matching;
  for (const { from, to } of graph.wiresAt(table.id)) {
    const name = from === `${table.id}.rows` && graph.nodes.get(to.slice(0, to.lastIndexOf(".")))?.values.name;
    const [, bracketed, title = bracketed] = FROM_ROW.exec(name || "") ?? [];
    if (title && columnOf(table.table?.[0] ?? [], "name", matching) < 0) matching.set("name", title);
  }
  return matching;
}

/** @param {Matching} matching */
export const spell = (matching) =>
  [...matching.keys()]
    .sort()
    .map((input) => [input, matching.get(input) ?? ""])
    .map(([input, title]) => `${input}: ${/^$|[",\r\n]/.test(title) ? JSON.stringify(title) : title}`)
    .join(", ");

/**
 * The column that fills an input, or -1.
 * @param {string[]} header
 * @param {string} input
 * @param {Matching} [matching]
 */
export function columnOf(header, input, matching) {
  const title = fold(matching?.get(input.toLowerCase()) ?? input);
  return title ? header.findIndex((other) => fold(other) === title) : -1;
}
