package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
)

// A Table is what was read.
type Table struct {
	// Rows are all of one length. Unless they are a block, the header comes first.
	Rows [][]string `json:"rows"`
	// Notes tell what was left out or changed.
	Notes []string `json:"notes"`
	// Questions are all that the cells raise. Until one is answered, its cells stand as they were written.
	Questions []Question `json:"questions"`
}

// A reader makes formulas of a layout's cells.
type reader struct {
	Answers
	notes []string
	// asked holds the question about the first cell of each kind in doubt, and counts how many there are.
	asked  []Question
	counts map[string]int
}

func holdsFormulas(fills graph.Port) bool {
	return fills.Key == "" || fills.Field == graph.FormulaField
}

// Read gives the table's cells as formulas. Fills has the input that each column is to fill, where it has one.
func (l *Layout) Read(fills map[int]graph.Port, answers Answers) *Table {
	width := len(l.Header)
	if len(l.rows) > 0 {
		width = len(l.rows[0].Cells)
	}
	numeric := make([]bool, width)
	for i := range numeric {
		numeric[i] = holdsFormulas(fills[i])
	}
	r := &reader{Answers: answers, notes: append([]string{}, l.notes...), asked: []Question{}, counts: map[string]int{}}
	marks, question := l.decimalMarks(numeric, answers.Decimal)
	if question != nil {
		r.asked = append(r.asked, *question)
	}
	rows := make([][]string, len(l.rows))
	for i := range rows {
		rows[i] = make([]string, width)
	}
	for at := range width {
		c := l.survey(at, column{fills: fills[at], mark: marks[at]})
		for i, row := range l.rows {
			rows[i][at] = r.cell(c, row, at)
		}
	}
	if l.Header != nil {
		for at := range width {
			if slices.Contains([]string{"cost", "rate", "factor"}, fills[at].Key) {
				r.gatherLevels(l.Header, rows, at)
			}
		}
		rows = r.joinLevels(rows, fills, l.ByLevel())
		evenPrices(rows, fills)
		rows = slices.Insert(rows, 0, l.Header)
	}
	for i, q := range r.asked {
		r.asked[i].Text += settles(r.counts[q.Option])
	}
	return &Table{Rows: rows, Notes: r.notes, Questions: r.asked}
}

func (r *reader) cell(c column, row Row, at int) string {
	text, exact := unmark(row.Cells[at])
	if row.typed(at) {
		c.mark = "."
	}
	switch {
	case exact || text == "":
		return text
	case c.fills.Key != "name" && c.fills.Key != "" && isDash(text):
		return ""
	case c.fills.Field == graph.NameField:
		return strings.Join(strings.Fields(text), " ")
	case !holdsFormulas(c.fills):
		return text
	}
	text = strings.TrimSpace(strings.TrimPrefix(text, "="))
	levels := formula.SplitLevels(text)
	if c.fills.Key != "" && isList(text) {
		levels = strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("/;,[]{} ", r) })
	} else if len(levels) > 1 && !isSeveral(text) {
		return text
	}
	for i, level := range levels {
		levels[i] = r.value(c, row.Line, level)
	}
	return strings.Join(levels, "|")
}

// value reads one number, or leaves a formula as it is.
func (r *reader) value(c column, line int, text string) string {
	number := c.number(text, false)
	switch m := lettered.FindStringSubmatch(number); {
	case (isEndless(text) || number == "-1") && (c.fills.Key == "max" || c.fills.Key == "cap"):
		return "Infinity"
	case isFree(text) && c.fills.Key == "cost":
		return "0"
	case isRange(text):
		return r.ranged(c, line, text)
	case strings.HasSuffix(number, "%"), c.shares && isBare(number) && changeTitle.MatchString(c.title) && !strings.ContainsAny(text, "x×"):
		return r.share(c, line, number)
	case m == nil || isQuantity(number):
		return cmp.Or(number, text)
	case m[2] == "m" && c.times && !c.amounts:
		return m[1] + "min"
	case m[2] == "m" && c.amounts && !c.times:
		return m[1] + "M"
	case m[2] != "m" && c.letters:
		return fmt.Sprintf("%se%d", m[1], 15+3*(26*int(m[2][0]-'a')+int(m[2][1]-'a')))
	}
	return text
}

// numberIn is a cell's number, or "" if it is none or is in doubt.
func numberIn(cell, mark string) string {
	switch point, comma := readings(cell); {
	case mark == ".", point == comma:
		return point
	case mark == "," && comma != "", point == "":
		return comma
	case comma == "":
		return point
	}
	return ""
}

// valueOf is a number in plain digits.
func valueOf(number string) string {
	if value, err := formula.ParseNumber(number); err == nil {
		return value.String()
	}
	return number
}
