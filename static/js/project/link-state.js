// Says in the top bar why the page is not hearing from the server, or may no longer do what it shows.
import { Code } from "../document/codes.js";
import { lossOf } from "../document/events.js";
import { sentence } from "../document/request.js";
import { element, find } from "../page/dom.js";

/** @param {import("../document/document.js").ProjectDocument} doc */
export function showLinkState(doc) {
  const badge = find("#link-state");
  // Another tab signs in, so that this one keeps its undo.
  const signIn = element("a", { href: "/signin", target: "_blank" }, "Signed out: sign in");

  /**
   * @param {string | HTMLElement} content
   * @param {string} [reason]
   */
  function show(content, reason = "") {
    if (content !== badge.firstChild && content !== badge.textContent) badge.replaceChildren(content);
    badge.title = reason;
  }

  doc.stream.on("trouble", (/** @type {import("../document/request.js").RequestError | undefined} */ trouble) => {
    if (!trouble) show("");
    else
      show(
        trouble.code === Code.notSignedIn ? signIn : (lossOf(trouble) ?? "Reconnecting…"),
        sentence(trouble.message),
      );
  });
  doc.stream.on("role", (/** @type {string} */ role) => {
    if (doc.readOnly || role === "edit" || role === "owner") show("");
    else show("View only", "You may no longer edit this project. Another link still lets you view it.");
  });
}
