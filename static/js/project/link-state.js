// Says in the top bar why the page is not hearing from the server.
import { Code } from "../document/codes.js";
import { request, sentence } from "../document/request.js";
import { element, find } from "../page/dom.js";

const ASK_EVERY_MS = 3000;
/** @type {Record<string, string | undefined>} */
const LOSSES = { [Code.forbidden]: "No access", [Code.notFound]: "Deleted" };

/** @param {import("../document/document.js").ProjectDocument} doc */
export function showLinkState(doc) {
  const badge = find("#link-state");
  // Another tab signs in, so that this one keeps its undo.
  const signIn = element("a", { href: "/signin", target: "_blank" }, "Signed out: sign in");
  let linked = true;
  let timer = 0;

  /**
   * @param {string | HTMLElement} content
   * @param {string} [reason]
   */
  function show(content, reason = "") {
    if (content !== badge.firstChild && content !== badge.textContent) badge.replaceChildren(content);
    badge.title = reason;
  }

  /** An event stream does not tell why it was refused, and a plain request does. */
  async function askWhy() {
    const error = await request("GET", `/p/${doc.id}/access`).catch((refusal) => refusal);
    if (linked) return;
    const loss = error?.code === Code.notSignedIn ? signIn : LOSSES[error?.code];
    show(loss ?? "Reconnecting…", loss && sentence(error.message));
    clearTimeout(timer);
    timer = setTimeout(askWhy, ASK_EVERY_MS);
  }

  doc.stream.on("link", (up) => {
    linked = up;
    clearTimeout(timer);
    show(up ? "" : "Reconnecting…");
    if (!up) askWhy();
  });
}
