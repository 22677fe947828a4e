// Carries this tab's selection to the others, and theirs to it.
import { request } from "./request.js";

/** @import { ProjectDocument } from "./document.js" */
/** @import { Peer } from "./model.js" */

const INTERVAL = 80;
const MOST_NODES = 1000;

/**
 * @param {ProjectDocument} doc
 * @param {string} tab
 */
export function sharePresence(doc, tab) {
  let selection = { graph: "", nodes: /** @type {string[]} */ ([]) };
  /** @type {Peer | undefined} This tab as the server last described it. */
  let self;
  let sending = false;
  let others = "[]";

  // The server forgets a tab that has been away, so this compares with what it has, not with what was sent.
  async function reconcile() {
    if (sending || !self) return;
    if (self.graph === selection.graph && self.nodes.join("\n") === selection.nodes.join("\n")) return;
    sending = true;
    self = { ...self, ...selection };
    // If this fails the stream is down too, and starts again with the server's view.
    await request("POST", `/p/${doc.id}/selection`, { tab, ...selection }).catch(() => {});
    setTimeout(() => {
      sending = false;
      reconcile();
    }, INTERVAL);
  }

  doc.on("selection", ({ graph, nodes }) => {
    selection = { graph, nodes: nodes.slice(0, MOST_NODES) };
    reconcile();
  });
  doc.stream.on("peers", (/** @type {Peer[]} */ all) => {
    self = all.find((peer) => peer.tab === tab);
    reconcile();
    const peers = all.filter((peer) => peer.tab !== tab);
    if (JSON.stringify(peers) === others) return;
    others = JSON.stringify(peers);
    doc.peers = peers;
    doc.emit("peers", peers);
  });
}
