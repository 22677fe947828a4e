// Package num holds the engine's two kinds of number: [Number], a 34-digit decimal, and [Fixed], Q32.32 fixed point.
// Both use integer instructions alone, so they give the same bits on every target, and neither allocates.
package num

import "math"

const (
	precision = 34
	// maxExponent bounds the power of ten of a Number's first digit, both ways.
	maxExponent = 9_000_000_000_000_000
	signBit     = 1 << 63
)

// Number is a decimal of 34 significant digits, from 1e-9000000000000000 to 9.99…e9000000000000000 either side of
// zero. Its zero value is 0. Results are rounded half to even, and one too small to hold is 0. There is no NaN,
// infinity or negative zero: an operation that has no result panics with an [Error].
//
// One value has several forms, which no operation tells apart. Compare with [Number.Cmp]; == does not compile.
type Number struct {
	_      [0]func()
	hi, lo uint64 // the coefficient, below 1e34; the top bit of hi is the sign
	exp    int64
}

// Error is what an operation on a [Number] panics with when it has no result.
type Error string

// The reasons why an operation has no result.
const (
	ErrDivisionByZero Error = "division by zero"
	ErrOverflow       Error = "overflow: a number must stay below 1e9000000000000001"
	ErrNegativeRoot   Error = "square root of a negative number"
	ErrLogarithm      Error = "logarithm of zero or of a negative number"
	ErrNegativeBase   Error = "fractional power of a negative number"
)

func (e Error) Error() string { return string(e) }

var one = Number{lo: 1}

// FromInt returns n as a Number.
func FromInt(n int64) Number {
	return Number{hi: uint64(n) & signBit, lo: magnitude(n)}
}

func magnitude(n int64) uint64 {
	return uint64((n ^ n>>63) - n>>63)
}

// signed returns the int64 of that magnitude and sign bit, if there is one.
func signed(m, sign uint64) (int64, bool) {
	if sign != 0 {
		return -int64(m), m <= signBit
	}
	return int64(m), m <= math.MaxInt64
}

func (a Number) coefficient() u128 { return u128{a.hi &^ signBit, a.lo} }
func (a Number) sign() uint64      { return a.hi & signBit }

// order returns the power of ten of a's first digit.
func (a Number) order() int64 { return a.exp + int64(a.coefficient().digits()) - 1 }

// IsZero reports whether a is 0.
func (a Number) IsZero() bool { return a.hi|a.lo == 0 }

// Sign returns -1, 0 or 1.
func (a Number) Sign() int {
	if a.IsZero() {
		return 0
	}
	return int(int64(a.hi)>>63 | 1)
}

// Neg returns -a.
func (a Number) Neg() Number {
	if !a.IsZero() {
		a.hi ^= signBit
	}
	return a
}

// Abs returns the magnitude of a.
func (a Number) Abs() Number {
	a.hi &^= signBit
	return a
}

// IsInt reports whether a is a whole number.
func (a Number) IsInt() bool { return a.exp >= 0 || a.trimmed().exp >= 0 }

// Int64 returns a if it is a whole number that an int64 holds.
func (a Number) Int64() (int64, bool) {
	if a.exp != 0 {
		a = a.compact()
	}
	if a.exp != 0 || a.hi&^signBit != 0 {
		return 0, false
	}
	n, ok := signed(a.lo, a.sign())
	if !ok {
		return 0, false
	}
	return n, true
}

// Cmp returns -1 if a < b, 0 if they are equal and 1 if a > b.
func (a Number) Cmp(b Number) int {
	direction := int(int64(a.hi)>>63 | 1)
	if a.sign() != b.sign() {
		return direction
	}
	x, y := a.coefficient(), b.coefficient()
	if a.exp != b.exp && !x.isZero() && !y.isZero() {
		if a.exp < b.exp {
			x, y, direction = y, x, -direction
		}
		gap := magnitude(a.exp - b.exp)
		if gap >= precision || !x.less(pow10[precision-gap]) {
			return direction
		}
		x = x.mulLow(pow10[gap])
	}
	switch {
	case x == y:
		return 0
	case x.less(y):
		return -direction
	}
	return direction
}

// trimmed returns the form of a whose coefficient ends in no zero. Equal values have the same trimmed form.
func (a Number) trimmed() Number {
	if a.IsZero() {
		return a
	}
	c, zeros := a.coefficient().trimZeros()
	return Number{hi: c.hi | a.sign(), lo: c.lo, exp: a.exp + int64(zeros)}
}

// compact returns the form of a that is quickest to work with: trimmed, but a whole number below 1e19 has exponent 0.
func (a Number) compact() Number {
	a = a.trimmed()
	if a.exp > 0 && a.exp < 19 && a.coefficient().less(pow10[19-a.exp]) {
		a.lo *= pow10[a.exp].lo
		a.exp = 0
	}
	return a
}
