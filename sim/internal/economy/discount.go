package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// weighDiscounts ranks the offers that only make others cheaper. If the best buy is then twice as good, that is worth a doubled income.
func (a *appraisal) weighDiscounts() {
	var places map[bytecode.ThingID]int
	leader := a.leader
	for i := range a.offers {
		if !a.idle(i) || a.outpaced(a.offers[i].item.sale.bill()) {
			continue
		}
		if places == nil {
			places = map[bytecode.ThingID]int{}
			for k, o := range a.offers {
				places[o.item.ID] = k
			}
		}
		// A price may read anything, so the leader's is looked at whatever the item's targets are.
		cheapened := []int{leader}
		for _, id := range a.offers[i].item.Targets {
			if k, offered := places[id]; offered && k != leader && len(a.offers[k].item.Factors[bytecode.CostStat]) > 0 {
				cheapened = append(cheapened, k)
			}
		}
		a.weighDiscount(i, leader, cheapened)
	}
}

func (a *appraisal) weighDiscount(offer, leader int, cheapened []int) {
	// cost is what an offer's best gain costs at its present price, leaving the wait aside.
	cost := func(k int) (num.Number, bool) {
		b := a.offers[k].item.sale.bill()
		wait, _, ever := b.wait(incomeOf, bankOf)
		r := a.rankOf(b, a.worths[k].gains)
		return r.value.Sub(wait), ever && r.tier == payable
	}
	before := make([]num.Number, len(cheapened))
	for n, k := range cheapened {
		if !a.worths[k].tried {
			a.try(k)
		}
		before[n] = a.offers[k].item.sale.next()[0]
	}
	item := a.offers[offer].item
	was, known := cost(leader)
	least, saved, t := was, zero, a.e.newTrial()
	t.grant(item, one)
	_ = a.e.m.Try(func() {
		for n, k := range cheapened {
			s := a.offers[k].item.sale
			off := before[n].Sub(s.next()[0])
			if now, useful := cost(k); useful && off.Sign() > 0 {
				left, limited := s.left()
				if least, saved = bytecode.Lesser(least, now), saved.Add(off.Mul(left)); !limited || s.purses[0] != item.sale.purses[0] {
					saved = ceiling
				}
			}
		}
	})
	t.end()
	// A discount on things that run out must save more than it costs.
	if b := item.sale.bill(); known && least.Cmp(was) < 0 && saved.Cmp(b.prices[0]) > 0 {
		better := ceiling
		if least.Sign() > 0 {
			better = was.Div(least)
		}
		a.promote(offer, payback(b, gain{gauge: &gauge{now: one}, added: better.Sub(one)}))
	}
}
