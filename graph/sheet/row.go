package sheet

import (
	"fmt"
	"slices"
	"strings"
)

// A Sheet is cells as they were written, from a file, a paste or one tab of a workbook.
type Sheet struct {
	Name string
	// Rows are those that hold anything, with no spaces around their cells.
	Rows []Row
	// Notes tell what its reader has left out.
	Notes []string
	// Hidden is true of a workbook's hidden tab.
	Hidden bool
	// Block is true of pasted cells that have no header.
	Block bool
	// Err says why a tab cannot be read, though the rest of its workbook can.
	Err error

	// separator is what parted the cells of a text.
	separator rune
}

// A Row is one line of a sheet.
type Row struct {
	Line  int
	Cells []string
	// Typed marks the cells that a workbook holds as numbers, which have a decimal point for certain.
	Typed []bool
}

func (r Row) cell(column int) string {
	if column >= 0 && column < len(r.Cells) {
		return r.Cells[column]
	}
	return ""
}

func (r Row) typed(column int) bool { return column < len(r.Typed) && r.Typed[column] }

func (r Row) filled() int {
	n := 0
	for _, cell := range r.Cells {
		if cell != "" {
			n++
		}
	}
	return n
}

func (r Row) firstFilled() int {
	return slices.IndexFunc(r.Cells, func(cell string) bool { return cell != "" })
}

// all reports whether every cell that is not empty passes a test.
func (r Row) all(test func(cell string) bool) bool {
	return !slices.ContainsFunc(r.Cells, func(cell string) bool { return cell != "" && !test(cell) })
}

func (r Row) hasNumber() bool {
	return slices.ContainsFunc(r.Cells, func(cell string) bool { return isNumber(cell) || isSeveral(cell) })
}

func (r Row) marked() bool { return strings.HasPrefix(r.cell(0), verbatim) }

// text is the start of what a row says.
func (r Row) text() string { return clip(strings.Join(r.Cells, " ")) }

func clip(text string) string { return fmt.Sprintf("%.60s", strings.Join(strings.Fields(text), " ")) }
