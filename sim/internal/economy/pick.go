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
			e.choice.all = append(e.choice.all, e.ItemAt(ref))
		}
	})
	m.Action(bytecode.Pick, func(in *bytecode.Instr) {
		c, picked := e.survey(&m.Code.Pickers[in.A]), bytecode.None
		if picks := c.choose(false); len(picks) > 0 {
			picked = picks[0].ID
		}
		m.Result = vm.Value{X: num.Fixed(picked)}
	})
}

// A choice is one look at a picker's items. An economy has one, which lasts until the next look.
type choice struct {
	e      *Economy
	picker *bytecode.Picker
	// all lists its items, and open those that are not locked, at their max or priced above a cap.
	all, open []*Thing
	// oneCurrency is true if the open ones all cost one and the same.
	oneCurrency bool
	// standing is true of a bot's choice, which is followed by another after each purchase.
	standing bool
	// offers are the open items that pass its where.
	offers []offer
	// picks are the ones to save for, the best first. unwanted lists those that could be picks too, if they passed its where.
	picks, unwanted []*Thing
	appraisal       appraisal
}

// An offer is an item, and how it ranks.
type offer struct {
	item *Thing
	rank rank
	// spared is true if it must not be bought, since it would leave too little for a seed.
	spared bool
}

// A rank orders offers, the least first.
type rank struct {
	tier       tier
	value, tie num.Number
}

// A tier comes before all later ones.
type tier uint8

const (
	// payable items can be paid for, now or in time.
	payable tier = iota
	// stranded items need a currency of which none is coming, and destitute ones one of which there is none at all.
	stranded
	destitute
	// useless items do nothing for a bot that goes by payback.
	useless
)

func (r rank) compare(other rank) int {
	switch {
	case r.before(&other):
		return -1
	case other.before(&r):
		return 1
	}
	return 0
}

func (r *rank) before(other *rank) bool {
	if r.tier != other.tier {
		return r.tier < other.tier
	}
	order := r.value.Cmp(other.value)
	return order < 0 || order == 0 && r.tie.Cmp(other.tie) < 0
}

// survey begins a choice, by listing a picker's items.
func (e *Economy) survey(picker *bytecode.Picker) *choice {
	c := &e.choice
	c.e, c.picker, c.all, c.open, c.standing = e, picker, c.all[:0], c.open[:0], false
	e.m.Evaluate(picker.Among)
	for _, t := range c.all {
		if picker.Owned && t.anyOwned() || !picker.Owned && t.sale.wanted() && t.sale.requires.Truth() && !t.sale.outOfRoom() {
			c.open = append(c.open, t)
		}
	}
	c.oneCurrency = inOneCurrency(c.open)
	return c
}

// anyOwned reports whether the player has any of an item, bought or not.
func (t *Thing) anyOwned() bool {
	if t.stock != nil {
		return t.stock.amount().Sign() > 0
	}
	return t.sale.bought.Sign() > 0
}

// passes reports whether an item passes the picker's where. It leaves the item in the frame.
func (c *choice) passes(t *Thing) bool {
	c.e.m.Frame.Item = t.ID
	c.e.m.Work += 4
	return c.e.m.Truth(c.picker.Where)
}

// choose ranks the items that pass, and lists the picks. With thorough, it weighs even those that cannot win.
func (c *choice) choose(thorough bool) []*Thing {
	m, by := c.e.m, c.picker.By
	c.offers, c.picks, c.unwanted = c.offers[:0], c.picks[:0], c.unwanted[:0]
	allPass := len(m.Code.Routines[c.picker.Where].Code) <= 1 && by != bytecode.Score && m.Truth(c.picker.Where)
	for _, t := range c.open {
		switch {
		case !allPass && !c.passes(t):
			c.unwanted = append(c.unwanted, t)
		case by == bytecode.Score:
			c.offers = append(c.offers, offer{item: t, rank: rank{value: m.Number(c.picker.Score).Neg()}})
		default:
			c.offers = append(c.offers, offer{item: t})
		}
	}
	m.Frame.Item = bytecode.None
	if len(c.offers) == 0 {
		return nil
	}
	switch by {
	case bytecode.Cheapest, bytecode.Dearest:
		c.rankByPrice()
	case bytecode.Payback:
		c.appraisal.rank(c, thorough)
	}
	if c.oneCurrency {
		var best *offer
		for i := range c.offers {
			if o := &c.offers[i]; !o.spared && (best == nil || o.rank.before(&best.rank)) {
				best = o
			}
		}
		if best != nil {
			c.picks, c.unwanted = append(c.picks, best.item), c.unwanted[:0]
		}
	} else {
		c.pickByCurrency()
	}
	return c.picks
}

