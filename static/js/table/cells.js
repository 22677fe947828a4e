// Changes to a table's cells. Each returns new rows, all of one length. Row 0 is the header.

/** @typedef {string[][]} Rows */
/** @typedef {{row: number, column: number}} Cell */
/** @typedef {{top: number, left: number, bottom: number, right: number}} Area Both ends are inside it. */

/** @param {Rows} rows */
export const widthOf = (rows) => rows.reduce((most, row) => Math.max(most, row.length), 0);

/**
 * @param {number} height
 * @param {number} width
 * @param {(row: number, column: number) => string | undefined} read
 * @returns {Rows}
 */
function build(height, width, read) {
  return Array.from({ length: height }, (_, row) => Array.from({ length: width }, (_, at) => read(row, at) ?? ""));
}

/**
 * @param {Rows} rows
 * @param {Area} area
 */
export function cut(rows, { top, left, bottom, right }) {
  return build(bottom - top + 1, right - left + 1, (row, column) => rows[top + row]?.[left + column]);
}

/**
 * Lays a block over an area, growing the table to hold it. As in a spreadsheet, the block repeats across an area
 * that it fits evenly, and otherwise goes once at the area's corner.
 * @param {Rows} rows
 * @param {Area} area
 * @param {Rows} block
 */
export function place(rows, { top, left, bottom, right }, block) {
  const extent = (/** @type {number} */ span, /** @type {number} */ size) => (span % size ? size : span);
  const blockWidth = widthOf(block);
  const height = extent(bottom - top + 1, block.length);
  const width = extent(right - left + 1, blockWidth);
  return build(Math.max(rows.length, top + height), Math.max(widthOf(rows), left + width), (row, column) =>
    row >= top && row < top + height && column >= left && column < left + width
      ? block[(row - top) % block.length][(column - left) % blockWidth]
      : rows[row]?.[column],
  );
}

/**
 * @param {Rows} rows
 * @param {Area} area
 */
export function clear(rows, { top, left, bottom, right }) {
  return build(rows.length, widthOf(rows), (row, column) =>
    row >= top && row <= bottom && column >= left && column <= right ? "" : rows[row][column],
  );
}

/**
 * What the table's menu does to the selected area, by the name on its button.
 * @satisfies {Record<string, (rows: Rows, area: Area) => Rows>}
 */
export const reshapes = {
  insertRow: (rows, { top }) => rows.toSpliced(Math.max(top, 1), 0, Array(widthOf(rows)).fill("")),
  deleteRows: (rows, { top, bottom }) => rows.filter((_, row) => row < Math.max(top, 1) || row > bottom),
  insertColumn: (rows, { left }) => rows.map((row) => row.toSpliced(left, 0, "")),
  deleteColumns: (rows, { left, right }) => rows.map((row) => row.toSpliced(left, right - left + 1)),
  fillDown: (rows, area) => place(rows, area, cut(rows, { ...area, bottom: area.top })),
};

/**
 * Cells as a spreadsheet takes them from the clipboard, where none may start a formula.
 * @param {Rows} block
 */
export function tabbed(block) {
  const write = (/** @type {string} */ cell) => {
    const text = cell.replace(/[\t\r\n]+/g, " ");
    return /^\s*[=+\-@'"]/.test(text) && !/^-[\d.]+$/.test(text) ? `'${text}` : text;
  };
  return block.map((row) => row.map(write).join("\t")).join("\n");
}
