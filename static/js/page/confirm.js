// Asks before something is deleted for good.
import { find } from "./dom.js";

/**
 * Resolves to whether the person agreed.
 * @param {string} question
 * @param {string} loss What would be lost.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, loss) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#confirm");
  find("h2", dialog).textContent = question;
  find("p", dialog).textContent = `${loss} This cannot be undone.`;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
