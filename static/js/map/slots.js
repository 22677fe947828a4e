// Where an input's text is kept: on a card, in a table's cell, or behind a wire. And which number a drag on it changes.
import { columnOf, matchingOf } from "../document/columns.js";
import { splitEndpoint } from "../document/model.js";
import { defaultOf, portsOf, titleOf, typeOf } from "../editor/catalogue.js";
import { doc } from "../editor/state.js";
import { PARAMETER, readable, TABLE } from "../rules/scope.js";
import { fold, namesInFormula, piecesOfAmounts } from "../rules/tokens.js";
import { firstNumber, lastFactor } from "./turning.js";

/** @import { Edit, Node } from "../document/model.js" */
/** @import { Place } from "./model.js" */

/**
 * @typedef {object} Slot
 * @property {Place} place
 * @property {string} label
 * @property {string} text
 * @property {(text: string) => Edit} edit
 * @property {{table: Node, row?: number}} [cell] Without a row, each row has a cell of its own.
 * @property {boolean} [literal] Its text is no formula.
 * @property {Node} [wire] The node whose output it takes, in place of a text.
 */

/** @param {Place} place */
export const nodeAt = ({ graph, node }) => doc.project.graphs.get(graph)?.nodes.get(node);

/**
 * The wires into an input, each with the node that it comes from.
 * @param {Place} place
 * @param {string} port
 */
export const wiresInto = ({ graph, node }, port) =>
  (doc.project.graphs.get(graph)?.wiresAt(node) ?? []).flatMap((wire) => {
    const source = wire.to === `${node}.${port}` && nodeAt({ graph, node: splitEndpoint(wire.from).node });
    return source ? [{ wire, source }] : [];
  });

/**
 * @param {Place} place
 * @returns {Node | undefined}
 */
export const tableOf = (place) => wiresInto(place, "rows")[0]?.source;

/**
 * The column of a place's table that fills an input, or -1.
 * @param {Place} place
 * @param {string} input
 */
export function columnFor(place, input) {
  const table = tableOf(place);
  return columnOf(table?.table?.[0] ?? [], input, matchingOf(table, doc.project.graphs.get(place.graph)));
}

/**
 * @param {Place} place
 * @param {string} title
 * @param {number} [column]
 * @returns {Slot | undefined}
 */
function cellOf(place, title, column = columnOf(tableOf(place)?.table?.[0] ?? [], title)) {
  const [table, { graph, row }] = [tableOf(place), place];
  if (!table || column < 0) return;
  const text = row ? (table.table?.[row]?.[column] ?? "") : "";
  const edit = (/** @type {string} */ value) => ({ op: "setCell", graph, id: table.id, row, column, value });
  return { place, label: title, text, edit, cell: { table, row } };
}

/**
 * @param {Place} place
 * @param {string} key
 * @returns {Slot | undefined}
 */
export function slotOf(place, key) {
  const node = nodeAt(place);
  const port = node && portsOf(node).inputs.find((each) => each.key === key);
  if (!node || !port) return;
  const [cell, wire] = [cellOf(place, key, columnFor(place, key)), wiresInto(place, key)[0]?.source];
  if (cell && !wire && (cell.text.trim() || !place.row)) return { ...cell, label: port.label };
  /** @param {string} text */
  const edit = (text) => ({ op: "setValue", graph: place.graph, id: node.id, port: key, value: text || null });
  return { place, label: port.label, text: wire ? "" : (node.values[key] ?? defaultOf(port)), edit, wire };
}

/**
 * Whether a row has a slot's text from the card, as the table's other rows may.
 * @param {Slot} slot
 */
export const sharedByRows = ({ place, cell }) => Boolean(place.row && !cell);

/**
 * The inputs that hold a node's numbers, as far as they are in use.
 * @param {Place} place
 */
export function slotsOf(place) {
  const node = nodeAt(place);
  return (node ? portsOf(node).inputs : []).flatMap(({ key, field, advanced }) => {
    const slot = field === "formula" || field === "amounts" ? slotOf(place, key) : undefined;
    return slot && key !== "perSeat" && (!advanced || slot.cell || slot.wire || node?.values[key]) ? [slot] : [];
  });
}

