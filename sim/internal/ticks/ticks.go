// Package ticks owns the arithmetic of world time: spans in ticks, and searching for the tick on which something happens.
package ticks

import (
	"math"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

const (
	// PerSecond is how many ticks make a second of world time.
	PerSecond = 60
	// Never is later than any tick, and far enough from overflow to be added to.
	Never = math.MaxInt64 / 4

	billion = 1_000_000_000
)

// An Instant is a time in ticks, to nine decimals.
type Instant struct {
	Whole      int64 `json:"whole"`
	Billionths int64 `json:"billionths,omitempty"`
}

// Span turns seconds into ticks, rounded to nine decimals. Less than none is none.
func Span(seconds num.Number) Instant {
	if seconds.Sign() <= 0 {
		return Instant{}
	}
	ticks := bytecode.Lesser(seconds, num.FromInt(Never/PerSecond)).Mul(num.FromInt(PerSecond)).RoundPlaces(9)
	return Instant{Whole(ticks), Whole(ticks.Sub(ticks.Floor()).Mul(num.FromInt(billion)))}
}

// Tick is the first tick at or after the instant.
func (t Instant) Tick() int64 { return t.Whole + min(t.Billionths, 1) }

// Plus is the instant a span later.
func (t Instant) Plus(span Instant) Instant {
	part := t.Billionths + span.Billionths
	return Instant{min(t.Whole+span.Whole+part/billion, Never), part % billion}
}

// Whole is a number rounded down, or as near to that as [Never] allows.
func Whole(n num.Number) int64 {
	if whole, fits := n.Floor().Int64(); fits {
		return min(max(whole, -Never), Never)
	}
	return int64(n.Sign()) * Never
}
