// The world panel's actions with their keys, its prestige layers, and the run's variables.
import { closest, find } from "../page/dom.js";
import { short } from "./notation.js";
import { byName, part, patchList, pointAt, setNumber, setText } from "./patch.js";

/** @import { Playable } from "./source.js" */
/** @import { Value } from "./frame.js" */

/**
 * Whether a key press is the one that an action names. On a non-Latin layout the key's place stands for its letter.
 * @param {KeyboardEvent} event
 * @param {string} name
 */
function presses({ key, code }, name) {
  const place = code.replace(/^Key|^Digit/, "");
  return [key, ...(/^[!-~]$/.test(key) ? [] : [place])].some((word) => word.toLowerCase() === name.toLowerCase());
}

/**
 * Fills a row that names a value and goes to its node.
 * @param {HTMLElement} row
 * @param {Value} value
 */
export function fillValue(row, value) {
  setText(part(row, "name"), value.name);
  pointAt(part(row, "name"), value);
  setNumber(part(row, "value"), value.value);
}

/** @param {Playable} run */
export function mountActions(run) {
  const actions = find("#game-actions");
  const layers = find("#game-layers");

  /** @param {HTMLElement} button */
  function press(button) {
    if (button.ariaDisabled === "true") return;
    const name = button.dataset.key ?? "";
    // The arena asks for the point of an action that takes one.
    if (run.frame?.view.actions.some((action) => action.name === name && action.point)) {
      button.dispatchEvent(new CustomEvent("aim", { bubbles: true, detail: name }));
    } else run.command({ type: "action", name });
    if (!matchMedia("(prefers-reduced-motion)").matches) button.animate({ scale: [0.95, 1] }, 140);
  }

  actions.addEventListener("click", (event) => {
    const button = closest(event, "button");
    if (button) press(button);
  });
  // While a game is in view and can be played, its keys come before the editor's.
  addEventListener(
    "keydown",
    (event) => {
      if (!run.playable || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
      if (find("#world").hidden || closest(event, "input, textarea, select, dialog, .menu")) return;
      const at = run.frame?.view.actions.findIndex(({ key }) => key && presses(event, key)) ?? -1;
      const button = actions.children[at];
      if (!(button instanceof HTMLElement)) return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) press(button);
    },
    true,
  );
  layers.addEventListener("click", (event) => {
    const name = closest(event, "[data-key]")?.dataset.key;
    if (name && closest(event, "[aria-disabled=false]")) run.command({ type: "prestige", name });
  });

  run.onFrame((frame) => {
    if (!frame) return;
    const { view } = frame;
    patchList(actions, "action", view.actions, byName, (button, { name, key = "", enabled }) => {
      setText(part(button, "name"), name);
      setText(part(button, "key"), key.length === 1 ? key.toUpperCase() : key);
      button.ariaKeyShortcuts = key || null;
      button.ariaDisabled = String(!enabled || !run.playable);
    });
    patchList(layers, "layer", view.layers, byName, (row, { name, gives, gain, count }) => {
      setText(part(row, "name"), name);
      setNumber(part(row, "gain"), gain, "+", ` ${gives}`);
      setText(part(row, "count"), { 0: "Not yet done", 1: "Done once" }[count] ?? `Done ${short(count)} times`);
      find("button", row).ariaDisabled = String(gain === "0" || !gain || !run.playable);
    });
    patchList(find("#game-variables"), "named-value", view.variables, byName, fillValue);
  });
}
