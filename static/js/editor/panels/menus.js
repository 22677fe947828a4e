// The three views of the commands: a search, a card's context menu and the key list.
import { element, find, placeAt } from "../../page/dom.js";
import { commands, keyLabel, runnable } from "../commands.js";
import { pick } from "./picker.js";

/** @import { Command } from "../commands.js" */

const CONTEXT_MENU = [
  ["open", "rename", "wire"],
  ["cut", "copy", "duplicate"],
  ["comment", "collapse", "expand", "align-left", "align-top"],
  ["breakpoint"],
  ["unwire", "delete"],
];

/** @param {Command} command */
const firstKeys = ({ keys }) => keyLabel(keys?.[0] ?? "");

// The arrows have a dozen commands, which the key list sums up in three lines of its own.
const listed = () => [...commands.values()].filter((command) => command.group !== "Arrows");

export function searchCommands() {
  const choices = listed()
    .filter((command) => runnable(command) && command.id !== "commands")
    .map((command) => ({ title: command.title, tag: command.group, keys: firstKeys(command), run: command.run }));
  pick("Find a command", choices);
}

/**
 * A button that runs a command.
 * @param {Command} command
 */
function menuItem(command) {
  const keys = firstKeys(command);
  const button = element("button", { type: "button", "data-command": command.id }, command.title);
  if (keys) button.append(element("kbd", {}, keys));
  return button;
}

/**
 * @param {number} x
 * @param {number} y
 */
export function openContextMenu(x, y) {
  const groups = CONTEXT_MENU.map((ids) => ids.flatMap((id) => commands.get(id) ?? []).filter(runnable));
  const items = groups.flatMap((group) => (group.length ? [element("hr"), ...group.map(menuItem)] : [])).slice(1);
  if (!items.length) return;
  const menu = find("#context-menu");
  menu.replaceChildren(...items);
  menu.showPopover();
  placeAt(menu, x, y);
}

find("#context-menu").addEventListener("contextmenu", (event) => event.preventDefault());

export function showKeys() {
  const keyed = listed().filter((command) => command.keys?.length);
  const sections = [...Map.groupBy(keyed, (command) => command.group ?? "Other")].map(([group, held]) => {
    const rows = held.flatMap((each) => [
      element("dt", {}, each.title),
      element("dd", {}, element("kbd", {}, firstKeys(each))),
    ]);
    return element("section", {}, element("h3", { class: "eyebrow" }, group), element("dl", {}, ...rows));
  });
  find("#command-keys").replaceChildren(...sections);
  /** @type {HTMLDialogElement} */ (find("#keys")).showModal();
}
