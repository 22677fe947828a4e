package main

import "testing"

func TestTimesCarryTheUnitsThatTellThemApart(t *testing.T) {
	const at = (36*3600 + 3*60 + 4) * 60
	for want, ticks := range map[string][]int64{
		"0s":                {0},
		"0.02s":             {1},
		"59.5s":             {3570, 3571},
		"5min 0s":           {18000},
		"1d 12h":            {at, at, at + 3600*60},
		"1d 12h 3min":       {at, at + 3600},
		"1d 12h 3min 4s":    {at, at + 60},
		"1d 12h 3min 4.02s": {at + 1, at},
	} {
		if got := worldTime(ticks[0], ticks[1:]...); got != want {
			t.Errorf("%v: got %q, want %q", ticks, got, want)
		}
	}
}
