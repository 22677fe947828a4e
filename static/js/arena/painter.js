// Paints the ground, the units and their health bars.
import { color } from "../page/theme.js";
import { FULL_HEALTH } from "./crowd.js";
import { pixelOf, Raster } from "./raster.js";
import { Looks } from "./sprites.js";

/** @import { Camera } from "./camera.js" */
/** @import { Crowd } from "./crowd.js" */

// In CSS pixels.
const NARROWEST = 2.5;
const NARROWEST_WITH_BAR = 4;
const GRID_PITCH = 28;

/** @param {string} token */
const pixel = (token) => pixelOf(color(token));

export class Painter {
  #raster = new Raster(1, 1);
  #image = new ImageData(1, 1);
  /** For each pixel, the last layer that centred a unit there. */
  #taken = new Uint16Array(1);
  #layer = 0;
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
    const known = this.#looks;
    this.#looks = new Map();
    const looks = crowd.kinds.map((kind, k) => {
      const width = Math.round(4 * density * Math.max(NARROWEST, crowd.sizes[k] * this.camera.scale)) / 4;
      const key = [kind.shape, kind.color, width, density, rivals].join();
      const found = known.get(key) ?? new Looks(kind, width, density, rivals);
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
    this.#taken = new Uint16Array(width * height);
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
    raster.pixels.fill(pixel("arena-outside"));
    raster.fill(x0 - 1, y0 - 1, x1 + 1, y1 + 1, pixel("line-strong"));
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
   * @param {Crowd} crowd
   * @param {number} k
   * @param {Looks} looks
   * @param {number} seat
   */
  #paintKind(crowd, k, looks, seat) {
    const { x, y, dx, dy, owner, selected, heading } = crowd;
    const raster = this.#raster;
    const { width, height } = raster;
    const { left, top, scale } = this.#placing;
    const behind = 1 - crowd.progress;
    const margin = looks.width + 8;
    const taken = this.#taken;
    this.#layer = (this.#layer % 0xffff) + 1;
    if (this.#layer === 1) taken.fill(0);
    const layer = this.#layer;
    // In a heap of large units, one stands for all within a few pixels.
    const grain = ~((1 << Math.max(0, Math.floor(Math.log2(looks.width / 8)))) - 1);

    for (let i = crowd.starts[k], end = crowd.starts[k + 1]; i < end; i++) {
      const atX = left + (x[i] - dx[i] * behind) * scale;
      const atY = top + (y[i] - dy[i] * behind) * scale;
      if (atX < -margin || atY < -margin || atX > width + margin || atY > height + margin) continue;
      const halvesX = Math.floor(2 * atX + 0.5);
      const halvesY = Math.floor(2 * atY + 0.5);
      const column = halvesX >> 1;
      const row = halvesY >> 1;
      if (column >= 0 && row >= 0 && column < width && row < height) {
        const cell = (row & grain) * width + (column & grain);
        if (taken[cell] === layer) continue;
        taken[cell] = layer;
      }
      const mine = owner[i] === seat ? selected[i] : 0;
      raster.stamp(looks.get(owner[i], mine, heading[i], (halvesX & 1) | ((halvesY & 1) << 1)), column, row);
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
