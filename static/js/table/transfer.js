// Cells to and from spreadsheets: the clipboard, CSV files, and the preview that asks when a reading is in doubt.
import { request, sentence } from "../document/request.js";
import { closest, element, find, findAll } from "../page/dom.js";
import { toast } from "../page/toast.js";
import { clear, cut, place, tabbed } from "./cells.js";

/** @import { Rows } from "./cells.js" */
/** @import { Grid } from "./grid.js" */
/** @import { TableNode } from "./node.js" */

/**
 * What the server made of a file or a paste: graph/sheet's Table.
 * @typedef {object} Reading
 * @property {Rows} rows
 * @property {boolean} header
 * @property {string[]} notes
 * @property {{count: number, line: number, cell: string, point: string, comma: string}} [question]
 */

/** Cells copied here keep their exact text under this clipboard type. */
const OWN_CELLS = "application/x-tickloom-cells";
const PREVIEW_ROWS = 6;

/**
 * Shows a reading that holds a question, and resolves to the decimal mark chosen, or to "" for none.
 * @param {Reading} reading
 * @param {NonNullable<Reading["question"]>} question
 * @returns {Promise<string>}
 */
function ask({ rows, header }, { count, line, cell, point, comma }) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#table-preview"));
  const others = count > 1 ? ` The answer settles all ${count} such cells.` : "";
  find("#table-question").textContent = `What does ${cell} on line ${line} mean?${others}`;
  const [first, second] = findAll("[data-decimal] b", dialog);
  [first.textContent, second.textContent] = [point, comma].map((value) => value.replace(/\.?0+$/, trimFraction));
  const lines = rows
    .slice(0, PREVIEW_ROWS)
    .map((row, at) => element("tr", {}, ...row.map((text) => element(header && !at ? "th" : "td", {}, text))));
  find("tbody", dialog).replaceChildren(...lines);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/**
 * Drops the zeros that end a fraction, which are what makes 1.100 look like a thousand.
 * @param {string} zeros
 * @param {number} _at
 * @param {string} value
 */
const trimFraction = (zeros, _at, value) => (value.includes(".") ? "" : zeros);

/**
 * @param {Grid} grid
 * @param {TableNode} table
 */
export function takeTransfers(grid, table) {
  const { input } = grid;
  const base = `/p/${table.doc.id}/table`;

  /**
   * @param {Blob} content
   * @param {boolean} pasted
   */
  async function read(content, pasted) {
    const { area } = grid;
    const { graph, id } = table;
    /** @type {(decimal: string) => Promise<Reading>} */
    const send = (decimal) => request("POST", `${base}?pasted=${pasted}&decimal=${decimal}`, content);
    try {
      let reading = await send("");
      if (reading.question) {
        // With both readings at hand, the cells are there before anything more can be typed.
        const [point, comma] = [send("."), send(",")];
        await Promise.allSettled([point, comma]);
        const decimal = await ask(reading, reading.question);
        if (!decimal) return;
        reading = await (decimal === "." ? point : comma);
      }
      if (table.graph !== graph || table.id !== id) return;
      table.setRows(reading.header ? reading.rows : place(table.rows, area, reading.rows));
      if (!reading.header) return;
      const count = reading.rows.length - 1;
      const summary = `The table now holds ${count.toLocaleString("en")} ${count === 1 ? "row" : "rows"}.`;
      toast([summary, ...reading.notes].join(" "), "good");
    } catch (error) {
      toast(`${sentence(/** @type {Error} */ (error).message)} Nothing was changed.`, "bad");
    }
  }

  /**
   * Takes a clipboard event, unless it is meant for the text of the cell being edited.
   * @param {"copy" | "cut" | "paste"} name
   * @param {(data: DataTransfer) => void} handle
   */
  function onClipboard(name, handle) {
    input.addEventListener(name, (event) => {
      if (input.classList.contains("editing") || !event.clipboardData) return;
      event.preventDefault();
      handle(event.clipboardData);
    });
  }

  /** @param {DataTransfer} data */
  function copy(data) {
    const block = cut(grid.rows, grid.area);
    data.setData("text/plain", tabbed(block));
    data.setData(OWN_CELLS, JSON.stringify(block));
  }

  onClipboard("copy", copy);
  onClipboard("cut", (data) => {
    copy(data);
    table.setRows(clear(grid.rows, grid.area));
  });
  onClipboard("paste", (data) => {
    const own = data.getData(OWN_CELLS);
    const text = data.getData("text/plain");
    if (own) table.setRows(place(grid.rows, grid.area, JSON.parse(own)));
    else if (text && !table.readOnly) read(new Blob([text]), true);
  });

  const picker = /** @type {HTMLInputElement} */ (find("#table-file"));
  find("#table-import").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    if (picker.files?.[0]) await read(picker.files[0], false);
    picker.value = "";
  });
  find("#table-export").addEventListener("click", async () => {
    await table.doc.saved();
    const query = new URLSearchParams({ graph: table.graph, node: table.id });
    element("a", { href: `${base}?${query}`, download: "" }).click();
  });
  const preview = /** @type {HTMLDialogElement} */ (find("#table-preview"));
  preview.addEventListener("click", (event) => {
    const decimal = closest(event, "[data-decimal]")?.dataset.decimal;
    if (decimal) preview.close(decimal);
  });
}
