// The commands that show a desk or one of its panels, and the button that folds the results away.
import { find, findAll } from "../../page/dom.js";
import { showTab } from "../../page/widgets.js";
import { addCommand } from "../commands.js";
import { deskButtons, showDesk } from "./desks.js";

for (const button of deskButtons) {
  const { value, ariaKeyShortcuts, ariaLabel } = button;
  const keys = [ariaKeyShortcuts ?? ""];
  addCommand({ id: `desk-${value}`, title: ariaLabel ?? "", keys, group: "Look around", run: () => showDesk(value) });
}

for (const tab of findAll("[data-on] > .tabs > [role=tab]")) {
  const id = tab.getAttribute("aria-controls") ?? "";
  const title = `Show ${tab.firstChild?.textContent?.trim()}`;
  addCommand({ id: `show-${id}`, title, group: "Look around", edits: id === "palette", run: () => showTab(id) });
}

const [results, foldButton] = [find("#results"), find("#fold")];

/** @param {boolean} away */
function fold(away) {
  foldButton.ariaPressed = String(results.classList.toggle("folded", away));
}

foldButton.addEventListener("click", () => fold(foldButton.ariaPressed !== "true"));
// Only choosing a tab writes this attribute, so coming back to the desk leaves the fold alone.
new MutationObserver(() => fold(false)).observe(find(".tabs", results), {
  subtree: true,
  attributeFilter: ["aria-selected"],
});
