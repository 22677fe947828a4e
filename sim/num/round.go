package num

import "math/bits"

// A rounding says what becomes of a magnitude that lies between two that can be held.
type rounding uint8

const (
	halfEven rounding = iota
	halfAway
	towardZero
	awayFromZero
)

// apply rounds a quotient q that left the remainder r of a divisor d.
func (mode rounding) apply(q, r, d u128) u128 {
	// The quotient goes up when r > threshold; a borrow tells so without a branch, which would be a coin toss.
	var threshold u128
	switch mode {
	case halfEven:
		r, threshold = r.add(r), d
		r.lo |= q.lo & 1 &^ d.lo
	case halfAway:
		r, threshold = r.add(r), d.sub(u128{lo: 1})
	case towardZero:
		return q
	}
	_, borrow := bits.Sub64(threshold.lo, r.lo, 0)
	_, borrow = bits.Sub64(threshold.hi, r.hi, borrow)
	lo, carry := bits.Add64(q.lo, 0, borrow)
	return u128{q.hi + carry, lo}
}

// round returns x * 10^exp to 34 digits. x has at most 72.
func round(sign uint64, x u256, exp int64, mode rounding) Number {
	digits := x.digits()
	if digits <= precision {
		return pack(sign, x.lo, exp)
	}
	k := digits - precision
	q, r := x.dropDigits(k)
	return pack(sign, mode.apply(q, r, pow10[k]), exp+int64(k))
}

// pack returns c * 10^exp, where c is at most 1e34.
func pack(sign uint64, c u128, exp int64) Number {
	if c.hi < hiOf1e34 && c.hi|c.lo != 0 && isOrdinary(exp) {
		return Number{hi: c.hi | sign, lo: c.lo, exp: exp}
	}
	return packEdge(sign, c, exp)
}

const hiOf1e34 = 10_000_000_000_000_000_000_000_000_000_000_000 >> 64

// isOrdinary reports whether every coefficient is in range at that exponent.
func isOrdinary(exp int64) bool { return uint64(exp+maxExponent) <= 2*maxExponent-precision }

func packEdge(sign uint64, c u128, exp int64) Number {
	if c == pow10[precision] {
		c, exp = pow10[precision-1], exp+1
	}
	a := Number{hi: c.hi | sign, lo: c.lo, exp: exp}
	if c.isZero() || a.order() < -maxExponent {
		return Number{}
	}
	if a.order() > maxExponent {
		panic(ErrOverflow)
	}
	return a
}

// Floor returns the greatest whole number that is not above a.
func (a Number) Floor() Number {
	if a.sign() != 0 {
		return a.roundAt(0, awayFromZero)
	}
	return a.roundAt(0, towardZero)
}

// Ceil returns the least whole number that is not below a.
func (a Number) Ceil() Number {
	if a.sign() != 0 {
		return a.roundAt(0, towardZero)
	}
	return a.roundAt(0, awayFromZero)
}

// Round returns the nearest whole number, taking halves away from zero.
func (a Number) Round() Number { return a.roundAt(0, halfAway) }

// RoundPlaces rounds to n decimal places, taking halves away from zero. A negative n rounds to tens, hundreds and so on.
func (a Number) RoundPlaces(n int) Number {
	return a.roundAt(-min(max(int64(n), -2*maxExponent), 2*maxExponent), halfAway)
}

// roundAt rounds to a multiple of 10^exp.
func (a Number) roundAt(exp int64, mode rounding) Number {
	if a.exp >= exp {
		return a
	}
	// Dropping more digits than there are leaves 0 and less than a half, however many more.
	k := uint(min(exp-a.exp, precision+1))
	q, r := u256{lo: a.coefficient()}.dropDigits(k)
	return pack(a.sign(), mode.apply(q, r, pow10[k]), exp)
}
