package sim

import (
	"errors"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// maxSingles is how many of one purchase's prices are added up one by one.
const maxSingles = 10_000

// A sale is what it takes to buy a generator or an upgrade. Lists of prices have one for each purse.
type sale struct {
	thing           *thing
	requires, limit live
	// purses are the stocks that pay, each once. purseOf gives each cost's.
	purses  []*stock
	purseOf []int

	// price covers ladder, whose step k is what the next k+1 cost together. It is lengthened as needed.
	price  memo
	ladder []num.Number
	// These are the inputs of a price, as last read, some purchases ahead.
	costs                 []num.Number
	growth, factor, ahead num.Number
	// irregular is true if they depend on the item's own count, so that its prices are not geometric.
	irregular bool
	power     power

	// total is the last quote, and first the price that begins its geometric part.
	total, first []num.Number
}

// A power remembers the last one worked out, since a price is often asked for again unchanged.
type power struct{ base, exponent, value num.Number }

func (p *power) of(base, exponent num.Number) num.Number {
	if exponent.Cmp(p.exponent) != 0 || base.Cmp(p.base) != 0 {
		*p = power{base, exponent, base.Pow(exponent)}
	}
	return p.value
}

func (s *Session) newSale(t *thing) *sale {
	sale := &sale{thing: t, requires: live{code: t.Requires}, limit: live{code: t.Max}, costs: make([]num.Number, len(t.Costs))}
	for _, term := range t.Costs {
		purse := s.things[term.Stock].stock
		if !slices.Contains(sale.purses, purse) {
			sale.purses = append(sale.purses, purse)
		}
		sale.purseOf = append(sale.purseOf, slices.Index(sale.purses, purse))
	}
	sale.total, sale.first = make([]num.Number, len(sale.purses)), make([]num.Number, len(sale.purses))
	return sale
}

// readTariff reads the inputs of a price as they will be after some more purchases.
func (s *Session) readTariff(sale *sale, ahead int) {
	t, outer := sale.thing, s.cx
	s.cx = frame{memo: outer.memo, pricing: sale, target: t.id}
	sale.ahead, sale.factor = num.FromInt(int64(ahead)), one
	for _, factor := range t.Factors[bytecode.CostStat] {
		if level := s.levelOf(factor); !level.IsZero() {
			sale.factor = sale.factor.Mul(s.raise(factor, s.evaluateNumber(factor.Value), level))
		}
	}
	sale.growth = s.evaluateNumber(t.Growth)
	for i, term := range t.Costs {
		sale.costs[i] = s.evaluateNumber(term.Amount)
	}
	s.cx, s.at = outer, t.Site
	if sale.growth.Sign() <= 0 {
		s.fail("the growth of %s must be above zero, but it is %s", t.Name, sale.growth)
	}
	for _, cost := range sale.costs {
		if cost.Sign() < 0 || sale.factor.Sign() < 0 {
			s.fail("the price of %s cannot be negative, but its cost is %s and its factors make %s", t.Name, cost, sale.factor)
		}
	}
}

// addPrice adds the price of one item, some purchases ahead, to a list. Quotes, checks and charges all come from here.
func (sale *sale) addPrice(prices []num.Number, ahead int, round bytecode.Rounding) {
	grown := sale.power.of(sale.growth, sale.thing.count.Add(num.FromInt(int64(ahead))))
	for i, cost := range sale.costs {
		price := cost.Mul(grown).Mul(sale.factor)
		switch round {
		case bytecode.RoundUp:
			price = price.Ceil()
		case bytecode.RoundDown:
			price = price.Floor()
		case bytecode.RoundNearest:
			price = price.Round()
		}
		prices[sale.purseOf[i]] = prices[sale.purseOf[i]].Add(price)
	}
}

// priceOf is the next price.
func (s *Session) priceOf(sale *sale) []num.Number {
	width := len(sale.purses)
	if !sale.price.valid {
		at, outer := s.at, s.begin(&sale.price)
		s.depend(&sale.thing.changed)
		sale.irregular = false
		s.readTariff(sale, 0)
		sale.ladder = append(sale.ladder[:0], make([]num.Number, width)...)
		sale.addPrice(sale.ladder, 0, sale.thing.Round)
		s.end(&sale.price, outer)
		s.at = at
	}
	s.depend(&sale.price.source)
	return sale.ladder[:width]
}

// rung is what the next count items cost together. Call it for each count in turn, after priceOf.
func (s *Session) rung(sale *sale, count int) []num.Number {
	width := len(sale.purses)
	if end := count * width; len(sale.ladder) < end || sale.irregular && count > 1 {
		// What an irregular price reads further on is not among its memo's sources, so it is never kept.
		if sale.irregular {
			s.readTariff(sale, count-1)
		}
		s.work += 60
		sale.ladder = append(sale.ladder[:end-width], sale.ladder[end-2*width:end-width]...)
		sale.addPrice(sale.ladder[end-width:], count-1, sale.thing.Round)
	}
	return sale.ladder[(count-1)*width : count*width]
}

// quote prices a count of at least one into sale.total. It gives the count, which is less if an irregular price stops it.
func (s *Session) quote(sale *sale, count num.Number) num.Number {
	s.priceOf(sale)
	singles := int(min(wholeOf(count), maxSingles))
	for k := 1; k < singles; k++ {
		s.rung(sale, k)
	}
	copy(sale.total, s.rung(sale, singles))
	rest := count.Sub(num.FromInt(int64(singles)))
	if rest.IsZero() || sale.irregular {
		return num.FromInt(int64(singles))
	}
	sale.priceFirst()
	// The geometric sum is first * (growth^rest - 1) / (growth - 1).
	if step := sale.growth.Sub(one); !step.IsZero() {
		rest = sale.growth.Pow(rest).Sub(one).Div(step)
	}
	for i, first := range sale.first {
		sale.total[i] = sale.total[i].Add(first.Mul(rest))
	}
	return count
}

// quoteFits is [Session.quote], but a total that overflows, which no bank could pay, is not a fault.
func (s *Session) quoteFits(sale *sale, count num.Number) bool {
	s.priceOf(sale)
	err := s.try(func() { s.quote(sale, count) })
	if err != nil && !errors.Is(err, num.ErrOverflow) {
		s.quote(sale, count) // meets the fault at its own site
	}
	return err == nil
}

func (sale *sale) priceFirst() {
	clear(sale.first)
	sale.addPrice(sale.first, maxSingles, bytecode.Unrounded)
}

// covers reports whether the purses hold a list of prices.
func (s *Session) covers(sale *sale, prices []num.Number) bool {
	for i, purse := range sale.purses {
		if !s.reaches(purse, sixtieths(prices[i])) {
			return false
		}
	}
	return true
}

// levelsLeft is how many more of an item can be bought, if it has a max.
func (s *Session) levelsLeft(t *thing) (left num.Number, limited bool) {
	if t.Max == 0 {
		return zero, false
	}
	s.depend(&t.changed)
	return s.number(&t.sale.limit).Floor().Sub(t.count), true
}

// mostAffordable is the greatest count that the purses can pay for, within the item's max.
func (s *Session) mostAffordable(sale *sale) num.Number {
	left, limited := s.levelsLeft(sale.thing)
	s.priceOf(sale)
	for k := 1; k <= maxSingles; k++ {
		if limited && left.Cmp(num.FromInt(int64(k))) < 0 || !s.covers(sale, s.rung(sale, k)) {
			return num.FromInt(int64(k - 1))
		}
	}
	singles := num.FromInt(maxSingles)
	if sale.irregular {
		return singles
	}
	count, bounded := left, limited
	sale.priceFirst()
	for i, paid := range s.rung(sale, maxSingles) {
		purse := sale.purses[i]
		if more, ends := geometricCount(amountOf(purse.held(purse.thing.world.tick)).Sub(paid), sale.first[i], sale.growth); ends {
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
		if s.quote(sale, count); s.covers(sale, sale.total) {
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
