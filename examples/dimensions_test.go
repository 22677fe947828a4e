package examples

import (
	"math"
	"testing"

	"tickloom/sim"
	"tickloom/sim/num"
)

// A plain loop in floats follows the run for as long as floats can.
func TestDimensionsMatchAPlainLoopAndOutrunIt(t *testing.T) {
	t.Parallel()
	const tempoBoost = 1.2
	bases := [8]float64{10, 100, 1e4, 1e6, 1e9, 1e13, 1e18, 1e24}
	steps := [8]float64{1e3, 1e4, 1e5, 1e6, 1e8, 1e10, 1e12, 1e15}
	var owned, bought, each [8]float64
	var tempo, creases, due float64
	// pick is the cheapest shape, or -1 for Tempo.
	var pick int
	plan := func() {
		pick, due = -1, 1000*math.Pow10(int(tempo))
		for i := 7; i >= 0; i-- {
			tens := math.Floor(bought[i] / 10)
			each[i] = math.Exp2(tens) * math.Pow(tempoBoost, tempo) * (1 + creases) / second
			if price := bases[i] * math.Pow(steps[i], tens); price <= due*(1+1e-9) {
				pick, due = i, price
			}
		}
	}
	plan()
	want := goals{}
	for tick, space := int64(0), 10.0; want["A googol squared"] == 0; tick++ {
		space += owned[0] * each[0]
		for i := 1; i < 8; i++ {
			owned[i-1] += owned[i] * each[i] / 10
		}
		want.note("A googol", space >= 1e100, tick)
		want.note("A googol squared", space >= 1e200, tick)
		for ; space >= due*(1-1e-12); plan() {
			if space -= due; pick < 0 {
				tempo++
			} else {
				owned[pick]++
				bought[pick]++
			}
			want.note("First cube", bought[3] > 0, tick)
			want.note("First hepteract", bought[7] > 0, tick)
			if gain := math.Floor(bought[7]/10) - creases; gain >= max(2, 2*creases) {
				owned, bought, tempo, space, creases = [8]float64{}, [8]float64{}, 0, 10, creases+gain
			}
		}
	}

	g := begin(t, "dimensions", "Folding", sim.Options{Parameters: parameters{"TempoBoost": "1.2"}})
	g.pass(hour)
	g.expectMilestones(want)
	state := g.State()
	space, _ := num.Parse(state.Values["Space"])
	infinity, _ := num.Parse("1e309")
	if state.Status != sim.Finished || space.Cmp(infinity) < 0 || state.Milestones["Past infinity"] <= want["A googol squared"] {
		t.Errorf("the run is %s with %s Space, and reached %v", state.Status, space, state.Milestones)
	}
	if creases < 6 {
		t.Errorf("the model folded only for %v creases", creases)
	}
}
