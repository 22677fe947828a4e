package main

import (
	"fmt"
	"slices"
	"strings"

	"tickloom/sim/num"
)

// worldTime spells a count of ticks in its two largest units, such as "2h 15min", or in as many more as tell it from the others.
func worldTime(ticks int64, others ...int64) string {
	const second, minute, hour, day = 60, 60 * 60, 60 * 60 * 60, 24 * 60 * 60 * 60
	exact := num.FromInt(ticks%minute).Div(num.FromInt(second)).RoundPlaces(2).String() + "s"
	var parts []string
	rest := ticks
	for _, unit := range []struct {
		name  string
		ticks int64
	}{{"d", day}, {"h", hour}, {"min", minute}, {"s", second}} {
		if ticks >= unit.ticks {
			parts = append(parts, fmt.Sprint(rest/unit.ticks, unit.name))
		}
		rest %= unit.ticks
		alike := func(other int64) bool { return other != ticks && other/unit.ticks == ticks/unit.ticks }
		if len(parts) >= 2 && !slices.ContainsFunc(others, alike) {
			return strings.Join(parts, " ")
		}
	}
	return strings.Join(append(parts[:max(len(parts)-1, 0)], exact), " ")
}
