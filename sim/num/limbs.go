package num

import "math/bits"

// u128 and u256 are unsigned integers. They are structs rather than arrays so that they stay in registers.
type (
	u128 struct{ hi, lo uint64 }
	u256 struct{ hi, lo u128 }
)

func (x u128) isZero() bool { return x.hi|x.lo == 0 }

func (x u128) less(y u128) bool {
	_, borrow := bits.Sub64(x.lo, y.lo, 0)
	_, borrow = bits.Sub64(x.hi, y.hi, borrow)
	return borrow != 0
}

func (x u128) add(y u128) u128 {
	lo, carry := bits.Add64(x.lo, y.lo, 0)
	hi, _ := bits.Add64(x.hi, y.hi, carry)
	return u128{hi, lo}
}

func (x u128) sub(y u128) u128 {
	lo, borrow := bits.Sub64(x.lo, y.lo, 0)
	hi, _ := bits.Sub64(x.hi, y.hi, borrow)
	return u128{hi, lo}
}

func (x u128) bitLen() uint {
	if x.hi != 0 {
		return uint(64 + bits.Len64(x.hi))
	}
	return uint(bits.Len64(x.lo))
}

// shl and shr shift by any count. A count that wraps below zero is huge, and shifts everything out.
func (x u128) shl(n uint) u128 { return u128{x.hi<<n | x.lo>>(64-n) | x.lo<<(n-64), x.lo << n} }
func (x u128) shr(n uint) u128 { return u128{x.hi >> n, x.lo>>n | x.hi<<(64-n) | x.hi>>(n-64)} }

// mulLow returns the low half of x*y.
func (x u128) mulLow(y u128) u128 {
	hi, lo := bits.Mul64(x.lo, y.lo)
	return u128{hi + x.hi*y.lo + x.lo*y.hi, lo}
}

// mulHigh returns the high half of x*y, or up to 2 less.
func (x u128) mulHigh(y u128) u128 {
	hi, lo := bits.Mul64(x.hi, y.hi)
	left, _ := bits.Mul64(x.hi, y.lo)
	right, _ := bits.Mul64(x.lo, y.hi)
	lo, carry := bits.Add64(lo, left, 0)
	hi, _ = bits.Add64(hi, 0, carry)
	lo, carry = bits.Add64(lo, right, 0)
	hi, _ = bits.Add64(hi, 0, carry)
	return u128{hi, lo}
}

func (x u128) mul(y u128) u256 {
	w1, w0 := bits.Mul64(x.lo, y.lo)
	w3, w2 := bits.Mul64(x.hi, y.hi)
	p2, p1 := bits.Mul64(x.hi, y.lo)
	q2, q1 := bits.Mul64(x.lo, y.hi)
	w1, carry := bits.Add64(w1, p1, 0)
	w2, carry = bits.Add64(w2, p2, carry)
	w3, _ = bits.Add64(w3, 0, carry)
	w1, carry = bits.Add64(w1, q1, 0)
	w2, carry = bits.Add64(w2, q2, carry)
	w3, _ = bits.Add64(w3, 0, carry)
	return u256{u128{w3, w2}, u128{w1, w0}}
}

func (x u256) less(y u256) bool {
	_, borrow := bits.Sub64(x.lo.lo, y.lo.lo, 0)
	_, borrow = bits.Sub64(x.lo.hi, y.lo.hi, borrow)
	_, borrow = bits.Sub64(x.hi.lo, y.hi.lo, borrow)
	_, borrow = bits.Sub64(x.hi.hi, y.hi.hi, borrow)
	return borrow != 0
}

func (x u256) add(y u256) u256 {
	w0, carry := bits.Add64(x.lo.lo, y.lo.lo, 0)
	w1, carry := bits.Add64(x.lo.hi, y.lo.hi, carry)
	w2, carry := bits.Add64(x.hi.lo, y.hi.lo, carry)
	w3, _ := bits.Add64(x.hi.hi, y.hi.hi, carry)
	return u256{u128{w3, w2}, u128{w1, w0}}
}

func (x u256) sub(y u256) u256 {
	w0, borrow := bits.Sub64(x.lo.lo, y.lo.lo, 0)
	w1, borrow := bits.Sub64(x.lo.hi, y.lo.hi, borrow)
	w2, borrow := bits.Sub64(x.hi.lo, y.hi.lo, borrow)
	w3, _ := bits.Sub64(x.hi.hi, y.hi.hi, borrow)
	return u256{u128{w3, w2}, u128{w1, w0}}
}

