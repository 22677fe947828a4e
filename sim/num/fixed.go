package num

import (
	"math"
	"math/bits"
	"runtime"
)

// Fixed is a Q32.32 fixed-point number: a count of 2^-32, from -2147483648 to just under 2147483648. Compare values
// with Go's own operators. Results are rounded to the nearest. No operation panics: one that may have no result, by
// overflow or otherwise, also returns whether it has, and the value means nothing when it has not.
type Fixed int64

const fractionBits = 32

// One is 1 as a Fixed.
const One Fixed = 1 << fractionBits

// FixedFromInt returns n as a Fixed, if it is in range.
func FixedFromInt(n int64) (Fixed, bool) { return Fixed(n << fractionBits), n == int64(int32(n)) }

func fixedOf(m u128, sign uint64) (Fixed, bool) {
	n, ok := signed(m.lo, sign)
	return Fixed(n), ok && m.hi == 0
}

// Add returns a + b.
func (a Fixed) Add(b Fixed) (Fixed, bool) {
	sum := a + b
	return sum, (sum^a)&(sum^b) >= 0
}

// Sub returns a - b.
func (a Fixed) Sub(b Fixed) (Fixed, bool) {
	difference := a - b
	return difference, (a^b)&(a^difference) >= 0
}

// Mul returns a * b. A half rounds upward.
func (a Fixed) Mul(b Fixed) (Fixed, bool) {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	lo, carry := bits.Add64(lo, 1<<31, 0)
	hi += carry - uint64(a>>63&b+b>>63&a)
	return Fixed(hi<<32 | lo>>32), hi+1<<31 < 1<<32
}

// Div returns a / b. A half rounds away from zero.
func (a Fixed) Div(b Fixed) (Fixed, bool) {
	x, y := magnitude(int64(a)), magnitude(int64(b))
	lo, carry := bits.Add64(x<<fractionBits, y>>1, 0)
	hi := x>>fractionBits + carry
	if hi >= y {
		return 0, false
	}
	var q uint64
	if runtime.GOARCH != "amd64" && hi>>15|y>>48 == 0 {
		// Other targets divide two words in software; two plain divisions are several times quicker.
		top := funnel(hi, lo, 16)
		q = top/y<<16 | (top%y<<16|lo&0xffff)/y
	} else {
		q, _ = bits.Div64(hi, lo, y)
	}
	negative := uint64((a ^ b) >> 63)
	return Fixed(q ^ negative - negative), q <= math.MaxInt64-negative
}

// Mod returns what is left of a after taking out a whole number of b. It has the sign of b.
func (a Fixed) Mod(b Fixed) (Fixed, bool) {
	if b == 0 {
		return 0, false
	}
	r := a % b
	if r^b < 0 && r != 0 {
		return r + b, true
	}
	return r, true
}

// Neg returns -a.
func (a Fixed) Neg() (Fixed, bool) { return -a, a != math.MinInt64 }

// Abs returns the magnitude of a.
func (a Fixed) Abs() (Fixed, bool) { return max(a, -a), a != math.MinInt64 }

// Floor returns the greatest whole number that is not above a.
func (a Fixed) Floor() Fixed { return a &^ (One - 1) }

// Ceil returns the least whole number that is not below a.
func (a Fixed) Ceil() (Fixed, bool) {
	raised := a + (One - 1)
	return raised.Floor(), raised > a
}

// Round returns the nearest whole number, taking halves away from zero.
func (a Fixed) Round() (Fixed, bool) {
	raised := a + One/2 + a>>63
	return raised.Floor(), raised > a
}

// Number returns the shortest decimal that converts back to a, so the Fixed nearest 0.1 gives 0.1.
func (a Fixed) Number() Number {
	m := magnitude(int64(a))
	rest, digits, scale, exp := m%uint64(One), uint64(0), uint64(1), int64(0)
	for 2*min(rest, uint64(One)-rest) >= scale {
		rest *= 10
		digits, rest = digits*10+rest>>fractionBits, rest%uint64(One)
		scale, exp = scale*10, exp-1
	}
	c := u128{lo: m >> fractionBits}.mulLow(u128{lo: scale}).add(u128{lo: digits + rest>>(fractionBits-1)})
	return Number{hi: c.hi | uint64(a)&signBit, lo: c.lo, exp: exp}
}

// String returns the text of [Fixed.Number].
func (a Fixed) String() string { return a.Number().String() }

// Fixed returns the Fixed nearest a, if that is in range. A half rounds away from zero.
func (a Number) Fixed() (Fixed, bool) {
	if a.order() > 9 {
		return 0, false
	}
	if a.exp >= 0 {
		return fixedOf(a.coefficient().mulLow(pow10[a.exp]).shl(fractionBits), a.sign())
	}
	// A half has 33 decimals, so digits past the 38th cannot change the result.
	if a = a.roundAt(-maxDrop, towardZero); a.IsZero() {
		return 0, true
	}
	q, r := u256{lo: a.coefficient()}.shl(fractionBits).dropDigits(uint(-a.exp))
	return fixedOf(halfAway.apply(q, r, pow10[-a.exp]), a.sign())
}
