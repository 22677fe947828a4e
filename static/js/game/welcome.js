// The dialog that greets a player who has been away.
import { find } from "../page/dom.js";
import { formatExact } from "../run/format.js";
import { short } from "../run/notation.js";
import { part, patchList, setText } from "../run/patch.js";
import { describeAbsence, gainsOf } from "./absence.js";

/** @param {string} change Up to a billion it is written out, to two decimals. */
function spell(change) {
  const size = Math.abs(Number(change));
  const text = size >= 1000 && size < 1e9 ? formatExact(change.replace(/(\.\d\d)\d+/, "$1")) : short(change);
  return change.startsWith("-") ? text.replace("-", "−") : `+${text}`;
}

/** @param {import("./client.js").GameClient} run */
export function mountWelcome(run) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#welcome");
  run.news.on("back", ({ before, after, milliseconds }) => {
    if (before.status !== "running") return;
    setText(part(dialog, "absence"), describeAbsence(before, milliseconds));
    const key = (/** @type {import("./absence.js").Gain} */ { name, change }) => (change ? name : `${name} reached`);
    patchList(part(dialog, "gains"), "gain", gainsOf(before, after), key, (row, { name, icon, change }) => {
      row.dataset.kind = !change ? "goal" : change.startsWith("-") ? "loss" : "gain";
      part(row, "name").dataset.icon = icon;
      setText(part(row, "name"), name);
      setText(part(row, "change"), change ? spell(change) : "Reached", formatExact(change));
    });
    dialog.showModal();
  });
}
