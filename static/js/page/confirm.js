// Asks before something is deleted or ended for good.
import { find } from "./dom.js";

/**
 * Resolves to whether the person agreed.
 * @param {string} question
 * @param {string} loss What would be lost.
 * @param {string} [verb] What the button that agrees says.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, loss, verb = "Delete") {
  /** @type {HTMLDialogElement} */
  const dialog = find("#confirm");
  find("h2", dialog).textContent = question;
  find("p", dialog).textContent = `${loss} This cannot be undone.`;
  find("[value=yes]", dialog).textContent = verb;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
