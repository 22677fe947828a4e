package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// A bot buys in bulk what it would have bought one after another, if nothing would have happened in between.

// longStreak is after how many single purchases a bot looks for a bulk one, even if the price rises as prices mostly do.
const longStreak = 1000

var nearlyFlat, _ = num.Parse("1.001")

// A spree is a bulk purchase that is being tried out. While it is, a formula that is
// run over a span sees every count and every bank that the single purchases would pass through.
type spree struct {
	item  *Thing
	count num.Number
	paid  []num.Number
	// conditions must all keep their values.
	conditions []condition
	where      vm.Input
}

type condition struct {
	input *vm.Input
	value bool
}

// widen adds to a field's values those that it had earlier in the spree.
func (s *spree) widen(t *Thing, field bytecode.Field, span bytecode.Interval) bytecode.Interval {
	if t == s.item && (field == bytecode.Owned || field == bytecode.Bought) {
		span = span.Including(span.Lo.Sub(s.count))
	}
	if i := slices.Index(s.item.sale.purses, t.stock); i >= 0 && (field == bytecode.Amount || field == bytecode.Owned) {
		span = span.Including(span.Hi.Add(s.paid[i]))
	}
	return span
}

// endless reports whether nothing but a pause would stop a bot from buying the item.
func (s *sale) endless() bool {
	free := !slices.ContainsFunc(s.next(), func(price num.Number) bool { return !price.IsZero() })
	return !s.limit.Given() && (free || s.growth.Cmp(one) < 0)
}

// bulk is how many of an item the bot can buy at once. If that is more than one, it leaves their price in the sale's total.
func (b *Bot) bulk(item *Thing) (count num.Number) {
	m, s := b.e.m, item.sale
	if s.next(); b.Followed || b.streak < longStreak && (s.irregular || s.growth.Cmp(nearlyFlat) >= 0) {
		return one
	}
	if drawn := m.Code.Routines[b.picker.Score].Traits&bytecode.Draws != 0; drawn && b.picker.By == bytecode.Score || s.endless() || s.entangled() {
		return one
	}
	// Whatever faults here is met again by the single purchase that it belongs to.
	count = one
	_ = m.Try(func() {
		most := s.newBasket(glance)
		if _ = m.Try(func() { most.most(false) }); most.count.Cmp(one) > 0 && !b.hasRival(item) && b.listConditions(item) {
			found := b.longestSpree(item, most.count)
			s.sum(found)
			count = found
		}
	})
	return count
}

// sum prices a count into s.total, without the ladder.
func (s *sale) sum(count num.Number) {
	b := s.newBasket(glance)
	b.addUpTo(count)
}

// longestSpree is the greatest count, up to most, whose purchases nothing would come between.
func (b *Bot) longestSpree(item *Thing, most num.Number) num.Number {
	if b.goesThrough(item, most) {
		return most
	}
	good, bad := one, most
	for count := two; count.Cmp(good) > 0 && count.Cmp(bad) < 0; {
		if b.goesThrough(item, count) {
			good = count
		} else {
			bad = count
		}
		if count = good.Add(bad).Div(two).Floor(); bad.Cmp(good.Mul(fewPrices)) > 0 {
			count = good.Mul(bad).Sqrt().Floor()
		}
	}
	return good
}

// hasRival reports whether another bot might spend the item's currencies between two purchases.
func (b *Bot) hasRival(item *Thing) bool {
	for other := range b.e.allBots {
		if other == b || !other.active.Truth() {
			continue
		}
		var open []*Thing
		b.e.m.IfBound(func() { open = b.e.survey(other.picker).open })
		for _, t := range open {
			shares := slices.ContainsFunc(t.sale.purses, func(purse *stock) bool { return slices.Contains(item.sale.purses, purse) })
			if shares && t.sale.covers(t.sale.next()) {
				return true
			}
		}
	}
	return false
}

// listConditions notes all that a purchase could set off, and reports whether none is about to fire as it is.
func (b *Bot) listConditions(item *Thing) (quiet bool) {
	s := &b.spree
	s.conditions, quiet = s.conditions[:0], true
	note := func(input *vm.Input, value bool) {
		if quiet = quiet && input.Truth() == value; !input.Constant() {
			s.conditions = append(s.conditions, condition{input, value})
		}
	}
	b.e.Conditions(note)
	for other := range b.e.allBots {
		note(&other.active, other.active.Truth())
	}
	for _, t := range b.all {
		note(&t.sale.requires, t.sale.requires.Truth())
	}
	b.e.m.Reuse(&s.where, b.picker.Where)
	s.where.Item = item.ID
	note(&s.where, s.where.Truth())
	return quiet
}

// goesThrough reports whether the bot would buy count of an item in a row, with nothing firing before the last.
func (b *Bot) goesThrough(item *Thing, count num.Number) (quiet bool) {
	e, s := b.e, &b.spree
	s.item, s.count = item, count.Sub(one)
	item.sale.sum(s.count)
	s.paid = append(s.paid[:0], item.sale.total...)
	bought := e.newTrial()
	bought.verdicts = true
	defer bought.end()
	bought.grant(item, s.count)
	paid := bought
	paid.from = len(e.supposed)
	paid.charge(item.sale, s.paid)

	e.spree, quiet = s, true
	for _, c := range s.conditions {
		quiet = quiet && (c.input.Valid() || c.input.SteadyThrough(e.m.Tick) && c.input.Truth() == c.value)
	}
	e.spree = nil
	if !quiet || !b.wouldBuy(item) {
		return false
	}
	// A rival that needs the full bank and the last count to win would have won somewhere on the way.
	paid.end()
	return len(b.all) == 1 || b.wouldBuy(item)
}

// wouldBuy reports whether the bot, picking now, would go for an item.
func (b *Bot) wouldBuy(item *Thing) bool {
	c := b.e.survey(b.picker)
	if !slices.Equal(c.open, b.open) {
		return false
	}
	if len(c.open) == 1 {
		return true
	}
	picks := c.choose(false)
	return len(picks) > 0 && picks[len(picks)-1] == item
}
