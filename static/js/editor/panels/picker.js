// The search box that adds nodes, wires ports, finds names and runs commands.
import { clone, element, find, icon, placeAt } from "../../page/dom.js";
import { typeOf } from "../catalogue.js";
import { composing } from "../commands.js";
import { iconOf } from "../drawing/icons.js";
import { rank } from "../fuzzy.js";
import { OptionList } from "./option-list.js";

/**
 * @typedef {object} Choice
 * @property {string} title
 * @property {() => unknown} run
 * @property {string} [detail]
 * @property {string} [words] Further words that find it.
 * @property {string} [tag]
 * @property {string} [keys]
 * @property {string} [type] The node type whose icon it has.
 * @property {string} [icon]
 */

const MOST_SHOWN = 100;

const dialog = /** @type {HTMLDialogElement} */ (find("#picker"));
const search = /** @type {HTMLInputElement} */ (find("input", dialog));
/** @type {Choice[]} */
let choices = [];

/** @param {Choice} choice */
function render({ title, detail = "", tag = "", keys, type, icon: symbol }) {
  const option = clone("choice-template");
  if (type) option.dataset.category = typeOf(type).category.toLowerCase();
  if (type || symbol) option.prepend(type ? iconOf(type) : icon(symbol ?? ""));
  find("strong", option).textContent = title;
  find("small", option).textContent = detail.slice(0, 200);
  find(".tag", option).textContent = tag;
  if (keys) option.append(element("kbd", {}, keys));
  return option;
}

const options = new OptionList(search, find("#picker-options"), render, (choice) => {
  dialog.close();
  choice.run();
});

function filter() {
  options.show(rank(choices, search.value).slice(0, MOST_SHOWN));
  search.ariaExpanded = String(options.items.length > 0);
  find("#picker-empty").hidden = options.items.length > 0;
}

/**
 * @param {string} prompt
 * @param {Choice[]} offered
 * @param {{x: number, y: number}} [at] A point of the window. Without one it opens at the top, in the middle.
 */
export function pick(prompt, offered, at) {
  choices = offered;
  search.value = "";
  dialog.ariaLabel = search.ariaLabel = search.placeholder = prompt;
  dialog.classList.toggle("centred", !at);
  dialog.showModal();
  filter();
  placeAt(dialog, at?.x ?? (innerWidth - dialog.offsetWidth) / 2, at?.y ?? innerHeight / 7);
}

search.addEventListener("input", filter);
search.addEventListener("keydown", (event) => {
  if (composing(event)) return;
  // Tab opens the picker from the canvas. Here it goes on to what follows the canvas, so that the focus is not trapped.
  if (event.key === "Tab") dialog.close();
  else options.handle(event, ["Enter"]);
});
dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
dialog.addEventListener("contextmenu", (event) => event.target !== search && event.preventDefault());
