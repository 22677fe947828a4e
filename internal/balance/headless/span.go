package headless

import (
	"cmp"
	"strings"
	"time"

	"tickloom/graph/formula"
	"tickloom/internal/failure"
	"tickloom/sim"
	"tickloom/sim/num"
)

const (
	longestSpan = 36525 * 24 * time.Hour
	// DefaultHorizon is for a project that states none.
	DefaultHorizon = "7d"
)

// ParseSpan reads a duration as Go spells it, or as people do: 1h30m, 7d, 5 days, 3 h 12 min, 0:00:30.
func ParseSpan(text string) (time.Duration, error) {
	span, err := time.ParseDuration(strings.TrimSpace(text))
	ok := err == nil
	if seconds, spelt := formula.ParseDuration(text); spelt {
		var nanoseconds int64
		nanoseconds, ok = seconds.Mul(num.FromInt(int64(time.Second))).RoundPlaces(0).Int64()
		span = time.Duration(nanoseconds)
	}
	if !ok || span < 0 || span > longestSpan {
		return 0, failure.New(failure.Invalid, "%.40q is not a time such as 90s, 1h30m or 7d, of at most 100 years", text)
	}
	return span, nil
}

// Ticks counts the ticks in a span of world time, to the nearest.
func Ticks(span time.Duration) int64 {
	return int64(span/time.Second*60 + (span%time.Second*60+time.Second/2)/time.Second)
}

// Horizon is the limit of a run that looks so far ahead in world time, or else a week.
func Horizon(text string) (sim.Limit, error) {
	span, err := ParseSpan(cmp.Or(text, DefaultHorizon))
	if err != nil {
		return sim.Limit{}, failure.New(failure.Invalid, "the horizon %v", err)
	}
	if Ticks(span) == 0 {
		return sim.Limit{}, failure.New(failure.Invalid, "the horizon %q is shorter than a tick", text)
	}
	return LimitAt(span), nil
}

// LimitAt stops a run after a span of world time. The limit on session time
// leaves room for Delays and pauses, and ends a run whose world never gets there.
func LimitAt(span time.Duration) sim.Limit {
	return sim.Limit{Ticks: Ticks(span), For: span + min(span, 365*24*time.Hour) + time.Hour}
}
