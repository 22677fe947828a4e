package examples

import (
	"testing"

	"tickloom/sim"
)

// The published answers are 1, 39.1666667, 63.9680013 and 526.1904762 seconds.
// Here each purchase waits for a whole tick, which adds up to two ticks.
func TestFarmRaceGivesThePublishedAnswers(t *testing.T) {
	for scenario, want := range map[string]int64{"No farm pays": 60, "Short race": 2350, "Odd figures": 3840, "Long race": 31572} {
		for _, noSkip := range []bool{false, true} {
			g := begin(t, "farm-race", scenario, sim.Options{NoSkip: noSkip})
			g.pass(hour)
			if state := g.State(); state.Status != sim.Finished || state.Ticks != want {
				t.Errorf("%s is %s on tick %d, want finished on %d", scenario, state.Status, state.Ticks, want)
			}
		}
	}
}

func TestFarmRaceWithNoFarmTakesAThousandSeconds(t *testing.T) {
	g := begin(t, "farm-race", "", sim.Options{})
	g.pass(hour)
	if got := g.State().Records["Seconds"]; got != "1000" {
		t.Errorf("it took %q seconds", got)
	}
}
