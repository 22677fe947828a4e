// The run that the page's address names, which it shows in place of the project's latest.
import { stream } from "../document/open.js";
import { find } from "../page/dom.js";
import { part } from "./patch.js";

const opened = () => new URLSearchParams(location.search).get("run");

/** Goes back to showing whichever run is the latest. */
function followLatest() {
  if (!opened()) return;
  const address = new URL(location.href);
  address.searchParams.delete("run");
  history.replaceState(history.state, "", address);
  stream.reopen();
}

/** @param {import("./client.js").RunClient} run */
export function mountOpened(run) {
  const notice = part(find("#game"), "opened");
  find("button", notice).addEventListener("click", followLatest);
  document.addEventListener("runstarted", followLatest);
  run.onFrame((frame) => {
    notice.hidden = frame?.id !== opened();
  });
}
