// Joins the page's project to the server.
import { find } from "../page/dom.js";
import { ProjectDocument } from "./document.js";
import { newId } from "./model.js";
import { keepOutbox } from "./outbox.js";
import { sharePresence } from "./presence.js";
import { request, sentence } from "./request.js";
import { Stream } from "./stream.js";

/** Opens the project that the page was served with. */
export function openDocument() {
  /** @type {import("./document.js").Boot} */
  const boot = JSON.parse(find("#boot").textContent);
  const tab = newId("t");
  const stream = new Stream();
  /** @type {import("./replica.js").Server} */
  const server = {
    post: (batch) => request("POST", `/api/projects/${boot.id}/edits`, batch),
    changesSince: (revision) => request("GET", `/p/${boot.id}/changes?since=${revision}`),
  };
  const doc = new ProjectDocument(boot, server, stream);
  // A replay shows the project as it was, which nothing on the stream concerns.
  if (doc.replay) return doc;
  sharePresence(doc, tab);
  if (!doc.readOnly) keepOutbox(doc.replica, doc.id, tab);
  stream.on("closed", (reason) => doc.emit("refusal", sentence(reason)));
  stream.run(() => `/p/${doc.id}/events?since=${doc.revision}&tab=${tab}`);
  return doc;
}
