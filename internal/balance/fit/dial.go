package fit

import (
	"cmp"
	"math"
	"strconv"

	"tickloom/graph"
	"tickloom/sim/num"
)

// A dial is one value that may move.
//
// The search turns it by its level, which is the value's logarithm, since pacing goes by ratios. Where the bounds
// take in zero, the level runs straight through it, and bends into a logarithm at the knee.
type dial struct {
	name string
	// vary is the index of the request's entry that names it.
	vary int
	// edit says where it is kept, and whole what stands there now. Its own text is a part of that, if a cell lists levels.
	edit        graph.Edit
	whole, text string
	part        int
	was         num.Number
	// parameter is empty for a cell. Otherwise the dial sets that parameter in some of the scenarios.
	parameter string
	scenarios []int

	// least and most are its bounds, or nil.
	least, most *num.Number
	knee        num.Number
	negative    bool
	// These are levels. Low and high also leave room for the rest of a rising column.
	origin, low, high float64
	// pace is the change of level that counts as one step.
	pace float64

	// hemmed says that a cell beside it in a rising column may not move.
	hemmed bool
	// above says that it must stay above the dial before it, and gap by how many levels. With no gap they may be equal.
	above bool
	gap   float64
}

var one = num.FromInt(1)

func float(n num.Number) float64 {
	f, _ := strconv.ParseFloat(n.String(), 64) // Out of range it gives an infinity or zero, which will do.
	return f
}

func decimal(f float64) num.Number {
	n, _ := num.Parse(strconv.FormatFloat(f, 'e', -1, 64))
	return n
}

// touchesZero reports whether zero is its value or within its bounds.
func (d *dial) touchesZero() bool {
	sign := d.was.Sign()
	return sign == 0 || d.least != nil && d.least.Sign() != sign || d.most != nil && d.most.Sign() != sign
}

// ownKnee is small beside the value or, for zero, beside the bounds.
func (d *dial) ownKnee() num.Number {
	size := d.was
	for _, bound := range []*num.Number{d.most, d.least} {
		if size.IsZero() && bound != nil {
			size = *bound
		}
	}
	if size.IsZero() {
		size = one
	}
	return size.Abs().Div(num.FromInt(20))
}

// scale works out the levels, for a knee that is zero if the value keeps its sign.
func (d *dial) scale(knee num.Number) {
	d.knee, d.negative, d.pace = knee, d.was.Sign() < 0, 1
	d.origin = d.level(d.was)
	// Without a bound there is room for a thousand orders of magnitude.
	reach := max(2300, math.Abs(d.origin))
	d.low, d.high = d.origin-reach, d.origin+reach
	if d.least != nil {
		d.low = d.level(*d.least)
	} else if !knee.IsZero() && !d.negative && (d.most == nil || d.most.Sign() > 0) {
		d.low = min(d.level(d.was.Mul(decimal(1e-9))), d.origin)
	}
	if d.most != nil {
		d.high = d.level(*d.most)
	} else if !knee.IsZero() && d.negative && (d.least == nil || d.least.Sign() < 0) {
		d.high = d.level(d.was.Mul(decimal(1e-9)))
	}
	d.low, d.high = min(d.low, d.high), max(d.low, d.high)
	// A value near 1 is often a growth, of which only the part beyond 1 counts.
	if beyond := math.Abs(math.Log(float(d.was))); beyond > 0 && beyond < math.Ln2 {
		d.pace = max(beyond, 0.01)
	}
}

func (d *dial) level(value num.Number) float64 {
	if !d.knee.IsZero() {
		return float64(value.Sign()) * float(value.Abs().Div(d.knee).Add(one).Ln())
	}
	return float64(value.Sign()) * float(value.Abs().Ln())
}

func (d *dial) clamp(level float64) float64 { return min(max(level, d.low), d.high) }

// valueAt is the value at a level, within the bounds.
func (d *dial) valueAt(level float64) (value num.Number) {
	switch {
	case !d.knee.IsZero():
		value = decimal(math.Abs(level)).Exp().Sub(one).Mul(d.knee).Mul(num.FromInt(int64(cmp.Compare(level, 0))))
	case d.negative:
		value = decimal(-level).Exp().Neg()
	default:
		value = decimal(level).Exp()
	}
	// A level is a float, so the digits beyond these are noise.
	return d.bounded(significant(value, 13))
}

func (d *dial) bounded(value num.Number) num.Number {
	switch {
	case d.least != nil && value.Cmp(*d.least) < 0:
		return *d.least
	case d.most != nil && value.Cmp(*d.most) > 0:
		return *d.most
	}
	return value
}
