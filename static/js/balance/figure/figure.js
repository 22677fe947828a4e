// A drawing in SVG that fills its box, with the axes that every one has. Its colours come from the style sheet.
import { LETTER, legible } from "../../chart/axes.js";
import { parseDecimal } from "../../run/decimal.js";
import { EVERY_TICK, formatTicks } from "../../run/format.js";
import { short } from "../../run/notation.js";

const MARGIN = { top: 28, right: 24, bottom: 42, left: 76 };
const LINE = 16;

/**
 * Writes a tick's value with all the digits that it has, and no more.
 * @param {string} value
 * @param {boolean} [time]
 */
export function labelOf(value, time) {
  if (time) return formatTicks(value, EVERY_TICK);
  const plain = Math.abs(Number(value)) < 1e4 && value.length <= 8 && !value.includes("e");
  return plain
    ? value
    : short(value, Math.max(0, (parseDecimal(value)?.digits.length ?? 0) - 3))
        .replace(/(\.\d*?)0+(?!\d)/, "$1")
        .replace(/\.(?!\d)/, "");
}

/** The area within the axes. Places in it are shares from 0 to 1, rightward and upward. */
export class Frame {
  /**
   * @param {number} width
   * @param {number} height
   * @param {typeof MARGIN} margin
   */
  constructor(width, height, margin) {
    this.margin = margin;
    /** The margin that what has been written calls for. */
    this.needed = { ...margin };
    this.heading = "";
    this.svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    this.svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.svg.setAttribute("role", "img");
    this.width = Math.max(1, width - margin.left - margin.right);
    this.height = Math.max(1, height - margin.top - margin.bottom);
  }

  /** @param {number} share */
  x(share) {
    return this.margin.left + share * this.width;
  }

  /** @param {number} share */
  y(share) {
    return this.margin.top + (1 - share) * this.height;
  }

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   * @param {string} [text] What a text says, or any other shape on hover.
   */
  add(tag, attributes, text) {
    const make = (/** @type {string} */ name) => document.createElementNS(this.svg.namespaceURI, name);
    const shape = /** @type {SVGElement} */ (this.svg.appendChild(make(tag)));
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
    if (text) (tag === "text" ? shape : shape.appendChild(make("title"))).textContent = text;
    return shape;
  }

  /**
   * @param {string} title
   * @param {[number, string][]} ticks Each a place and a label.
   */
  across(title, ticks) {
    const middles = ticks.map(([share]) => this.x(share));
    const labels = ticks.map(([, label]) => label);
    legible(labels, middles, this.x(1) + MARGIN.right).forEach((label, at) => {
      if (label) this.add("text", { class: "middle", x: middles[at], y: this.y(0) + 17 }, label);
    });
    this.add("text", { class: "middle title", x: this.x(0.5), y: this.y(0) + 35 }, title);
  }

  /**
   * @param {string} title
   * @param {[number, string][]} ticks
   */
  upward(title, ticks, ruled = true) {
    for (const [share, label] of ticks) {
      const y = Math.round(this.y(share)) + 0.5;
      if (ruled) this.add("line", { class: "rule", x1: this.x(0), x2: this.x(1), y1: y, y2: y });
      this.add("text", { class: "end", x: this.x(0) - 8, y: y + 4 }, label);
      this.needed.left = Math.max(this.needed.left, 12 + label.length * LETTER);
    }
    this.heading = title;
    this.add("text", { class: "title", x: 14, y: 18 }, title);
  }

  /**
   * Writes notes along the top, from the right, on as many lines as they take.
   * @param {{text: string, kind?: string, series?: number, swatch?: boolean}[]} notes
   */
  annotate(notes) {
    let [y, room] = [18, this.x(1) - 14 - 1.2 * LETTER * this.heading.length];
    let line = this.add("text", { class: "end", x: this.x(1), y });
    for (const { text, kind = "", series, swatch } of notes) {
      const width = 14 + LETTER * (text.length + (swatch ? 2 : 0));
      if (width > room) {
        [y, room] = [y + LINE, this.x(1)];
        line = this.add("text", { class: "end", x: this.x(1), y });
        this.needed.top = y + 10;
      }
      room -= width;
      const note = line.appendChild(this.add("tspan", { class: kind, dx: 14 }));
      note.textContent = swatch ? "■" : text;
      if (swatch) line.append(` ${text}`);
      if (series !== undefined) tint(note, series);
    }
  }
}

/** @type {(shape: SVGElement, series: number) => void} */
export const tint = (shape, series) => shape.style.setProperty("--series", `var(--series-${(series % 8) + 1})`);

export class Figure {
  /** @type {((frame: Frame) => string) | undefined} */
  #paint;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    new ResizeObserver(() => this.#draw()).observe(root);
    document.addEventListener("notationchange", () => this.#draw());
  }

  /** @param {(frame: Frame) => string} [paint] Gives a description of what it drew. */
  show(paint) {
    this.#paint = paint;
    this.root.hidden = !paint;
    this.#draw();
  }

  #draw() {
    if (!this.#paint || !this.root.clientWidth) return;
    const { clientWidth, clientHeight } = this.root;
    let frame = new Frame(clientWidth, clientHeight, MARGIN);
    frame.svg.ariaLabel = this.#paint(frame);
    if (frame.needed.left > MARGIN.left || frame.needed.top > MARGIN.top) {
      frame = new Frame(clientWidth, clientHeight, frame.needed);
      frame.svg.ariaLabel = this.#paint(frame);
    }
    this.root.replaceChildren(frame.svg);
  }
}
