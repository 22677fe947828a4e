package economy

import (
	"maps"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A bot buys in bulk what it would have bought one after another, if nothing would have happened in between.

// longStreak is after how many single purchases a bot looks for a bulk one, even if the price rises as prices mostly do.
const longStreak = 1000

var nearlyFlat, _ = num.Parse("1.001")

// endless reports whether nothing but a pause would stop a bot from buying the item.
func (s *sale) endless() bool {
	free := !slices.ContainsFunc(s.next(), func(price num.Number) bool { return !price.IsZero() })
	return !s.limit.Given() && (free || s.growth.Cmp(one) < 0)
}

func (s *sale) hardlyRises() bool {
	s.next()
	return !s.irregular && s.growth.Cmp(nearlyFlat) < 0
}

// firstInBulk is what a bot buys first of some ranked offers, of which it can pay for the best. Flat prices in different
// currencies would take turns at being best, one purchase each, so those go in the order of the file instead.
func (c *choice) firstInBulk(offers []offer, held map[*stock]bool) *Thing {
	best, by := offers[0], c.picker.By
	if !c.standing || by == bytecode.First || by == bytecode.Score || !best.item.sale.hardlyRises() {
		return best.item
	}
	first, taken := best.item, maps.Clone(held)
	for _, o := range offers {
		s := o.item.sale
		if o.rank.tier == best.rank.tier && !o.spared && o.item.ID < first.ID && !uses(o.item, taken) && s.hardlyRises() && s.covers(s.next()) {
			first = o.item
		}
		for _, purse := range s.purses {
			taken[purse] = true
		}
	}
	return first
}

// bulk is how many of an item the bot can buy at once. If that is more than one, it leaves their price in the sale's total.
func (b *Bot) bulk(item *Thing) (count num.Number) {
	m, s := b.e.m, item.sale
	if s.ware != nil {
		return one // what each one gives may set anything off
	}
	if b.Followed || b.streak < longStreak && !s.hardlyRises() {
		return one
	}
	if drawn := m.Code.Routines[b.picker.Score].Traits&bytecode.Draws != 0; drawn && b.picker.By == bytecode.Score || s.endless() || s.entangled() {
		return one
	}
	// Whatever faults here is met again by the single purchase that it belongs to.
	count = one
	_ = m.Try(func() {
		most := s.newBasket(glance)
		if _ = m.Try(func() { most.most(false) }); most.count.Cmp(one) > 0 && !b.hasRival(item) && b.spree.begin(b, item) {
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
	// Payback's ranking cannot be proven over a span, so it is looked at on the way too. The first purchases change it most.
	for count := two; b.picker.By == bytecode.Payback && len(b.open) > 1 && count.Cmp(most) < 0; count = count.Mul(count) {
		if !b.goesThrough(item, count) {
			most = count
		}
	}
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

// hasRival reports whether another bot might, between two purchases, spend the item's currencies or change its terms.
func (b *Bot) hasRival(item *Thing) bool {
	for other := range b.e.allBots {
		if other == b || !other.playing() {
			continue
		}
		var open []*Thing
		b.e.m.IfBound(func() { open = b.e.survey(other.picker).open })
		for _, t := range open {
			shares := slices.ContainsFunc(t.sale.purses, func(purse *stock) bool { return slices.Contains(item.sale.purses, purse) })
			if t.sale.covers(t.sale.next()) && (shares || t.bearsOn(item.sale)) {
				return true
			}
		}
	}
	return false
}

// bearsOn reports whether buying an item may change another's price, or whether that is on sale.
func (t *Thing) bearsOn(s *sale) bool {
	s.next()
	s.requires.Truth()
	s.left()
	trial := t.e.newTrial()
	trial.verdicts = true
	defer trial.end()
	trial.grant(t, one)
	return !s.price.Valid() || !s.requires.Constant() && !s.requires.Valid() || !s.limit.Constant() && !s.limit.Valid()
}

// goesThrough reports whether the bot would buy count of an item in a row, with nothing firing before the last.
func (b *Bot) goesThrough(item *Thing, count num.Number) bool {
	e, s := b.e, &b.spree
	if len(b.open) > 1 && !item.sale.extremeAtEnds(count) {
		return false
	}
	s.count = count.Sub(one)
	item.sale.sum(s.count)
	s.paid = append(s.paid[:0], item.sale.total...)
	bought := e.newTrial()
	bought.verdicts = true
	defer bought.end()
	bought.grant(item, s.count)
	paid := bought
	paid.from = len(e.supposed)
	paid.charge(item.sale, s.paid)
	if !s.undisturbed() || !b.wouldBuy(item) {
		return false
	}
	// A rival that needs the full bank and the last count to win would have won somewhere on the way.
	seeds := e.choice.appraisal.seeds
	paid.end()
	// A seed that only the full bank pays for would have been spared on the way.
	return len(b.all) == 1 || b.wouldBuy(item) && e.choice.appraisal.seeds == seeds
}

// extremeAtEnds reports whether none of the next count prices lies outside the first and the last.
func (s *sale) extremeAtEnds(count num.Number) bool {
	if s.next(); !s.irregular {
		return true
	}
	all, bounded := s.trace(zero, count)
	first, _ := s.trace(zero, one)
	last, _ := s.trace(count.Sub(one), one)
	for i := 0; i < len(all) && bounded; i++ {
		ends := first[i].Including(last[i].Lo)
		bounded = all[i].Lo.Cmp(ends.Lo) >= 0 && all[i].Hi.Cmp(ends.Hi) <= 0
	}
	return bounded
}

// wouldBuy reports whether the bot, picking now, would go for an item.
func (b *Bot) wouldBuy(item *Thing) bool {
	c := b.e.survey(b.picker)
	if !slices.Equal(c.open, b.open) {
		return false
	}
	if len(c.open) == 1 && (len(c.all) == 1 || b.picker.By != bytecode.Payback) {
		return true
	}
	c.standing = true
	picks := c.choose(false)
	return len(picks) > 0 && picks[len(picks)-1] == item
}
