// A picture as an array of pixels. Without a graphics card, a canvas call for each of 10,000 units takes several
// frames, while copying their pixels takes a small part of one.

/**
 * @typedef {object} Sprite
 * @property {number} side Its width and height, which are even.
 * @property {Uint32Array} pixels
 * @property {Uint16Array} spans For each row, where what is visible begins and ends.
 */

/**
 * Turns an opaque colour, as "rgb(1, 2, 3)", into a pixel.
 * @param {string} rgb
 */
export function pixelOf(rgb) {
  const [red, green, blue] = (rgb.match(/[\d.]+/g) ?? []).map(Number);
  return (0xff000000 | (blue << 16) | (green << 8) | red) >>> 0;
}

/**
 * @param {ImageData} image A square.
 * @returns {Sprite}
 */
export function spriteOf({ data, width: side }) {
  const pixels = new Uint32Array(data.buffer);
  const spans = new Uint16Array(2 * side);
  for (let y = 0; y < side; y++) {
    let from = 0;
    let to = side;
    while (from < to && !(pixels[y * side + from] >>> 24)) from++;
    while (from < to && !(pixels[y * side + to - 1] >>> 24)) to--;
    spans[2 * y] = from;
    spans[2 * y + 1] = to;
  }
  return { side, pixels, spans };
}

export class Raster {
  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.pixels = new Uint32Array(width * height);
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
  stamp({ side, pixels: source, spans }, x, y) {
    const { width, pixels } = this;
    const left = x - (side >> 1);
    const top = y - (side >> 1);
    const rows = Math.min(side, this.height - top);
    for (let row = Math.max(0, -top); row < rows; row++) {
      const from = Math.max(spans[2 * row], -left);
      const end = row * side + Math.min(spans[2 * row + 1], width - left);
      for (let s = row * side + from, at = (top + row) * width + left + from; s < end; s++, at++) {
        const over = source[s];
        const alpha = over >>> 24;
        if (alpha === 255) {
          pixels[at] = over;
          continue;
        }
        // Red and blue are mixed in one multiplication, and green in another.
        const under = pixels[at];
        const redBlue = (Math.imul(over & 0xff00ff, alpha) + Math.imul(under & 0xff00ff, 256 - alpha)) >>> 8;
        const green = (Math.imul(over & 0xff00, alpha) + Math.imul(under & 0xff00, 256 - alpha)) >>> 8;
        pixels[at] = 0xff000000 | (redBlue & 0xff00ff) | (green & 0xff00);
      }
    }
  }
}
