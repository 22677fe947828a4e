// A spreadsheet's keys and pointer. One input always has the focus and lies over the active cell, unseen until it is
// typed into, so that input methods and the clipboard work from the first keystroke.
import { clear, reshapes } from "./cells.js";

/** @import { Grid } from "./grid.js" */
/** @import { TableNode } from "./node.js" */

/**
 * @param {Grid} grid
 * @param {TableNode} table
 */
export function takeTyping(grid, table) {
  const { input, root } = grid;
  const editing = () => input.classList.contains("editing");
  /** Whether the arrows move the caret, as after Enter or F2, or leave the cell, as after plain typing. */
  let caret = false;
  /** The column in which a run of Tabs began, and to which Enter returns. */
  let home = -1;

  /** The cell that is being typed into, which the grid loses if someone shortens the table. */
  let typedInto = grid.active;

  function begin() {
    if (editing()) return;
    typedInto = grid.active;
    input.classList.add("editing");
    table.doc.setTyping(true);
  }

  function edit() {
    if (table.readOnly) return;
    caret = true;
    input.value = grid.text;
    begin();
  }

  /** @param {boolean} keep */
  function finish(keep) {
    if (!editing()) return;
    const text = input.value.trim();
    input.value = "";
    input.classList.remove("editing");
    caret = false;
    if (keep) table.setCell(typedInto, text);
    table.doc.setTyping(false);
  }

  /**
   * Where a key takes the selection, if it is one that does.
   * @param {KeyboardEvent} event
   */
  function destination({ key, shiftKey, ctrlKey, metaKey }) {
    const { row, column } = shiftKey && key !== "Tab" && key !== "Enter" ? grid.corner : grid.active;
    const far = ctrlKey || metaKey;
    const [lastRow, lastColumn] = [grid.rows.length - 1, grid.width - 1];
    const back = shiftKey ? -1 : 1;
    if (key === "Enter") return { row: row + back, column: home < 0 ? column : home };
    // Past either side, Tab leaves the grid.
    if (key === "Tab") return column + back < 0 || column + back > grid.width ? null : { row, column: column + back };
    if (caret) return null;
    return {
      ArrowUp: { row: far ? 0 : row - 1, column },
      ArrowDown: { row: far ? lastRow : row + 1, column },
      ArrowLeft: { row, column: far ? 0 : column - 1 },
      ArrowRight: { row, column: far ? lastColumn : column + 1 },
      PageUp: { row: row - grid.pageRows, column },
      PageDown: { row: row + grid.pageRows, column },
      Home: { row: far ? 0 : row, column: 0 },
      End: { row: far ? lastRow : row, column: lastColumn },
    }[key];
  }

  /**
   * What a key does while no cell is being edited, if it is not a move.
   * @param {KeyboardEvent} event
   * @returns {(() => void) | undefined}
   */
  function shortcut({ key, code, shiftKey, ctrlKey, metaKey }) {
    const erase = () => table.setRows(clear(grid.rows, grid.area));
    if (!ctrlKey && !metaKey) return { F2: edit, Enter: edit, Delete: erase, Backspace: erase }[key];
    // On a non-Latin layout the key's place stands for its letter.
    return {
      z: () => (shiftKey ? table.doc.redo() : table.doc.undo()),
      y: () => table.doc.redo(),
      d: () => table.setRows(reshapes.fillDown(grid.rows, grid.area)),
      a: () => {
        grid.select({ row: grid.rows.length - 1, column: grid.width - 1 });
        grid.select({ row: 0, column: 0 }, true);
      },
    }[(/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase()];
  }

  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    // A dialog that a click closes gives the focus back with no caret, and then a key would type nothing.
    if (!editing()) input.select();
    const action = editing() ? { Escape: () => finish(false) }[event.key] : shortcut(event);
    const cell = destination(event);
    if (action) {
      action();
    } else if (cell) {
      if (event.key !== "Tab") home = -1;
      else if (home < 0) home = grid.active.column;
      finish(true);
      grid.select(cell, event.shiftKey && event.key !== "Tab" && event.key !== "Enter");
    }
    if (action || cell) event.preventDefault();
  });
  input.addEventListener("input", begin);
  input.addEventListener("blur", () => finish(true));

  root.addEventListener("mousedown", (event) => {
    // The root itself is hit on its scroll bars.
    if (event.target === input || (event.target === root && !overCells(event))) return;
    event.preventDefault();
    finish(true);
    home = -1;
    const cell = grid.cellAt(event);
    if (cell.column < 0 && !event.shiftKey) grid.select({ row: cell.row, column: grid.width - 1 });
    grid.select(cell, event.shiftKey || cell.column < 0);
    input.focus({ preventScroll: true });
    if (event.detail === 2) edit();
    const drag = new AbortController();
    const { signal } = drag;
    addEventListener("mousemove", (moved) => editing() || grid.select(grid.cellAt(moved), true), { signal });
    addEventListener("mouseup", () => drag.abort(), { signal });
  });

  /** @param {MouseEvent} event */
  const overCells = (event) => event.offsetX < root.clientWidth && event.offsetY < root.clientHeight;
}
