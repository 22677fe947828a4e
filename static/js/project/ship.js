// The dialog that exports the project as a game or as data.
import { Code } from "../document/codes.js";
import { sentence } from "../document/request.js";
import { find } from "../page/dom.js";
import { download } from "../page/download.js";
import { during } from "../page/once.js";
import { toast } from "../page/toast.js";
import { showTab } from "../page/widgets.js";

/** @param {import("../document/document.js").ProjectDocument} doc */
export function mountShip(doc) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#ship");

  /**
   * A plain link would save an error as the file.
   * @param {HTMLFormElement} form
   */
  async function fetchFile(form) {
    if (doc.saveState === "offline") toast("The export will start once your edits are saved.");
    await doc.saved();
    const query = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    const response = await fetch(`/api/projects/${doc.id}/${form.name}?${query}`);
    const ending = form.name === "game" ? ".html" : ` data.${query.get("format")}`;
    if (response.ok) return download(await response.blob(), (doc.project.name || "Untitled project") + ending);
    const { code, message } = (await response.json()).error;
    if (code !== Code.problems) return toast(sentence(message), "bad");
    dialog.close();
    showTab("problems");
    return toast("Fix the problems first, and then export again.", "bad");
  }

  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    during(form, fetchFile(form)).catch(() => toast("The server is away.", "bad"));
  });
}
