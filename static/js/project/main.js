// What the top bar does with the project as a whole: the link to the server, export, share and history.
import { closest, find } from "../page/dom.js";
import { toast } from "../page/toast.js";
import { mountHistory } from "./history.js";

/** @param {import("../document/document.js").ProjectDocument} doc */
export function mountProject(doc) {
  doc.stream.on("link", (up) => {
    find("#link-state").textContent = up ? "" : "Reconnecting…";
  });

  const exportLink = find("#export");
  exportLink.addEventListener("click", (event) => {
    if (doc.saveState === "saved") return;
    event.preventDefault();
    if (doc.saveState === "offline") toast("The export will start once your edits are saved.");
    doc.saved().then(() => exportLink.click());
  });
  if (doc.readOnly) return;

  mountHistory(doc);
  find("#share").addEventListener("click", (event) => {
    if (!closest(event, "#copy-link, #link-address")) return;
    /** @type {HTMLInputElement} */
    const address = find("#link-address");
    address.select();
    navigator.clipboard.writeText(address.value).then(
      () => toast("Link copied.", "good"),
      () => toast("The link is selected: copy it with the keyboard."),
    );
  });
}
