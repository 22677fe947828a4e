package sheet

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"

	"tickloom/graph/formula"
)

// verbatim, before a cell, tells a spreadsheet that it is no formula, and tells
// the reader to take the rest as it stands. Before a row's first cell, it also says that the row is a thing.
const verbatim = "'"

// A spreadsheet that expects another separator starts a new cell after these.
var (
	guard   = strings.NewReplacer(";", ";'", "\t", "\t'", "\n", "\n'", "\r", "\r'")
	unguard = strings.NewReplacer(";'", ";", "\t'", "\t", "\n'", "\n", "\r'", "\r")
)

func mark(cell string) string { return verbatim + strings.TrimPrefix(cell, verbatim) }

func unmark(cell string) (text string, marked bool) {
	if text, marked = strings.CutPrefix(cell, verbatim); marked {
		return unguard.Replace(text), true
	}
	return cell, false
}

// Write gives rows as CSV that is read back as the same rows, but for spaces that end a cell.
func Write(rows [][]string) []byte {
	written := protect(rows, func(cell string) bool { return strings.ContainsAny(cell[:1], "=+-@") && !isNumber(cell) })
	file := encode(written)
	if len(rows) > 0 && findSeparator(string(file)) != ',' {
		written[0][0] = mark(written[0][0])
		file = encode(written)
	}
	// Excel reads a file as UTF-8 only after a byte-order mark.
	return append([]byte("\ufeff"), file...)
}

// Protect marks the cells and rows that an import would change or leave out. It is for a workbook, where no text is a formula.
func Protect(rows [][]string) [][]string { return protect(rows, func(string) bool { return false }) }

func protect(rows [][]string, unsafe func(cell string) bool) [][]string {
	written, s := make([][]string, len(rows)), &Sheet{Rows: make([]Row, len(rows))}
	var titles []string
	var units []bool
	if len(rows) > 0 {
		titles = rows[0]
		for _, title := range titles {
			units = append(units, unitOf(title, "") != "")
		}
	}
	for i, row := range rows {
		cells := make([]string, max(len(row), 1))
		for column, cell := range row {
			cell = strings.TrimRight(cell, " \t\r\n")
			titled := column < len(titles) && slices.ContainsFunc(strings.Split(cell, "|"), func(level string) bool {
				return units[column] && isNumber(level) || mayBeChange(titles[column], level)
			})
			if cells[column] = cell; cell != "" && (titled || !readsBack(cell) || unsafe(cell)) {
				cells[column] = verbatim + guard.Replace(cell)
			}
		}
		written[i], s.Rows[i] = cells, Row{Line: i, Cells: cells}
		if s.Rows[i].filled() == 0 || s.Rows[i].isMarkdown() || i > 1 && s.Rows[i].startsTable(s.Rows[0]) {
			cells[0] = mark(cells[0])
		}
	}
	if len(rows) > 0 {
		s.keepAll()
	}
	return written
}

// keepAll marks the rows and titles of a sheet until it is laid out as it stands.
func (s *Sheet) keepAll() {
	header := s.Rows[0].Cells
	for column := range header {
		if header[column] == "" || slices.ContainsFunc(header[:column], func(other string) bool { return formula.Fold(other) == formula.Fold(header[column]) }) {
			header[column] = mark(header[column])
		}
	}
	for settled := false; !settled; {
		if findHeader(s.Rows).index != 0 || turned(s.Rows) != nil {
			header[0] = mark(header[0])
		}
		_, things := new(Layout).trim(s.Rows)
		settled = len(things) == len(s.Rows)-1
		for _, r := range s.Rows[1:] {
			if len(things) > 0 && things[0].Line == r.Line {
				things = things[1:]
			} else {
				r.Cells[0] = mark(r.Cells[0])
			}
		}
	}
}

// readsBack reports whether a cell is read as it stands, whatever column it is in.
func readsBack(cell string) bool {
	if strings.ContainsAny(cell[:1], "='") || strings.Contains(cell, ";") || strings.Join(strings.Fields(cell), " ") != cell || isDash(cell) || isList(cell) || billOf(cell) != nil {
		return false
	}
	levels := formula.SplitLevels(cell)
	return strings.Join(levels, "|") == cell && !slices.ContainsFunc(levels, func(level string) bool {
		point, comma := readings(level)
		changed := point+comma != "" && (point != level || !isQuantity(level) || startsWithDigit(level) && strings.HasSuffix(level, "%"))
		return changed || isFree(level) || isRange(level) || isEndless(level) && level != "Infinity"
	})
}

func encode(rows [][]string) []byte {
	var file bytes.Buffer
	_ = csv.NewWriter(&file).WriteAll(rows) // a buffer takes every write
	return file.Bytes()
}
