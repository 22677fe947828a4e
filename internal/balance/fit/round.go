package fit

import (
	"math"
	"strings"

	"tickloom/sim/num"
)

// roundest is the shortest value whose level is between two others, and the nearest such to a third.
func (d *dial) roundest(low, level, high float64) num.Number {
	least, exact, most := d.valueAt(d.clamp(low)), d.valueAt(d.clamp(level)), d.valueAt(d.clamp(high))
	if between(least, d.was, most) {
		return d.was
	}
	unit, _ := d.unit()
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
	unit, _ := d.unit()
	mantissa, _, _ := strings.Cut(value.Div(unit).String(), "e")
	return len(strings.Trim(strings.Replace(mantissa, ".", "", 1), "-0"))
}

// unit is the time or the per cent that the value was typed in, or else 1.
func (d *dial) unit() (size num.Number, suffix string) {
	for suffix, size := range map[string]float64{"s": 1, "min": 60, "h": 3600, "d": 86400, "%": 0.01} {
		if strings.HasSuffix(strings.TrimSpace(d.text), suffix) {
			return decimal(size), suffix
		}
	}
	return one, ""
}

// spell writes a value in the manner of the one that it replaces: 20min, 15% or 1.4M.
func (d *dial) spell(value num.Number) string {
	if value.Cmp(d.was) == 0 {
		return d.text
	}
	size, suffix := d.unit()
	if at := strings.IndexAny(d.text, "kKMBT"); at >= 0 && value.Abs().Cmp(decimal(1e15)) < 0 {
		thousand := map[bool]string{true: "K", false: "k"}[d.text[at] == 'K']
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
	return value.Div(size).String() + suffix
}
