// The dialog in which a Table node's cells are edited.
import * as editor from "../editor/api.js";
import { closest, find } from "../page/dom.js";
import { toast } from "../page/toast.js";
import { reshapes } from "./cells.js";
import { Grid } from "./grid.js";
import { TableNode } from "./node.js";
import { takeTransfers } from "./transfer.js";
import { takeTyping } from "./typing.js";

export function mountTables() {
  const dialog = /** @type {HTMLDialogElement} */ (find("#table-editor"));
  const grid = new Grid(find(".sheet", dialog));
  const table = new TableNode(editor.doc);
  const wrongRows = find("#table-wrong");
  // A card opens the dialog as the pointer is released, which would count as a click outside it.
  dialog.setAttribute("closedby", "closerequest");
  grid.input.readOnly = table.readOnly;
  takeTyping(grid, table);
  takeTransfers(grid, table);

  function refresh() {
    if (!dialog.open) return;
    if (!table.node) {
      dialog.close();
      toast("That table has been deleted.");
      return;
    }
    const { rows, problems, inputs, uses } = table;
    grid.show(rows, problems, uses);
    find("#table-editor-title").textContent = table.node.values?.name || "Table";
    find("#table-size").textContent = `${(rows.length - 1).toLocaleString("en")} × ${grid.width}`;
    find("#table-inputs").textContent = inputs.length
      ? `Columns can fill ${inputs.join(", ")}. Formulas read any column as row.x.`
      : "Wire the table's rows to a definition, such as a Generator, and each row makes one.";
    wrongRows.textContent = problems.size === 1 ? "1 row to fix" : `${problems.size} rows to fix`;
    wrongRows.hidden = !problems.size;
  }

  grid.root.addEventListener("drawn", () => {
    const problem = grid.problems.get(grid.active.row) ?? grid.problems.get(0) ?? "";
    const notice = find("#table-problem");
    if (notice.textContent !== problem) notice.textContent = problem;
    find("#table-text").textContent = grid.text;
  });
  wrongRows.addEventListener("click", () => {
    const rows = [...grid.problems.keys()].sort((a, b) => a - b);
    grid.select({ row: rows.find((row) => row > grid.active.row) ?? rows[0], column: 0 });
    grid.input.focus();
  });
  dialog.addEventListener("click", (event) => {
    const name = /** @type {keyof typeof reshapes | undefined} */ (closest(event, "[data-reshape]")?.dataset.reshape);
    if (!name) return;
    table.setRows(reshapes[name](grid.rows, grid.area));
    grid.input.focus();
  });
  editor.doc.on("change", refresh);
  editor.doc.on("problems", refresh);

  editor.setTableOpener((graph, id, row) => {
    Object.assign(table, { graph, id });
    dialog.showModal();
    refresh();
    grid.select({ row: row ?? [...grid.problems.keys()].find(Boolean) ?? 1, column: 0 });
    grid.input.focus();
  });
}
