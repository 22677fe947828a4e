package bytecode

import (
	"math/bits"

	"tickloom/sim/num"
)

const drawSteps = 1_000_000_000_000_000_000

var drawStep = num.FromInt(1).Div(num.FromInt(drawSteps))

// FixedDraw turns a hash into a value from 0 up to 1.
func FixedDraw(hash uint64) num.Fixed { return num.Fixed(hash >> 32) }

// NumberDraw is [FixedDraw] with 18 decimals.
func NumberDraw(hash uint64) num.Number {
	steps, _ := bits.Mul64(hash, drawSteps)
	return num.FromInt(int64(steps)).Mul(drawStep)
}
