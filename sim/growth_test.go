package sim_test

import (
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"

	"tickloom/sim"
)

// tierLine is a line of generators, each making the last, and the first making Gold.
func tierLine(count int) string {
	return "gold: resource name=Gold\n" + strings.Replace(links(count, "d%[1]d: generator name=D%[1]d | currency=Gold | cost=1e9 | owned=1 | produces=D%[2]d | rate=1 / 7"), "D0", "Gold", 1)
}

func TestTiersFollowTheTickByTickSumsAndSkip(t *testing.T) {
	const count, ticks = 8, 3000
	s := begin(t, tierLine(count)+at(20, "change resource=D5 | amount=3")+"\nx: modifier target=D3 | factor=if(time < 30, 1, 2)", sim.Options{})
	s.Run(sim.Limit{Ticks: ticks})
	held := make([]*big.Float, count+1)
	for i := range held {
		held[i] = big.NewFloat(float64(min(i, 1))).SetPrec(300)
	}
	for tick := 1; tick <= ticks; tick++ {
		for i := range count {
			made := new(big.Float).Quo(held[i+1], big.NewFloat(7*60))
			if held[i].Add(held[i], made); i+1 == 3 && tick > 1800 {
				held[i].Add(held[i], made)
			}
		}
		if tick == 1200 {
			held[5].Add(held[5], big.NewFloat(3))
		}
	}
	if got, want := number(t, read(s, "Gold")), number(t, held[0].Text('e', 33)); !near(t, got, want, want, "1e-30") {
		t.Errorf("Gold is %s, want %s", got, want)
	}

	s = begin(t, tierLine(count)+"m: milestone name=M | when=Gold >= 1e40", sim.Options{})
	if s.Run(sim.Limit{For: 365 * 24 * time.Hour}); sim.Work(s) > 20_000 || read(s, "M") == "" {
		t.Errorf("a year took %d instructions, and reached its milestone on tick %q", sim.Work(s), read(s, "M"))
	}
}

func TestGrowthSkipsWithOneHash(t *testing.T) {
	const upkeep = "gold: resource name=Gold | initial=10%s\na: generator name=A | currency=Gold | produces=Gold | owned=1 | rate=1 | cycle=0.02\ni: income resource=Gold | rate=-%d"
	const interest = "gold: resource name=Gold | initial=100\ni: income resource=Gold | rate=Gold / 100\np: precision tolerance=0.01"
	play(t, []scene{
		{"tiers that overtake a drain, up to a cap", strings.Replace(tierLine(3), "name=Gold", "name=Gold | initial=5 | cap=9000", 1) + "i: income resource=Gold | rate=-2", 20_000, "Gold=9000"},
		{"a cycle with upkeep", fmt.Sprintf(upkeep, "", 1), 6 * 216_000, "Gold=1058410"},
		{"and a goal on the way", fmt.Sprintf(upkeep, "", 1) + "\nm: milestone name=M | when=Gold >= 500", 6000, "M=600"},
		{"that runs out", fmt.Sprintf(upkeep, "00", 60), 12_000, "Gold=1"},
		{"or fills up", fmt.Sprintf(upkeep, " | cap=500", 1), 6000, "Gold=500"},
		{"a rate is read again once it would differ by the tolerance", interest + recording("0.99", "Gold", "Gold.rate") + at(2, "record name=Rate | value=Gold.rate"), 200, "R0=101; R1=1.01; Rate=1.0201"},
	})
	week := func(text string) *sim.Session {
		s := begin(t, text, sim.Options{})
		s.Run(sim.Limit{For: 7 * 24 * time.Hour})
		return s
	}
	const precise = "\np: precision"
	for name, text := range map[string]string{
		"upkeep":                        fmt.Sprintf(upkeep, "", 1),
		"interest":                      "gold: resource name=Gold | initial=100\ni: income resource=Gold | rate=Gold / 1d" + precise,
		"a power":                       mine + "m: income resource=Gold | rate=(Gold + 1) ^ 0.15" + precise,
		"a generator that makes itself": mine + "g: generator name=G | currency=Gold | owned=1 | produces=G | rate=1 / 1d" + precise,
	} {
		if s := week(text); sim.Work(s) > 36_288_000/4 || s.Status() != sim.Stopped {
			t.Errorf("%s: a week took %d instructions", name, sim.Work(s))
		}
	}
	// Each step loses half the tolerance on average, over a growth of e^7.
	s := week("gold: resource name=Gold | initial=1\ni: income resource=Gold | rate=Gold / 1d" + precise)
	if got := number(t, read(s, "Gold")); !near(t, got, number(t, "1096.63"), got, "0.004") {
		t.Errorf("a week's interest makes %s", got)
	}
	hasProblem(t, mine+"p: precision tolerance=1", "below 1")
}
