// A formula in a box that may cut it short.
import { fitted } from "../run/typed.js";
import { element } from "./dom.js";

const NUMBER = /((?<![\p{L}\d_.])\d[\w.]*(?:(?<=e)[-+]\d+)?)/u;

/**
 * The box's content. A number is respelt to fit, or else shown whole or not at all, since "1…" for 100B misleads.
 * @param {string} text
 * @param {number} room How many characters surely fit.
 */
export function cramped(text, room) {
  const shown = fitted(text, room);
  if (shown.length <= room) return [shown];
  return shown.split(NUMBER).map((piece, at) => (at % 2 ? element("span", { class: "unbroken" }, piece) : piece));
}
