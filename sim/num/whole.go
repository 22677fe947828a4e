package num

import "math/bits"

// soundDigits is how many of a number's digits are taken to be free of the errors of working it out.
const soundDigits = 30

// Settled returns the nearest whole number if a differs from that only past its 30th digit, and by less than a
// hundredth. Otherwise it returns a. So 10 / 3 * 3 settles at 10. It is monotone.
func (a Number) Settled() Number {
	if a.exp >= 0 {
		return a
	}
	return a.settledFraction()
}

func (a Number) settledFraction() Number {
	if a.isShort() || !a.hasRun() {
		return a
	}
	return a.settledAt(a.Round())
}

// SettledHalves is [Number.Settled] for the halves between whole numbers, where rounding to the nearest tips.
func (a Number) SettledHalves() Number {
	if a.isShort() {
		return a
	}
	return a.settledAt(a.Floor().Add(Number{lo: 5, exp: -1}))
}

// hasRun reports whether a's first two decimals are both 0 or both 9, and more follow, as they do near a whole number.
func (a Number) hasRun() bool {
	if a.exp >= -2 || a.exp < -precision-2 {
		return false
	}
	q, _ := u256{lo: a.coefficient()}.dropDigits(uint(-a.exp - 2))
	_, decimals := bits.Div64(q.hi%100, q.lo, 100)
	return decimals == 0 || decimals == 99
}

// isShort reports whether a has no fraction past its 30th digit.
func (a Number) isShort() bool { return a.exp >= 0 || a.coefficient().less(pow10[soundDigits]) }

func (a Number) settledAt(near Number) Number {
	gap := a.Sub(near).Abs()
	if gap.IsZero() || gap.order() >= -2 {
		return a
	}
	if gap.exp += soundDigits; gap.Cmp(near.Abs()) < 0 {
		return near
	}
	return a
}
