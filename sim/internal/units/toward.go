package units

import (
	"math/bits"

	"tickloom/sim/num"
)

// Toward moves the point (x, y) by a step toward (toX, toY), and onto it if that is no further.
// A negative step moves away. It is not ok if the way or the new point is beyond fixed point.
func Toward(x, y, toX, toY, step num.Fixed) (newX, newY num.Fixed, arrived, ok bool) {
	if x == toX && y == toY {
		return x, y, true, true
	}
	dx, okX := toX.Sub(x)
	dy, okY := toY.Sub(y)
	distance, ok := num.Hypot(dx, dy)
	switch {
	case !ok || !okX || !okY:
		return 0, 0, false, false
	case distance <= step:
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

// A way is where a lane is going, scaled so that its longer side has 31 bits.
type way struct{ x, y int32 }

// A mover holds what a worker needs for a move.
type mover struct {
	// rest holds the lanes that are left to [Toward].
	rest selection
	ways [width]way
	// scales holds what each way is multiplied by to make a step, times 2^45.
	scales [width]uint64
}

// run moves some lanes, and passes those that arrive on to a selection, which may be their own. It reports false at a fault.
//
// Every unit does this on every tick, so the usual lane, which is on its way and nowhere near overflow,
// takes neither root nor quotient. Its direction is good to 30 bits, and its length to 38, so a step of less
// than 16 between whole numbers is exact where it can be. Three short loops overlap better than one long one.
func (w *mover) run(m *move, here, arrivals *selection) bool {
	w.aim(m, here)
	w.scale(m.step, here.lanes[:here.count])
	w.stride(m, here.lanes[:here.count])
	clear(m.arrived[:])
	for _, i := range w.rest.lanes[:w.rest.count] {
		x, y, arrived, ok := Toward(m.x[i], m.y[i], m.toX[i], m.toY[i], m.step[i])
		if !ok {
			return false
		}
		to := here
		if m.newX[i], m.newY[i] = x, y; arrived {
			to, m.arrived[i] = arrivals, num.One
		}
		to.lanes[uint8(to.count)] = i
		to.count++
	}
	return true
}

// aim works out the ways of the usual lanes, and takes the rest out.
func (w *mover) aim(m *move, here *selection) {
	// As slices of a known length, the arrays are checked for nil once, and not for each lane.
	xs, ys, toX, toY, steps := m.x[:], m.y[:], m.toX[:], m.toY[:], m.step[:]
	usual := 0
	w.rest.count = 0
	for _, i := range here.lanes[:here.count] {
		x, y, step := xs[i], ys[i], uint64(steps[i])
		dx, dy := toX[i]-x, toY[i]-y
		longer := uint64(max(dx^dx>>63, dy^dy>>63))
		if longer <= step || dx == 0 || dy == 0 || (uint64(x+1<<61)|uint64(y+1<<61)|longer)>>62|step>>47 != 0 {
			w.rest.lanes[uint8(w.rest.count)] = i
			w.rest.count++
			continue
		}
		shift := uint(bits.LeadingZeros64(longer<<1|1)) & 63
		w.ways[i], here.lanes[uint8(usual)] = way{int32(dx << shift >> 32), int32(dy << shift >> 32)}, i
		usual++
	}
	here.count = usual
}

func (w *mover) scale(step *fixedLanes, lanes []uint8) {
	steps := step[:]
	for _, i := range lanes {
		x, y := int64(w.ways[i].x), int64(w.ways[i].y)
		square := uint64(x*x + y*y)
		root := &inverseRoots[square>>52]
		guess := uint64(root.value) - uint64(root.fall)*uint64(uint16(square>>36))>>16
		// One step of Newton's method makes that 2^93 / sqrt(square).
		miss := int64(1<<48 - high(square, guess*guess)>>10)
		w.scales[i] = high(guess<<32+uint64(int64(guess)*miss>>17), uint64(steps[i])<<16)
	}
}

func (w *mover) stride(m *move, lanes []uint8) {
	xs, ys, newX, newY := m.x[:], m.y[:], m.newX[:], m.newY[:]
	for _, i := range lanes {
		// In two halves, the scale needs no wide product.
		x, y, upper, lower := int64(w.ways[i].x), int64(w.ways[i].y), int64(w.scales[i]>>32), int64(uint32(w.scales[i]))
		newX[i], newY[i] = xs[i]+num.Fixed(x*upper+x*lower>>32+1<<12)>>13, ys[i]+num.Fixed(y*upper+y*lower>>32+1<<12)>>13
	}
}

func high(a, b uint64) uint64 {
	hi, _ := bits.Mul64(a, b)
	return hi
}
