package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

func (e *Economy) handlePicks() {
	m := e.m
	m.Steady(bytecode.Offer, func(in *bytecode.Instr) {
		if ref := m.Fixeds[in.A]; ref != 0 {
			e.offers = append(e.offers, e.ItemAt(ref))
		}
	})
	m.Action(bytecode.Pick, func(in *bytecode.Instr) {
		picker, picked := &m.Code.Pickers[in.A], bytecode.None
		if t := e.choose(picker, e.openItems(picker)); t != nil {
			picked = t.ID
		}
		m.Result = vm.Value{X: num.Fixed(picked)}
	})
}

// openItems lists a picker's items that are not locked, at their max or priced above a cap. The list lasts until the next call.
func (e *Economy) openItems(picker *bytecode.Picker) []*Thing {
	e.offers = e.offers[:0]
	e.m.Evaluate(picker.Among)
	e.offers = slices.DeleteFunc(e.offers, func(t *Thing) bool {
		left, limited := t.sale.left()
		return limited && left.Sign() <= 0 || !t.sale.requires.Truth() || t.sale.aboveCap()
	})
	return e.offers
}

// A rank orders items, the least first. Those of a later tier come after all of an earlier one.
type rank struct {
	tier  int
	value num.Number
}

// A contest is one choice among items, as far as it has got.
type contest struct {
	best  *Thing
	least rank
	// income is the purse's rate, kept from item to item because each trial drops its memo.
	purse  *stock
	income num.Number
}

func (c *contest) wouldLead(r rank) bool {
	return c.best == nil || r.tier < c.least.tier || r.tier == c.least.tier && r.value.Cmp(c.least.value) < 0
}

// choose gives the best of the items that pass a picker's where, the first on a tie.
func (e *Economy) choose(picker *bytecode.Picker, items []*Thing) *Thing {
	var c contest
	for _, t := range items {
		e.m.Frame.Item = t.ID
		e.m.Work += 4
		if !e.m.Truth(picker.Where) {
			continue
		}
		if r := c.rankOf(picker, t); c.wouldLead(r) {
			c.best, c.least = t, r
		}
	}
	e.m.Frame.Item = bytecode.None
	return c.best
}

func (c *contest) rankOf(picker *bytecode.Picker, t *Thing) rank {
	switch picker.By {
	case bytecode.First:
		return rank{}
	case bytecode.Score:
		return rank{value: t.m.Number(picker.Score).Neg()}
	case bytecode.Dearest:
		return rank{value: t.sale.next()[0].Neg()}
	case bytecode.Cheapest:
		return rank{value: t.sale.next()[0]}
	default:
		return c.payback(t)
	}
}

func (c *contest) payback(t *Thing) rank {
	price, purse := t.sale.next()[0], t.sale.purses[0]
	if c.purse != purse {
		c.purse, c.income = purse, purse.flows().average
	}
	if c.income.Sign() > 0 {
		saving := rank{value: bytecode.Greater(price.Sub(purse.amount()), zero).Div(c.income)}
		if !c.wouldLead(saving) {
			// Saving up for it already takes too long, so it needs no trial.
			return saving
		}
		if added := t.incomeWithOneMore(purse).Sub(c.income); added.Sign() > 0 {
			return rank{value: saving.value.Add(price.Div(added))}
		}
	}
	return rank{tier: 1, value: price}
}

// incomeWithOneMore is a stock's rate with one more of the item. It tries that out and
// takes it back, so every way in which the item bears on the rate is counted.
func (t *Thing) incomeWithOneMore(purse *stock) (income num.Number) {
	set := func(count, base num.Number) {
		t.sale.bought = count
		t.m.Memos.TouchRates(&t.changed)
		if st := t.stock; st != nil {
			st.base, st.cachedAt = base, -1
			t.m.Memos.TouchRates(&st.changed)
		}
	}
	count, base := t.sale.bought, zero
	if t.stock != nil {
		base = t.stock.base
	}
	set(count.Add(one), base.Add(sixty))
	// A rate that would fault gives the item no payback.
	_ = t.m.Try(func() { income = purse.flows().average })
	set(count, base)
	return income
}
