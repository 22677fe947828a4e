// Opens the project that the page was served with.
import { find } from "../page/dom.js";
import { ProjectDocument } from "./document.js";
import { request } from "./request.js";
import { Stream } from "./stream.js";

export const stream = new Stream();

export function openDocument() {
  /** @type {import("./document.js").Boot} */
  const boot = JSON.parse(find("#boot").textContent);
  /** @type {import("./replica.js").Server} */
  const server = {
    post: (batch) => request("POST", `/p/${boot.id}/edits`, batch),
    name: (name, revision) =>
      request("POST", `/p/${boot.id}/history?${new URLSearchParams({ name, revision: String(revision) })}`),
    changesSince: (revision, epoch) => request("GET", `/p/${boot.id}/changes?since=${revision}&epoch=${epoch}`),
  };
  return new ProjectDocument(boot, server, stream);
}
