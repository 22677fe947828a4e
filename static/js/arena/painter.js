// Paints the ground, the units and their health bars.
import { color } from "../page/theme.js";
import { FULL_HEALTH } from "./crowd.js";
import { pixelOf, Raster } from "./raster.js";
import { Looks } from "./sprites.js";

/** @import { Camera } from "./camera.js" */
/** @import { Crowd } from "./crowd.js" */

// In CSS pixels.
/** However far away, a unit keeps a width between these: the fewer there are, the wider. */
const DOT = { crowded: 2, sparse: 7 };
const NARROWEST_WITH_BAR = 4;
const GRID_PITCH = 28;

/** @param {string} token */
const pixel = (token) => pixelOf(color(token));

export class Painter {
  #raster = new Raster(1, 1);
  #image = new ImageData(1, 1);
  /** For each unit, the next in its row, and its place in half pixels. */
  #next = new Int32Array();
  #across = new Int32Array();
  #down = new Int32Array();
  #density = 1;
  /** @type {Map<string, Looks>} Those that the last picture used. */
  #looks = new Map();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    this.camera = camera;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    document.addEventListener("themechange", () => this.#looks.clear());
  }

  /**
   * Leaves the context set to draw on top in CSS pixels.
   * @param {Crowd} crowd
   * @param {number} seat Whose selection to show.
   * @param {boolean} rivals
   */
  paint(crowd, seat, rivals) {
    this.#resize();
    this.#paintGround(crowd);
    const density = this.#density;
    const { scale } = this.camera;
    const room = scale * Math.sqrt((crowd.width * crowd.height) / (crowd.length || 1));
    const dot = Math.max(DOT.crowded, Math.min(DOT.sparse, room / 4));
    const stride = this.#raster.width;
    const known = this.#looks;
    this.#looks = new Map();
    const looks = crowd.kinds.map((kind, k) => {
      const width = Math.round(4 * density * Math.max(dot, crowd.sizes[k] * scale)) / 4;
      const key = [kind.shape, kind.color, width, density, stride, rivals].join();
      const found = known.get(key) ?? new Looks(kind, width, { density, stride, rivals });
      this.#looks.set(key, found);
      return found;
    });
    for (const k of crowd.layers) this.#paintKind(crowd, k, looks[k], seat);
    for (const k of crowd.layers) {
      const { width } = looks[k];
      if (crowd.kinds[k].health && width >= NARROWEST_WITH_BAR * density) this.#paintBars(crowd, k, width, seat);
    }
    this.context.putImageData(this.#image, 0, 0);
    this.context.setTransform(density, 0, 0, density, 0, 0);
  }

  #resize() {
    this.#density = Math.min(devicePixelRatio, 2);
    const width = Math.ceil(this.camera.width * this.#density);
    const height = Math.ceil(this.camera.height * this.#density);
    if (width === this.#raster.width && height === this.#raster.height) return;
    Object.assign(this.context.canvas, { width, height });
    this.#raster = new Raster(width, height);
    this.#image = new ImageData(new Uint8ClampedArray(this.#raster.pixels.buffer), width, height);
  }

  /** Where the arena's corner falls, and how large its measure is, in the canvas's pixels. */
  get #placing() {
    const { x, y } = this.camera.toPixels({ x: 0, y: 0 });
    return { left: x * this.#density, top: y * this.#density, scale: this.camera.scale * this.#density };
  }

  /** @param {Crowd} crowd */
  #paintGround({ width, height }) {
    const raster = this.#raster;
    const { left, top, scale } = this.#placing;
    const [x0, y0, x1, y1] = [left, top, left + width * scale, top + height * scale].map(Math.round);
    /** @type {(thickness: number, token: string) => void} */
    const surround = (thickness, token) => {
      raster.fill(x0 - thickness, y0 - thickness, x1 + thickness, y0, pixel(token));
      raster.fill(x0 - thickness, y1, x1 + thickness, y1 + thickness, pixel(token));
      raster.fill(x0 - thickness, y0, x0, y1, pixel(token));
      raster.fill(x1, y0, x1 + thickness, y1, pixel(token));
    };
    surround(raster.width + raster.height, "arena-outside");
    surround(1, "line-strong");
    raster.fill(x0, y0, x1, y1, pixel("arena-ground"));

    const least = GRID_PITCH / this.camera.scale;
    const decade = 10 ** Math.floor(Math.log10(least));
    const pitch = scale * decade * ([1, 2.5, 5].find((times) => times * decade >= least) ?? 10);
    const line = pixel("arena-grid");
    const first = (/** @type {number} */ edge) => edge + pitch * Math.max(1, Math.ceil(-edge / pitch));
    for (let x = first(left); x < Math.min(x1 - 1, raster.width); x += pitch) {
      raster.fill(Math.round(x), y0, Math.round(x) + 1, y1, line);
    }
    for (let y = first(top); y < Math.min(y1 - 1, raster.height); y += pitch) {
      raster.fill(x0, Math.round(y), x1, Math.round(y) + 1, line);
    }
  }

  /**
   * Chains the units of a kind that are in sight, row by row of pixels.
   * @param {Crowd} crowd
   * @param {number} k
   * @param {number} margin How far outside the canvas a unit's centre may be.
   * @returns {Int32Array} For each row, from the top of the margin, its first unit or -1.
   */
  #sort(crowd, k, margin) {
    if (this.#next.length < crowd.length) {
      [this.#next, this.#across, this.#down] = [0, 1, 2].map(() => new Int32Array(2 * crowd.length));
    }
    const [next, across, down] = [this.#next, this.#across, this.#down];
    const { x, y, dx, dy } = crowd;
    const { width, height } = this.#raster;
    const { left, top, scale } = this.#placing;
    const behind = 1 - crowd.progress;
    const firsts = new Int32Array(height + 2 * margin + 1).fill(-1);
    for (let i = crowd.starts[k], end = crowd.starts[k + 1]; i < end; i++) {
      const atX = margin + left + (x[i] - dx[i] * behind) * scale;
      const atY = margin + top + (y[i] - dy[i] * behind) * scale;
      if (!(atX >= 0 && atY >= 0 && atX < width + 2 * margin && atY < height + 2 * margin)) continue;
      across[i] = 2 * atX + 0.5;
      down[i] = 2 * atY + 0.5;
      next[i] = firsts[down[i] >> 1];
      firsts[down[i] >> 1] = i;
    }
    return firsts;
  }

  /**
   * Paints from the top down, so that nearer units stand in front and the rows at work stay in the processor's cache.
   * @param {Crowd} crowd
   * @param {number} k
   * @param {Looks} looks
   * @param {number} seat
   */
  #paintKind(crowd, k, looks, seat) {
    const margin = Math.ceil(looks.width) + 8;
    const firsts = this.#sort(crowd, k, margin);
    const [raster, next, across, down] = [this.#raster, this.#next, this.#across, this.#down];
    const { owner, selected, heading } = crowd;
    // In a heap, one unit stands for all within a small part of its width.
    const grain = Math.max(0, Math.floor(Math.log2(looks.width / 6)));
    const lastRows = new Int32Array(raster.width + 2 * margin + 1).fill(-1);
    for (let row = 0; row < firsts.length; row++) {
      for (let i = firsts[row]; i >= 0; i = next[i]) {
        const column = across[i] >> 1;
        if (lastRows[column >> grain] === row >> grain) continue;
        lastRows[column >> grain] = row >> grain;
        const halves = (across[i] & 1) | ((down[i] & 1) << 1);
        const sprite = looks.get(owner[i], owner[i] === seat ? selected[i] : 0, heading[i], halves);
        raster.stamp(sprite, column - margin, row - margin);
      }
    }
  }

  /**
   * A unit has a bar while it is hurt or selected.
   * @param {Crowd} crowd
   * @param {number} k
   * @param {number} width
   * @param {number} seat
   */
  #paintBars(crowd, k, width, seat) {
    const { x, y, dx, dy, health, owner, selected } = crowd;
    const raster = this.#raster;
    const { left, top, scale } = this.#placing;
    const behind = 1 - crowd.progress;
    const density = this.#density;
    const length = Math.round(Math.min(Math.max(width, 6 * density), 80 * density));
    const thickness = Math.round(Math.min(Math.max(width / 7, 1.5 * density), 5 * density));
    const lift = 0.6 * width + 2 * density + thickness;
    const [track, ...fills] = ["line-strong", "unit-red", "unit-yellow", "unit-green"].map(pixel);
    for (let i = crowd.starts[k], end = crowd.starts[k + 1]; i < end; i++) {
      if (health[i] === FULL_HEALTH && !(selected[i] && owner[i] === seat)) continue;
      const x0 = Math.floor(left + (x[i] - dx[i] * behind) * scale - length / 2 + 0.25);
      const y0 = Math.floor(top + (y[i] - dy[i] * behind) * scale - lift);
      const filled = x0 + Math.ceil((length * health[i]) / FULL_HEALTH);
      raster.fill(x0, y0, filled, y0 + thickness, fills[Math.min(2, Math.floor(health[i] / 77))]);
      raster.fill(filled, y0, x0 + length, y0 + thickness, track);
    }
  }
}