func inOneCurrency(items []*Thing) bool {
	return !slices.ContainsFunc(items, func(t *Thing) bool { return len(t.sale.purses) > 1 || t.sale.purses[0] != items[0].sale.purses[0] })
}

// rankByPrice compares prices in one currency as numbers, and others by how long they take to save up.
func (c *choice) rankByPrice() {
	by := c.picker.By
	for i := range c.offers {
		c.offers[i].rank.value = signed(by, c.offers[i].item.sale.next()[0])
	}
	if c.oneCurrency {
		return
	}
	// Of the items that cost one and the same currency, only the best can be a pick.
	best := map[*stock]offer{}
	for _, o := range c.offers {
		if purses := o.item.sale.purses; len(purses) == 1 && (best[purses[0]].item == nil || o.rank.value.Cmp(best[purses[0]].rank.value) < 0) {
			best[purses[0]] = o
		}
	}
	c.offers = slices.DeleteFunc(c.offers, func(o offer) bool {
		return len(o.item.sale.purses) == 1 && best[o.item.sale.purses[0]].item != o.item
	})
	for i := range c.offers {
		r := dearness(c.offers[i].item.sale.bill(), (*stock).rate)
		c.offers[i].rank = rank{r.tier, signed(by, r.value), signed(by, r.tie)}
	}
}

// signed makes a measure of price one by which the least wins.
func signed(by bytecode.Ranking, n num.Number) num.Number {
	if by == bytecode.Dearest {
		return n.Neg()
	}
	return n
}

// dearness ranks a bill by its wait, and then by how much of the bank it takes.
func dearness(b bill, rate func(*stock) num.Number) rank {
	wait, _, ever := b.wait(rate, (*stock).amount)
	switch burden, known := b.burden(); {
	case ever:
		return rank{payable, wait, burden}
	case known:
		return rank{tier: stranded, value: burden}
	}
	return rank{tier: destitute, value: b.prices[0]}
}

// pickByCurrency goes down the ranks. Each pick holds back the purchases in the currencies that it waits for, and no others.
func (c *choice) pickByCurrency() {
	slices.SortStableFunc(c.offers, func(a, b offer) int { return a.rank.compare(b.rank) })
	held, needed := map[*stock]bool{}, map[*stock]bool{}
	for i, o := range c.offers {
		if o.spared {
			continue
		}
		s := o.item.sale
		for _, purse := range s.purses {
			needed[purse] = needed[purse] || o.rank.tier == payable
		}
		if uses(o.item, held) || o.rank.tier == useless && uses(o.item, needed) {
			continue
		}
		if c.picks = append(c.picks, o.item); s.covers(s.next()) {
			// It is bought at once, and then all is picked again.
			c.picks[len(c.picks)-1] = c.firstInBulk(c.offers[i:], held)
			break
		}
		for _, purse := range s.awaited() {
			held[purse] = true
		}
	}
	c.unwanted = slices.DeleteFunc(c.unwanted, func(t *Thing) bool { return uses(t, held) })
}

func uses(t *Thing, purses map[*stock]bool) bool {
	return slices.ContainsFunc(t.sale.purses, func(purse *stock) bool { return purses[purse] })
}

// awaited lists the currencies that an item is short of. If some are not coming, it is no use saving the others yet.
func (s *sale) awaited() (purses []*stock) {
	const neverCame, notComing, coming = 0, 1, 2
	short, worst := s.lacks(s.next()), coming
	for i, purse := range s.purses {
		if short&purseBit(i) == 0 {
			continue
		}
		outlook := coming
		if len(s.purses) > 1 && purse.rate().Sign() <= 0 {
			if outlook = notComing; purse.field(bytecode.Lifetime, s.m.Tick).IsZero() {
				outlook = neverCame
			}
		}
		if outlook < worst {
			purses, worst = purses[:0], outlook
		}
		if outlook == worst {
			purses = append(purses, purse)
		}
	}
	return purses
}