func (x u256) bitLen() uint {
	if !x.hi.isZero() {
		return 128 + x.hi.bitLen()
	}
	return x.lo.bitLen()
}

func (x u256) shl(n uint) u256 {
	w3, w2, w1, w0 := x.hi.hi, x.hi.lo, x.lo.hi, x.lo.lo
	for n = min(n, 256); n >= 64; n -= 64 {
		w3, w2, w1, w0 = w2, w1, w0, 0
	}
	back := (63 - n) & 63
	return u256{u128{w3<<n | w2>>1>>back, w2<<n | w1>>1>>back}, u128{w1<<n | w0>>1>>back, w0 << n}}
}

func (x u256) shr(n uint) u256 {
	w3, w2, w1, w0 := x.hi.hi, x.hi.lo, x.lo.hi, x.lo.lo
	for n = min(n, 256); n >= 64; n -= 64 {
		w3, w2, w1, w0 = 0, w3, w2, w1
	}
	back := (63 - n) & 63
	return u256{u128{w3 >> n, w2>>n | w3<<1<<back}, u128{w1>>n | w2<<1<<back, w0>>n | w1<<1<<back}}
}

// mulHigh returns the high half of x*y, or up to 6 less. It sums the products of words column by column, from the
// last that reaches that half.
func (x u256) mulHigh(y u256) u256 {
	w0, _ := bits.Mul64(x.hi.hi, y.lo.lo)
	a, _ := bits.Mul64(x.hi.lo, y.lo.hi)
	b, _ := bits.Mul64(x.lo.hi, y.hi.lo)
	c, _ := bits.Mul64(x.lo.lo, y.hi.hi)
	low := u128{lo: w0}.add(u128{lo: a}).add(u128{lo: b}).add(u128{lo: c})

	w2, low := low.addProduct(0, x.hi.hi, y.lo.hi)
	w2, low = low.addProduct(w2, x.hi.lo, y.hi.lo)
	w2, low = low.addProduct(w2, x.lo.hi, y.hi.hi)

	w3, middle := u128{w2, low.hi}.addProduct(0, x.hi.hi, y.hi.lo)
	w3, middle = middle.addProduct(w3, x.hi.lo, y.hi.hi)

	_, high := u128{w3, middle.hi}.addProduct(0, x.hi.hi, y.hi.hi)
	return u256{high, u128{middle.lo, low.lo}}
}

// addProduct adds a*b to the three words top:x.
func (x u128) addProduct(top, a, b uint64) (uint64, u128) {
	a, b = bits.Mul64(a, b)
	x.lo, b = bits.Add64(x.lo, b, 0)
	x.hi, b = bits.Add64(x.hi, a, b)
	top, _ = bits.Add64(top, 0, b)
	return top, x
}

// mulWord returns x*y, which must fit.
func (x u256) mulWord(y uint64) u256 {
	word := u128{lo: y}
	return x.lo.mul(word).add(u256{hi: x.hi.mulLow(word)})
}

func (x u256) divWord(y uint64) u256 {
	w3, r := bits.Div64(0, x.hi.hi, y)
	w2, r := bits.Div64(r, x.hi.lo, y)
	w1, r := bits.Div64(r, x.lo.hi, y)
	w0, _ := bits.Div64(r, x.lo.lo, y)
	return u256{u128{w3, w2}, u128{w1, w0}}
}

// divide returns the quotient, which must fit, and the remainder of x/y.
func (x u256) divide(y u128) (q, r u128) {
	if y.hi == 0 {
		q.hi, r.lo = bits.Div64(x.hi.lo, x.lo.hi, y.lo)
		q.lo, r.lo = bits.Div64(r.lo, x.lo.lo, y.lo)
		return q, r
	}
	shift := uint(bits.LeadingZeros64(y.hi))
	x, y = x.shl(shift), y.shl(shift)
	q.hi, r = divideStep(x.hi, x.lo.hi, y)
	q.lo, r = divideStep(r, x.lo.lo, y)
	return q, r.shr(shift)
}

// divideStep is one step of long division: it divides the three words top:next by y, where top < y and y's top bit
// is set. The guess from the leading words is at most 2 too high.
func divideStep(top u128, next uint64, y u128) (uint64, u128) {
	q := ^uint64(0)
	if top.hi < y.hi {
		q, _ = bits.Div64(top.hi, top.lo, y.hi)
	}
	r := u256{u128{lo: top.hi}, u128{top.lo, next}}.sub(y.mul(u128{lo: q}))
	for !r.hi.isZero() {
		q--
		r = r.add(u256{lo: y})
	}
	return q, r.lo
}
