package main

import (
	"strings"
	"testing"
)

func TestChecksums(t *testing.T) {
	for _, w := range workloads {
		for _, trial := range w.trials {
			if trial.slow {
				continue
			}
			if _, err := trial.once(); err != nil {
				t.Errorf("%s, %s: %v", w.name, trial.name, err)
			}
		}
	}
}

func TestAWrongChecksumFails(t *testing.T) {
	wrong := chainOn("fixed")
	wrong.checksum = "1"
	if _, err := wrong.once(); err == nil || !strings.Contains(err.Error(), "586004") {
		t.Errorf("got %v, want the real checksum in an error", err)
	}
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		engine string
		ratio  float64
		want   string
	}{
		{"go", 2.9, " (target 3x the time: met)"},
		{"go", 3.1, " (target 3x the time: MISSED)"},
		{"litegraph.js", 0.1, " (target 12x faster: MISSED)"},
		{"behave-graph", 5, ""},
	} {
		if got := chain.trials[0].verdict(c.engine, c.ratio); got != c.want {
			t.Errorf("%s at %v: %q, want %q", c.engine, c.ratio, got, c.want)
		}
	}
}

func TestBuildsAreComparedRoundByRound(t *testing.T) {
	for want, here := range map[string][]float64{
		"1.05x the time (1.00 to 3.00), 210 ns/tick against 100":         {100, 210, 300},
		"1.20x the time (0.50 to 1.30), 130 ns/tick against 100: SLOWER": {50, 240, 130},
	} {
		if got := contrast(here, []float64{100, 200, 100}, "tick"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
