// What the top bar does with the project as a whole: the link to the server, export, share and history.
import { find } from "../page/dom.js";
import { copySecrets } from "../page/secret.js";
import { toast } from "../page/toast.js";
import { mountHistory } from "./history.js";
import { showLinkState } from "./link-state.js";
import { mountShip } from "./ship.js";
import { mountUnmerged } from "./unmerged.js";

/** @param {import("../document/document.js").ProjectDocument} doc */
export function mountProject(doc) {
  showLinkState(doc);

  const exportLink = find("#export");
  exportLink.addEventListener("click", (event) => {
    if (doc.saveState === "saved") return;
    event.preventDefault();
    if (doc.saveState === "offline") toast("The export will start once your edits are saved.");
    doc.saved().then(() => exportLink.click());
  });
  mountShip(doc);
  if (doc.readOnly) return;

  mountHistory(doc);
  mountUnmerged(doc);
  if (doc.role === "owner") copySecrets(find("#share"), "Link copied.");
}
