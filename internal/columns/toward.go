package columns

import (
	"math/bits"

	"tickloom/internal/bytecode"
	"tickloom/sim/num"
)

// Toward moves the point (x, y) by a step toward (toX, toY), and onto it if that is no further.
// A negative step moves away. It is not ok if the way or the new point is beyond fixed point.
func Toward(x, y, toX, toY, step num.Fixed) (newX, newY num.Fixed, arrived, ok bool) {
	dx, okX := toX.Sub(x)
	dy, okY := toY.Sub(y)
	distance, ok := num.Hypot(dx, dy)
	switch {
	case !ok || !okX || !okY:
		return 0, 0, false, false
	case distance <= max(step, 0):
		return toX, toY, true, true
	}
	newX, okX = x.Add(along(dx, step, distance))
	newY, okY = y.Add(along(dy, step, distance))
	return newX, newY, false, okX && okY
}

// along is side * step / distance, to the nearest, for a side that is no longer than the distance.
func along(side, step, distance num.Fixed) num.Fixed {
	hi, lo := bits.Mul64(uint64(max(side, -side)), uint64(max(step, -step)))
	lo, carry := bits.Add64(lo, uint64(distance/2), 0)
	length, _ := bits.Div64(hi+carry, lo, uint64(distance))
	sign := (side ^ step) >> 63
	return num.Fixed(length) ^ sign - sign
}

// inverseRoots holds 2^35 / sqrt(i), from i = 256 to 2048, and how much less the next one is.
var inverseRoots = func() (table [1 << 12]struct{ value, fall uint32 }) {
	for i := 2049; i >= 256; i-- {
		root, _ := (1 << 62 / num.Fixed(i)).Sqrt()
		table[i].value = uint32(root >> 12)
		table[i].fall = table[i].value - table[i+1].value
	}
	return table
}()

// A move is the arrays of a Move Toward.
type move struct {
	x, y, toX, toY, step *fixedLanes
	newX, newY, arrived  *fixedLanes
}

// run moves some lanes. It reports false at a fault.
func (m move) run(lanes []uint8, rest *selection) bool {
	m.stride(lanes, rest)
	for _, i := range rest.lanes[:rest.count] {
		x, y, arrived, ok := Toward(m.x[i], m.y[i], m.toX[i], m.toY[i], m.step[i])
		if !ok {
			return false
		}
		m.newX[i], m.newY[i], m.arrived[i] = x, y, bytecode.Truth(arrived)
	}
	return true
}

// stride is [Toward] for the usual lane, which is on its way and nowhere near overflow, and leaves the rest.
// Every unit does this on every tick, so it neither divides nor takes a root. Its direction is good to
// 30 bits, and its length to 38, so a step of less than 16 between whole numbers is exact where it can be.
func (m move) stride(lanes []uint8, rest *selection) {
	// As slices of a known length, the arrays are checked for nil once, and not for each lane.
	xs, ys, toX, toY, steps, newX, newY := m.x[:], m.y[:], m.toX[:], m.toY[:], m.step[:], m.newX[:], m.newY[:]
	clear(m.arrived[:])
	rest.count = 0
	for _, i := range lanes {
		x, y, step := xs[i], ys[i], uint64(steps[i])
		dx, dy := toX[i]-x, toY[i]-y
		longer := uint64(max(dx^dx>>63, dy^dy>>63))
		if longer <= step || dx == 0 || dy == 0 || (uint64(x+1<<61)|uint64(y+1<<61)|longer)>>62|step>>47 != 0 {
			rest.lanes[uint8(rest.count)] = i
			rest.count++
			continue
		}
		// Scaled so that its longer side has 31 bits, the way has a square from 2^60 to 2^63.
		shift := uint(bits.LeadingZeros64(longer<<1|1)) & 63
		dx, dy = dx<<shift>>32, dy<<shift>>32
		square := uint64(dx*dx + dy*dy)
		root := &inverseRoots[square>>52]
		guess := uint64(root.value) - uint64(root.fall)*uint64(uint16(square>>36))>>16
		// One step of Newton's method makes that 2^93 / sqrt(square).
		miss := int64(1<<48 - high(square, guess*guess)>>10)
		scale := high(guess<<32+uint64(int64(guess)*miss>>17), step<<16)
		// The sides are raised by 2^31 to be unsigned. The offset takes that out again, and rounds.
		offset := scale>>1 - 1<<12
		newX[i] = x + num.Fixed(high(uint64(dx+1<<31)<<32, scale)-offset)>>13
		newY[i] = y + num.Fixed(high(uint64(dy+1<<31)<<32, scale)-offset)>>13
	}
}

func high(a, b uint64) uint64 {
	hi, _ := bits.Mul64(a, b)
	return hi
}
