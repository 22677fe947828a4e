package num

import "math/bits"

// A wide is the working type of powers, logarithms and angles: a binary number of 256 bits, in software. That is 143
// bits more than a Number, so errors of the last few bits vanish when a result is rounded.
type wide struct {
	m   u256  // 0, or its top bit is set
	exp int64 // the magnitude is m / 2^256 * 2^exp, which lies in [2^(exp-1), 2^exp)
	neg bool
}

// wideLimit is a binary exponent beyond any Number's, and far enough from overflow to be added to itself.
const wideLimit = 1 << 56

var wideOne = wideInt(1)

// newWide returns the integer m times 2^exp.
func newWide(m u256, exp int64, neg bool) wide {
	size := m.bitLen()
	if size == 0 {
		return wide{}
	}
	return wide{m.shl(256 - size), exp + int64(size), neg}
}

func wideInt(n int64) wide { return newWide(u256{lo: u128{lo: magnitude(n)}}, 0, n < 0) }

func (x wide) isZero() bool { return x.m.hi.hi == 0 }

func (x wide) negated() wide {
	x.neg = !x.neg
	return x
}

// scaled returns x * 2^n.
func (x wide) scaled(n int64) wide {
	x.exp += n
	return x
}

// below reports whether |x| < |y|. Neither is 0.
func (x wide) below(y wide) bool { return x.exp < y.exp || x.exp == y.exp && x.m.less(y.m) }

// truncated returns the whole part of |x|, which is below 2^256.
func (x wide) truncated() u256 { return x.m.shr(uint(min(256-x.exp, 256))) }

// nearest returns the whole number nearest |x|, which is below 2^254.
func (x wide) nearest() u256 { return x.scaled(1).truncated().add(widePow10[0]).shr(1) }

func (x wide) add(y wide) wide {
	if x.isZero() {
		return y
	}
	if y.isZero() {
		return x
	}
	if x.below(y) {
		x, y = y, x
	}
	gap := uint(min(x.exp-y.exp, 256))
	if x.neg != y.neg {
		return newWide(x.m.sub(y.m.shr(gap)), x.exp-256, x.neg)
	}
	sum := x.m.add(y.m.shr(gap))
	if sum.less(x.m) {
		sum = sum.shr(1)
		sum.hi.hi |= signBit
		x.exp++
	}
	return wide{sum, x.exp, x.neg}
}

func (x wide) sub(y wide) wide { return x.add(y.negated()) }

func (x wide) mul(y wide) wide {
	m := x.m.mulHigh(y.m)
	if m.hi.hi == 0 {
		return wide{}
	}
	m, shift := m.raised()
	return wide{m, x.exp + y.exp - shift, x.neg != y.neg}
}

// raised doubles x unless its top bit is set, and counts the doublings. A branch here would be a coin toss.
func (x u256) raised() (u256, int64) {
	mask := x.hi.hi>>63 - 1
	return x.add(u256{u128{x.hi.hi & mask, x.hi.lo & mask}, u128{x.lo.hi & mask, x.lo.lo & mask}}), int64(mask & 1)
}

func (x wide) divWord(n uint64) wide { return newWide(x.m.divWord(n), x.exp-256, x.neg) }

// inverse returns 1/x, by Newton's method from 63 bits.
func (x wide) inverse() wide {
	guess, _ := bits.Div64(signBit-1, ^uint64(0), x.m.hi.hi)
	r := newWide(u256{lo: u128{lo: guess}}, -63-x.exp, x.neg)
	for range 2 {
		r = r.add(r.mul(wideOne.sub(x.mul(r))))
	}
	return r
}

// pow returns x^n, or something else beyond wideLimit when x^n is.
func (x wide) pow(n uint64) wide {
	if n == 0 {
		return wideOne
	}
	// Every price comes through here, so the parts are kept apart, in registers.
	m, exp := x.m, x.exp
	for bit := bits.Len64(n) - 2; bit >= 0 && magnitude(exp) < wideLimit; bit-- {
		var shift int64
		m, shift = m.mulHigh(m).raised()
		exp += exp - shift
		if n>>bit&1 != 0 {
			m, shift = m.mulHigh(x.m).raised()
			exp += x.exp - shift
		}
	}
	return wide{m, exp, x.neg && n&1 != 0}
}

// powInt returns x^n for an x that is not 0.
func (x wide) powInt(n int64) wide {
	if n < 0 {
		x = x.inverse()
	}
	return x.pow(magnitude(n))
}

const tensReach = 128

// tens holds 10^k at k + tensReach.
var tens = func() (table [2*tensReach + 1]wide) {
	table[tensReach] = wideOne
	for k := 1; k <= tensReach; k++ {
		table[tensReach+k] = table[tensReach+k-1].mul(wideInt(10))
		table[tensReach-k] = table[tensReach+k].inverse()
	}
	return table
}()

// timesTenTo returns x * 10^k.
func (x wide) timesTenTo(k int64) wide {
	x = x.mul(tens[tensReach+k%tensReach])
	switch {
	case k >= tensReach:
		return x.mul(tens[2*tensReach].pow(uint64(k / tensReach)))
	case k <= -tensReach:
		return x.mul(tens[0].pow(uint64(-k / tensReach)))
	}
	return x
}

func (a Number) wide() wide {
	return newWide(u256{lo: a.coefficient()}, 0, a.sign() != 0).timesTenTo(a.exp)
}

// The digits of a wide result that are trusted. It is rounded to these first, so that a result which is truly halfway
// between two Numbers is seen to be. Only powers can be, and only they multiply the error of their input.
const (
	trustedDigits      = 69
	trustedPowerDigits = 54
)

// number rounds x to a Number.
func (x wide) number(trusted int64) Number {
	if x.isZero() || x.exp <= -wideLimit {
		return Number{}
	}
	if x.exp >= wideLimit {
		panic(ErrOverflow)
	}
	const log10Of2 = 0x4d104d427de7fbcc // times 2^64
	size, _ := bits.Mul64(magnitude(x.exp), log10Of2)
	exp := int64(size) - trusted
	if x.exp < 0 {
		exp = -int64(size) - trusted
	}
	var sign uint64
	if x.neg {
		sign = signBit
	}
	return round(sign, x.timesTenTo(-exp).nearest(), exp, halfEven).compact()
}

func (a Fixed) wide() wide { return wideInt(int64(a)).scaled(-fractionBits) }

// fixed rounds x to a Fixed, if it is in range.
func (x wide) fixed() (Fixed, bool) {
	if x.isZero() {
		return 0, true
	}
	if x.exp > 64-fractionBits {
		return 0, false
	}
	var sign uint64
	if x.neg {
		sign = signBit
	}
	return fixedOf(x.scaled(fractionBits).nearest().lo, sign)
}
