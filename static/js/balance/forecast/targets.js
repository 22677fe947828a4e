// Where a milestone's target is kept, and how times lie along the timeline. Nothing here touches the page.
import { columnOf, matchingOf } from "../../document/columns.js";
import { splitEndpoint } from "../../document/model.js";
import { isPlainNumber } from "../../editor/scrubbing.js";
import { fold } from "../../rules/tokens.js";
import { formatTicks } from "../../run/format.js";
import { TICKS_A_SECOND } from "../../run/frame.js";

/** @import { Edit, Graph, Node } from "../../document/model.js" */
/** @import { Outcome } from "../model.js" */

/**
 * @typedef {object} Home Where a milestone is defined.
 * @property {Graph} graph
 * @property {Node} node
 * @property {Node} [table] The Table that it is a row of.
 * @property {number} row
 */

/** @param {string[]} cells */
const isFilled = (cells) => cells.some((cell) => cell.trim());

/** @type {(table: Node, input: string, graph?: Graph) => number} */
const filling = (table, input, graph) => columnOf(table.table?.find(isFilled) ?? [], input, matchingOf(table, graph));

/**
 * Finds every milestone's home, by its folded name.
 * @param {Iterable<Graph>} graphs
 */
export function homesOf(graphs) {
  /** @type {Map<string, Home>} */
  const homes = new Map();
  for (const graph of graphs) {
    for (const node of graph.nodes.values()) {
      if (node.type !== "world.milestone") continue;
      const wire = graph.wiresAt(node.id).find(({ to }) => to === `${node.id}.rows`);
      const table = wire && graph.nodes.get(splitEndpoint(wire.from).node);
      if (!table) homes.set(fold(node.values.name ?? ""), { graph, node, row: 0 });
      const [names, header] = table ? [filling(table, "name", graph), table.table?.findIndex(isFilled) ?? 0] : [];
      table?.table?.forEach((cells, row) => {
        if (row > Number(header)) homes.set(fold(cells[Number(names)] ?? ""), { graph, node, table, row });
      });
    }
  }
  return homes;
}

/**
 * @param {Map<string, Home>} homes
 * @param {string} name A seat's copy is named as in Rich[2].
 */
export const homeOf = (homes, name) => homes.get(fold(name)) ?? homes.get(fold(name.replace(/\[\d+\]$/, "")));

/** @type {(home: Home, key: string) => string} */
const cellOf = ({ table, row }, key) => table?.table?.[row][filling(table, key)]?.trim() ?? "";

/** @type {(home: Home, key: string) => string} What is typed for one of its inputs: the cell, or else the card's. */
export const textOf = (home, key) => cellOf(home, key) || (home.node.values[key] ?? "");

/**
 * Says why a target cannot be set from the timeline, or nothing if it can.
 * @param {Home} home
 * @param {(name: string) => boolean} hasTarget Whether the engine has found one for a row's milestone.
 * @param {(type: string) => boolean} takesTarget Whether a type of node has an input of that name.
 */
export function obstacleOf({ graph, node, table, row }, hasTarget, takesTarget) {
  if (graph.wiresAt(node.id).some(({ to }) => to === `${node.id}.target`)) return "Its target comes from a wire";
  if (!table) return "";
  const users = graph.wiresAt(table.id).flatMap(({ to }) => graph.nodes.get(splitEndpoint(to).node) ?? []);
  const [names, targets] = [filling(table, "name", graph), filling(table, "target")];
  // Its own cell may hold a slip of typing, which must stay open to correction.
  const counts = (/** @type {string[]} */ cells) => cells !== table.table?.[row] || isPlainNumber(cells[targets]);
  const filled = (table.table ?? [])
    .filter((cells) => cells[targets]?.trim())
    .slice(1)
    .filter(counts);
  // A plain number may be a threshold, beside a target that comes from the card.
  /** @type {(name: string, cell: string) => boolean} */
  const isTarget = (name, cell) => hasTarget(name) && (!node.values.target || /\d\s*[smhdw]/.test(cell));
  const isOthers =
    matchingOf(table).get("target") === "" ||
    users.some(({ type }) => type !== node.type && takesTarget(type)) ||
    (filled.length > 0 && !filled.some((cells) => isTarget(cells[names] ?? "", cells[targets])));
  return isOthers ? "Its table's column “target” may mean something else, so set it in the table or on the card" : "";
}

