package sim

import (
	"math/bits"
	"time"

	"tickloom/sim/internal/ticks"
)

const second = uint64(time.Second)

// A SimulationBinding turns session time into its host's ticks. It keeps a debt
// in integers, so no way of slicing time gains or loses a tick. It lives until
// End Simulation, or until the session's context ends.
type SimulationBinding struct {
	host      *SimulationHost
	playspeed int
	// debt is the part of a tick that is owed, in billionths.
	debt uint64
}

// rate is the ticks a second.
func (b *SimulationBinding) rate() uint64 { return uint64(ticks.PerSecond * b.playspeed) }

// owed adds a span to the debt, in 128 bits, and splits it into ticks and the debt that is left.
func (b *SimulationBinding) owed(span time.Duration, rate uint64) (due, debt uint64) {
	hi, lo := bits.Mul64(uint64(span), rate)
	lo, carry := bits.Add64(lo, b.debt, 0)
	return bits.Div64(hi+carry, lo, second)
}

// ticksIn is how many ticks fall within a span from now.
func (b *SimulationBinding) ticksIn(span time.Duration, rate uint64) int64 {
	due, _ := b.owed(span, rate)
	return int64(due)
}

// timeOf is the span from now to the instant of a tick to come, counted from 1.
func (b *SimulationBinding) timeOf(tick int64, rate uint64) time.Duration {
	hi, lo := bits.Mul64(uint64(tick-1), second)
	lo, carry := bits.Add64(lo, second-b.debt+rate-1, 0)
	span, _ := bits.Div64(hi+carry, lo, rate)
	return time.Duration(span)
}

// pass lets a span go by whose ticks have been run.
func (b *SimulationBinding) pass(span time.Duration, rate uint64) { _, b.debt = b.owed(span, rate) }
