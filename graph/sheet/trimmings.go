package sheet

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"tickloom/graph/formula"
)

var (
	fence = regexp.MustCompile("^(```+|~~~+) ?\\w*$")
	rule  = regexp.MustCompile(`^(-{3,}|:-+:?|-+:)$`)
	// aside is what stands in a row of units under a column that has none, or is plainly a unit.
	aside = regexp.MustCompile(`^(|[-–—]|\(.*\)|\[.*\])$`)
	// What begins with # and is no comment: a row's number, a colour, or a spreadsheet's error.
	hashed   = regexp.MustCompile(`^#(\d+|\d+ .*|[[:xdigit:]]{6}|[A-Z/0]+[!?]|N/A)$`)
	totals   = regexp.MustCompile(`(?i)^((grand |sub-? ?)?totals?|sum|summe|gesamt|average|합계|총계|총합|소계|合計|総計|小計|合计|总计)\s*:?$`)
	typeName = regexp.MustCompile(`(?i)^((u?(int|integer|long|short|byte)|float|double|decimal|number|num|big(int|integer|number|double)|str|string|text|bool|boolean|enum\S*|key|(list|array)<.*>)\d{0,3}(\[\]|\?)?|client|server|both)$`)
)

// isMarkdown reports whether a row is a code block's fence, or the rule under a table's header.
func (r Row) isMarkdown() bool {
	if r.filled() == 1 && fence.MatchString(r.Cells[0]) {
		return true
	}
	// Between outer bars, a single dash is a rule too.
	if r.filled() > 1 && r.cell(0) == "" && r.filled() == len(r.Cells)-2 && r.all(func(cell string) bool { return strings.Trim(cell, ":-") == "" }) {
		return true
	}
	return r.filled() > 0 && r.all(func(cell string) bool { return strings.Contains(cell, "-") && rule.MatchString(cell) })
}

func (r Row) isComment() bool {
	first := r.cell(r.firstFilled())
	return strings.HasPrefix(first, "//") || strings.HasPrefix(first, "#") && !hashed.MatchString(first)
}

// isTotal is true of a row that says Total in any column, and has nothing else but numbers.
func (r Row) isTotal() bool {
	return slices.ContainsFunc(r.Cells, isTotal) && r.all(func(cell string) bool { return isTotal(cell) || isNumber(cell) || isDash(cell) || cell[0] == '=' })
}

func (r Row) givesTypes() bool {
	types := 0
	for _, cell := range r.Cells {
		if typeName.MatchString(cell) {
			types++
		}
	}
	return types > 1 && 3*types >= 2*r.filled() && !r.hasNumber()
}

func isTotal(cell string) bool { return len(cell) < 16 && totals.MatchString(cell) }

// A trimmer tells the rows under a header that are not things.
type trimmer struct {
	header Row
	body   []Row
	// named is the column that seems to name the rows, or -1.
	named int
	// wide says that most rows have several cells, so that one alone stands out.
	wide bool
}

func newTrimmer(header Row, body []Row) trimmer {
	t, balance := trimmer{header: header, body: body, named: nameTitle(header.Cells)}, 0
	for _, r := range body {
		if r.filled() > 1 {
			balance++
		} else if !r.isComment() {
			balance--
		}
	}
	t.wide = balance >= 0
	return t
}

// why says what a row is, if it is no thing. Leading is true until the first thing has come.
func (t trimmer) why(i int, leading bool) string {
	r := t.body[i]
	switch {
	case r.marked():
	case slices.Equal(r.Cells, t.header.Cells):
		return repeatedHeader
	case r.isComment():
		return "a comment"
	case r.isTotal():
		return "a row of totals"
	case leading && r.givesTypes():
		return "a row of types"
	case leading && t.givesUnits(r, t.body[i+1:]):
		return "a row of units"
	case leading && t.givesCaptions(r, t.body[i+1:]):
		return "a row of captions"
	case t.wide && r.filled() == 1 && r.firstFilled() <= max(t.named, t.header.firstFilled()) && !r.hasNumber():
		return "a heading"
	}
	return ""
}

// repeatedHeader is left out with no note, since nothing is lost with it.
const repeatedHeader = "the header again"

// givesUnits reports whether a row gives units, such as $ and per second, for columns of numbers.
// A unit such as gold could be a formula too, so the row must also lack a name, or hold what no formula could be.
func (t trimmer) givesUnits(units Row, rows []Row) bool {
	var overNumbers, certain bool
	for column, cell := range units.Cells {
		switch {
		case column == t.named:
			if !aside.MatchString(cell) {
				return false
			}
			certain = certain || !slices.ContainsFunc(rows, func(r Row) bool { return r.cell(column) == "" })
		case strings.ContainsAny(strings.TrimPrefix(strings.Trim(cell, "()[]"), "1/"), decimalDigits):
			return false
		case cell != "" && holdsNumbers(rows, column):
			overNumbers, certain = true, certain || !isFormula(cell)
		case !aside.MatchString(cell):
			return false
		}
	}
	return overNumbers && certain
}

// givesCaptions reports whether a row titles the columns again, in other words or another language.
// Its words over numbers could be formulas too, so it must call the names so, or be in another script, or have several that are none.
func (t trimmer) givesCaptions(captions Row, rows []Row) bool {
	if captions.hasNumber() {
		return false
	}
	var overNumbers, foreign, phrases int
	for column, cell := range captions.Cells {
		if cell == "" || isDash(cell) || !holdsNumbers(rows, column) {
			continue
		}
		if overNumbers++; isLatin(cell) != isLatin(t.header.cell(column)) {
			foreign++
		}
		if !isFormula(cell) {
			phrases++
		}
	}
	return overNumbers > 0 && (nameTitle(captions.Cells) == max(t.named, 0) || foreign == overNumbers || phrases > 1)
}

func isFormula(cell string) bool {
	_, err := formula.Parse(cell)
	return err == nil
}

func isArithmetic(cell string) bool {
	return strings.ContainsAny(cell, "*^") && strings.ContainsAny(cell, decimalDigits) && isFormula(cell)
}

func isLatin(cell string) bool {
	return !strings.ContainsFunc(cell, func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) })
}

// sampled is how many of a column's cells are enough to tell what it holds.
const sampled = 200

// leaning is how many more of a column's cells are numbers than are not. Dashes count for neither.
func leaning(rows []Row, column int) (balance int) {
	seen := 0
	for _, r := range rows {
		cell, _ := unmark(r.cell(column))
		if cell == "" || isDash(cell) {
			continue
		}
		if balance--; isNumber(cell) || isSeveral(cell) || isEndless(cell) || isFree(cell) || isArithmetic(cell) {
			balance += 2
		}
		if seen++; seen == sampled {
			break
		}
	}
	return balance
}

func holdsNumbers(rows []Row, column int) bool { return leaning(rows, column) > 0 }

// numberish is how a cell begins that is meant as a number, whether or not it can be read as one.
var numberish = regexp.MustCompile(`^[-+−~x×]?\p{Sc}?\d`)

// meansNumbers reports whether a third or more of a column's cells are meant as numbers.
func meansNumbers(rows []Row, column int) bool {
	meant, filled := 0, 0
	for _, r := range rows[:min(len(rows), sampled)] {
		if cell := r.cell(column); numberish.MatchString(cell) {
			meant++
		} else if cell != "" && !isDash(cell) {
			filled++
		}
	}
	return meant > 0 && 2*meant >= filled
}

func holdsText(rows []Row, column int) bool { return leaning(rows, column) < 0 }
