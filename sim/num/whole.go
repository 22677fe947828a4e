package num

// soundDigits is how many of a number's digits are taken to be free of the errors of working it out.
const soundDigits = 30

// Settled returns the nearest whole number if a differs from that only past its 30th digit, and by less than a
// hundredth. Otherwise it returns a. So 10 / 3 * 3 settles at 10. It is monotone.
func (a Number) Settled() Number {
	if a.isShort() {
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
