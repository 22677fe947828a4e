// A picture as an array of pixels. Without a graphics card, a canvas call for each of 10,000 units takes several
// frames, while copying their pixels takes a small part of one.

/**
 * A small picture as a list of its visible pixels, for rasters of one width.
 * @typedef {object} Sprite
 * @property {number} reach Half its width.
 * @property {Int32Array} offsets From its centre, in the raster's array.
 * @property {Int16Array} columns From its centre.
 * @property {Int32Array} colors Multiplied by their opacity. The top byte is how much shows through.
 */

const OPAQUE = 0xff000000 | 0;
/** A pixel this near to clear or to opaque, of 255, is taken to be so. */
const FAINT = 12;

/**
 * Turns an opaque colour, as "rgb(1, 2, 3)", into a pixel.
 * @param {string} rgb
 */
export function pixelOf(rgb) {
  const [red, green, blue] = (rgb.match(/[\d.]+/g) ?? []).map(Number);
  return OPAQUE | (blue << 16) | (green << 8) | red;
}

/**
 * Scales a pixel's colour: red and blue in one multiplication, and green in another.
 * @param {number} pixel
 * @param {number} share Of 256.
 */
const dim = (pixel, share) =>
  ((Math.imul(pixel & 0xff00ff, share) >>> 8) & 0xff00ff) | ((Math.imul(pixel & 0xff00, share) >>> 8) & 0xff00);

/**
 * @param {ImageData} image A square of even width.
 * @param {number} stride The raster's width.
 * @returns {Sprite}
 */
export function spriteOf({ data, width: side }, stride) {
  const source = new Int32Array(data.buffer);
  const reach = side / 2;
  const offsets = new Int32Array(source.length);
  const columns = new Int16Array(source.length);
  const colors = new Int32Array(source.length);
  let count = 0;
  for (let i = 0; i < source.length; i++) {
    const seen = source[i] >>> 24;
    if (seen < FAINT) continue;
    const alpha = seen > 255 - FAINT ? 256 : seen;
    columns[count] = (i % side) - reach;
    offsets[count] = (Math.floor(i / side) - reach) * stride + columns[count];
    colors[count++] = ((256 - alpha) << 24) | dim(source[i], alpha);
  }
  return { reach, offsets: offsets.slice(0, count), columns: columns.slice(0, count), colors: colors.slice(0, count) };
}

export class Raster {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.pixels = new Int32Array(width * height);
  }

  /**
   * Fills a rectangle of whole pixels, which may lie partly outside.
   * @param {number} left
   * @param {number} top
   * @param {number} right
   * @param {number} bottom
   * @param {number} pixel
   */
  fill(left, top, right, bottom, pixel) {
    const { width, pixels } = this;
    const from = Math.max(left, 0);
    const to = Math.min(right, width);
    const end = Math.min(bottom, this.height) * width;
    for (let row = Math.max(top, 0) * width; row < end; row += width) {
      if (to - from > 32) pixels.fill(pixel, row + from, row + to);
      else for (let x = from; x < to; x++) pixels[row + x] = pixel;
    }
  }

  /**
   * Lays a sprite over the picture, centred on the top left corner of a pixel.
   * @param {Sprite} sprite
   * @param {number} x
   * @param {number} y
   */
  stamp({ reach, offsets, columns, colors }, x, y) {
    const { width, height, pixels } = this;
    const centre = y * width + x;
    const cut = x < reach || y < reach || x + reach > width || y + reach > height;
    for (let i = 0; i < offsets.length; i++) {
      const at = centre + offsets[i];
      if (cut && (at < 0 || at >= pixels.length || x + columns[i] < 0 || x + columns[i] >= width)) continue;
      const over = colors[i];
      const through = over >>> 24;
      pixels[at] = through ? OPAQUE | ((over & 0xffffff) + dim(pixels[at], through)) : OPAQUE | over;
    }
  }
}
