// The game's menu: how it looks, and its saves.
import { confirmed } from "../page/confirm.js";
import { closest, find, findAll } from "../page/dom.js";
import { download } from "../page/download.js";
import { toggleTheme } from "../page/theme.js";
import { chooseNotation, notation } from "../run/notation.js";
import { part, patchList, setText } from "../run/patch.js";

/** @type {Record<import("./vault.js").Cause, string>} */
const CAUSES = {
  damaged: "A save that did not open",
  update: "Before the game was updated",
  import: "Before you imported one",
  restart: "Before you started over",
  tab: "From a tab that was taken over",
  version: "Before you went back to this version",
};

/** @param {import("./keeper.js").Keeper} keeper */
export function mountMenu(keeper) {
  /** @type {HTMLDialogElement} */
  const menu = find("#menu");
  const { title } = keeper.boot;

  function showNotation() {
    for (const button of findAll("[data-notation]", menu))
      button.ariaPressed = String(button.dataset.notation === notation());
  }

  /** @type {Record<string, () => unknown>} */
  const deeds = {
    theme: toggleTheme,
    export: () => download(keeper.run.save() ?? "", `${title}.save`),
    import: () => keeper.import(),
    restart: async () => {
      const loss = "You lose all your progress, unless you import an earlier save.";
      if (await confirmed("Start over?", loss, "Start over")) await keeper.restart();
    },
  };

  document.addEventListener("notationchange", showNotation);
  find("#open-menu").addEventListener("click", () => {
    showNotation();
    const key = (/** @type {import("./vault.js").Kept} */ kept) => kept.key;
    patchList(find("#kept"), "kept-save", keeper.vault.kept(), key, (row, { cause, text }) => {
      setText(part(row, "name"), CAUSES[cause]);
      part(row, "download").ariaLabel = `Export: ${CAUSES[cause]}`;
      part(row, "download").onclick = () => download(text, `${title} (earlier).save`);
    });
    menu.showModal();
  });
  document.addEventListener("click", (event) => {
    const chosen = closest(event, "[data-notation]")?.dataset.notation;
    if (chosen) chooseNotation(/** @type {import("../run/format.js").Notation} */ (chosen));
    deeds[closest(event, "[data-does]")?.dataset.does ?? ""]?.();
    if (closest(event, "[data-closes]")) /** @type {HTMLDialogElement} */ (closest(event, "dialog")).close();
  });
}
