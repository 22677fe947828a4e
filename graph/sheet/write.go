package sheet

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
)

// verbatim, before a cell, tells a spreadsheet that it is no formula, and tells
// [Read] to take the rest as it stands.
const verbatim = "'"

// A spreadsheet that expects another separator starts a new cell after these.
var (
	guard   = strings.NewReplacer(";", ";'", "\t", "\t'", "\n", "\n'", "\r", "\r'")
	unguard = strings.NewReplacer(";'", ";", "\t'", "\t", "\n'", "\n", "\r'", "\r")
)

// Write gives rows as CSV that [Read] turns back into the same rows, but for
// spaces that end a cell.
func Write(rows [][]string) []byte {
	written, records := make([][]string, len(rows)), make([]record, len(rows))
	for i, row := range rows {
		cells := make([]string, max(len(row), 1))
		for column, cell := range row {
			cells[column] = writeCell(cell)
			if i == 0 && cell == "" {
				cells[column] = verbatim
			}
		}
		// Read leaves out an empty row, totals, Markdown, units, and a repeat of the header.
		if strings.Join(cells, "") == "" || isTotal(cells[0]) || (record{cells: cells}).isMarkdown() || i > 0 && slices.Equal(cells, written[0]) {
			cells[0] = mark(cells[0])
		}
		written[i], records[i].cells = cells, cells
	}
	if hasUnits(records) {
		written[1][0] = mark(written[1][0])
	}
	file := encode(written)
	if separator, start := findSeparator(string(file)); len(rows) > 0 && (separator != ',' || start.index > 0 || start.width == 0) {
		written[0][0] = mark(written[0][0])
		file = encode(written)
	}
	// Excel reads a file as UTF-8 only after a byte-order mark.
	return append([]byte("\ufeff"), file...)
}

func writeCell(cell string) string {
	cell = strings.TrimRight(cell, " \t\r\n")
	plain := readCell(strings.TrimSpace(cell), ".") == cell && !strings.ContainsAny(cell, ";\t\r\n")
	if cell == "" || plain && (isNumber(cell) || !strings.ContainsAny(cell[:1], "=+-@")) {
		return cell
	}
	return verbatim + guard.Replace(cell)
}

func mark(cell string) string { return verbatim + strings.TrimPrefix(cell, verbatim) }

func encode(rows [][]string) []byte {
	var file bytes.Buffer
	_ = csv.NewWriter(&file).WriteAll(rows) // a buffer takes every write
	return file.Bytes()
}
