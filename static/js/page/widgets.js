// The behaviour of the tabs, menus and dialogs that any page may render, and htmx.
import "../../vendor/htmx/htmx.js";
import { closest, find, findAll, placeAt } from "./dom.js";
import "./once.js";
import { toggleTheme } from "./theme.js";

/**
 * Brings a tab's panel to the front, and sends the panel a bubbling "tabshown" event.
 * @param {string} id The panel's id.
 */
export function showTab(id) {
  const chosen = find(`[role=tab][aria-controls="${id}"]`);
  for (const tab of findAll("[role=tab]", chosen.parentElement ?? document)) {
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    find(`#${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
  }
  find(`#${id}`).dispatchEvent(new Event("tabshown", { bubbles: true }));
}

/**
 * Moves the focus along a list of elements, wrapping at its ends.
 * @param {HTMLElement[]} items
 * @param {number} step
 */
function focusNext(items, step) {
  const visible = items.filter((item) => item.checkVisibility());
  const at = visible.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  const next = visible.at((at + step) % visible.length);
  next?.focus();
  return next;
}

document.addEventListener("click", (event) => {
  const panel = closest(event, "[role=tab]:not([data-graph])")?.getAttribute("aria-controls");
  if (panel) showTab(panel);
  if (closest(event, "[data-theme-switch]")) toggleTheme();
  if (closest(event, ".menu :is(button, a)")) closest(event, ".menu")?.hidePopover();
  const opens = closest(event, "[data-opens]")?.dataset.opens;
  if (opens) /** @type {HTMLDialogElement} */ (find(`#${opens}`)).showModal();
  if (closest(event, "[data-closes]")) /** @type {HTMLDialogElement} */ (closest(event, "dialog")).close();
});

document.addEventListener("keydown", (event) => {
  const tabs = closest(event, "[role=tablist]");
  const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (tabs && across) focusNext(findAll("[role=tab]", tabs), across)?.click();
  const menu = closest(event, ".menu");
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (menu && down) focusNext(findAll("button:enabled, a", menu), down);
  if ((tabs && across) || (menu && down)) event.preventDefault();
});

document.addEventListener(
  "toggle",
  (event) => {
    const menu = event.target;
    if (!(menu instanceof HTMLElement) || !menu.matches(".menu:popover-open")) return;
    const opener = document.querySelector(`[popovertarget="${menu.id}"]`)?.getBoundingClientRect();
    if (opener) placeAt(menu, opener.left, opener.bottom + 4);
    focusNext(findAll("button:enabled, a", menu), 1);
  },
  true,
);
