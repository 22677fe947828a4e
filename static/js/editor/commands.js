// The editor's commands, and the keys that run them.
import { mapShown } from "../map/shown.js";
import { closest } from "../page/dom.js";
import { viewport } from "./geometry/camera.js";
import { doc } from "./state.js";

/**
 * @typedef {object} Command
 * @property {string} id
 * @property {string} title
 * @property {() => unknown} run
 * @property {string} [group]
 * @property {string[]} [keys] Such as "Mod+Shift+Z". Mod is Ctrl, or Cmd on a Mac.
 * @property {() => boolean} [enabled]
 * @property {boolean} [edits] It is off for someone who may only look.
 * @property {boolean} [onCanvas] Its keys mean something else on a button, so they work only on the canvas.
 * @property {boolean} [inSight] It works on what the canvas shows, so it is off while a panel covers that.
 * @property {boolean} [onMap] Though it is `inSight`, it needs no card, and so works under the Map too.
 * @property {boolean} [native] The browser answers its keys, with a clipboard event.
 */

const MAC = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** @type {Map<string, Command>} */
export const commands = new Map();

/** @param {Command} command */
export function addCommand(command) {
  commands.set(command.id, command);
}

/** @param {Command} command */
export const available = (command) => !(command.edits && doc.readOnly) && (command.enabled?.() ?? true);

/** Whether the game or a panel of results fills the window. */
export const canvasCovered = () =>
  Boolean(document.querySelector(".enlarged[data-desk=play], .dock.wide:not([hidden])"));

/** @param {Command} command */
export const runnable = (command) =>
  available(command) && !(command.inSight && (canvasCovered() || (mapShown() && !command.onMap)));

/** @param {string} keys */
export const keyLabel = (keys) =>
  keys
    .replace("Mod", MAC ? "Cmd" : "Ctrl")
    .replace("Escape", "Esc")
    .replace(/Arrow(\w+)/, (_, way) => "←→↑↓"[["Left", "Right", "Up", "Down"].indexOf(way)]);

/**
 * Whether a key belongs to an input method. Safari sends the last one after it says that composing has ended.
 * @param {KeyboardEvent} event
 */
export const composing = (event) => event.isComposing || event.keyCode === 229;

const TEXT_FIELDS = "input:not([type=range], [type=checkbox], [type=radio]), textarea, [contenteditable]";

/**
 * Whether an event is aimed at something that has its own use for keys and the clipboard.
 * @param {Event} event
 */
export const typing = (event) =>
  Boolean(closest(event, `${TEXT_FIELDS}, dialog, [popover], [data-own-keys]`)) ||
  // A dialog that redraws the control in use leaves the focus nowhere.
  Boolean(document.querySelector(":modal"));

/**
 * Spells a key press as a command's keys do. A letter of another script counts as the Latin one in its place.
 * @param {KeyboardEvent} event
 */
function chordOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  const latin = /^[ -~]+$/.test(key) ? key : (/^Key(.)$/.exec(code)?.[1] ?? key);
  // Which symbols need Shift differs between layouts.
  const shifted = shiftKey && /^[a-z]/i.test(latin);
  const name = latin.length === 1 ? latin.toUpperCase() : latin;
  return [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shifted && "Shift", name].filter(Boolean).join("+");
}

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || composing(event) || typing(event)) return;
  const chord = chordOf(event);
  // A slider, a checkbox or a select has a use for plain keys only.
  if (closest(event, "input, select") && !chord.startsWith("Mod+")) return;
  // With the focus nowhere, Tab must still lead into the page, unless the mouse points at the canvas.
  const unfocused = event.target === document.body && (chord !== "Tab" || viewport.matches(":hover"));
  const onCanvas = event.target === viewport || unfocused;
  const command = [...commands.values()].find(
    (each) => each.keys?.includes(chord) && !each.native && (onCanvas || !each.onCanvas) && runnable(each),
  );
  if (!command) return;
  event.preventDefault();
  command.run();
});

document.addEventListener("click", (event) => {
  const command = commands.get(closest(event, "[data-command]")?.dataset.command ?? "");
  if (command && runnable(command)) command.run();
});
