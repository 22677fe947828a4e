package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// An appraisal ranks offers by payback: the time to save up for one, plus the time that it takes to earn its price back.
// It finds what an item earns by buying it on trial.
type appraisal struct {
	*choice
	// gauges are what can be raised: the goal if there is one, which comes first, and each currency's rate.
	gauges []gauge
	piles  []pile
	// seeds counts the items that would start an income.
	seeds int
	// currencies are those of all the picker's items. Each has its bank and income in its own budget.
	currencies []*stock
	// worths holds what each offer does, and gains is where they keep their lists.
	worths []worth
	gains  []gain
	kept   []num.Number
	// best is the leading offer's rank, and leader its index, or -1.
	best   rank
	leader int
	// reach is what the first currency would come to within the leader's payback.
	reach num.Number
}

// A budget is a currency as it stands before any trial.
type budget struct {
	// appraised marks it as one of an appraisal's, and spent as the first currency of some item.
	appraised, spent uint64
	bank, income     num.Number
}

type worth struct {
	gains []gain
	// tried is false for an offer that could not win whatever it does.
	tried bool
}

func bankOf(st *stock) num.Number   { return st.budget.bank }
func incomeOf(st *stock) num.Number { return st.budget.income }

func (a *appraisal) rank(c *choice, thorough bool) {
	a.choice, a.currencies = c, a.currencies[:0]
	mark := a.e.newMark()
	for _, t := range c.all {
		for _, purse := range t.sale.purses {
			if purse.budget.appraised != mark {
				purse.budget.appraised, a.currencies = mark, append(a.currencies, purse)
			}
		}
		t.sale.purses[0].budget.spent = mark
	}
	a.e.lookFar(mark)
	defer a.e.lookFar(0)
	for _, purse := range a.currencies {
		purse.budget.bank, purse.budget.income = purse.amount(), purse.rate()
	}
	a.listPiles(mark)
	a.weighForGoal(thorough)
	a.spareSeeds()
}

func (a *appraisal) weighForGoal(thorough bool) {
	var forGoal []offer
	if a.picker.Goal != 0 {
		a.gauges = append(a.gauges[:0], gauge{now: a.e.m.Number(a.picker.Goal), wanted: true})
		if len(a.currencies) > 1 {
			a.addRateGauges()
		}
		if a.weigh(thorough); a.leader < 0 || a.best.tier == payable {
			return
		}
		// Nothing that raises the goal can ever be paid for, so an income must come first.
		forGoal = slices.Clone(a.offers)
	}
	a.gauges = a.gauges[:0]
	a.addRateGauges()
	if a.weigh(thorough); a.best.tier != payable {
		copy(a.offers, forGoal)
	}
}

func (a *appraisal) addRateGauges() {
	for _, purse := range a.currencies {
		a.gauges = append(a.gauges, gauge{purse, incomeOf(purse), true})
	}
}

// weigh ranks the offers by the gauges.
func (a *appraisal) weigh(thorough bool) {
	a.worths, a.gains = slices.Grow(a.worths[:0], len(a.offers))[:len(a.offers)], a.gains[:0]
	a.best, a.leader = rank{tier: useless}, -1
	for i := range a.offers {
		o, b := &a.offers[i], a.offers[i].item.sale.bill()
		if a.worths[i] = (worth{}); !thorough && a.outpaced(b) {
			o.rank = rank{value: ceiling}
			continue
		}
		// The trial drops the price, which need not be worked out again for this.
		a.kept = append(a.kept[:0], b.prices...)
		b.prices = a.kept
		a.try(i)
		a.rerank(i, b)
	}
	if len(a.gauges) > 1 {
		a.findWanted()
	}
	if a.leader >= 0 {
		a.weighDiscounts()
	}
	a.weighBundles()
}

// outpaced reports whether saving up for a bill would take longer than the leader's whole payback. With several currencies there are several leaders.
func (a *appraisal) outpaced(b bill) bool {
	return len(a.currencies) == 1 && a.best.tier == payable && b.prices[0].Cmp(a.reach) > 0
}

