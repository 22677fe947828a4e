// The dialog that makes a report and saves it.
import { RequestError, sentence } from "../document/request.js";
import { addCommand, doc } from "../editor/api.js";
import { find } from "../page/dom.js";
import { download } from "../page/download.js";
import { part, setText } from "../run/patch.js";
import { compute } from "./compute.js";
import { horizon, offer } from "./panel.js";
import { versionOptions } from "./versions.js";

export function mountReport() {
  const dialog = /** @type {HTMLDialogElement} */ (find("#report"));
  const seeds = /** @type {HTMLSelectElement} */ (find("[name=seeds]", dialog));
  /** @type {HTMLSelectElement | null} A visitor has none. */
  const since = dialog.querySelector("select[name=since]");
  let work = new AbortController();

  /** @param {(signal: AbortSignal) => Promise<void>} errand */
  async function attempt(errand) {
    work.abort();
    work = new AbortController();
    const { signal } = work;
    const [trouble, button] = [part(dialog, "trouble"), part(dialog, "make")];
    trouble.hidden = true;
    setText(part(dialog, "status"), "");
    try {
      await errand(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof RequestError)) throw error;
      trouble.hidden = false;
      setText(trouble, sentence(error.message));
      setText(part(dialog, "status"), "");
    } finally {
      button.removeAttribute("disabled");
    }
  }

  /** @param {AbortSignal} signal */
  async function make(signal) {
    part(dialog, "make").setAttribute("disabled", "");
    const doing = (/** @type {string} */ text) => setText(part(dialog, "status"), `${text}…`);
    doing("Starting");
    await doc.saved();
    const past = since?.value ? { since: Number(since.value), sinceName: since.selectedOptions[0].text } : {};
    const question = { horizon: horizon(), seeds: Number(seeds.value), ...past };
    const { html } = await compute("report", question, signal, { doing });
    download(new Blob([html], { type: "text/html" }), `${doc.project.name} report.html`);
    dialog.close();
  }

  async function offerVersions() {
    if (since) offer(since, [["", "Leave out"], ...(await versionOptions()).options]);
  }

  new MutationObserver(() => (dialog.open ? attempt(offerVersions) : work.abort())).observe(dialog, {
    attributeFilter: ["open"],
  });
  find("form", dialog).addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(make);
  });
  addCommand({ id: "report", title: "Make a report", group: "Run", run: () => dialog.showModal() });
}
