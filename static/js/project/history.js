// The history panel: naming versions, comparing one with the project, and restoring it.
import { request, sentence } from "../document/request.js";
import { confirmed } from "../page/confirm.js";
import { closest, find, findAll } from "../page/dom.js";
import { during } from "../page/once.js";
import { toast } from "../page/toast.js";
import { listDifferences } from "./differences.js";

/** How long after an edit the comparison is made again, in milliseconds. */
const SETTLE = 200;

/** @param {import("../document/document.js").ProjectDocument} doc */
export function mountHistory(doc) {
  const [opener, panel, versions] = [find("#history-button"), find("#history"), find("#versions")];
  /** @type {HTMLFormElement} */
  const naming = find("#name-version");
  /** @type {string | undefined} The revision being compared. */
  let chosen;
  let timer = 0;
  let asked = 0;

  const refresh = () => versions.dispatchEvent(new Event("refresh"));
  const complain = (/** @type {Error} */ error) => toast(sentence(error.message), "bad");

  async function compare() {
    const turn = ++asked;
    const marks = chosen === undefined ? null : await request("GET", `/p/${doc.id}/history/${chosen}/diff`);
    if (turn !== asked) return;
    find("#comparison").hidden = !marks;
    if (marks) listDifferences(doc, marks);
    doc.emit("diff", marks);
  }

  /** @param {HTMLElement | undefined} version Its button. A revision has one for each of its names. */
  function choose(version) {
    chosen = version?.dataset.revision;
    for (const button of findAll(".version", versions)) button.ariaPressed = String(button === version);
    compare().catch(complain);
  }

  /** @param {boolean} open */
  function toggle(open) {
    panel.hidden = !open;
    opener.ariaExpanded = String(open);
    (open ? find("input", naming) : opener).focus();
    if (open) refresh();
    else choose(undefined);
  }

  async function restore() {
    const [revision, named] = [chosen, versions.querySelector(".named[aria-pressed=true] .grow")?.textContent];
    const moment = versions.querySelector("[aria-pressed=true] time")?.getAttribute("title");
    await doc.saved();
    await request("POST", `/p/${doc.id}/history/${revision}/restore`);
    doc.noteRestore();
    choose(undefined);
    refresh();
    find("input", naming).focus();
    toast(
      `Restored ${named ? `“${named}”` : `the version of ${moment}`}. What it replaced is in the history too.`,
      "good",
    );
  }

  async function clear() {
    const loss = "Named versions stay, as does what runs and sweeps were made from. The rest of the past will be gone.";
    if (!(await confirmed("Clear the history?", loss))) return;
    await request("DELETE", `/p/${doc.id}/history`);
    choose(undefined);
    refresh();
    doc.replica.retry();
  }

  find("#history-clear").addEventListener("click", () => clear().catch(complain));
  opener.addEventListener("click", () => toggle(opener.ariaExpanded !== "true"));
  find("#history-close").addEventListener("click", () => toggle(false));
  panel.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && toggle(false));
  find("#restore").addEventListener("click", () => during(find("#restore"), restore()).catch(complain));
  versions.addEventListener("click", (event) => {
    const version = closest(event, ".version");
    if (version) choose(version.ariaPressed === "true" ? undefined : version);
  });
  naming.addEventListener("submit", async (event) => {
    event.preventDefault();
    const name = String(new FormData(naming).get("name")).trim();
    const away = doc.saveState === "offline" || doc.stream.up === false;
    if (away) toast(`“${name}” holds your edits so far, and is listed once they are saved.`);
    doc.nameVersion(name);
    naming.reset();
    await doc.saved();
    choose(undefined);
    refresh();
  });
  doc.on("change", ({ local }) => {
    if (local || chosen === undefined) return;
    clearTimeout(timer);
    timer = setTimeout(() => compare().catch(complain), SETTLE);
  });
}
