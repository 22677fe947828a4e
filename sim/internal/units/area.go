package units

import "math/bits"

// An area is a squared distance, exactly.
type area struct{ hi, lo uint64 }

// boundless is no less than any area.
var boundless = area{^uint64(0), ^uint64(0)}

func squared(distance uint64) area {
	hi, lo := bits.Mul64(distance, distance)
	return area{hi, lo}
}

// plus stops at boundless, which only points at opposite ends of fixed point's range reach.
func (a area) plus(b area) area {
	lo, carry := bits.Add64(a.lo, b.lo, 0)
	hi, carry := bits.Add64(a.hi, b.hi, carry)
	return area{hi | -carry, lo | -carry}
}

func (a area) less(b area) bool {
	_, borrow := bits.Sub64(a.lo, b.lo, 0)
	_, borrow = bits.Sub64(a.hi, b.hi, borrow)
	return borrow != 0
}
