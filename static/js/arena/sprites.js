// How a unit looks: each look is drawn once at the present size, and then copied.
import { color } from "../page/theme.js";
import { HEADINGS } from "./crowd.js";
import { spriteOf } from "./raster.js";

/** @import { Kind } from "./crowd.js" */
/** @import { Sprite } from "./raster.js" */

/**
 * @typedef {object} Setting
 * @property {number} density The canvas's pixels to a CSS pixel.
 * @property {number} stride The canvas's width.
 * @property {boolean} rivals Whether there are several seats to tell apart.
 */

/** Narrower than this, in CSS pixels, a unit is a plain dot that moves by half pixels. */
const DETAILED = 7;
const WIDEST = 1024;
/** Nobody, and each seat. */
const OWNERS = 9;

/** @type {Record<string, number[][]>} Corners, for a radius of 1 and a heading to the right. */
const CORNERS = {
  triangle: [
    [1.15, 0],
    [-0.85, 0.85],
    [-0.5, 0],
    [-0.85, -0.85],
  ],
  diamond: [
    [1.1, 0],
    [0, 1.1],
    [-1.1, 0],
    [0, -1.1],
  ],
};

const pad = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
);

/**
 * The design token of a unit's colour.
 * @param {Kind} kind
 * @param {number} owner
 */
export function tokenOf(kind, owner) {
  if (kind.color !== "owner") return `unit-${kind.color}`;
  return owner ? `seat-${owner}` : "unit-gray";
}

/**
 * @param {string} shape
 * @param {number} radius
 */
function trace(shape, radius) {
  pad.beginPath();
  if (shape === "circle") pad.arc(0, 0, radius, 0, 2 * Math.PI);
  else if (shape === "square") pad.roundRect(-radius, -radius, 2 * radius, 2 * radius, radius / 4);
  else for (const [x, y] of CORNERS[shape]) pad.lineTo(x * radius, y * radius);
  pad.closePath();
}

/** The sprites of one kind at one size. */
export class Looks {
  /** @type {(Sprite | undefined)[]} */
  #sprites = new Array(OWNERS * 2 * HEADINGS * 4).fill(undefined);

  /**
   * @param {Kind} kind
   * @param {number} width In the canvas's pixels.
   * @param {Setting} setting
   */
  constructor(kind, width, { density, stride, rivals }) {
    this.stride = stride;
    this.kind = kind;
    this.width = Math.min(width, WIDEST);
    this.density = density;
    this.rivals = rivals;
    this.detailed = width >= DETAILED * density;
    this.turns = kind.shape === "triangle";
    this.fine = width < 2 * DETAILED;
  }

  /**
   * @param {number} owner
   * @param {number} selected 0 or 1.
   * @param {number} heading
   * @param {number} halves 1 for half a pixel to the right, plus 2 for half a pixel down.
   */
  get(owner, selected, heading, halves) {
    const turn = this.turns ? heading : 0;
    const shift = this.fine ? halves : 0;
    const key = ((owner * 2 + selected) * HEADINGS + turn) * 4 + shift;
    this.#sprites[key] ??= this.#draw(owner, selected, turn, shift);
    return this.#sprites[key];
  }

  /**
   * @param {number} owner
   * @param {number} selected
   * @param {number} turn
   * @param {number} shift
   */
  #draw(owner, selected, turn, shift) {
    const { kind, density, detailed } = this;
    const radius = this.width / 2;
    const side = 2 * Math.ceil(1.25 * radius + 4 * density);
    if (pad.canvas.width < side) Object.assign(pad.canvas, { width: side, height: side });
    pad.reset();
    pad.translate(side / 2 + (shift & 1) / 2, side / 2 + (shift >> 1) / 2);
    pad.rotate((2 * Math.PI * turn) / HEADINGS);
    pad.lineJoin = "round";
    trace(kind.shape, radius);
    /** @type {(style: string, width: number) => void} */
    const outline = (style, width) => {
      Object.assign(pad, { strokeStyle: style, lineWidth: width * density });
      pad.stroke();
    };
    if (selected) outline(color("text"), detailed ? 3.5 : 2);
    if (detailed) outline(color("arena-ground"), selected ? 1 : 1.5);
    pad.fillStyle = color(tokenOf(kind, owner));
    pad.fill();
    pad.clip();
    if (this.rivals && owner && kind.color !== "owner") {
      outline(color(`seat-${owner}`), Math.max(1.5, (0.7 * radius) / density));
    } else if (detailed) {
      outline("#ffffff40", Math.max(2, (0.4 * radius) / density));
    }
    return spriteOf(pad.getImageData(0, 0, side, side), this.stride);
  }
}
