package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tickloom/graph/formula"
)

// headerDepth is how many rows may stand above the header.
const headerDepth = 30

// A header is the row that titles the columns. Its index is -1 if there is none.
type header struct {
	index int
	// known says that a title is one that balance sheets use, which leaves little doubt.
	known bool
	// marked says that [Write] marked it, which leaves none.
	marked bool
}

// findHeader looks past titles and notes, which are narrow or hold numbers.
func findHeader(rows []Row) header {
	rows = rows[:min(len(rows), headerDepth)]
	if len(rows) > 0 && rows[0].marked() {
		return header{marked: true}
	}
	widest := 0
	for _, r := range rows {
		widest = max(widest, r.filled())
	}
	for i, r := range rows {
		if r.filled() > 1 && slices.ContainsFunc(r.Cells, isName) || 2*r.filled() > widest && r.titles() > 1 {
			return header{index: i, known: true}
		}
		if 2*r.filled() > widest && i+1 < len(rows) && r.filled() > 2 && r.hasNumber() && rows[i+1].hasNumber() {
			break // The things have begun, so any later header is another table's.
		}
	}
	for i, r := range rows {
		if 2*r.filled() <= widest || r.isComment() {
			continue
		}
		if r.hasNumber() {
			break
		}
		return header{index: i, known: r.titles() > 0 && r.filled() > 1}
	}
	return header{index: -1}
}

func isName(cell string) bool { return strings.EqualFold(cell, "name") }

// titles counts the known titles in a row that could be a header.
func (r Row) titles() (known int) {
	if r.hasNumber() {
		return 0
	}
	for _, cell := range r.Cells {
		if isKnownTitle(cell) {
			known++
		}
	}
	return known
}

// underGroups joins a header of two rows, whose first has titles such as Economy that span several columns.
func underGroups(first, second Row) (joined Row, ok bool) {
	if second.marked() || second.hasNumber() {
		return first, false
	}
	joined = Row{Line: second.Line, Cells: make([]string, max(len(first.Cells), len(second.Cells)))}
	named := nameTitle(first.Cells)
	for column := range joined.Cells {
		above, below := first.cell(column), second.cell(column)
		if column == named && below != "" && below != above {
			return first, false
		}
		spanned := column > 0 && above == "" && below != "" && second.cell(column-1) != ""
		joined.Cells[column], ok = cmp.Or(below, above), ok || spanned
		// Under Cost, Base says less than Cost Base does.
		if group := groupOver(first, column); below != "" && below != group && isKnownTitle(group) {
			joined.Cells[column] = group + " " + below
		}
	}
	return joined, ok && named >= 0
}

// overResources joins a header that has titles such as Wood and Stone with the row above, which says Cost or Production over them.
func overResources(above, header Row) (joined Row, ok bool) {
	joined = Row{Line: header.Line, Cells: slices.Clone(header.Cells)}
	for column, title := range header.Cells {
		group := groupOver(above, column)
		if words := wordsOf(group); isResource(title) && len(words) < 3 && (meaningOf("cost").rank(words) >= 0 || meaningOf("rate").rank(words) >= 0) {
			joined.Cells[column], ok = group+" "+title, true
		}
	}
	return joined, ok
}

func groupOver(r Row, column int) string {
	for column > 0 && r.cell(column) == "" {
		column--
	}
	return r.cell(column)
}

// titled gives each column that holds anything a title of its own, and lists those columns.
func titled(header Row, body []Row) (titles []string, columns []int) {
	var used []bool
	for _, r := range slices.Concat([]Row{header}, body) {
		used = append(used, make([]bool, max(0, len(r.Cells)-len(used)))...)
		for column, cell := range r.Cells {
			used[column] = used[column] || cell != ""
		}
	}
	taken := map[string]int{}
	nameless := nameTitle(header.Cells) < 0
	for column := range used {
		if !used[column] {
			continue
		}
		title, exact := unmark(header.cell(column))
		switch {
		case exact:
		case title == "" && nameless && holdsText(body, column):
			title, nameless = "name", false
		case title == "":
			title = fmt.Sprint("column ", len(titles)+1)
		default:
			title = strings.Join(strings.Fields(title), " ")
		}
		folded := formula.Fold(title)
		if taken[folded]++; taken[folded] > 1 && !exact {
			title = fmt.Sprintf("%s (%d)", title, taken[folded])
		}
		titles, columns = append(titles, title), append(columns, column)
	}
	return titles, columns
}
