package sheet

import (
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/sim/num"
)

// A column is one as it is being read.
type column struct {
	title string
	// fills is the input that it fills, if its Key is not empty.
	fills graph.Port
	mark  string
	// times and letters are true if it has cells such as 2h, and such as 7aa. Amounts is, for one such as 5k.
	times, letters, amounts bool
	// codes is true if it has a cell such as 3-1, so that 1-3 is no range either.
	codes bool
	// unit is what its title has its bare numbers end in.
	unit string
	// shares is true of growths or factors with a cell such as 20% or 0.2, beside which 150% is in doubt too.
	shares bool
}

func (c column) multiplies() bool { return c.fills.Key == "growth" || c.fills.Key == "factor" }

// number is a cell's, with the column's unit, or "" if it is none or is in doubt.
func (c column) number(cell string, typed bool) string {
	if typed {
		c.mark = "."
	}
	switch number := numberIn(cell, c.mark); {
	case c.unit == "" || number == "":
		return number
	case isBare(number) && c.unit == "%" && strings.HasPrefix(cell, "+"):
		return "+" + number + "%"
	case isBare(number):
		return number + c.unit
	case c.unit[0] == '/' && isQuantity(number):
		return valueOf(number) + c.unit
	default:
		return number
	}
}

func (c column) isShare(number string) bool {
	value, err := formula.ParseNumber(number)
	if err != nil || !startsWithDigit(number) {
		return false
	}
	percent, size := strings.HasSuffix(number, "%"), value.Cmp(num.FromInt(1))
	// A Bonus of 150% may be a change too, and so is a Price increase of 100%. A Growth of 115% is not.
	if percent && changeTitle.MatchString(c.title) && (c.fills.Key == "factor" || size == 0 && strings.Contains(strings.ToLower(c.title), "increase")) {
		return true
	}
	return size < 0 && (percent || mayBeChange(c.title, number))
}

// survey finds what a column's cells say of each other.
func (l *Layout) survey(at int, c column) column {
	if l.Header != nil {
		c.title = l.Header[at]
	}
	c.times = c.fills.Key == "cycle" || c.fills.Key == "seconds"
	if c.fills.Key != "" {
		c.unit = unitOf(c.title, c.fills.Key)
	}
	for _, r := range l.rows {
		cell := r.Cells[at]
		if c.multiplies() && !c.shares {
			c.shares = slices.ContainsFunc(strings.Split(cell, "|"), func(level string) bool { return c.isShare(c.number(level, r.typed(at))) })
		}
		if isRange(cell) {
			low, high, ok := ends(cell, ".")
			c.codes = c.codes || ok && low.Cmp(high) >= 0
		}
		if unit := strings.TrimLeft(cell, decimalDigits+"., "); startsWithDigit(cell) && unit != "" && unit != "m" && isNumber(cell) {
			_, isTime := formula.ParseDuration(cell)
			c.times, c.letters = c.times || isTime, c.letters || len(unit) == 2 && unit[0] == 'a'
			c.amounts = c.amounts || len(unit) == 1 && strings.ContainsAny(unit, "kKbBtT")
		}
	}
	return c
}
