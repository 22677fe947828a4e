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
  field.addEventListener("input", () => {
    dirty = true;
  });
  field.addEventListener("change", () => {
    dirty = false;
    if (field.value.trim() && field.value !== read()) write(field.value.trim());
    show();
  });
  field.addEventListener("keydown", (event) => {
    const saves = event.key === "Enter" && !event.shiftKey && !field.matches("select");
    if (composing(event) || !(saves || event.key === "Escape")) return;
    event.preventDefault();
    if (!saves) {
      dirty = false;
      show();
    }
    viewport.focus({ preventScroll: true });
  });
  return show;
}
