// What a designer says of how to show a thing: its icon, its description and its section.
import { part, setText } from "./patch.js";

/** @import { Look } from "./frame.js" */

/**
 * Gathers each section's things where its first one stands, after those that have none. That first one gets the heading.
 * @template {Look} T
 * @param {T[]} things
 * @returns {(T & {heading: string})[]}
 */
export function bySection(things) {
  /** @type {Map<string, T[]>} */
  const sections = new Map([["", []]]);
  for (const thing of things) {
    const { section = "" } = thing;
    sections.get(section)?.push(thing) ?? sections.set(section, [thing]);
  }
  return [...sections].flatMap(([title, list]) => list.map((thing, at) => ({ ...thing, heading: at ? "" : title })));
}

/**
 * @param {HTMLElement} row
 * @param {Look & {name: string, heading: string}} thing
 */
export function fillLook(row, { name, icon = "", description = "", heading }) {
  setText(part(row, "name"), name, name);
  // The style sheet draws it: before the name in the world panel, and on a tile of its own in an exported game.
  if (part(row, "name").dataset.icon !== icon) part(row, "name").dataset.icon = icon;
  setText(part(row, "description"), description);
  setText(part(row, "heading"), heading);
  part(row, "heading").hidden = !heading;
}
