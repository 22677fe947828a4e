// What stands in front of the game while it cannot be played.
import { element, find } from "../page/dom.js";
import { part, setText } from "../run/patch.js";

/** @typedef {Record<string, () => void>} Choices Buttons, by their labels. The first stands out. */

/**
 * @param {string} text
 * @param {Choices} [choices]
 */
export function drawCurtain(text, choices = {}) {
  const curtain = find("#curtain");
  const buttons = Object.entries(choices).map(([label, choose], at) => {
    const button = element("button", { type: "button", class: at ? "button" : "button primary" }, label);
    button.addEventListener("click", choose);
    return button;
  });
  setText(part(curtain, "text"), text);
  part(curtain, "choices").replaceChildren(...buttons);
  find("progress", curtain).hidden = true;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  [curtain.hidden, find("#game").hidden] = [false, true];
}

export function raiseCurtain() {
  [find("#curtain").hidden, find("#game").hidden] = [true, false];
}

/**
 * Shows a catching up that takes long enough to notice, with a way out of one that drags on.
 * @param {import("./client.js").GameClient} run
 */
export function mountProgress(run) {
  /** @type {HTMLProgressElement} */
  const bar = find("#curtain progress");
  const [NOTICED, DRAGGING] = [300, 5000];
  /** @type {number | undefined} */
  let began;
  let stage = 0;
  run.news.on("catchingUp", (share) => {
    began ??= performance.now();
    const reached = [NOTICED, DRAGGING].filter((span) => performance.now() - (began ?? 0) > span).length;
    if (share === 1) {
      [began, stage] = [undefined, 0];
      raiseCurtain();
    } else if (reached > stage) {
      stage = reached;
      drawCurtain(
        "Catching up on your time away…",
        stage > 1 ? { "Give up the rest, and play": () => run.forgo() } : {},
      );
      bar.hidden = false;
    }
    bar.value = share;
  });
}
