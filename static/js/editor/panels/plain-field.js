// A field for text that is no input of a node, such as a graph's name or a comment.
import { find } from "../../page/dom.js";
import { composing } from "../commands.js";
import { viewport } from "../geometry/camera.js";
import { doc } from "../state.js";

/**
 * Ties a field to a part of the document. It saves on Enter or on leaving, and Escape puts the old text back.
 * @param {HTMLElement} view
 * @param {string} name
 * @param {() => string} read
 * @param {(text: string) => void} write
 * @returns {() => void} What shows the document's value in the field.
 */
export function bind(view, name, read, write) {
  const field = /** @type {HTMLInputElement} */ (find(`[name=${name}]`, view));
  let dirty = false;
  const show = () => {
    if (!dirty && field.value !== read()) field.value = read();
  };
  field.disabled = doc.readOnly;
  /** @param {boolean} keep */
  const finish = (keep) => {
    if (!dirty) return;
    dirty = false;
    if (keep && field.value.trim() && field.value !== read()) write(field.value.trim());
    doc.setTyping(false);
    show();
  };
  field.addEventListener("input", () => {
    dirty = true;
    doc.setTyping(true);
  });
  for (const name of ["change", "blur"]) field.addEventListener(name, () => finish(true));
  field.addEventListener("keydown", (event) => {
    const saves = event.key === "Enter" && !event.shiftKey && !field.matches("select");
    if (composing(event) || !(saves || event.key === "Escape")) return;
    event.preventDefault();
    finish(saves);
    viewport.focus({ preventScroll: true });
  });
  return show;
}
