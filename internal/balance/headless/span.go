package headless

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"tickloom/internal/failure"
	"tickloom/sim"
)

const (
	longestSpan = 36525 * 24 * time.Hour
	// DefaultHorizon is for a project that states none.
	DefaultHorizon = "7d"
)

// ParseSpan reads a duration as Go spells it, which may also start with days and hold spaces.
func ParseSpan(text string) (time.Duration, error) {
	var joined string
	for word := range strings.FieldsSeq(text) {
		// Two numbers in a row must not run together into one.
		if strings.TrimRight(joined, digits) != joined && strings.TrimLeft(word, digits) != word {
			joined += " "
		}
		joined += word
	}
	days, rest, hasDays := strings.Cut(joined, "d")
	if !hasDays {
		days, rest = "0", days
	} else if rest == "" {
		rest = "0"
	}
	_, notNumber := strconv.ParseFloat(days, 64)
	// Reading the days as hours keeps a fraction of one exact.
	hours, badDays := time.ParseDuration(days + "h")
	// Formulas spell minutes min.
	extra, badRest := time.ParseDuration(strings.Replace(rest, "min", "m", 1))
	if notNumber != nil || badDays != nil || badRest != nil || hours < 0 || extra < 0 || hours > (longestSpan-extra)/24 || extra > longestSpan {
		return 0, failure.New(failure.Invalid, "%.40q is not a time such as 90s, 1h30m or 7d, of at most 100 years", text)
	}
	return 24*hours + extra, nil
}

const digits = "0123456789."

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
