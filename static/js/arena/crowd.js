// The units of one state, unpacked into columns, each on its way from where it was last drawn.

/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} Kind
 * @property {string} graph
 * @property {string} node
 * @property {string} name
 * @property {string} shape
 * @property {string} color
 * @property {string} size
 * @property {string} [health]
 * @property {number} count
 */

/**
 * sim/view's Arena, which also gives the layout of `units`.
 * @typedef {object} Arena
 * @property {number} ticks
 * @property {number} world
 * @property {string} width
 * @property {string} height
 * @property {Kind[] | null} kinds
 * @property {number} total
 * @property {string | Uint8Array | null} units As bytes or in base64.
 */

const UNIT_WORDS = 4;
const POSITION_SCALE = 1024;
export const FULL_HEALTH = 255;
export const HEADINGS = 16;
const UP = (HEADINGS * 3) / 4;

/** @param {Arena["units"]} units */
function bytesOf(units) {
  if (units instanceof Uint8Array) return units;
  const text = atob(units ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export class Crowd {
  /** How far the units have come, from 0 to 1. */
  progress = 1;

  /** @param {Arena} arena */
  constructor(arena) {
    const bytes = bytesOf(arena.units);
    const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    const length = bytes.length / (4 * UNIT_WORDS);
    this.length = length;
    this.ticks = arena.ticks;
    this.world = arena.world;
    this.width = Number(arena.width);
    this.height = Number(arena.height);
    this.kinds = arena.kinds ?? [];
    this.sizes = this.kinds.map((kind) => Number(kind.size));
    this.total = arena.total;
    this.id = new Uint32Array(length);
    this.x = new Float64Array(length);
    this.y = new Float64Array(length);
    /** The whole of this move, which ends at x and y. */
    this.dx = new Float32Array(length);
    this.dy = new Float32Array(length);
    this.kind = new Uint8Array(length);
    this.owner = new Uint8Array(length);
    this.health = new Uint8Array(length);
    this.selected = new Uint8Array(length);
    this.heading = new Uint8Array(length).fill(UP);
    /** Kind k stands from starts[k] up to starts[k + 1]. */
    this.starts = new Uint32Array(this.kinds.length + 1);
    for (let i = 0, at = 0; i < length; i++, at += 4 * UNIT_WORDS) {
      this.id[i] = data.getUint32(at, true);
      this.x[i] = data.getInt32(at + 4, true) / POSITION_SCALE;
      this.y[i] = data.getInt32(at + 8, true) / POSITION_SCALE;
      this.kind[i] = bytes[at + 12];
      this.owner[i] = bytes[at + 13];
      this.health[i] = bytes[at + 14];
      this.selected[i] = bytes[at + 15];
      this.starts[this.kind[i] + 1]++;
    }
    for (let k = 1; k < this.starts.length; k++) this.starts[k] += this.starts[k - 1];
    /** @type {number[]} The kinds as they are drawn: the small on top of the large. */
    this.layers = [...this.sizes.keys()].sort((a, b) => this.sizes[b] - this.sizes[a]);
  }

  get sampled() {
    return this.length < this.total;
  }

  /**
   * Starts each unit from where it stands in the crowd before.
   * @param {Crowd} before
   * @returns {number[]} The indexes, in that crowd, of the units that are no longer listed.
   */
  follow(before) {
    const gone = [];
    const left = 1 - before.progress;
    let i = 0;
    for (let old = 0; old < before.length; old++) {
      const kind = before.kind[old];
      const id = before.id[old];
      while (i < this.length && (this.kind[i] < kind || (this.kind[i] === kind && this.id[i] < id))) i++;
      if (i === this.length || this.kind[i] !== kind || this.id[i] !== id) {
        gone.push(old);
        continue;
      }
      const stepX = this.x[i] - before.x[old];
      const stepY = this.y[i] - before.y[old];
      this.heading[i] = before.heading[old];
      // One that wraps around an edge must not be seen to fly across.
      if (Math.abs(stepX) > this.width / 2 || Math.abs(stepY) > this.height / 2) continue;
      this.dx[i] = stepX + before.dx[old] * left;
      this.dy[i] = stepY + before.dy[old] * left;
      if ((stepX || stepY) && this.kinds[kind].shape === "triangle") {
        this.heading[i] = Math.round((Math.atan2(stepY, stepX) * HEADINGS) / (2 * Math.PI)) & (HEADINGS - 1);
      }
    }
    this.progress = 0;
    return gone;
  }

  /**
   * Where a unit is drawn now.
   * @param {number} i
   * @returns {Point}
   */
  at(i) {
    const left = 1 - this.progress;
    return { x: this.x[i] - this.dx[i] * left, y: this.y[i] - this.dy[i] * left };
  }

  /**
   * Finds the unit drawn at a point: the topmost under it, or else the nearest within reach, or else -1.
   * @param {Point} point
   * @param {number} reach
   */
  pick(point, reach) {
    let nearest = -1;
    let least = reach;
    for (const kind of this.layers.toReversed()) {
      for (let i = this.starts[kind]; i < this.starts[kind + 1]; i++) {
        const { x, y } = this.at(i);
        const gap = Math.hypot(x - point.x, y - point.y) - this.sizes[kind] / 2;
        if (gap <= least) [nearest, least] = [i, gap];
      }
      if (nearest >= 0 && least <= 0) break;
    }
    return nearest;
  }

  /**
   * Counts a seat's units, and those of them that it has selected.
   * @param {number} seat
   */
  holdings(seat) {
    let owned = 0;
    let selected = 0;
    for (let i = 0; i < this.length; i++) {
      if (this.owner[i] !== seat) continue;
      owned++;
      selected += this.selected[i];
    }
    return { owned, selected };
  }
}
