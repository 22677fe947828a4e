// A chart as a PNG that stands on its own, with its title and legend.
import { element } from "../page/dom.js";
import { color } from "../page/theme.js";

const MARGIN = 16;
const LINE = 20;

/**
 * @param {HTMLCanvasElement} source
 * @param {string} title
 * @param {{label: string, token: string}[]} legend
 * @returns {Promise<Blob | null>}
 */
export function toPng(source, title, legend) {
  const canvas = element("canvas");
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const scale = devicePixelRatio;
  const [width, height] = [source.width / scale, source.height / scale];
  const { fontFamily } = getComputedStyle(source);

  pen.font = `12px ${fontFamily}`;
  let [x, y] = [MARGIN, MARGIN + LINE + height + LINE / 2];
  const entries = legend.map((entry) => {
    const room = 32 + pen.measureText(entry.label).width;
    if (x > MARGIN && x + room > width) [x, y] = [MARGIN, y + LINE];
    x += room;
    return { ...entry, x: x - room, y };
  });

  canvas.width = (width + MARGIN) * scale;
  canvas.height = (y + LINE) * scale;
  pen.scale(scale, scale);
  pen.fillStyle = color("panel");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(source, MARGIN / 2, MARGIN + LINE, width, height);
  pen.textBaseline = "middle";
  pen.fillStyle = color("text");
  pen.font = `600 14px ${fontFamily}`;
  pen.fillText(title, MARGIN, MARGIN + 4);
  pen.font = `12px ${fontFamily}`;
  for (const entry of entries) {
    pen.fillStyle = color(entry.token);
    pen.fillRect(entry.x, entry.y - 5, 10, 10);
    pen.fillStyle = color("text");
    pen.fillText(entry.label, entry.x + 16, entry.y);
  }
  return new Promise((resolve) => canvas.toBlob(resolve));
}
