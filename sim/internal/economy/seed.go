package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A bank with no income is spent only once. A seed is an item that it can pay for, and that would start an income.

// spareSeeds marks the offers that would leave too little for any seed.
func (a *appraisal) spareSeeds() {
	a.seeds = 0
	for _, purse := range a.currencies {
		if incomeOf(purse).Sign() > 0 || bankOf(purse).IsZero() {
			continue
		}
		// onSale is the least that a seed costs, and later the least of those that are locked.
		seeds, onSale, later := map[*Thing]bool{}, ceiling, ceiling
		for _, t := range a.all {
			price, isSeed := a.seedPrice(t, purse)
			if !isSeed {
				continue
			}
			if a.seeds++; t.sale.requires.Truth() {
				seeds[t], onSale = true, bytecode.Lesser(onSale, price)
			} else {
				later = bytecode.Lesser(later, price)
			}
		}
		for i := range a.offers {
			o, kept := &a.offers[i], onSale
			// A useful item may be just what unlocks a seed.
			if kept.Cmp(ceiling) == 0 && o.rank.tier == useless {
				kept = later
			}
			if at := slices.Index(o.item.sale.purses, purse); at >= 0 && !seeds[o.item] && kept.Cmp(ceiling) < 0 {
				o.spared = o.spared || o.item.sale.next()[at].Add(kept).Cmp(bankOf(purse)) > 0
			}
		}
	}
}

// seedPrice is what an item takes from a purse, if it is a seed of it.
func (a *appraisal) seedPrice(item *Thing, purse *stock) (price num.Number, isSeed bool) {
	s := item.sale
	at := slices.Index(s.purses, purse)
	if at < 0 {
		return price, false
	}
	t := a.e.newTrial()
	// A locked item's price may not yet be one that can be worked out.
	_ = a.e.m.Try(func() {
		if _, _, ever := s.bill().wait(incomeOf, bankOf); ever && s.inStock() && !s.outOfRoom() && a.passes(item) {
			price = s.next()[at]
			t.grant(item, one)
			isSeed = purse.rate().Sign() > 0
		}
	})
	t.end()
	a.e.m.Frame.Item = bytecode.None
	return price, isSeed
}
