package sim

import (
	"slices"

	"tickloom/internal/bytecode"
	"tickloom/sim/num"
)

// pick does a Pick node.
func (s *Session) pick(picker *bytecode.Picker) bytecode.ThingID {
	if t := s.choose(picker, s.openItems(picker)); t != nil {
		return t.id
	}
	return bytecode.None
}

// openItems lists a picker's items that are neither locked nor at their max. The list lasts until the next call.
func (s *Session) openItems(picker *bytecode.Picker) []*thing {
	s.offers = s.offers[:0]
	s.evaluate(picker.Among)
	s.offers = slices.DeleteFunc(s.offers, func(t *thing) bool {
		left, limited := s.levelsLeft(t)
		return limited && left.Sign() <= 0 || !s.truth(&t.sale.requires)
	})
	return s.offers
}

// A rank orders items, the least first. Those of a later tier come after all of an earlier one.
type rank struct {
	tier  int
	value num.Number
}

// choose gives the best of the items that pass a picker's where, the first on a tie.
func (s *Session) choose(picker *bytecode.Picker, items []*thing) (best *thing) {
	var least rank
	for _, t := range items {
		s.cx.item = t.id
		s.work += 4
		if s.fixeds[s.evaluate(picker.Where).Reg] == 0 {
			continue
		}
		r := s.rankOf(picker, t)
		if best == nil || r.tier < least.tier || r.tier == least.tier && r.value.Cmp(least.value) < 0 {
			best, least = t, r
		}
	}
	s.cx.item = bytecode.None
	return best
}

func (s *Session) rankOf(picker *bytecode.Picker, t *thing) rank {
	switch picker.By {
	case bytecode.First:
		return rank{}
	case bytecode.Score:
		return rank{value: s.evaluateNumber(picker.Score).Neg()}
	case bytecode.Dearest:
		return rank{value: s.priceOf(t.sale)[0].Neg()}
	case bytecode.Cheapest:
		return rank{value: s.priceOf(t.sale)[0]}
	}
	price, purse := s.priceOf(t.sale)[0], t.sale.purses[0]
	if income := s.netOf(purse).average; income.Sign() > 0 {
		if added := s.incomeWith(t, purse).Sub(income); added.Sign() > 0 {
			short := bytecode.Greater(price.Sub(amountOf(purse.held(t.world.tick))), zero)
			return rank{value: short.Div(income).Add(price.Div(added))}
		}
	}
	return rank{tier: 1, value: price}
}

// incomeWith is a stock's rate with one more of an item. It tries that out and
// takes it back, so every way in which the item bears on the rate is counted.
func (s *Session) incomeWith(t *thing, purse *stock) (income num.Number) {
	set := func(count, base num.Number) {
		t.count = count
		s.touch(&t.changed)
		if st := t.stock; st != nil {
			st.base, st.cachedAt = base, -1
			s.touch(&st.changed)
		}
	}
	count, base := t.count, zero
	if t.stock != nil {
		base = t.stock.base
	}
	set(count.Add(one), base.Add(sixty))
	// A rate that would fault gives the item no payback.
	_ = s.try(func() { income = s.netOf(purse).average })
	set(count, base)
	return income
}
