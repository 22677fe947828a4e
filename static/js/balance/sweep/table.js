// A sweep's rows as a table that sorts by any column.
import { sentence } from "../../document/request.js";
import { closest, element, icon } from "../../page/dom.js";
import { counted, failedBefore } from "../model.js";
import { nodeLink, resultView, writerOf } from "../panel.js";
import { sortedBy } from "./statistics.js";

/** @import { Result } from "../model.js" */
/** @import { Row, Sweep } from "./main.js" */
/** @typedef {{title: string, read: (row: Row) => string | undefined, view?: (row: Row) => Node, result?: Result}} Column */

const ROWS_AT_A_TIME = 200;
const MOST_RESULTS = 60;

export class SweepTable {
  /** @type {Column[]} */
  #columns = [];
  /** @type {Row[]} */
  #rows = [];
  #id = "";
  #shape = "";
  #sort = { column: -1, direction: 1 };
  #most = ROWS_AT_A_TIME;

  /**
   * @param {HTMLElement} root
   * @param {((run: number) => void) | undefined} open Opens a row as a live run, for those who may.
   */
  constructor(root, open) {
    this.root = root;
    this.open = open;
    root.addEventListener("click", (event) => {
      const { column, run, more } = closest(event, "button")?.dataset ?? {};
      if (run) return open?.(Number(run));
      if (more) this.#most += ROWS_AT_A_TIME;
      if (column) {
        const again = this.#sort.column === Number(column);
        this.#sort = { column: Number(column), direction: again ? -this.#sort.direction : 1 };
      }
      this.#draw();
    });
  }

  /**
   * @param {Sweep} sweep
   * @param {Row[]} rows
   */
  show({ id, description: { names, seeds, results } }, rows) {
    if (id !== this.#id) [this.#id, this.#sort, this.#most] = [id, { column: -1, direction: 1 }, ROWS_AT_A_TIME];
    /** @type {Column} */
    const status = { title: "Error", read: (row) => objectionOf(row)?.message, view: errorView };
    this.#rows = rows;
    this.#columns = [
      ...names.map((title, at) => ({ title, read: (/** @type {Row} */ row) => row.values[at] })),
      ...(seeds > 1 || !names.length ? [{ title: "Seed", read: (/** @type {Row} */ row) => row.seed }] : []),
      ...(rows.some(objectionOf) ? [status] : []),
      ...results.slice(0, MOST_RESULTS).map((result) => ({
        title: result.name,
        read: (/** @type {Row} */ row) => row.results[result.key],
        result,
      })),
    ];
    this.#draw();
  }

  #draw() {
    const { column, direction } = this.#sort;
    const by = this.#columns[column];
    const shown = (by ? sortedBy(this.#rows, by.read, direction) : this.#rows).slice(0, this.#most);
    const left = this.#rows.length - shown.length;
    // While rows only arrive below the last one shown, the table stays as it is, and so does a click under way.
    const shape = JSON.stringify([this.#id, this.#sort, this.#columns.length, left > 0, shown.map((row) => row.run)]);
    if (shape === this.#shape) return;
    this.#shape = shape;

    const heads = this.#columns.map(({ title }, at) => {
      const order = at !== column ? "none" : direction > 0 ? "ascending" : "descending";
      const button = element("button", { type: "button", "data-column": String(at) }, icon("down"), title);
      return element("th", { class: "number", "aria-sort": order }, button);
    });
    const views = this.#columns.map(({ read, view, result }) => {
      if (!result) return view ?? read;
      const write = writerOf(result, shown.map(read));
      return (/** @type {Row} */ row) => resultView(result, read(row), failedBefore(row, result), write);
    });
    const lines = shown.map((row) => {
      const cells = views.map((view) => element("td", { class: "number" }, view(row) ?? ""));
      return element("tr", {}, element("td", {}, this.open ? openButton(row) : ""), ...cells);
    });
    const corner = element("th", {}, element("span", { class: "visually-hidden" }, "Open"));
    const head = element("thead", {}, element("tr", {}, corner, ...heads));
    const more = element("button", { type: "button", class: "button small", "data-more": "1" });
    more.textContent = `Show more than ${counted(shown.length, "row")}`;
    const focused = this.root.querySelector("[data-column]:focus")?.getAttribute("data-column");
    this.root.replaceChildren(
      element("table", { class: "table" }, head, element("tbody", {}, ...lines)),
      left ? more : "",
    );
    /** @type {HTMLElement | null} */ (this.root.querySelector(`[data-column="${focused}"]`))?.focus();
  }
}

/** @param {Row} row */
function openButton({ run }) {
  const label = `Open row ${run + 1} as a live run`;
  const attributes = { type: "button", class: "button quiet small square", title: label, "aria-label": label };
  return element("button", { ...attributes, "data-run": String(run) }, icon("play"));
}

/** @param {Row} row */
function objectionOf({ error, unchecked }) {
  return error ?? unchecked?.[0];
}

/** @param {Row} row */
function errorView(row) {
  const objection = objectionOf(row);
  if (!objection) return element("span");
  if (row.error) return element("span", { class: "badge bad clip", title: objection.message }, objection.message);
  const link = nodeLink({ ...objection, name: "Expect unchecked" });
  return element("span", { class: "badge warn", title: sentence(objection.message) }, link);
}
