package fit

import (
	"math"
	"strings"

	"tickloom/graph/formula"
	"tickloom/sim/num"
)

// roundest is the shortest value whose level is between two others, and the nearest such to a third.
func (d *dial) roundest(low, level, high float64) num.Number {
	least, exact, most := d.valueAt(d.clamp(low)), d.valueAt(d.clamp(level)), d.valueAt(d.clamp(high))
	if between(least, d.was, most) {
		return d.was
	}
	unit, _ := unitOf(d.text)
	return d.bounded(shortest(least.Div(unit), exact.Div(unit), most.Div(unit)).Mul(unit))
}

func between(least, value, most num.Number) bool {
	return value.Cmp(least) >= 0 && value.Cmp(most) <= 0
}

// shortest is the number of fewest digits from least to most, and among those the nearest to one that lies there.
func shortest(least, exact, most num.Number) num.Number {
	if between(least, num.Number{}, most) {
		return num.Number{}
	}
	unit := magnitude(exact)
	for range 34 {
		near := exact.Div(unit).Round().Mul(unit)
		other := near.Add(unit.Mul(num.FromInt(int64(exact.Cmp(near)))))
		for _, short := range []num.Number{near, other} {
			if between(least, short, most) {
				return short
			}
		}
		unit = unit.Div(ten)
	}
	return exact
}

var ten = num.FromInt(10)

// magnitude is the power of ten at a number's first digit.
func magnitude(value num.Number) num.Number { return ten.Pow(value.Abs().Log10().Floor()) }

// significant rounds to so many digits.
func significant(value num.Number, digits int) num.Number {
	if value.IsZero() {
		return value
	}
	unit := magnitude(value)
	return value.Div(unit).RoundPlaces(digits - 1).Mul(unit)
}

// digits counts a value's significant digits, in the dial's unit.
func (d *dial) digits(value num.Number) int {
	unit, _ := unitOf(d.text)
	mantissa, _, _ := strings.Cut(value.Div(unit).String(), "e")
	return len(strings.Trim(strings.Replace(mantissa, ".", "", 1), "-0"))
}

// unitOf is the time or the per cent that a value is typed in, or else 1. For a time such as 2 h 15 min, it is the largest that fits.
func unitOf(text string) (size num.Number, suffix string) {
	text, size = strings.TrimSpace(text), one
	if strings.HasSuffix(text, "%") {
		return decimal(0.01), "%"
	}
	seconds, isTime := formula.ParseDuration(text)
	for i, name := range []string{"s", "min", "h", "d"} {
		unit := num.FromInt([]int64{1, 60, 3600, 86400}[i])
		if isTime && strings.TrimLeft(text, "0123456789. ") == name {
			return unit, name
		}
		if isTime && (i == 0 || seconds.Cmp(unit) >= 0) {
			size, suffix = unit, name
		}
	}
	return size, suffix
}

// spell writes a value in the manner of the one that it replaces: 20min, 15% or 1.4M.
func (d *dial) spell(value num.Number) string {
	if value.Cmp(d.was) == 0 {
		return d.text
	}
	size, suffix := unitOf(d.text)
	if at := strings.IndexAny(d.text, "kKMBT"); at >= 0 && suffix == "" && value.Abs().Cmp(decimal(1e15)) < 0 {
		thousand := map[bool]string{true: "k", false: "K"}[d.text[at] == 'k']
		for i, name := range []string{thousand, "M", "B", "T"} {
			if power := decimal(math.Pow10(3 * (i + 1))); value.Abs().Cmp(power) >= 0 {
				size, suffix = power, name
			}
		}
	}
	if suffix == "" && !value.IsZero() && (value.Abs().Cmp(decimal(1e15)) >= 0 || strings.ContainsAny(d.text, "eE") && value.Abs().Cmp(decimal(1e5)) >= 0) {
		size, suffix = magnitude(value), "e"+value.Abs().Log10().Floor().String()
	}
	// A bound may be no whole share of the unit, as 10 seconds is not of a minute.
	if d.digits(value) > 20 {
		return value.String()
	}
	// With its sign, a factor of +20% means 1.2.
	if suffix == "%" && value.Sign() >= 0 && strings.ContainsAny(d.text, "+-−") {
		return "+" + value.Div(size).String() + suffix
	}
	return value.Div(size).String() + suffix
}
