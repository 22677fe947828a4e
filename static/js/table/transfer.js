// Cells to and from spreadsheets: the clipboard and files.
import { element, find } from "../page/dom.js";
import { clear, cut, place, tabbed } from "./cells.js";
import { importInto } from "./import.js";

/** @import { Grid } from "./grid.js" */
/** @import { TableNode } from "./node.js" */

/** Cells copied here keep their exact text under this clipboard type. */
const OWN_CELLS = "application/x-tickloom-cells";

/**
 * @param {Grid} grid
 * @param {TableNode} table
 */
export function takeTransfers(grid, table) {
  const { input } = grid;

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
    else if (text && !table.readOnly) importInto(table, grid.area, { content: new Blob([text]) });
  });

  const picker = /** @type {HTMLInputElement} */ (find("#table-file"));
  find("#table-import").addEventListener("click", () => picker.click());
  /** @param {File | undefined} file */
  const take = (file) => file && !table.readOnly && importInto(table, grid.area, { content: file, name: file.name });
  picker.addEventListener("change", async () => {
    await take(picker.files?.[0]);
    picker.value = "";
  });
  for (const name of /** @type {const} */ (["dragover", "drop"])) {
    find("#table-editor").addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (name === "drop") take(event.dataTransfer.files[0]);
    });
  }
  find("#table-match").addEventListener("click", () =>
    importInto(table, grid.area, { content: new Blob(), own: true }),
  );
  for (const [button, flag] of Object.entries({ "#table-export": "", "#table-export-all": "&all" })) {
    find(button).addEventListener("click", async () => {
      await table.doc.saved();
      const query = new URLSearchParams({ graph: table.graph, node: table.id });
      element("a", { href: `/p/${table.doc.id}/table?${query}${flag}`, download: "" }).click();
    });
  }
}
