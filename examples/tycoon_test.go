package examples

import (
	"math"
	"testing"

	"tickloom/sim"
)

func TestTycoonByHand(t *testing.T) {
	g := begin(t, "tycoon", "", sim.Options{})
	g.pass(3 * minute)
	g.expect("Cash", 300)
	g.buy("Rowboat", 24)
	left := 300 - 4*(math.Pow(1.07, 24)-1)/0.07
	g.expect("Cash", left)
	// With 25 owned, a cycle takes 0.3 s.
	g.pass(3 * second)
	g.expect("Cash", left+10*25)
}

// The model's loop is too long to run instrumented.
//
//go:norace
func TestTycoonMatchesAPlainLoop(t *testing.T) {
	t.Parallel()
	const span = 30 * hour
	s := &shopper{visits: 6, stay: 15 * minute}
	boats := [6]struct {
		cost, growth, cycle, rate, refit float64
		*ware
		refits            [4]*ware
		speed, pay, clock float64
	}{
		{cost: 4, growth: 1.07, cycle: 36, rate: 1, refit: 250e3},
		{cost: 60, growth: 1.15, cycle: 3 * second, rate: 60, refit: 500e3},
		{cost: 720, growth: 1.14, cycle: 6 * second, rate: 540, refit: 1e6},
		{cost: 8640, growth: 1.13, cycle: 12 * second, rate: 4320, refit: 5e6},
		{cost: 103680, growth: 1.12, cycle: 24 * second, rate: 51840, refit: 1e7},
		{cost: 1244160, growth: 1.11, cycle: 96 * second, rate: 622080, refit: 25e6},
	}
	for i := range boats {
		b := &boats[i]
		b.ware = s.offer(ware{cost: b.cost, growth: b.growth})
		for j := range b.refits {
			b.refits[j] = s.offer(ware{cost: b.refit * math.Pow(1000, float64(j)), growth: 1, most: 1, gate: b.ware, needs: 10})
		}
	}
	boats[0].free = 1
	routes := s.offer(ware{cost: 1e8, growth: 50, most: 10})
	var backers, sales float64
	// It also sets each boat's speed and pay.
	s.income = func() (income float64) {
		for i := range boats {
			b := &boats[i]
			b.speed, b.pay = min(b.owned(), 1), b.rate*b.owned()*math.Exp2(routes.bought)*(1+0.02*backers)
			for _, size := range []float64{25, 50, 100, 200, 300, 400} {
				if b.owned() >= size {
					b.speed *= 2
				}
			}
			for _, refit := range b.refits {
				b.pay *= 1 + 2*refit.bought
			}
			income += b.pay * b.speed * second / b.cycle
		}
		return income
	}
	want := goals{}
	for tick := int64(0); tick <= span; tick++ {
		for i := range boats {
			b := &boats[i]
			for b.clock += b.speed; b.clock >= b.cycle; b.clock -= b.cycle {
				s.earn(b.pay)
			}
		}
		if !s.online(tick) {
			s.pick = nil
			continue
		}
		if earned := math.Floor(150 * math.Sqrt(s.lifetime/1e15)); earned-backers >= max(50, 2*backers) {
			backers, sales = earned, sales+1
			s.startOver()
			for i := range boats {
				boats[i].clock = 0
			}
			want.note("First sale", true, tick)
		}
		if fresh := s.pick == nil; s.shop() || fresh {
			s.income()
			want.note("First ferry", boats[1].bought > 0, tick)
			want.note("First liner", boats[5].bought > 0, tick)
		}
	}
	if len(want) != 3 {
		t.Fatalf("the model reached only %v", want)
	}

	g := begin(t, "tycoon", "Casual", sim.Options{})
	g.pass(span)
	g.expectMilestones(want)
	g.expect("Backers", backers)
	g.expect("Sell up.count", sales)
	g.expect("Rowboat.owned", boats[0].owned())
	g.expect("Liner.owned", boats[5].owned())
	g.expect("Cash", s.bank)
}
