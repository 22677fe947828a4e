// What the server made of a sheet, shown for a person to settle: its questions, its first rows, and what each column fills.
import { element } from "../page/dom.js";

/**
 * @typedef {{value: string, label: string, shows: string}} Choice
 * @typedef {{option: string, text: string, choices: Choice[], answer: string}} Question
 * @typedef {{key: string, label: string, column: number, proposed: boolean}} Input
 * @typedef {{row: string, column: string, was: string, now: string, kind: "changed" | "added" | "removed"}} Change
 *
 * @typedef {object} Reading As intake.Reading describes it.
 * @property {string[][]} rows
 * @property {boolean} block
 * @property {string[]} notes
 * @property {string[]} warnings
 * @property {Question[]} questions
 * @property {Input[]} inputs
 * @property {number[]} unread
 * @property {import("../document/model.js").Edit[]} edits
 * @property {{count: number, first: Change[]}} changes
 *
 * @typedef {Record<string, any>} Choices The answers by their options, and the `columns` by their inputs.
 */

const PREVIEW_ROWS = 6;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Question[]} questions */
export const allAnswered = (questions) => questions.every(({ answer }) => answer);

/**
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function chooser(label, options, chosen, choose) {
  const entries = options.map(([value, text]) => element("option", { value }, text));
  const select = element("select", { class: "input", "aria-label": label }, ...entries);
  select.value = chosen;
  select.addEventListener("change", () => choose(select.value));
  return select;
}

/**
 * @param {Question[]} questions
 * @param {Choices} choices Takes each answer.
 * @param {() => void} changed
 */
export const questionsOf = (questions, choices, changed) =>
  questions.map(({ option, text, choices: offered, answer }) => {
    const buttons = offered.map(({ value, label, shows }) => {
      const attributes = { type: "button", class: "button", "aria-pressed": String(value === answer) };
      const button = element("button", attributes, element("b", { class: "clip" }, shows), " ");
      button.append(element("span", { class: "muted" }, label));
      button.addEventListener("click", () => {
        choices[option] = value;
        changed();
      });
      return button;
    });
    const attributes = { class: "import-question", "data-open": String(!answer), "data-option": option };
    return element("div", attributes, element("p", {}, text), element("div", {}, ...buttons));
  });

/**
 * The first rows, under a list for each column of the inputs that it could fill.
 * @param {Reading} reading
 * @param {Choices} choices Takes the matching of every input, once one is changed.
 * @param {() => void} [changed] Without it, the columns fill nothing.
 */
export function rowsOf({ rows, block, inputs, unread }, choices, changed) {
  const [header = [], ...body] = block ? [[], ...rows] : rows;
  /** @type {(column: number, key: string) => void} */
  const match = (column, key) => {
    const titleOf = (/** @type {Input} */ input) =>
      input.key === key ? header[column] : input.column === column ? "" : (header[input.column] ?? "");
    choices.columns = Object.fromEntries(inputs.map((input) => [input.key.toLowerCase(), titleOf(input)]));
    changed?.();
  };
  const idle = (/** @type {number} */ column) => (!block && changed && unread.includes(column) ? "unread" : "");
  const titles = header.map((title, column) => {
    const cell = element("th", { scope: "col", class: idle(column) }, element("div", { class: "clip", title }, title));
    if (!changed) return cell;
    const fills = inputs.find((input) => input.column === column);
    /** @type {[string, string][]} */
    const options = inputs.map(({ key, label }) => [key, label]);
    options.unshift(["", fills || unread.includes(column) ? "Nothing" : "Formulas"]);
    cell.append(chooser(`What ${title} fills`, options, fills?.key ?? "", (key) => match(column, key)));
    return cell;
  });
  const lines = body
    .slice(0, PREVIEW_ROWS)
    .map((row) => element("tr", {}, ...row.map((text, at) => element("td", { class: idle(at), title: text }, text))));
  const table = element("table", { class: "table" }, element("thead", {}, element("tr", {}, ...titles)));
  table.append(element("tbody", {}, ...lines));
  return element("div", { class: "import-rows", tabindex: "0", role: "group", "aria-label": "The first rows" }, table);
}

/** @param {string[]} notes */
export const notesOf = (notes) =>
  element("ul", { class: "import-notes muted" }, ...notes.map((note) => element("li", {}, note)));

/** @param {Reading} reading */
export const remarksOf = ({ warnings, notes }) => [
  ...warnings.map((text) => element("p", { class: "notice warn" }, text)),
  notesOf(notes),
];

/**
 * Replaces what a preview shows, and keeps the keyboard and the scrolling where they were.
 * @param {HTMLElement} root
 * @param {Node[]} content
 */
export function refill(root, content) {
  const controls = () => [...root.querySelectorAll(/** @type {"button"} */ ("button, select"))];
  const nameOf = (/** @type {Element} */ control) =>
    `${control.closest("section")?.ariaLabel} ${control.ariaLabel ?? control.textContent}`;
  const focused = controls().find((control) => control === document.activeElement);
  const name = focused && nameOf(focused);
  const lefts = [...root.querySelectorAll(".import-rows")].map((rows) => rows.scrollLeft);
  root.replaceChildren(...content);
  for (const [at, rows] of root.querySelectorAll(".import-rows").entries()) rows.scrollLeft = lefts[at] ?? 0;
  controls()
    .find((control) => nameOf(control) === name)
    ?.focus({ preventScroll: true });
}
