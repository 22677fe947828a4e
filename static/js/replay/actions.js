// What a replay's top bar does: branch the run, give its commands to the edited graph, and share it.
import { Code } from "../document/codes.js";
import { work } from "../document/events.js";
import { request, sentence } from "../document/request.js";
import { during } from "../page/once.js";
import { copyField } from "../page/secret.js";
import { settings } from "../page/settings.js";
import { toast } from "../page/toast.js";

/** @import { RequestError } from "../document/request.js" */
/** @import { ReplayClient } from "./client.js" */

/**
 * Gives work to a button, if this person's page has it. The button rests while the work goes on.
 * @param {string} id
 * @param {(button: HTMLButtonElement) => Promise<void>} act
 */
function onPress(id, act) {
  const button = document.getElementById(id);
  if (!(button instanceof HTMLButtonElement)) return;
  button.setAttribute("data-once", "");
  button.addEventListener("click", () => {
    during(button, act(button)).catch((/** @type {RequestError} */ { code, message }) => {
      toast(code === Code.problems ? "The project has problems now. Fix them first." : sentence(message), "bad");
    });
  });
}

/** @param {ReplayClient} run */
export function mountReplayActions(run) {
  const { id } = run.replay;
  onPress("branch", async () => {
    await work(`/api/runs/${id}/branch`, { tick: run.tick, follow: settings.follow.on });
    location.assign(`/p/${run.doc.id}`);
  });
  onPress("rerun", async () => location.assign(`/runs/${(await work(`/api/runs/${id}/rerun`)).id}`));

  /** @type {{path: string} | undefined} One link serves every tick, until it is revoked. */
  let link;
  onPress("run-link-create", async (button) => {
    link = await request("POST", `/runs/${id}/share`, link);
    const address = /** @type {HTMLInputElement} */ (button.nextElementSibling);
    Object.assign(address, { value: `${location.origin}${link?.path}&tick=${run.tick}`, hidden: false });
    await copyField(address, "Link copied.");
  });
}
