package fit

import (
	"cmp"
	"maps"
	"slices"

	"tickloom/sim/num"
)

// A series is some numbers in order, with a dial for each that may move, by its place.
type series struct {
	texts []string
	dials map[int]dial
	// passes lets a number that moves go past those that may not.
	passes bool
}

// scaled lists the dials in the order of their places. They share a knee, so that their levels can be compared.
func (c series) scaled() (dials []dial) {
	rows := slices.Sorted(maps.Keys(c.dials))
	var knee num.Number
	for _, r := range rows {
		if d := c.dials[r]; d.touchesZero() && (knee.IsZero() || d.ownKnee().Cmp(knee) < 0) {
			knee = d.ownKnee()
		}
	}
	for _, r := range rows {
		d := c.dials[r]
		d.scale(knee)
		c.dials[r], dials = d, append(dials, d)
	}
	if rising := c.keptRising(); rising != nil {
		return rising
	}
	return dials
}

// leastGap is the levels by which a cell stays above the one before, unless it is nearer now.
const leastGap = 0.01

// keptRising gives the dials of a series that rises, tied to their neighbours so that it goes on rising.
// It gives nil if the series does not rise, or if the bounds leave it no way to.
func (c series) keptRising() (dials []dial) {
	var first, last *num.Number
	lastMoves := false
	for r, text := range c.texts {
		value, err := readNumber("", text)
		if err != nil {
			continue
		}
		d, moves := c.dials[r]
		switch {
		case last == nil:
		case value.Cmp(*last) < 0:
			return nil
		case moves && d.compares(*last):
			gap := min(leastGap, d.origin-d.level(*last))
			if lastMoves {
				d.above, d.gap, d.low = true, gap, max(d.low, dials[len(dials)-1].low+gap)
			} else if !c.passes {
				d.low, d.hemmed = max(d.low, d.level(*last)+gap), true
			}
		case lastMoves && !moves && !c.passes && dials[len(dials)-1].compares(value):
			under := &dials[len(dials)-1]
			under.high = min(under.high, under.level(value)-min(leastGap, under.level(value)-under.origin))
			under.hemmed = true
		}
		if moves {
			dials = append(dials, d)
		}
		first, last, lastMoves = cmp.Or(first, &value), &value, moves
	}
	for j, d := range slices.Backward(dials) {
		if d.low > d.high+1e-12 || first.Cmp(*last) == 0 {
			return nil
		}
		if d.above {
			dials[j-1].high = min(dials[j-1].high, d.high-d.gap)
		}
	}
	return dials
}

// compares reports whether a value has a level on the dial. One that has none, it can never pass.
func (d *dial) compares(value num.Number) bool {
	return !d.knee.IsZero() || value.Sign() == d.was.Sign()
}
