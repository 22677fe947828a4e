// What a fit may be asked to move. Nothing here touches the page.
import { columnOf, matchingOf } from "../../document/columns.js";
import { groupsOf } from "../sweep/statistics.js";

/** @import { Graph } from "../../document/model.js" */

/**
 * @typedef {object} Movable A parameter or a column.
 * @property {string} name As the server takes it.
 * @property {string} group
 * @property {string[][]} cells A column's numbers, each as the server names it and as its row is called.
 */

/** The server has the last word on what is a number. */
const NUMBER = /^\s*[-+]?[\d.]([^-+*/^()]|(?<=e)[-+])*$/;

/**
 * @param {Iterable<Graph>} graphs
 * @returns {Movable[]}
 */
export function columnsOf(graphs) {
  return [...graphs].flatMap((graph) =>
    [...graph.nodes.values()].flatMap((node) => {
      const { id, values, table } = node;
      if (!table) return [];
      const [header = [], ...rows] = table.filter((cells) => cells.some((cell) => cell.trim()));
      const called = values.name?.trim() || id;
      const fixed = ["name", "target"].map((input) => columnOf(header, input, matchingOf(node, graph)));
      const names = rows.map((cells) => cells[fixed[0]]?.trim() ?? "");
      const unique = new Set(groupsOf(names, String).flatMap((same) => (same.length === 1 ? same : [])));
      const labels = names.map((name, row) => (name && unique.has(name) ? name : String(row + 1)));
      return header.flatMap((title, column) => {
        if (!title.trim() || fixed.includes(column)) return [];
        const cells = labels.flatMap((label, row) =>
          NUMBER.test(rows[row][column] ?? "") ? [[`${called}[${label}].${title.trim()}`, label]] : [],
        );
        return cells.length ? { name: `${called}.${title.trim()}`, group: called, cells } : [];
      });
    }),
  );
}