func (a *appraisal) try(offer int) {
	t := a.e.newTrial()
	t.grant(a.offers[offer].item, one)
	a.worths[offer] = worth{a.measure(a.offers[offer].item.sale.purses[0]), true}
	t.end()
}

// rerank ranks an offer by what it does alone.
func (a *appraisal) rerank(offer int, b bill) {
	a.offers[offer].rank = a.rankOf(b, a.worths[offer].gains)
	a.promote(offer, a.offers[offer].rank)
}

// promote gives an offer a rank, if that is better than the one that it has.
func (a *appraisal) promote(offer int, r rank) {
	if o := &a.offers[offer]; r.before(&o.rank) {
		o.rank = r
	}
	if r.tier != useless && r.before(&a.best) {
		a.best, a.leader = r, offer
		if purse := a.currencies[0]; r.tier == payable {
			a.reach = bankOf(purse).Add(r.value.Mul(bytecode.Greater(incomeOf(purse), zero)))
		}
	}
}

// findWanted leaves wanted only the currencies that useful items are bought with, and ranks again.
func (a *appraisal) findWanted() {
	for changed := true; changed; {
		wanted := map[*stock]bool{}
		for _, o := range a.offers {
			if b := o.item.sale.bill(); o.rank.tier != useless {
				_, slowest, _ := b.wait(incomeOf, bankOf)
				wanted[b.purses[0]], wanted[slowest] = true, true
			}
		}
		changed = false
		for i := range a.gauges {
			if g := &a.gauges[i]; g.wanted && g.stock != nil && !wanted[g.stock] {
				g.wanted, changed = false, true
			}
		}
		a.best, a.leader = rank{tier: useless}, -1
		for i := range a.offers {
			a.rerank(i, a.offers[i].item.sale.bill())
		}
	}
}

// rankOf ranks a purchase by the gauge for which it does best.
func (a *appraisal) rankOf(b bill, gains []gain) rank {
	// What it takes from its own currency's rate counts against what it adds to another's.
	loss := zero
	for _, g := range gains {
		if g.gauge.stock == b.purses[0] && g.added.Sign() < 0 {
			loss = g.part()
		}
	}
	best := rank{tier: useless}
	for _, g := range gains {
		if g.added.Sign() > 0 && (g.gauge.wanted || g.gauge.stock == b.purses[0]) && (loss.IsZero() || g.part().Add(loss).Sign() > 0) {
			if r := payback(b, g); r.before(&best) {
				best = r
			}
		}
	}
	if best.tier == useless && len(a.currencies) == 1 {
		best.value = b.prices[0]
	} else if best.tier == useless {
		r := dearness(b, incomeOf)
		best.value, best.tie = num.FromInt(int64(r.tier)), r.value.Add(r.tie)
	}
	return best
}

// payback ranks a bill that buys a gain.
func payback(b bill, g gain) rank {
	wait, _, ever := b.wait(incomeOf, bankOf)
	if !ever {
		return dearness(b, incomeOf)
	}
	// Prices in different currencies are compared as the seconds of income that they are.
	own, seconds := slices.Index(b.purses, g.gauge.stock), zero
	for i, purse := range b.purses {
		if i != own && incomeOf(purse).Sign() > 0 {
			seconds = bytecode.Greater(seconds, b.prices[i].Div(incomeOf(purse)))
		}
	}
	if own >= 0 {
		return rank{value: wait.Add(g.earnedBack(bytecode.Greater(b.prices[own], seconds.Mul(g.gauge.now)).Div(g.added)))}
	}
	if seconds.IsZero() {
		seconds, _ = b.burden()
	}
	// What adds a tenth to a gauge has paid for itself after ten times that long.
	if each := seconds.Div(g.added); g.gauge.stock == nil {
		return rank{value: wait.Add(g.earnedBack(each.Mul(g.gauge.now.Abs()))), tie: g.earnedBack(each)}
	}
	return rank{value: wait.Add(g.earnedBack(seconds.Div(g.part())))}
}

// idle reports whether an offer was found to do nothing at all alone.
func (a *appraisal) idle(offer int) bool {
	w := &a.worths[offer]
	return w.tried && a.offers[offer].rank.tier == useless && !slices.ContainsFunc(w.gains, func(g gain) bool { return g.gauge.wanted })
}
