// Which desk the page shows: Build, Play or Balance. A change is told by a "deskshown" event on the document.
import { closest, find, findAll } from "../../page/dom.js";

const page = find(".editor");
/** @type {HTMLButtonElement[]} */
export const deskButtons = findAll("#desks > button");

/** @param {string | null | undefined} name */
const known = (name) => (deskButtons.some(({ value }) => value === name) ? name : undefined);

/**
 * The panels of other desks are hidden as those behind a tab are, so that they rest in the same way.
 * @param {string} name
 */
export function showDesk(name) {
  page.classList.remove("canvas-alone");
  if (name !== page.dataset.desk) scrollTo(0, 0);
  page.dataset.desk = name;
  // The desk lasts across a reload, and stays out of the links that people copy.
  history.replaceState({ desk: name }, "");
  for (const button of deskButtons) button.ariaPressed = String(button.value === name);
  const uncovered = [];
  for (const pane of findAll("[data-on]", page)) {
    pane.hidden = pane.dataset.on !== name;
    const panel = find(`#${find("[role=tab][aria-selected=true]", pane).getAttribute("aria-controls")}`);
    if (panel.hidden && !pane.hidden) uncovered.push(panel);
    panel.hidden = pane.hidden;
  }
  document.dispatchEvent(new Event("deskshown"));
  for (const panel of uncovered) panel.dispatchEvent(new Event("tabshown", { bubbles: true }));
}

// Whatever shows a panel shows its desk too, before the panel's own listeners hear of it.
document.addEventListener(
  "tabshown",
  (event) => {
    const name = closest(event, "[data-on]")?.dataset.on;
    if (name && name !== page.dataset.desk) showDesk(name);
  },
  true,
);

const asked = () => known(new URLSearchParams(location.hash.slice(1)).get("desk"));
const phone = matchMedia("(width <= 760px), (orientation: landscape) and (height <= 500px)").matches;

showDesk(known(history.state?.desk) ?? asked() ?? (phone ? "play" : (page.dataset.desk ?? "build")));
addEventListener("hashchange", () => showDesk(asked() ?? page.dataset.desk ?? "build"));
