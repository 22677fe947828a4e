// Joins an open project to the server and to the other tabs.
import { keepWork } from "./leaving.js";
import { newId } from "./model.js";
import { stream } from "./open.js";
import { keepOutbox } from "./outbox.js";
import { sharePresence } from "./presence.js";
import { sentence } from "./request.js";
import { inTitles } from "./wording.js";

/**
 * Called once the page's parts listen, it opens the stream only once.
 * @param {import("./document.js").ProjectDocument} doc
 */
export function connect(doc) {
  // A replay shows the project as it was, which nothing on the stream concerns.
  if (doc.replay) return;
  const tab = newId("t");
  sharePresence(doc, tab);
  if (!doc.readOnly) {
    keepWork(doc);
    keepOutbox(doc, tab);
  }
  stream.on("problems", (/** @type {import("./model.js").Problem[]} */ problems) => {
    doc.problems = problems.map((each) => ({ ...each, message: inTitles(each, doc.project, doc.catalogue.types) }));
    doc.emit("problems", doc.problems);
  });
  stream.on("trouble", (trouble) => trouble?.status && doc.emit("refusal", sentence(trouble.message)));
  stream.run(() => {
    const run = new URLSearchParams(location.search).get("run") ?? "";
    const query = new URLSearchParams({ since: `${doc.revision}`, epoch: doc.replica.epoch, tab, run });
    return `/p/${doc.id}/events?${query}`;
  });
}
