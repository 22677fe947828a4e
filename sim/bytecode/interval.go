package bytecode

import "tickloom/sim/num"

// An Interval is all the numbers from Lo to Hi.
type Interval struct{ Lo, Hi num.Number }

// Single reports whether the interval holds just one number.
func (v Interval) Single() bool { return v.Lo.Cmp(v.Hi) == 0 }

// Including widens the interval to hold a number.
func (v Interval) Including(n num.Number) Interval {
	return Interval{Lesser(v.Lo, n), Greater(v.Hi, n)}
}

func (v Interval) clearOfZero() bool { return v.Lo.Sign() > 0 || v.Hi.Sign() < 0 }

// A shape is how a function behaves while its arguments move. The zero shape is unlisted, and bounds nothing.
type shape struct {
	// cornered reports whether the function is monotone in each argument over these intervals.
	cornered func(a, b Interval) bool
	// turnsAtZero makes zero one more corner of the first argument.
	turnsAtZero bool
}

var (
	monotone               = monotoneIf(func(_, _ Interval) bool { return true })
	monotoneEachSideOfZero = shape{cornered: monotone.cornered, turnsAtZero: true}
	notBounded             = monotoneIf(func(_, _ Interval) bool { return false })
)

func monotoneIf(condition func(a, b Interval) bool) shape { return shape{cornered: condition} }

func divisorIsClearOfZero(_, b Interval) bool { return b.clearOfZero() }

func baseKeepsItsSign(a, b Interval) bool {
	return a.Lo.Sign() > 0 || a.Lo.IsZero() && b.Lo.Sign() > 0 || b.Single() && a.clearOfZero()
}

func staysInOnePeriod(a, b Interval) bool {
	return b.Single() && a.Hi.Settled().Sub(a.Lo.Settled()).Cmp(b.Lo.Settled().Abs()) < 0 && modOf(a.Lo, b.Lo).Cmp(modOf(a.Hi, b.Lo)) < 0
}

// Bound gives an interval that holds every value of [Fn.Number] over two others, and reports
// whether it can. Rounding is monotone, so the corners decide. It panics as Number does at a corner.
func (fn Fn) Bound(a, b Interval) (Interval, bool) { return functions[fn].bound(a, b) }

func (f *function) bound(a, b Interval) (Interval, bool) {
	first := f.number(a.Lo, b.Lo)
	result := Interval{first, first}
	aMoves, bMoves := !a.Single(), f.arity == 2 && !b.Single()
	if !aMoves && !bMoves {
		return result, true
	}
	if f.shape.cornered == nil || !f.shape.cornered(a, b) {
		return result, false
	}
	if f.shape.turnsAtZero && !a.clearOfZero() {
		result = result.Including(f.number(num.Number{}, b.Lo))
	}
	if aMoves {
		result = result.Including(f.number(a.Hi, b.Lo))
	}
	if bMoves {
		result = result.Including(f.number(a.Lo, b.Hi))
	}
	if aMoves && bMoves {
		result = result.Including(f.number(a.Hi, b.Hi))
	}
	return result, true
}
