// Short messages at the foot of the page, which screen readers also speak.
import { element, find, icon } from "./dom.js";

const ICONS = { info: "info", good: "check", bad: "alert" };
const MOST = 3;

/**
 * @param {string} message
 * @param {keyof typeof ICONS} [kind]
 * @param {{label: string, run: () => void}} [action]
 */
export function toast(message, kind = "info", action) {
  const shelf = find("#toasts");
  const note = element("div", { class: `toast ${kind}` }, icon(ICONS[kind]), element("span", {}, message));
  if (action) {
    const button = note.appendChild(element("button", { class: "button small", type: "button" }, action.label));
    button.addEventListener("click", () => {
      note.remove();
      action.run();
    });
  }
  for (const old of [...shelf.children]) if (old.textContent === note.textContent) old.remove();
  shelf.append(note);
  if (shelf.children.length > MOST) shelf.firstElementChild?.remove();
  // Showing it again lifts it over any dialog opened since.
  shelf.hidePopover();
  shelf.showPopover();
  setTimeout(() => note.remove(), kind === "bad" || action ? 8000 : 4000);
}
