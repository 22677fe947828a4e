package sim

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// pick does a Pick node.
func (s *Session) pick(picker *bytecode.Picker) bytecode.ThingID {
	if t := s.choose(picker, s.openItems(picker)); t != nil {
		return t.id
	}
	return bytecode.None
}

// openItems lists a picker's items that are not locked, at their max or priced above a cap. The list lasts until the next call.
func (s *Session) openItems(picker *bytecode.Picker) []*thing {
	s.offers = s.offers[:0]
	s.evaluate(picker.Among)
	s.offers = slices.DeleteFunc(s.offers, func(t *thing) bool {
		left, limited := s.levelsLeft(t)
		return limited && left.Sign() <= 0 || !s.truth(&t.sale.requires) || s.aboveCap(t.sale)
	})
	return s.offers
}

// A rank orders items, the least first. Those of a later tier come after all of an earlier one.
type rank struct {
	tier  int
	value num.Number
}

// A contest is one choice among items, as far as it has got.
type contest struct {
	best  *thing
	least rank
	// income is the purse's rate, kept from item to item because each trial drops its memo.
	purse  *stock
	income num.Number
}

func (c *contest) wouldLead(r rank) bool {
	return c.best == nil || r.tier < c.least.tier || r.tier == c.least.tier && r.value.Cmp(c.least.value) < 0
}

// choose gives the best of the items that pass a picker's where, the first on a tie.
func (s *Session) choose(picker *bytecode.Picker, items []*thing) *thing {
	var c contest
	for _, t := range items {
		s.cx.item = t.id
		s.work += 4
		if s.fixeds[s.evaluate(picker.Where).Reg] == 0 {
			continue
		}
		if r := s.rankOf(picker, t, &c); c.wouldLead(r) {
			c.best, c.least = t, r
		}
	}
	s.cx.item = bytecode.None
	return c.best
}

func (s *Session) rankOf(picker *bytecode.Picker, t *thing, c *contest) rank {
	switch picker.By {
	case bytecode.First:
		return rank{}
	case bytecode.Score:
		return rank{value: s.evaluateNumber(picker.Score).Neg()}
	case bytecode.Dearest:
		return rank{value: s.priceOf(t.sale)[0].Neg()}
	case bytecode.Cheapest:
		return rank{value: s.priceOf(t.sale)[0]}
	default:
		return s.payback(t, c)
	}
}

func (s *Session) payback(t *thing, c *contest) rank {
	price, purse := s.priceOf(t.sale)[0], t.sale.purses[0]
	if c.purse != purse {
		c.purse, c.income = purse, s.netOf(purse).average
	}
	if c.income.Sign() > 0 {
		saving := rank{value: bytecode.Greater(price.Sub(purse.thing.amount()), zero).Div(c.income)}
		if !c.wouldLead(saving) {
			// Saving up for it already takes too long, so it needs no trial.
			return saving
		}
		if added := s.incomeWith(t, purse).Sub(c.income); added.Sign() > 0 {
			return rank{value: saving.value.Add(price.Div(added))}
		}
	}
	return rank{tier: 1, value: price}
}

// incomeWith is a stock's rate with one more of an item. It tries that out and
// takes it back, so every way in which the item bears on the rate is counted.
func (s *Session) incomeWith(t *thing, purse *stock) (income num.Number) {
	set := func(count, base num.Number) {
		t.count = count
		s.touchRates(&t.changed)
		if st := t.stock; st != nil {
			st.base, st.cachedAt = base, -1
			s.touchRates(&st.changed)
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
