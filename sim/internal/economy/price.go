package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

var roundings = [...]func(num.Number) num.Number{
	bytecode.Unrounded: func(price num.Number) num.Number { return price },
	bytecode.RoundUp:   bytecode.CeilOf, bytecode.RoundDown: bytecode.FloorOf, bytecode.RoundNearest: bytecode.RoundOf,
}

// A power remembers the last one worked out, since a price is often asked for again unchanged.
type power struct{ base, exponent, value num.Number }

func (p *power) of(base, exponent num.Number) num.Number {
	if exponent.Cmp(p.exponent) != 0 || base.Cmp(p.base) != 0 {
		*p = power{base, exponent, base.Pow(exponent)}
	}
	return p.value
}

// pricing is the frame in which a price's inputs are read as they will be after some more purchases.
func (s *sale) pricing(ahead num.Number) (outer vm.Frame) {
	outer, s.ahead = s.m.Frame, ahead
	s.m.Frame = vm.Frame{Memo: outer.Memo, Priced: s.thing.ID, Target: s.thing.ID}
	return outer
}

// readTariff reads the inputs of a price as they will be after some more purchases.
func (s *sale) readTariff(ahead num.Number) {
	t, outer := s.thing, s.pricing(ahead)
	factors := newStack()
	for _, factor := range t.Factors[bytecode.CostStat] {
		if level := t.e.levelOf(factor); !level.IsZero() {
			factors.put(t.e, factor, s.m.Number(factor.Value), level)
		}
	}
	s.factor = factors.total()
	s.growth = s.m.Number(t.Growth)
	for i, term := range t.Costs {
		s.costs[i] = s.m.Number(term.Amount)
	}
	s.m.Frame, s.m.At = outer, t.Site
	if s.growth.Sign() <= 0 {
		vm.Fail("the growth of %s must be above zero, but it is %s", t.Name, s.growth)
	}
	for _, cost := range s.costs {
		if cost.Sign() < 0 || s.factor.Sign() < 0 {
			vm.Fail("the price of %s cannot be negative, but its cost is %s and its factors make %s", t.Name, cost, s.factor)
		}
	}
}

// trace gives each cost's unrounded price over count purchases, some ahead, and reports whether they can be bounded.
func (s *sale) trace(ahead, count num.Number) (prices []bytecode.Curve, bounded bool) {
	t, outer := s.thing, s.pricing(ahead)
	s.steps, bounded = count.Sub(one), true
	of := func(c bytecode.Curve, ok bool) bytecode.Curve {
		bounded = bounded && ok
		return c
	}
	bought, factor, sum := bytecode.Counting(s.bought.Add(ahead), s.steps), bytecode.Flat(one), bytecode.Flat(one)
	for _, f := range t.Factors[bytecode.CostStat] {
		level := bytecode.Flat(t.e.levelOf(f))
		if f.Upgrade == t.ID {
			level = bought
		}
		switch {
		case level.Hi.IsZero():
		case f.Adds:
			above := of(bytecode.Sub.Follow(of(s.m.Trace(f.Value)), bytecode.Flat(one)))
			sum = of(bytecode.Add.Follow(sum, of(bytecode.Mul.Follow(above, level))))
		default:
			factor = of(bytecode.Mul.Follow(factor, of(bytecode.Pow.Follow(of(s.m.Trace(f.Value)), level))))
		}
	}
	if !sum.Single() || sum.Lo.Cmp(one) != 0 {
		factor = of(bytecode.Mul.Follow(factor, of(bytecode.Max.Follow(sum, bytecode.Flat(zero)))))
	}
	growth := of(s.m.Trace(t.Growth))
	grown := of(bytecode.Pow.Follow(growth, bought))
	for _, term := range t.Costs {
		prices = append(prices, of(bytecode.Mul.Follow(of(bytecode.Mul.Follow(of(s.m.Trace(term.Amount)), grown)), factor)))
	}
	s.m.Frame = outer
	return prices, bounded && growth.Lo.Sign() > 0 && factor.Lo.Sign() >= 0
}

// addPriceAhead adds the price of one item, some purchases ahead, to a list. Quotes, checks and charges all come from here.
func (s *sale) addPriceAhead(prices []num.Number, ahead num.Number) {
	if s.irregular {
		s.readTariff(ahead)
	}
	s.addPrice(prices, ahead)
}

// addPrice is [sale.addPriceAhead] by the tariff that was last read.
func (s *sale) addPrice(prices []num.Number, ahead num.Number) {
	grown := s.power.of(s.growth, s.bought.Add(ahead))
	for i, cost := range s.costs {
		prices[s.purseOf[i]] = prices[s.purseOf[i]].Add(roundings[s.thing.Round](cost.Mul(grown).Mul(s.factor)))
	}
}

// next is the next price.
func (s *sale) next() []num.Number {
	width := len(s.purses)
	if !s.price.Valid() {
		at, outer := s.m.At, s.m.Begin(&s.price)
		s.m.Depend(&s.thing.changed)
		s.irregular, s.readsBank, s.readsDerived = false, false, false
		s.readTariff(zero)
		s.ladder = append(s.ladder[:0], make([]num.Number, width)...)
		s.addPrice(s.ladder, zero)
		s.m.End(&s.price, outer)
		s.m.At = at
	}
	s.m.Depend(&s.price.Source)
	return s.ladder[:width]
}

// rung is what the next count items cost together. Call it for each count in turn, after next.
func (s *sale) rung(count int) []num.Number {
	width := len(s.purses)
	// What an irregular price reads further on is not among its memo's sources, so it is never kept.
	if end := count * width; len(s.ladder) < end || s.irregular && count > 1 {
		s.m.Work += 60
		s.ladder = append(s.ladder[:end-width], s.ladder[end-2*width:end-width]...)
		s.addPriceAhead(s.ladder[end-width:], num.FromInt(int64(count-1)))
	}
	return s.ladder[(count-1)*width : count*width]
}

// flat reports whether all further prices are the next one. Like entangled, it must follow next.
func (s *sale) flat() bool { return !s.irregular && s.growth.Cmp(one) == 0 }

// noteRead notes that the price reads a field of a thing.
func (s *sale) noteRead(t *Thing, field bytecode.Field) {
	s.readsBank = s.readsBank || s.changes(t)
	switch field {
	case bytecode.Amount, bytecode.Owned:
		s.readsBank = s.readsBank || slices.Contains(s.purses, t.stock)
	case bytecode.Affordable, bytecode.WaitFor:
		s.readsBank = true
	case bytecode.Rate, bytecode.Output, bytecode.Price, bytecode.Boost, bytecode.Cap:
		s.readsDerived = true
	}
}

// entangled reports whether a purchase changes the price in some other way than through the item's own count.
func (s *sale) entangled() bool {
	if s.readsBank || !s.readsDerived {
		return s.readsBank
	}
	if s.ware != nil {
		return true
	}
	changed := []*memo.Source{&s.thing.changed}
	for _, st := range append(slices.Clip(s.purses), s.thing.stock) {
		if st != nil {
			changed = append(changed, &st.changed)
		}
	}
	return s.price.DependsThroughOthers(changed)
}
