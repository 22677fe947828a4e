package economy

import (
	"errors"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// maxSingles is how many of one purchase's prices are added up one by one.
const maxSingles = 10_000

// A power remembers the last one worked out, since a price is often asked for again unchanged.
type power struct{ base, exponent, value num.Number }

func (p *power) of(base, exponent num.Number) num.Number {
	if exponent.Cmp(p.exponent) != 0 || base.Cmp(p.base) != 0 {
		*p = power{base, exponent, base.Pow(exponent)}
	}
	return p.value
}

// readTariff reads the inputs of a price as they will be after some more purchases.
func (s *sale) readTariff(ahead int) {
	t, outer := s.thing, s.m.Frame
	s.m.Frame = vm.Frame{Memo: outer.Memo, Priced: t.ID, Target: t.ID}
	s.ahead, s.factor = num.FromInt(int64(ahead)), one
	for _, factor := range t.Factors[bytecode.CostStat] {
		if level := t.e.levelOf(factor); !level.IsZero() {
			s.factor = s.factor.Mul(t.e.raise(factor, s.m.Number(factor.Value), level))
		}
	}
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

// addPrice adds the price of one item, some purchases ahead, to a list. Quotes, checks and charges all come from here.
func (s *sale) addPrice(prices []num.Number, ahead int, round bytecode.Rounding) {
	grown := s.power.of(s.growth, s.bought.Add(num.FromInt(int64(ahead))))
	for i, cost := range s.costs {
		price := cost.Mul(grown).Mul(s.factor)
		switch round {
		case bytecode.RoundUp:
			price = price.Ceil()
		case bytecode.RoundDown:
			price = price.Floor()
		case bytecode.RoundNearest:
			price = price.Round()
		}
		prices[s.purseOf[i]] = prices[s.purseOf[i]].Add(price)
	}
}

// next is the next price.
func (s *sale) next() []num.Number {
	width := len(s.purses)
	if !s.price.Valid() {
		at, outer := s.m.At, s.m.Begin(&s.price)
		s.m.Depend(&s.thing.changed)
		s.irregular = false
		s.readTariff(0)
		s.ladder = append(s.ladder[:0], make([]num.Number, width)...)
		s.addPrice(s.ladder, 0, s.thing.Round)
		s.m.End(&s.price, outer)
		s.m.At = at
	}
	s.m.Depend(&s.price.Source)
	return s.ladder[:width]
}

// rung is what the next count items cost together. Call it for each count in turn, after next.
func (s *sale) rung(count int) []num.Number {
	width := len(s.purses)
	if end := count * width; len(s.ladder) < end || s.irregular && count > 1 {
		// What an irregular price reads further on is not among its memo's sources, so it is never kept.
		if s.irregular {
			s.readTariff(count - 1)
		}
		s.m.Work += 60
		s.ladder = append(s.ladder[:end-width], s.ladder[end-2*width:end-width]...)
		s.addPrice(s.ladder[end-width:], count-1, s.thing.Round)
	}
	return s.ladder[(count-1)*width : count*width]
}

// quote prices a count of at least one into s.total. It gives the count, which is less if an irregular price stops it.
func (s *sale) quote(count num.Number) num.Number {
	s.next()
	singles := int(min(ticks.Whole(count), maxSingles))
	for k := 1; k < singles; k++ {
		s.rung(k)
	}
	copy(s.total, s.rung(singles))
	rest := count.Sub(num.FromInt(int64(singles)))
	if rest.IsZero() || s.irregular {
		return num.FromInt(int64(singles))
	}
	s.priceFirst()
	// The geometric sum is first * (growth^rest - 1) / (growth - 1).
	if step := s.growth.Sub(one); !step.IsZero() {
		rest = s.growth.Pow(rest).Sub(one).Div(step)
	}
	for i, first := range s.first {
		s.total[i] = s.total[i].Add(first.Mul(rest))
	}
	return count
}

// quoteFits is [sale.quote], but a total that overflows, which no bank could pay, is not a fault.
func (s *sale) quoteFits(count num.Number) bool {
	s.next()
	err := s.m.Try(func() { s.quote(count) })
	if err != nil && !errors.Is(err, num.ErrOverflow) {
		s.quote(count) // meets the fault at its own site
	}
	return err == nil
}

func (s *sale) priceFirst() {
	clear(s.first)
	s.addPrice(s.first, maxSingles, bytecode.Unrounded)
}

// mostAffordable is the greatest count that the purses can pay for, within the item's max.
func (s *sale) mostAffordable() num.Number {
	left, limited := s.left()
	s.next()
	for k := 1; k <= maxSingles; k++ {
		if limited && left.Cmp(num.FromInt(int64(k))) < 0 || !s.covers(s.rung(k)) {
			return num.FromInt(int64(k - 1))
		}
	}
	singles := num.FromInt(maxSingles)
	if s.irregular {
		return singles
	}
	count, bounded := left, limited
	s.priceFirst()
	for i, paid := range s.rung(maxSingles) {
		purse := s.purses[i]
		if more, ends := geometricCount(amountOf(purse.Held(s.m.Tick)).Sub(paid), s.first[i], s.growth); ends {
			// One too many, to be tried: the logarithms may be off in their last digit.
			if more = more.Add(singles).Add(one); !bounded || more.Cmp(count) < 0 {
				count, bounded = more, true
			}
		}
	}
	if !bounded {
		return singles
	}
	for step := one; count.Cmp(singles) > 0; step = step.Add(step) {
		if s.quote(count); s.covers(s.total) {
			return count
		}
		step = bytecode.Greater(step, count.Mul(lastDigit).Ceil())
		count = count.Sub(bytecode.Greater(step.Sub(one), one))
	}
	return singles
}

var lastDigit, _ = num.Parse("2e-33")

// geometricCount is about how many prices a bank pays for, from a first one on, unless it pays for any number.
func geometricCount(bank, first, growth num.Number) (count num.Number, ends bool) {
	if first.IsZero() {
		return zero, false
	}
	count = bytecode.Greater(bank, zero).Div(first)
	if step := growth.Sub(one); !step.IsZero() {
		reach := count.Mul(step).Add(one)
		if reach.Sign() <= 0 {
			return zero, false
		}
		count = reach.Ln().Div(growth.Ln())
	}
	return count.Floor(), true
}
