package num

import "math/bits"

// maxDrop is the most digits that one division drops: twice 10^38 still fits 128 bits.
const maxDrop = 38

// widePow10 and pow10 hold the powers of ten that fit.
var widePow10, pow10 = func() (all [78]u256, narrow [maxDrop + 1]u128) {
	power := u256{lo: u128{lo: 1}}
	for k := range all {
		all[k] = power
		if k < len(narrow) {
			narrow[k] = power.lo
		}
		power = power.mulWord(10)
	}
	return all, narrow
}()

// digitsNear returns how many digits a number of that many bits has, or one fewer.
func digitsNear(bitLen uint) uint { return bitLen * 78913 >> 18 }

func (x u128) digits() uint {
	n := digitsNear(x.bitLen())
	if !x.less(pow10[n]) {
		n++
	}
	return n
}

func (x u256) digits() uint {
	n := digitsNear(x.bitLen())
	if !x.less(widePow10[n]) {
		n++
	}
	return n
}

// A reciprocal divides by a power of ten with a multiplication: (x >> before) * factor >> (128 + after).
type reciprocal struct {
	factor        u128
	before, after uint
}

var reciprocals = func() (table [maxDrop + 1]reciprocal) {
	for k := 1; k <= maxDrop; k++ {
		size := pow10[k].bitLen() - 1
		before := max(widePow10[precision+k].bitLen(), 128) - 128
		factor, _ := u256{hi: u128{lo: 1}.shl(size)}.divide(pow10[k])
		table[k] = reciprocal{factor, before, size - before}
	}
	return table
}()

// dropDigits returns the quotient and remainder of x / 10^k, for k from 1 to maxDrop and a quotient below 1e34.
func (x u256) dropDigits(k uint) (q, r u128) {
	by := &reciprocals[k]
	w0, w1, w2 := x.lo.lo, x.lo.hi, x.hi.lo
	if by.before >= 64 {
		w0, w1, w2 = w1, w2, x.hi.hi
	}
	q = u128{funnel(w2, w1, by.before), funnel(w1, w0, by.before)}.mulHigh(by.factor)
	q = u128{q.hi >> (by.after & 63), funnel(q.hi, q.lo, by.after)}
	// The estimate has bits to spare, so it is right or one short.
	r = x.lo.sub(q.mulLow(pow10[k]))
	if !r.less(pow10[k]) {
		return q.add(u128{lo: 1}), r.sub(pow10[k])
	}
	return q, r
}

// funnel returns the low word of hi:lo >> (n mod 64).
func funnel(hi, lo uint64, n uint) uint64 { return lo>>(n&63) | hi<<1<<(^n&63) }

// fifths[i] tests for 2^i factors of five: multiplying by inverse divides a multiple of them exactly, and takes
// anything else above limit.
var fifths = func() (table [6]struct{ inverse, limit u128 }) {
	inverse := u128{0xcccccccccccccccc, 0xcccccccccccccccd}
	power := u128{lo: 5}
	for i := range table {
		table[i].inverse = inverse
		table[i].limit, _ = u256{lo: u128{^uint64(0), ^uint64(0)}}.divide(power)
		inverse, power = inverse.mulLow(inverse), power.mulLow(power)
	}
	return table
}()

// trimZeros drops the zeros that end x, which is not 0, and counts them.
func (x u128) trimZeros() (u128, uint) {
	twos := uint(min(bits.TrailingZeros64(x.lo), 63))
	zeros := uint(0)
	for i := bits.Len(twos) - 1; i >= 0; i-- {
		step := uint(1) << i
		if zeros+step > twos {
			continue
		}
		if q := x.mulLow(fifths[i].inverse); !fifths[i].limit.less(q) {
			x = u128{q.hi >> (step & 63), funnel(q.hi, q.lo, step)}
			zeros += step
		}
	}
	return x, zeros
}
