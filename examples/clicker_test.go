package examples

import (
	"math"
	"testing"

	"tickloom/sim"
)

func TestClickerByHand(t *testing.T) {
	g := begin(t, "clicker", "", sim.Options{})
	g.press("Gather", 308)
	g.buy("Bee", 10)
	g.expect("Honey", 0)
	g.pass(150 * second)
	g.expect("Honey", 150)
	g.buy("Bronze bee", 1)
	for g.State().Values["Flower"] != "true" {
		if g.pass(second); g.State().Ticks > 9*minute+second {
			t.Fatal("no flower opened in nine minutes")
		}
	}
	before := g.number("Honey")
	g.press("Pick the flower", 1)
	g.pass(minute)
	g.expect("Honey", before+45*2*7+15*2)
}

// The model has no flowers, so the bloom is turned off. Its loop is too long to run instrumented.
//
//go:norace
func TestClickerWeekMatchesAPlainLoop(t *testing.T) {
	t.Parallel()
	const clicks = 2
	s := &shopper{visits: 6, stay: 15 * minute}
	costs := []float64{15, 100, 1100, 12e3, 130e3, 1.4e6, 2e7, 3.3e8, 5.1e9, 7.5e10}
	rates := []float64{0.1, 1, 8, 47, 260, 1400, 7800, 44e3, 260e3, 1.6e6}
	var makers [10]*ware
	var tiers [10][5]*ware
	for i, cost := range costs {
		makers[i] = s.offer(ware{cost: cost, growth: 1.15, roundUp: true})
	}
	for i, cost := range costs {
		for j, tier := range [][2]float64{{1, 10}, {5, 50}, {25, 500}, {50, 5000}, {100, 5e6}} {
			tiers[i][j] = s.offer(ware{cost: cost * tier[1], growth: 1, most: 1, gate: makers[i], needs: tier[0]})
		}
	}
	gloves := s.offer(ware{cost: 100, growth: 100, most: 5})
	var jelly, swarms, income float64
	online := false
	s.income = func() (output float64) {
		for i, maker := range makers {
			each := rates[i] * (1 + 0.25*jelly)
			for _, tier := range tiers[i] {
				each *= 1 + tier.bought
			}
			output += each * maker.bought
		}
		if online {
			return output + clicks*(1+gloves.bought*(1+output/100))
		}
		return output
	}
	want := goals{}
	for tick, swarmAt := int64(0), 8e12; tick <= week; tick++ {
		s.earn(income / second)
		if s.online(tick) != online {
			online, s.pick = !online, nil
			income = s.income()
		}
		if online && s.lifetime >= swarmAt {
			jelly, swarms = math.Floor(math.Cbrt(s.lifetime/1e12)), swarms+1
			s.startOver()
			income, swarmAt = s.income(), 8*jelly*jelly*jelly*1e12
			want.note("First swarm", true, tick)
		}
		if online && s.shop() {
			income = s.income()
			want.note("First hive", makers[1].bought > 0, tick)
			want.note("First star", makers[9].bought > 0, tick)
		}
	}
	if len(want) != 3 {
		t.Fatalf("the model reached only %v", want)
	}

	g := begin(t, "clicker", "Casual", sim.Options{Parameters: parameters{"BloomBoost": "1"}})
	g.pass(week)
	g.expectMilestones(want)
	g.expect("Jelly", jelly)
	g.expect("Swarm.count", swarms)
	g.expect("Bee.owned", makers[0].bought)
	g.expect("Moon farm.owned", makers[8].bought)
	g.expect("Honey", s.bank)
}

func TestKeenerPlayersGetFurther(t *testing.T) {
	t.Parallel()
	for id, goal := range map[string]string{"clicker": "First swarm", "tycoon": "First sale"} {
		slower := int64(week)
		for _, player := range []string{"Idler", "Casual", "Keen"} {
			g := begin(t, id, player, sim.Options{})
			tick := g.reach(goal)
			if tick >= slower {
				t.Fatalf("%s: %s does not reach %s before tick %d", id, player, goal, slower)
			}
			slower = tick
		}
	}
}
