package sim

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// into names what a producer's first output goes to.
func (p *producer) into() string {
	if len(p.outputs) == 0 {
		return ""
	}
	return p.outputs[0].stock.thing.Name
}

func (s *Session) inspectResource(shown *view.Resource, st *stock) {
	if limit, capped := s.capOf(st); capped {
		shown.Cap = amountOf(limit).String()
	}
	shown.Rate = s.netOf(st).average.String()
	for _, l := range st.lines {
		if s.potentialOf(l.producer); !l.full.IsZero() {
			shown.Parts = append(shown.Parts, s.partOf(l))
		}
	}
}

// partOf breaks a line's rate down into its base, its count and its factors.
func (s *Session) partOf(l *termLine) view.Part {
	p, t := l.producer, l.producer.thing
	rate, base := s.perSecond(l), s.number(&l.amount)
	if p.cycles() {
		base = base.Mul(sixty).Div(p.period)
	}
	stats := t.factors[:]
	if l.input {
		rate, base, stats = rate.Neg(), base.Neg(), t.factors[bytecode.SpeedStat:]
	}
	part := view.Part{Name: s.labelOf(t), Rate: rate.String(), Base: base.String()}
	if t.stock != nil {
		part.Owned = t.amount().String()
	}
	add := func(site bytecode.SiteID, name string, factor num.Number) {
		if factor.Cmp(one) != 0 {
			part.Factors = append(part.Factors, view.Value{Place: s.placeOf(site), Name: name, Value: factor.String()})
		}
	}
	for _, product := range stats {
		for i := 0; product != nil && i < len(product.factors); i++ {
			if factor, level := product.factors[i], s.levelOf(product.factors[i]); !level.IsZero() {
				add(s.code.Routines[factor.Value].Site, factor.Label, s.raise(factor, s.number(&product.values[i]), level))
			}
		}
	}
	if sh := &p.share; p.consumes() && !p.cycles() && sh.stock != nil {
		reason := "Short of "
		if sh.room {
			reason = "No room for "
		}
		add(sh.stock.thing.Site, reason+sh.stock.thing.Name, sh.proportion)
	}
	return part
}

func newItemView(place view.Place, t *thing) view.Item {
	none := view.Quote{Count: "0", Costs: []view.Value{}}
	shown := view.Item{Place: place, Name: t.Name, Upgrade: t.stock == nil, Owned: t.count.String(), Bought: t.count.String(), One: none, Ten: none, Max: none}
	if t.stock != nil {
		shown.Owned, shown.Produces = t.amount().String(), t.producer.into()
	}
	return shown
}

func (s *Session) inspectItem(shown *view.Item, t *thing) {
	left, limited := s.levelsLeft(t)
	shown.Locked, shown.Maxed = !s.truth(&t.sale.requires), limited && left.Sign() <= 0
	if p := t.producer; p != nil {
		shown.Output = s.outputOf(p).String()
		s.inspectCycle(shown, p)
	} else {
		shown.Effect = s.effectOf(t)
	}
	if shown.Maxed {
		return
	}
	ten := num.FromInt(10)
	if limited {
		ten = bytecode.Lesser(ten, left)
	}
	quote := func(count num.Number) view.Quote {
		q := view.Quote{Count: s.quote(t.sale, count).String(), Affordable: !shown.Locked && s.covers(t.sale, t.sale.total)}
		for i, purse := range t.sale.purses {
			q.Costs = append(q.Costs, view.Value{Name: purse.thing.Name, Value: t.sale.total[i].String()})
		}
		return q
	}
	shown.One, shown.Wait = quote(one), s.waitFor(t.sale)
	shown.Ten, shown.Max = quote(ten), quote(bytecode.Greater(s.mostAffordable(t.sale), one))
}

func (s *Session) inspectCycle(shown *view.Item, p *producer) {
	if !p.cycles() {
		return
	}
	if speed := s.productOf(p.thing.factors[bytecode.SpeedStat]); speed.Sign() > 0 {
		shown.Cycle, shown.Progress = s.number(&p.cycle).Div(speed).String(), "0"
	}
	if c := &p.clock; !c.Period.IsZero() {
		shown.Progress = c.progress(p.thing.world.tick).Mod(c.Period).Div(c.Period).RoundPlaces(6).String()
	}
}

// waitFor is the seconds until the next price can be paid at today's rates, or nothing for never.
func (s *Session) waitFor(sale *sale) string {
	longest := zero
	for i, price := range s.priceOf(sale) {
		purse := sale.purses[i]
		short := price.Sub(purse.thing.amount())
		if short.Sign() <= 0 {
			continue
		}
		rate := s.netOf(purse).average
		if limit, capped := s.capOf(purse); rate.Sign() <= 0 || capped && amountOf(limit).Cmp(price) < 0 {
			return ""
		}
		longest = bytecode.Greater(longest, short.Div(rate))
	}
	return longest.RoundPlaces(3).String()
}

// effectOf says what one level of an upgrade does to its targets, by the first of them.
func (s *Session) effectOf(upgrade *thing) *view.Effect {
	if len(upgrade.Targets) == 0 {
		return nil
	}
	effect := &view.Effect{}
	for _, id := range upgrade.Targets {
		effect.Targets = append(effect.Targets, s.labelOf(s.things[id]))
	}
	for stat, factors := range s.things[upgrade.Targets[0]].Factors {
		if i := slices.IndexFunc(factors, func(f bytecode.Factor) bool { return f.Upgrade == upgrade.id }); i >= 0 {
			outer := s.cx
			s.cx = frame{target: upgrade.Targets[0]}
			effect.Stat, effect.Factor = bytecode.StatNames[stat], s.evaluateNumber(factors[i].Value).String()
			s.cx = outer
		}
	}
	return effect
}
