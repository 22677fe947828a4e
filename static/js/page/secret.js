// Copying a link or a token that is shown in a field.
import { closest, find } from "./dom.js";
import { toast } from "./toast.js";

/**
 * @param {HTMLInputElement} field
 * @param {string} done What to say once it is copied.
 */
export async function copyField(field, done) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    toast(done, "good");
  } catch {
    // The browser has refused, or has no clipboard for a page on plain HTTP.
    toast("It is selected: copy it with the keyboard.");
  }
}

/**
 * Has a click in any [data-secret] within an element copy the field there.
 * @param {HTMLElement} within
 * @param {string} done What to say once it is copied.
 */
export function copySecrets(within, done) {
  within.addEventListener("click", (event) => {
    const row = closest(event, "[data-secret]");
    if (row) copyField(find("input", row), done);
  });
}
