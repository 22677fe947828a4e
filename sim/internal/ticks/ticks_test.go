package ticks

import (
	"testing"

	"tickloom/sim/num"
)

func TestFirstFindsTheTickWhateverTheGuess(t *testing.T) {
	for _, want := range []int64{11, 12, 500, 99_999, 100_000} {
		for _, guess := range []int64{-5, 11, want - 1, want, want + 1, 70_000, Never} {
			tries := 0
			got := First(10, 100_000, guess, func(tick int64) bool {
				tries++
				return tick >= want
			})
			if got != want || guess == want && tries > 2 {
				t.Errorf("from a guess of %d it found %d in %d tries, want %d", guess, got, tries, want)
			}
		}
	}
}

func TestSpansCarryTheirRemainders(t *testing.T) {
	seconds, _ := num.Parse("0.025")
	var at Instant
	for _, want := range []int64{2, 3, 5, 6} {
		if at = at.Plus(Span(seconds)); at.Tick() != want {
			t.Errorf("a span of a tick and a half ends on tick %d, want %d", at.Tick(), want)
		}
	}
}
