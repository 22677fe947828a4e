package sim_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"tickloom/sim"
	"tickloom/sim/num"
)

func number(t *testing.T, text string) num.Number {
	t.Helper()
	n, err := num.Parse(text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return n
}

// near reports whether two numbers differ by no more than a part of some size.
func near(t *testing.T, a, b, size num.Number, part string) bool {
	return a.Sub(b).Abs().Cmp(size.Abs().Mul(number(t, part))) <= 0
}

func TestBuyingManyIsBuyingOneAtATime(t *testing.T) {
	costs := []string{
		"2.5", "10 / 3", "1 + n / 3", "2 + n^2 / 14", "5 + n", "0.25 * n^2 + 1.5", "7 + Farm.owned / 8", "1 + floor(n / 700)", "if(n < 11000, 2, n / 3)", "max(12000, n)", "1 + sqrt(n)",
		"3 * 1.001^n", "2^(n / 900)", "1 + n % 3", "1 + Gold / 1e6", "1 + Gold.rate", "1 + Gold.lifetime",
	}
	for seed := range max(*economies/3, uint64(len(costs))) {
		r := &inventor{Rand: rand.New(rand.NewPCG(seed, 4))}
		count := 10_001 + r.IntN(4000)
		item := fmt.Sprintf("farm: generator name=Farm | currency=Gold | produces=Gold | rate=0.1 | cost=%s | growth=%s | round=%s%s\ns: start\n", costs[int(seed)%len(costs)],
			r.oneOf("1", "1", "1.0001", "1.007", "0.9999"), r.oneOf("none", "up", "down", "nearest"), r.maybe(25, "\nm: modifier target=Farm | stat=cost | factor=0.9"))
		buy := func(bank, how string) (bought string, left num.Number) {
			s := begin(t, "gold: resource name=Gold | initial="+bank+"\n"+item+how, sim.Options{})
			expect(t, s, "status=running")
			return read(s, "Farm.bought"), number(t, read(s, "Gold"))
		}
		// This bank is a little more than the single prices come to, so that what is left shows 30 digits of their sum.
		bank := "1e9"
		if probe := begin(t, "gold: resource name=Gold | initial=1e60\nv: variable name=V\n"+item+fmt.Sprintf(
			"r: repeat count=%d\na: addToVariable variable=V | amount=Farm.price\nb: buy item=Farm\ns -> r.body -> a -> b", count), sim.Options{}); costs[int(seed)%len(costs)] != "1 + Gold / 1e6" {
			bank = number(t, read(probe, "V")).Mul(number(t, "1.000001")).String()
		}
		wantBought, wantLeft := buy(bank, fmt.Sprintf("r: repeat count=%d\nb: buy item=Farm\ns -> r.body -> b", count))
		bought, left := buy(bank, "b: buy item=Farm | count="+wantBought+"\ns -> b")
		if bought != wantBought || !near(t, left, wantLeft, number(t, bank), "1e-30") {
			t.Errorf("seed %d: at once, %s leave %s; one at a time, %s leave %s\n%s", seed, bought, left, wantBought, wantLeft, item)
		}
		// Prices that fall to nothing have no greatest count.
		s := begin(t, "gold: resource name=Gold | initial="+bank+"\n"+item+"r: repeat count=20000\nb: buy item=Farm\ns -> r.body -> b", sim.Options{})
		if want := read(s, "Farm.bought"); want != "20000" {
			if bought, left = buy(bank, "b: buy item=Farm | count=max\ns -> b"); bought != want || !near(t, left, number(t, read(s, "Gold")), number(t, bank), "1e-30") {
				t.Errorf("seed %d: max buys %s and leaves %s; one at a time, %s leave %s\n%s", seed, bought, left, want, read(s, "Gold"), item)
			}
		}
	}
}

func TestRoundedThirdsHaveAClosedForm(t *testing.T) {
	// After the first, which is free, each price from 1 to 1e8 is paid three times.
	play(t, []scene{{"n / 3", `
		gold: resource name=Gold | initial=3 * 1e8 * (1e8 + 1) / 2 + 7
		farm: generator name=Farm | currency=Gold | produces=Gold | cost=n / 3 | round=up
		s: start
		b: buy item=Farm | count=max
		s -> b`, 1, "Farm.bought=300000001; Gold=7"}})
}