/**
 * The edit that sets an input for this milestone alone. A table that lacks the column gains it.
 * @param {Home} home
 * @param {"target" | "clock"} key
 * @param {string} value
 * @returns {Edit}
 */
export function editOf({ graph, node, table, row }, key, value) {
  if (!table) return { op: "setValue", graph: graph.id, id: node.id, port: key, value: value || null };
  const rows = table.table ?? [];
  const [found, header] = [filling(table, key), rows.findIndex(isFilled)];
  const place = { graph: graph.id, id: table.id };
  if (found >= 0 && found < rows[row].length) return { op: "setCell", ...place, row, column: found, value };
  const width = Math.max(...rows.map((cells) => cells.length));
  const column = found >= 0 ? found : width;
  const widened = rows.map((cells) => Array.from({ length: Math.max(width, column + 1) }, (_, at) => cells[at] ?? ""));
  if (found < 0) widened[header][column] = matchingOf(table).get(key) ?? key;
  widened[row][column] = value;
  return { op: "setTable", ...place, value: widened };
}

/**
 * When a milestone fell, in ticks of its target's clock.
 * @param {Outcome} outcome
 * @param {string} name
 * @param {boolean} [played]
 */
export function arrivalOf(outcome, name, played) {
  const ticks = played ? outcome.played?.[name] : outcome.results[`milestone:${name}`];
  return ticks === undefined ? undefined : Number(ticks);
}

/** The share of its target by which a milestone may miss, and be on it. Fit starts with the same. */
const ON_TARGET = 0.02;

/**
 * Says how a time stands to its target.
 * @param {number | undefined} ticks
 * @param {number} target
 */
export function standingOf(ticks, target) {
  if (ticks === undefined) return { text: "not reached", met: false };
  const off = ticks - target;
  if (Math.abs(off) <= ON_TARGET * target) return { text: "on target", met: true };
  return { text: `${formatTicks(Math.abs(off))} ${off < 0 ? "early" : "late"}`, met: false };
}

/** @type {[string, number][]} */
const UNITS = [
  ["d", 86400],
  ["h", 3600],
  ["min", 60],
  ["s", 1],
];

/**
 * A round time near some ticks, as a designer would type it.
 * @param {number} ticks
 */
export function roundTime(ticks) {
  const seconds = ticks / TICKS_A_SECOND;
  const [unit, size] = UNITS.find(([, size]) => seconds >= 1.95 * size) ?? UNITS[3];
  const step = seconds / size < 10 ? 0.5 : seconds / size < 30 ? 1 : 5;
  const count = Math.max(1, Math.round(seconds / size / step)) * step;
  return { text: `${count}${unit}`, ticks: count * size * TICKS_A_SECOND };
}

/** The times that an axis may be marked at, and end at. */
const MARKS = [1, 10, 60, 600, 3600, 6 * 3600, 86400, 7 * 86400, 30 * 86400, 365 * 86400, 36500 * 86400].map(
  (seconds) => seconds * TICKS_A_SECOND,
);

/**
 * An axis by ratio with room around some times, since a game's milestones lie minutes apart at first and then days.
 * @param {number[]} times In ticks.
 */
export function axisOf(times) {
  const [least, most] = [Math.min(...times), Math.max(...times)];
  const low = Math.min(MARKS.findLast((mark) => mark * 1.5 <= least) ?? MARKS[0], MARKS[MARKS.length - 2]);
  const high = Math.max(MARKS.find((mark) => mark >= most * 1.5) ?? most, MARKS[1]);
  return {
    marks: MARKS.filter((mark) => mark >= low && mark <= high),
    /** @type {(ticks: number) => number} From 0 to 1. */
    placeOf: (ticks) => Math.min(1, Math.max(0, Math.log(ticks / low) / Math.log(high / low))),
    /** @type {(place: number) => number} */
    timeAt: (place) => low * (high / low) ** place,
  };
}
