// What a card says when it is too far off for its rows to be read: its name, and one value.
import { fitted } from "../../run/typed.js";
import { linksAt } from "../geometry/scene.js";
import { marks } from "../marks.js";

/** @import { Box } from "../geometry/scene.js" */

/** @typedef {{name: string, value: string}} Face */

/** The height of a face's line, in the graph's units. */
export const FACE_LINE = 31;
const VALUE_LETTERS = 14;
/** The inputs that say most about a card, the best first. */
const TELLING = ["rate", "factor", "cost"];

/**
 * What a card holds, where no run has a value for it: its rows, the table that fills it, or what is typed on it.
 * @param {Box} box
 */
function heldBy({ id, node, shape }) {
  if (node.table) return node.table.length === 2 ? "1 row" : `${Math.max(0, node.table.length - 1)} rows`;
  const [rows] = linksAt(id, "rows", false);
  if (rows) return rows.from.shape.title;
  const typed = shape.pins.flatMap(({ port, output, wired }) =>
    output || wired || !["formula", "names", "amounts"].includes(port.field ?? "") || !node.values[port.key]
      ? []
      : port,
  );
  const port = TELLING.flatMap((wanted) => typed.find(({ key }) => key === wanted) ?? [])[0] ?? typed[0];
  if (!port) return "";
  const text = node.values[port.key].trim();
  // A bare number needs its label, unless it is all that the card is for.
  const labelled = `${port.label} ${fitted(text, Math.max(5, VALUE_LETTERS - port.label.length - 1))}`;
  return /^[-\d.]/.test(text) && !["value", "formula"].includes(port.key) ? labelled : fitted(text, VALUE_LETTERS);
}

/**
 * Cuts a text short, but never within a number, since "1…" for 100B misleads.
 * @param {string} text
 */
function shortened(text) {
  if (text.length <= VALUE_LETTERS) return text;
  return `${text
    .slice(0, VALUE_LETTERS - 1)
    .replace(/(?<![\p{L}\d_])\d[\w.]*[-+]?\d*$/u, "")
    .trimEnd()}…`;
}

/**
 * @param {Box} box
 * @returns {Face}
 */
export function faceOf(box) {
  const value = box.h < 2 * FACE_LINE ? "" : (marks.badges.at(box.id)[0]?.text ?? heldBy(box));
  return { name: box.shape.title, value: shortened(value) };
}
