// What can follow a name: its fields and columns after a dot, and a table's rows in its brackets.
import { TABLE } from "./scope.js";
import { fold, quote } from "./tokens.js";

/** @import { NodeType } from "../document/model.js" */
/** @import { Declared } from "./scope.js" */

/** @type {(name: string, tag: string) => {title: string, text: string, tag: string}} */
const option = (name, tag) => ({ title: name.trim(), text: quote(name.trim()), tag });

/**
 * The fields and columns of a name. One that is not declared, such as item, may have any.
 * @param {Declared[]} names
 * @param {NodeType[]} types
 * @param {string} ownerName
 */
export function afterDot(names, types, ownerName) {
  const owner = names.find(({ name }) => fold(name) === fold(ownerName));
  const kinds = owner ? [owner.made ?? owner.type] : fold(ownerName) === "row" ? [] : types;
  const headers = new Set((owner ? [owner] : names).map(({ table }) => table?.[0] ?? []));
  const seen = new Set(["", "name"]);
  return [
    ...kinds.flatMap((type) => (type.reads ?? []).map((field) => option(field, owner ? type.title : "Field"))),
    ...[...headers].flat().map((title) => option(title, "Column")),
  ].filter(({ title }) => !seen.has(fold(title)) && seen.add(fold(title)));
}

/**
 * The names of a table's rows.
 * @param {Declared[]} names
 * @param {string} tableName
 */
export function rowsOf(names, tableName) {
  const found = names.find(({ name, type }) => type.id === TABLE && fold(name) === fold(tableName));
  const [, ...rows] = found?.table ?? [];
  const column = found?.named ?? -1;
  return rows.filter((row) => row[column]?.trim()).map((row) => option(row[column], "Row"));
}