/**
 * The name of a place's table or row, which the inspector does not show. Every use follows a change, and none may be empty.
 * @param {Place} place
 * @returns {Slot[]}
 */
export function nameSlots(place) {
  const [table, { graph, row }] = [tableOf(place), place];
  const text = row ? table?.table?.[row]?.[columnFor(place, "name")] : (table?.values.name ?? "");
  if (!table || text === undefined) return [];
  const edit = (/** @type {string} */ name) => ({ op: "rename", graph, id: table.id, row, value: name || text });
  return [{ place: { graph, node: table.id }, label: "Name", text, edit, literal: true }];
}

/**
 * The part of a list of amounts that is one thing's.
 * @param {Slot} list
 * @param {string} name
 * @returns {Slot}
 */
export function amountIn(list, name) {
  const pieces = piecesOfAmounts(list.text);
  const at = pieces.findIndex(({ field, text }) => field === "names" && fold(text) === fold(name));
  if (at < 0) return list;
  const counted = pieces[at + 1]?.text === ":";
  const join = (/** @type {typeof pieces} */ some) => some.map(({ text }) => text).join("");
  const [before, after] = [join(pieces.slice(0, at + 1)), join(pieces.slice(at + (counted ? 3 : 1)))];
  const text = counted ? pieces[at + 2].text.trim() : "1";
  return {
    ...list,
    label: `${list.label} ${name}`,
    text,
    edit: (amount) => list.edit(`${before}: ${amount || 1}${after}`),
  };
}

/**
 * What a slot's value is worked out from: the cells, parameters, formulas and tables that it reads, and the names of other things.
 * @param {Slot} slot
 * @returns {(Slot | {name: string, table?: Place})[]}
 */
export function sourcesOf({ place, text, wire, literal }) {
  if (literal) return [];
  if (wire) {
    const slots = slotsOf({ graph: place.graph, node: wire.id });
    return slots.map((slot) => ({
      ...slot,
      label: slots.length > 1 ? `${titleOf(wire)} ${slot.label}` : titleOf(wire),
    }));
  }
  const [graph, names] = [doc.project.graphs.get(place.graph), new Set(namesInFormula(text).map(fold))];
  if (!graph || !names.size) return [];
  const titles = new Set(
    [...text.matchAll(/\brow\.(?:\[([^\]]+)\]|([\p{L}\p{N}_]+))/gu)].map((found) => found[1] ?? found[2]),
  );
  const read = readable(doc.project, typeOf, graph).filter(({ name }) => names.has(fold(name)));
  return [
    ...[...titles].flatMap((title) => cellOf(place, title) ?? []),
    ...read.map(({ name, type, graph: home }) => {
      const node = [...home.nodes.values()].find((each) => each.type === type.id && each.values.name?.trim() === name);
      const at = node && { graph: home.id, node: node.id };
      const slot = at && type.id !== TABLE && slotOf(at, type.id === PARAMETER ? "value" : "formula");
      return slot ? { ...slot, label: name } : { name, table: type.id === TABLE ? at : undefined };
    }),
  ];
}

const LEADING_NAME = /^\s*-?\s*((?:row\.)?(?:\[[^\]]+\]|[\p{L}_][\p{L}\p{N}_]*))\s*(?:[*/].*)?$/su;

/**
 * The number that a drag on a slot changes: its first, or what its first name stands for, or else its last factor.
 * @param {Slot | undefined} slot
 * @param {number} [depth]
 * @returns {{slot: Slot, start: number, textOf: (value: number) => string} | undefined}
 */
export function knobOf(slot, depth = 4) {
  if (!slot || !depth) return;
  const [first, last] = [firstNumber(slot.text), lastFactor(slot.text)];
  if (first) return { slot, ...first };
  const sources = sourcesOf({ ...slot, text: LEADING_NAME.exec(slot.text)?.[1] ?? "" });
  const named = sources.length === 1 && "edit" in sources[0] ? knobOf(sources[0], depth - 1) : undefined;
  return named ?? (last && { slot, ...last });
}
