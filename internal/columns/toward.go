package columns

import (
	"math/bits"

	"tickloom/sim/num"
)

// inverseRoots holds 2^35 / sqrt(i), from i = 256 to 2048.
var inverseRoots = func() (table [2049]uint32) {
	for i := 256; i < len(table); i++ {
		root, _ := (1 << 62 / num.Fixed(i)).Sqrt()
		table[i] = uint32(root >> 12)
	}
	return table
}()

func magnitude(f num.Fixed) uint64 { return uint64(f ^ f>>63 - f>>63) }

// Toward moves the point (x, y) by a step toward (toX, toY), and onto it if that is no further.
// A negative step moves away. It is not ok if the way or the new point is beyond fixed point.
//
// Every unit does this on every tick, so it neither divides nor takes a root. Its direction is good to 38 bits.
func Toward(x, y, toX, toY, step num.Fixed) (newX, newY num.Fixed, arrived, ok bool) {
	dx, okX := toX.Sub(x)
	dy, okY := toY.Sub(y)
	ax, ay, length := magnitude(dx), magnitude(dy), magnitude(step)
	either := ax | ay
	if !okX || !okY || int64(either|length) < 0 {
		return 0, 0, false, false
	}
	if either>>1 <= length && (either == 0 || step > 0 && !squared(length).less(squared(ax).plus(squared(ay)))) {
		return toX, toY, true, true
	}
	// Scaled up so that the longer side has 63 bits, the way's square is m * 2^64, with m from 2^60 to 2^63.
	shift := uint(bits.LeadingZeros64(either)-1) & 63
	ax, ay = ax<<shift, ay<<shift
	m := high(ax, ax) + high(ay, ay)
	i := m >> 52 & 2047
	guess := uint64(inverseRoots[i]) - uint64(inverseRoots[i]-inverseRoots[i+1])*(m>>36&0xffff)>>16
	// One step of Newton's method makes it 2^93 / sqrt(m).
	miss := int64(1<<58 - high(m, guess*guess))
	inverse := guess<<32 + uint64(int64(guess)*(miss>>10)>>17)
	alongX, alongY := part(high(ax, inverse), length), part(high(ay, inverse), length)
	if ay == 0 {
		alongX = num.Fixed(length)
	}
	if ax == 0 {
		alongY = num.Fixed(length)
	}
	signX, signY := (dx^step)>>63, (dy^step)>>63
	newX, okX = x.Add(alongX ^ signX - signX)
	newY, okY = y.Add(alongY ^ signY - signY)
	return newX, newY, false, okX && okY
}

func high(a, b uint64) uint64 {
	hi, _ := bits.Mul64(a, b)
	return hi
}

// part is a length times a share that has 61 bits of fraction, to the nearest.
func part(share, length uint64) num.Fixed {
	hi, lo := bits.Mul64(share, length)
	return num.Fixed(hi<<3 | lo>>61 + lo>>60&1)
}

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
