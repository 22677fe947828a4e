// Whether a run takes the project's edits as they are saved, and what it says when it cannot.
import { request, sentence } from "../document/request.js";
import * as editor from "../editor/api.js";
import { find } from "../page/dom.js";
import { settings } from "../page/settings.js";
import { toast } from "../page/toast.js";
import { part, setText } from "./patch.js";

/** @param {import("./client.js").RunClient} run */
export function mountFollowing(run) {
  const button = find("#run-follows");
  const notice = find('[data-part="edited"]');
  const follows = () => (run.steerable ? Boolean(run.frame?.follows) : settings.follow.on);
  /** @type {import("./frame.js").Frame | null} */
  let last = null;

  async function toggle() {
    const wanted = !follows();
    if (settings.follow.on !== wanted) settings.follow.toggle();
    try {
      if (run.steerable) await request("PUT", `/runs/${run.frame?.id}/following`, wanted);
    } catch (error) {
      toast(sentence(/** @type {Error} */ (error).message), "bad");
    }
    run.redraw();
  }
  button.addEventListener("click", toggle);
  editor.addCommand({ id: "follow", title: "Follow edits in the run, or stop following", group: "Run", run: toggle });
  part(notice, "update").addEventListener("click", () => run.command({ type: "update" }));

  run.onFrame((frame) => {
    button.ariaPressed = String(follows());
    const late = run.running && frame !== null && frame.revision < run.doc.revision;
    const behind = late ? frame.behind : undefined;
    // A run that follows is late only for a moment, which is not worth a flash of the notice.
    notice.hidden = !late || Boolean(frame.follows && !behind && !frame.view.forward);
    notice.classList.toggle("warn", Boolean(behind));
    const waiting = frame?.follows ? "Your edits wait for the skip to end." : "Edited since this run began.";
    setText(part(notice, "text"), behind ? `The run goes on as it was: ${behind}.` : waiting);
    part(notice, "update").hidden = Boolean(frame?.follows);
    if (frame?.notCarried && frame.id === last?.id && frame.updates !== last.updates) toast(frame.notCarried.join(" "));
    last = frame;
  });
}
