package examples

import (
	"math"
	"testing"

	"tickloom/sim"
)

// With one of each worker, the Miner's half an ore a second makes an eighth of
// an iron, and so of a cart, which sells for 20. Wood piles up behind it.
func TestWorkshopRunsAtThePaceOfItsSlowestStage(t *testing.T) {
	g := begin(t, "workshop", "", sim.Options{})
	income := func(want float64) {
		t.Helper()
		g.pass(20 * minute)
		before := g.number("Coins")
		g.pass(1000 * second)
		if got := (g.number("Coins") - before) / 1000; math.Abs(got-want) > 1e-6 {
			t.Errorf("the line earns %v a second, want %v", got, want)
		}
	}
	// One Logger is more than enough for that pace, and a second one adds nothing to it.
	g.buy("Logger", 1)
	income(20.0 / 8)
	g.pass(4 * second)
	g.expect("Logs", 20)
	g.expect("Planks", 20)

	g.buy("Shed", 1)
	income(20.0 / 8)
	g.expect("Logs", 40)

	// With iron to spare, the Cartwright's cart in five seconds sets the pace.
	g.buy("Miner", 1)
	income(20.0 / 5)
	g.buy("Varnish", 1)
	income(30.0 / 5)
}

func TestTheForemanBeatsTheBargainHunter(t *testing.T) {
	var ticks []int64
	for _, player := range []string{"Foreman", "Bargain hunter"} {
		g := begin(t, "workshop", player, sim.Options{})
		g.pass(90 * minute)
		ticks = append(ticks, g.State().Milestones["A million coins"])
	}
	if ticks[0] == 0 || ticks[0] >= ticks[1] {
		t.Errorf("they earn a million on ticks %v", ticks)
	}
}
