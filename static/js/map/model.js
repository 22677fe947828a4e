// The shapes that internal/flowmap sends.

/** @typedef {{graph: string, node: string, row?: number}} Place */
/** @typedef {{x: number, y: number, w: number, h: number}} Rect */
/** @typedef {Place & Rect & {key: string, kind: string, name: string, rows?: number, open?: boolean, says: string}} Box */
/** @typedef {Place & {key: string, verb: string, from: string, to: string, against?: boolean, faint?: boolean}} Arrow */
/** @typedef {{key?: string, name: string, text: string, speed?: boolean}} Factor */
/** @typedef {{value?: string, note?: string, state?: string, fill?: number, bottleneck?: boolean, factors?: Factor[]}} Gauge */
/** @typedef {{text: string, weight?: number, each?: string}} Current */

/**
 * One moment of a run. Numbers in its texts stand between ⟨ and ⟩.
 * @typedef {object} Reading
 * @property {string} graph
 * @property {number} ticks
 * @property {string} [verdict]
 * @property {Record<string, Gauge>} boxes
 * @property {Record<string, Current>} arrows
 */

/**
 * @typedef {object} Drawing
 * @property {string} graph
 * @property {number} width
 * @property {number} height
 * @property {Box[]} boxes
 * @property {Arrow[]} arrows
 * @property {number} [omitted]
 * @property {boolean} [abridged] It was made from only the first rows of long tables, and has no start.
 * @property {string} markup
 * @property {string} style
 * @property {Reading} [start]
 */

/** The room around a drawing's boxes, whose places count from inside it. */
export const MARGIN = 22;

/**
 * @template T
 * @param {Record<string, T> | undefined} record
 * @param {string} key A node's id, which may be any word.
 * @returns {T | undefined}
 */
export const entry = (record, key) => (record && Object.hasOwn(record, key) ? record[key] : undefined);
