// The JSON values that edits carry: copying one with a change, and holding one to what an edit expects.

/** @import { Edit } from "./model.js" */

/** An edit whose target is gone or has changed. */
export class Conflict extends Error {}

/**
 * Compares two JSON values. As in the project file, an empty member is the same as a missing one.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function same(a, b) {
  if (a === b) return true;
  if (typeof (a ?? {}) !== "object" || typeof (b ?? {}) !== "object") return false;
  const [left, right] = [a ?? {}, b ?? {}];
  return [...Object.keys(left), ...Object.keys(right)].every((key) => same(own(left, key), own(right, key)));
}

/**
 * @param {Record<string, any>} object
 * @param {string} key A port may be named "constructor".
 */
export const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : null);

/**
 * Copies an object with one member set, or left out if it is null or an empty list.
 * @template {object} T
 * @param {T} object
 * @param {string} key
 * @param {any} value
 * @returns {T}
 */
export function withMember(object, key, value) {
  const copy = { ...object, [key]: value };
  if (value === null || (Array.isArray(value) && value.length === 0)) Reflect.deleteProperty(copy, key);
  return copy;
}

/**
 * @param {Edit} edit
 * @param {unknown} current
 */
export function expect(edit, current) {
  if (edit.was !== undefined && !same(edit.was, current)) throw new Conflict("someone has changed it since");
}
