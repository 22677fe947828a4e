package sheet

import (
	"fmt"
	"regexp"
	"strings"
)

// evidence is what some cells say of their decimal mark.
type evidence struct {
	// points and commas are true if a cell can be read only so.
	points, commas bool
	// surely is true if such a cell with a comma could not be a list, as 1,2 could.
	surely bool
	// doubts are the cells that can be read both ways, and commaDoubts is true if one of them is like 1,500.
	doubts      []doubt
	commaDoubts bool
}

type doubt struct {
	line               int
	cell, point, comma string
}

var mayBeList = regexp.MustCompile(`^[1-9]\d*,\d+$`)

func (l *Layout) weigh(column int) (e evidence) {
	for _, r := range l.rows {
		if r.typed(column) || !strings.ContainsAny(r.Cells[column], ".,．，") {
			continue
		}
		for cell := range strings.SplitSeq(strings.TrimPrefix(r.Cells[column], "="), "|") {
			switch point, comma := readings(strings.TrimSpace(cell)); {
			case point == comma:
			case comma == "":
				e.points = true
			case point == "":
				e.commas, e.surely = true, e.surely || !mayBeList.MatchString(cell)
			default:
				e.doubts, e.commaDoubts = append(e.doubts, doubt{r.Line, cell, point, comma}), e.commaDoubts || strings.Contains(cell, ",")
			}
		}
	}
	return e
}

// decimalMarks settles the mark of each column that is to hold numbers. Its own cells do that best: beside 1.15, 1,100 is 1100.
// Other columns count too, but never make 1.5 of 1,500. A mark that stays in doubt is empty, and has a question.
func (l *Layout) decimalMarks(numeric []bool, answer string) (marks []string, question *Question) {
	var all evidence
	own := make([]evidence, len(numeric))
	for column := range own {
		if numeric[column] {
			e := l.weigh(column)
			own[column], all.points, all.commas, all.surely = e, all.points || e.points, all.commas || e.commas, all.surely || e.surely
			all.commaDoubts = all.commaDoubts || e.commaDoubts
		}
	}
	var doubts []doubt
	for _, e := range own {
		mark := ""
		switch {
		case e.points && !e.commas:
			mark = "."
		case e.commas && !e.points && (e.surely || !e.commaDoubts):
			mark = ","
		case e.commas:
		// Where commas part the cells and stand in no number, the point is the decimal mark.
		case !all.commas && (all.points || l.separator == ',' && !all.commaDoubts):
			mark = "."
		case all.commas && !all.points && !e.commaDoubts && (all.surely || l.separator == ';'):
			mark = ","
		}
		if mark == "" {
			doubts = append(doubts, e.doubts...)
		}
		if answer != "" {
			mark = answer
		}
		marks = append(marks, mark)
	}
	if len(doubts) == 0 {
		return marks, nil
	}
	first := doubts[0]
	return marks, &Question{
		Option: "decimal", Answer: answer, Text: fmt.Sprintf("What does %s on line %d mean?%s", first.cell, first.line, settles(len(doubts))),
		Choices: []Choice{{".", "Decimal point", valueOf(first.point)}, {",", "Decimal comma", valueOf(first.comma)}},
	}
}
