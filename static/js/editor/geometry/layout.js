// Automatic layout: wired cards in columns from left to right, each frame around its own cards.
import { Graph, layout } from "../../../vendor/dagre/dagre.js";
import { boundsOf, encloses, GRID } from "./rect.js";

/** @import { Frame } from "../../document/model.js" */
/** @import { Point, Rect } from "./rect.js" */

/**
 * Something being placed, with what moves along with it, at offsets from its corner.
 * @typedef {Rect & {parts: [Rect, Rect][], next: Set<Block>, previous: Set<Block>}} Block
 * @typedef {{from: Rect, to: Rect}} Edge
 */

const GAP = { x: 80, y: 40 };
// Past this many cards, in one connected group or in all, dagre takes seconds. They go in rows, in the order wired.
const MOST_FOR_DAGRE = { group: 200, all: 1500 };

/** @param {number} length */
const snapped = (length) => Math.round(length / GRID) * GRID;

/**
 * The room that a frame's heading and note take above its cards.
 * @param {string} title
 * @param {number} width The frame's, to which the note wraps.
 */
export function frameHeadroom(title, width) {
  const [, ...note] = title.split("\n");
  return 60 + 20 * note.reduce((lines, text) => lines + Math.ceil((7 * text.length + 1) / (width - 36)), 0);
}

/**
 * Puts rectangles in rows that together have roughly a screen's proportions.
 * @param {Rect[]} rects
 */
function pack(rects) {
  const width = Math.sqrt(2.2 * rects.reduce((area, { w, h }) => area + (w + GAP.x) * (h + GAP.y), 0));
  let [x, y, tallest] = [0, 0, 0];
  for (const rect of rects) {
    if (x > 0 && x + rect.w > width) [x, y, tallest] = [0, snapped(y + tallest + GAP.y + GRID), 0];
    Object.assign(rect, { x, y });
    x = snapped(x + rect.w + GAP.x);
    tallest = Math.max(tallest, rect.h);
  }
}

/** @param {Block[]} group Blocks that wires connect. */
function putInColumns(group) {
  const graph = new Graph().setGraph({ rankdir: "LR", ranksep: GAP.x, nodesep: GAP.y, edgesep: 10 });
  const names = new Map(group.map((block, i) => [block, `n${i}`]));
  // Short cards count as one height and hang from its top, so that a chain's headers line up.
  const heightOf = (/** @type {Block} */ block) => Math.max(block.h, 100);
  for (const [block, name] of names) graph.setNode(name, { width: block.w, height: heightOf(block) });
  for (const [block, name] of names) for (const next of block.next) graph.setEdge(name, names.get(next) ?? "", {});
  layout(graph);
  for (const [block, name] of names) {
    const { x, y } = graph.node(name);
    Object.assign(block, { x: snapped(x - block.w / 2), y: snapped(y - heightOf(block) / 2) });
  }
}

/**
 * Joins blocks into one that holds them where they stand.
 * @param {Block[]} blocks
 * @returns {Block}
 */
function merge(blocks) {
  const { x, y, w, h } = boundsOf(blocks);
  /** @type {[Rect, Rect][]} */
  const parts = blocks.flatMap((block) =>
    block.parts.map(
      ([item, at]) => /** @type {[Rect, Rect]} */ ([item, { ...at, x: at.x + block.x - x, y: at.y + block.y - y }]),
    ),
  );
  return { x: 0, y: 0, w, h, parts, next: new Set(), previous: new Set() };
}

/**
 * @param {Block[]} blocks
 * @param {Edge[]} edges
 */
function arrange(blocks, edges) {
  const owners = new Map(blocks.flatMap((block) => block.parts.map(([item]) => [item, block])));
  for (const edge of edges) {
    const [from, to] = [owners.get(edge.from), owners.get(edge.to)];
    if (!from || !to || from === to) continue;
    from.next.add(to);
    to.previous.add(from);
  }
  const left = new Set(blocks);
  /** @type {Block[]} */
  const groups = [];
  for (const first of left) {
    const group = new Set([first]);
    for (const block of group) {
      left.delete(block);
      for (const other of [...block.next, ...block.previous]) group.add(other);
    }
    const ranked = group.size > 1 && group.size <= MOST_FOR_DAGRE.group && owners.size <= MOST_FOR_DAGRE.all;
    (ranked ? putInColumns : pack)([...group]);
    groups.push(merge([...group]));
  }
  pack(groups);
  return merge(groups);
}

/**
 * @param {Rect} item
 * @param {{w: number, h: number}} [size]
 * @returns {Block}
 */
function blockOf(item, { w, h } = item) {
  return { x: 0, y: 0, w, h, parts: [[item, { x: 0, y: 0, w, h }]], next: new Set(), previous: new Set() };
}

/** @param {[Rect, Block][]} entries */
const inReadingOrder = (entries) => entries.sort(([a], [b]) => a.y - b.y || a.x - b.x).map(([, block]) => block);

/**
 * Finds a place for each card and frame, and a size for each frame. It changes none of them.
 * @param {Rect[]} cards
 * @param {Frame[]} frames
 * @param {Edge[]} edges
 * @param {Point} corner Where the top left of the whole goes.
 * @returns {Map<Rect, Rect>}
 */
export function layOut(cards, frames, edges, corner) {
  const loose = new Map(cards.map((card) => [card, blockOf(card)]));
  for (const frame of frames.toSorted((a, b) => a.w * a.h - b.w * b.h)) {
    const held = [...loose].filter(([item]) => encloses(frame, item));
    for (const [item] of held) loose.delete(item);
    const content = arrange(inReadingOrder(held), edges);
    const w = Math.max(content.w + 2 * GRID, 260);
    Object.assign(content, { x: GRID, y: frameHeadroom(frame.title, w) });
    const size = { w, h: snapped(content.y + content.h + 1.5 * GRID) };
    loose.set(frame, held.length ? merge([blockOf(frame, size), content]) : blockOf(frame));
  }
  const [x, y] = [snapped(corner.x), snapped(corner.y)];
  const { parts } = arrange(inReadingOrder([...loose]), edges);
  return new Map(parts.map(([item, at]) => [item, { ...at, x: x + at.x, y: y + at.y }]));
}
