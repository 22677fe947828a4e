package sheet

import (
	"regexp"
	"slices"
	"strings"

	"tickloom/graph/formula"
)

var (
	fence = regexp.MustCompile("^(```+|~~~+) ?\\w*$")
	rule  = regexp.MustCompile(`^(-{3,}|:-+:?|-+:)$`)
	// aside is what stands in a row of units under a column that has none, or is plainly a unit.
	aside = regexp.MustCompile(`^(|[-–—]|\(.*\)|\[.*\])$`)
)

// isMarkdown reports whether a record is a code block's fence, or the rule under a table's header.
func (r record) isMarkdown() bool {
	if r.filled() == 1 && fence.MatchString(r.cells[0]) {
		return true
	}
	return r.filled() > 0 && !slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" && !rule.MatchString(cell) })
}

// hasUnits reports whether the record under the header gives units, such as $ and per second, for columns of numbers.
// A unit such as gold could be a formula too, so the row must also lack a name, or hold what no formula could be.
func hasUnits(records []record) bool {
	if len(records) < 3 || records[1].marked() {
		return false
	}
	header, units, rows := records[0], records[1], records[2:]
	var overNumbers, certain bool
	for column, cell := range units.cells {
		switch {
		case column < len(header.cells) && isNameColumn(header.cells[column]):
			if !aside.MatchString(cell) {
				return false
			}
			certain = certain || !slices.ContainsFunc(rows, func(r record) bool { return r.cell(column) == "" })
		case strings.ContainsAny(strings.TrimPrefix(strings.Trim(cell, "()[]"), "1/"), decimalDigits):
			return false
		case cell != "" && holdsNumbers(rows, column):
			_, err := formula.Parse(cell)
			overNumbers, certain = true, certain || err != nil
		case !aside.MatchString(cell):
			return false
		}
	}
	return overNumbers && certain
}

// holdsNumbers reports whether most of a column's cells are numbers.
func holdsNumbers(rows []record, column int) bool {
	balance := 0
	for _, r := range rows {
		if cell := r.cell(column); isNumber(cell) {
			balance++
		} else if cell != "" {
			balance--
		}
	}
	return balance > 0
}

func (r record) cell(column int) string {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}
