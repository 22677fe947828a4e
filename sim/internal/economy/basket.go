package economy

import (
	"errors"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

const (
	// ladderRungs is how many prices are simply added one by one, and kept. That is quicker than finding a closed form.
	ladderRungs = 10_000
	// fullEffort is how many prices, or runs of them, one purchase may work out past those. glance is the same for a page.
	fullEffort, glance = 2_000_000, 4_000
	// tracePrices is how many single prices take as long as one run of them.
	tracePrices = 4
	// quotedOnTrial is how many prices are bought on trial for a quote that the bank cannot pay.
	quotedOnTrial = 100
	// deepest is how often a run of prices may be halved.
	deepest = 300
)

var (
	errTooLong = errors.New("its prices have no closed form, and more than 2,000,000 would have to be added up; buy fewer at a time, or give it a max")
	errEndless = errors.New("the bank would pay for any number; give it a max, or a price that does not fall to nothing")

	two           = num.FromInt(2)
	fewPrices     = num.FromInt(32)
	negligible, _ = num.Parse("1e-33")
	vast, _       = num.Parse("1e40")
)

// A basket adds up the prices of a purchase, from the first on, just as buying one at a time would. The sum is its sale's total.
//
// It takes a run of prices at once where they have a closed form, are all equal, or are too small to count. Else it halves the run.
type basket struct {
	*sale
	count num.Number
	// filling is true if it stops at what the purses can pay for.
	filling bool
	effort  int
	// scale is a lower bound of each purse's final total or, while filling, what the purse holds. rough is true once that was relied on.
	scale []num.Number
	rough bool
}

func (s *sale) newBasket(effort int) basket {
	s.next()
	clear(s.total)
	return basket{sale: s, effort: effort, scale: s.scale}
}

// quote prices a count of at least one into s.total.
func (s *sale) quote(count num.Number, effort int) {
	if count.Cmp(one) == 0 {
		copy(s.total, s.next())
		return
	}
	b := s.newBasket(effort)
	if b.climb(count); b.count.Cmp(count) < 0 {
		b.addUpTo(count)
	}
}

// most prices as many as can be paid for, within the item's max, into s.total. If it faults, the basket has those found so far.
func (b *basket) most(laddered bool) {
	limit, limited := b.left()
	if !limited {
		limit = ceiling
	}
	if b.filling = true; laddered && !b.climb(limit) {
		return
	}
	start := b.count
	copy(b.spare, b.total)
	b.fill(limit)
	if count := b.count; b.rough {
		// What was too small beside the bank may not be beside the total.
		b.count, b.filling = start, false
		copy(b.total, b.spare)
		b.addUpTo(count)
	}
}

// climb takes prices from the ladder, up to a count, and reports whether there may be more to take.
func (b *basket) climb(count num.Number) (more bool) {
	if count.Cmp(one) > 0 && b.entangled() {
		b.buyOnTrial(count)
		return false
	}
	for k := 1; k <= ladderRungs; k++ {
		if count.Cmp(b.count) <= 0 {
			return false
		}
		total := b.rung(k)
		if b.filling && !b.covers(total) {
			return false
		}
		b.count = num.FromInt(int64(k))
		copy(b.total, total)
	}
	return true
}

// buyOnTrial is for a price that reads what buying changes, such as the bank or a rate. Only buying can tell the next one.
func (b *basket) buyOnTrial(count num.Number) {
	t := b.thing.e.newTrial()
	defer t.end()
	for taken := 0; b.count.Cmp(count) < 0; b.count, taken = b.count.Add(one), taken+1 {
		prices := b.spare
		copy(prices, b.next())
		payable := b.covers(prices)
		if !payable && b.filling {
			return
		}
		for i, price := range prices {
			b.total[i] = b.total[i].Add(price)
		}
		if !payable && taken >= quotedOnTrial {
			b.fail(errTooLong)
		}
		b.exert(1)
		if !payable {
			clear(prices)
		}
		kept := len(t.e.supposed)
		t.grant(b.thing, one)
		t.charge(b.sale, prices)
		if taken > 0 {
			// The first turn has noted how all of these were.
			t.e.supposed = t.e.supposed[:kept]
		}
	}
}

// exert counts the working out of some prices. A glance is too short to look up from.
func (b *basket) exert(prices int) {
	if b.effort -= prices; b.effort < 0 {
		b.fail(errTooLong)
	}
	if b.m.Work += int64(60 * prices); b.effort > glance && b.effort%glance < prices {
		b.m.LookUp()
	}
}

func (b *basket) fail(cause error) {
	b.m.At = b.thing.Site
	vm.Fail("cannot buy that many of %s: %w", b.thing.Name, cause)
}

// addUpTo takes prices up to a count, whatever they come to.
func (b *basket) addUpTo(count num.Number) {
	clear(b.scale)
	b.addPriceAhead(b.scale, count.Sub(one))
	b.take(count.Sub(b.count), 0)
	b.count = count
}

// fill takes prices, up to a count, for as long as the purses can pay.
func (b *basket) fill(limit num.Number) {
	clear(b.run)
	b.addPriceAhead(b.run, b.count)
	// Were all prices like the next, this many could be paid for.
	size := limit
	for i, purse := range b.purses {
		if b.scale[i] = purse.amount(); !b.run[i].IsZero() {
			size = bytecode.Lesser(size, b.scale[i].Sub(b.total[i]).DivDown(b.run[i]).Floor())
		}
	}
	if size.Cmp(ceiling) == 0 {
		size = one
	}
	for next := one; b.count.Cmp(limit) < 0; size, next = next, bytecode.Greater(next.Mul(next), two) {
		if b.unnoticed(size) {
			continue
		}
		before := b.paid()
		if !b.take(bytecode.Lesser(size, limit.Sub(b.count)), 0) {
			return
		}
		if size.Cmp(vast) > 0 && b.paid().Cmp(before) == 0 && limit.Cmp(ceiling) == 0 {
			b.fail(errEndless)
		}
	}
}

func (b *basket) paid() (all num.Number) {
	for _, paid := range b.total {
		all = all.Add(paid)
	}
	return all
}

// unnoticed reports whether so few more would be lost in the last digits of the count.
func (b *basket) unnoticed(more num.Number) bool {
	return more.Cmp(b.count.Mul(negligible).Mul(num.FromInt(10))) <= 0
}

// take adds the next count prices, and reports whether the purses can pay for them all. If not, it has added as many as they can.
func (b *basket) take(count num.Number, depth int) bool {
	if depth > deepest {
		b.fail(errTooLong)
	}
	if count.Cmp(fewPrices) <= 0 && !b.flat() {
		for ; count.Sign() > 0; count = count.Sub(one) {
			b.exert(1)
			copy(b.run, b.total)
			if b.addPriceAhead(b.run, b.count); !b.accept(one) {
				return false
			}
		}
		return true
	}
	b.exert(tracePrices)
	if b.sumAtOnce(count) && b.accept(count) {
		return true
	}
	first := count.Div(two).Floor()
	if first.IsZero() || b.filling && b.unnoticed(first) {
		return false
	}
	if taken := bytecode.Greater(b.count, num.FromInt(ladderRungs)); b.filling && first.Cmp(taken.Mul(num.FromInt(ladderRungs))) > 0 {
		// Halving would take too long to find the answer's order of magnitude.
		first = count.Mul(taken).Sqrt().Floor()
	}
	return b.take(first, depth+1) && b.take(count.Sub(first), depth+1)
}

// accept makes b.run the total, with count more items, unless the basket is filling and that cannot be paid.
func (b *basket) accept(count num.Number) bool {
	if b.filling && !b.covers(b.run) {
		return false
	}
	b.count = b.count.Add(count)
	copy(b.total, b.run)
	return true
}

// sumAtOnce puts the total with the next count prices in b.run, if it can tell that without going through them.
func (b *basket) sumAtOnce(count num.Number) (known bool) {
	copy(b.run, b.total)
	if b.flat() {
		for i, price := range b.next() {
			b.run[i] = b.run[i].Add(price.Mul(count))
		}
		return true
	}
	// A fault within the run is met when its own price is.
	_ = b.m.Try(func() {
		curves, bounded := b.trace(b.count, count)
		known = bounded && !slices.ContainsFunc(curves, func(c bytecode.Curve) bool { return c.Lo.Sign() < 0 })
		for i := 0; i < len(curves) && known; i++ {
			purse := b.purseOf[i]
			var sum num.Number
			sum, known = b.sumOf(curves[i], count, bytecode.Greater(b.scale[purse], b.total[purse]).Mul(negligible))
			b.run[purse] = b.run[purse].Add(sum)
		}
	})
	return known
}

// sumOf adds up count rounded prices of a curve, to within some error.
func (b *basket) sumOf(c bytecode.Curve, count, within num.Number) (sum num.Number, known bool) {
	round := roundings[b.thing.Round]
	lo, hi := round(c.Lo), round(c.Hi)
	if lo.Cmp(hi) == 0 {
		return lo.Mul(count), true
	}
	if sum, known = c.Sum(count); known {
		if b.thing.Round == bytecode.Unrounded || count.Cmp(sum.Mul(negligible)) <= 0 {
			return sum, true
		}
		if gain, repeats := c.RoundingGain(count, round); repeats {
			// The prices are whole, but a third is not exactly one.
			return sum.Add(gain).Round(), true
		}
	} else {
		sum = lo.Mul(count)
	}
	if hi.Sub(lo).Mul(count).Cmp(within) <= 0 || known && count.Cmp(within) <= 0 {
		b.rough = true
		return sum, true
	}
	return sum, false
}
