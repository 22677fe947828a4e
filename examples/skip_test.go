package examples

import (
	"testing"

	"tickloom/sim"
)

// Each example is stepped through its first minutes, and again around a milestone.
func TestSkippingChangesNoExample(t *testing.T) {
	t.Parallel()
	const span = 2 * minute
	for _, c := range []struct{ id, scenario, milestone string }{
		{"farm-race", "Long race", "Goal"},
		{"clicker", "Keen", "First swarm"},
		{"tycoon", "Keen", "First sale"},
		{"workshop", "Foreman", "A million coins"},
		{"dimensions", "Folding", "First cube"},
		{"hamlet", "Devoted", "The hall stands"},
		{"lantern-road", "Paying", "The high pass"},
		{"orrery", "Keen", "First eclipse"},
	} {
		t.Run(c.id, func(t *testing.T) {
			tick := begin(t, c.id, c.scenario, sim.Options{}).reach(c.milestone)
			for _, from := range []int64{0, tick - span/2} {
				skipped := begin(t, c.id, c.scenario, sim.Options{})
				skipped.pass(from)
				skipped.stepBeside(span)
			}
		})
	}
}

// Advance does a bounded amount of work, so its calls measure work without a clock.
func TestClickerAndTycoonReallySkip(t *testing.T) {
	t.Parallel()
	for id, prestiges := range map[string]string{"clicker": "Swarm.count", "tycoon": "Sell up.count"} {
		g, work := begin(t, id, "Casual", sim.Options{}), 0
		for range 7 * 2 {
			work += g.pass(day/2) - 1
			if why := g.view().Stepping; why != nil {
				t.Fatalf("%s steps on tick %d: %v", id, g.State().Ticks, *why)
			}
		}
		if g.number(prestiges) < 2 {
			t.Errorf("%s: the week holds fewer than two prestiges", id)
		}
		// An hour in which nothing is bought is as cheap as stepping gets.
		idleHour := begin(t, id, "", sim.Options{NoSkip: true}).pass(hour/4) * 4
		if work*20 > idleHour*7*24 {
			t.Errorf("%s: a week takes %d slices of work, and a stepped hour %d", id, work, idleHour)
		}
	}
}

func TestCyclesShorterThanATickAreSkipped(t *testing.T) {
	t.Parallel()
	g := begin(t, "tycoon", "Keen", sim.Options{Parameters: parameters{"RefitBoost": "5", "BackerBonus": "0.05"}})
	for g.number("Rowboat.owned") < 400 {
		if g.pass(hour); g.State().Ticks > week {
			t.Fatal("a week brings fewer than 400 rowboats")
		}
	}
	if v := g.view(); v.Shop[0].Cycle != "0.009375" || v.Stepping != nil {
		t.Errorf("a rowboat's cycle is %s s, and what forces stepping is %v", v.Shop[0].Cycle, v.Stepping)
	}
	g.stepBeside(minute)
}

// stepBeside lets ticks go by, and holds the result to that of a copy that steps through them.
func (g game) stepBeside(ticks int64) {
	g.t.Helper()
	stepped, err := sim.Restore(g.t.Context(), g.program, g.Snapshot(), sim.Options{NoSkip: true})
	if err != nil {
		g.t.Fatal(err)
	}
	g.pass(ticks)
	game{Session: stepped, t: g.t}.pass(ticks)
	if g.Hash() != stepped.Hash() {
		g.t.Errorf("by tick %d, stepping gives another hash than skipping", g.State().Ticks)
	}
}
