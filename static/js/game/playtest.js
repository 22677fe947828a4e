// Sends a tester's save to the playtest's server, where the designer sees it.
import { find } from "../page/dom.js";
import { download } from "../page/download.js";
import { setText } from "../run/patch.js";
import { drawCurtain } from "./curtain.js";

/** The least milliseconds between two sendings: after a command, and of time alone. */
const [PLAYED, IDLE] = [5000, 30_000];
/** The bytes a second to stay under, as a save grows. */
const TRAFFIC = 20_000;
/** A browser sends a body of up to 64 KiB even as the page closes. */
const PARTING = 60_000;

/** @param {import("./keeper.js").Keeper} keeper */
export function mountPlaytest(keeper) {
  const notice = find("#unsent");
  /** @type {string | undefined} The latest save, until the server has it. */
  let unsent;
  let [sentAt, due, timer] = [-Infinity, Infinity, 0];

  /** @param {string} save */
  async function put(save) {
    const body = new Blob([save]);
    const response = await fetch(location.pathname, { method: "PUT", body, keepalive: body.size < PARTING });
    if (response.ok) return "";
    const { message } = (await response.json()).error;
    if (response.status !== 403 && response.status !== 404) return message;
    keeper.run.close();
    unsent = undefined;
    drawCurtain("This playtest has ended. Thank you for playing.", {
      "Export your save": () => download(save, `${keeper.boot.title}.save`),
    });
    return "";
  }

  async function send() {
    const save = unsent;
    clearTimeout(timer);
    [sentAt, due] = [performance.now(), Infinity];
    if (!save) return;
    const trouble = await put(save).catch(() => "the server cannot be reached");
    if (!trouble && unsent === save) unsent = undefined;
    notice.hidden = !trouble;
    setText(notice, `Your latest play is not on the server yet: ${trouble}. You can play on.`);
  }

  keeper.news.on("saved", ({ text, played }) => {
    unsent = text;
    if (document.hidden) return void send();
    due = Math.min(due, sentAt + Math.max(played ? PLAYED : IDLE, (text.length / TRAFFIC) * 1000));
    clearTimeout(timer);
    timer = setTimeout(send, Math.max(due - performance.now(), 0));
  });
  addEventListener("pagehide", send);
}
