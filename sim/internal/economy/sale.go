package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// A sale is what it takes to buy a generator or an upgrade. Lists of prices have one for each purse.
type sale struct {
	thing  *Thing
	m      *vm.Machine
	bought num.Number
	// noted says that it was bought since the session was made or restored, whatever resets came after.
	noted bool

	requires, limit vm.Input
	// purses are the stocks that pay, each once. purseOf gives each cost's.
	purses  []*stock
	purseOf []int

	// price covers ladder, whose step k is what the next k+1 cost together. It is lengthened as needed.
	price  memo.Memo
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

func newSale(t *Thing) *sale {
	s := &sale{
		thing: t, m: t.m, requires: t.m.Input(t.Requires, bytecode.None), limit: t.m.Input(t.Max, bytecode.None),
		costs: make([]num.Number, len(t.Costs)),
	}
	for _, term := range t.Costs {
		purse := t.e.things[term.Stock].stock
		if !slices.Contains(s.purses, purse) {
			s.purses = append(s.purses, purse)
		}
		s.purseOf = append(s.purseOf, slices.Index(s.purses, purse))
	}
	s.total, s.first = make([]num.Number, len(s.purses)), make([]num.Number, len(s.purses))
	return s
}

func (e *Economy) handleSales() {
	e.m.Steady(bytecode.Nth, func(in *bytecode.Instr) {
		e.m.Numbers[in.A] = zero
		if priced := e.m.Frame.Priced; priced != bytecode.None {
			e.m.Numbers[in.A] = e.things[priced].sale.level()
		}
	})
}

// ItemAt is the generator or upgrade in a ref register.
func (e *Economy) ItemAt(ref num.Fixed) *Thing {
	t := e.At(ref)
	if t.sale == nil {
		vm.Fail("%s is %s and cannot be bought", t.Name, t.Kind)
	}
	return t
}

func (s *sale) reset() {
	s.bought = zero
	s.thing.touch()
}

// level is how many were bought, as a formula sees it.
func (s *sale) level() num.Number {
	s.m.Depend(&s.thing.changed)
	return s.withAhead(s.bought)
}

// withAhead adds the purchases before the one being priced to the item's own count.
func (s *sale) withAhead(count num.Number) num.Number {
	if s.m.Frame.Priced == s.thing.ID {
		s.irregular = true
		return count.Add(s.ahead)
	}
	return count
}

// left is how many more can be bought, if there is a max.
func (s *sale) left() (left num.Number, limited bool) {
	if !s.limit.Given() {
		return zero, false
	}
	s.m.Depend(&s.thing.changed)
	return s.limit.Number().Floor().Sub(s.bought), true
}

// covers reports whether the purses hold a list of prices.
func (s *sale) covers(prices []num.Number) bool {
	for i, purse := range s.purses {
		if !purse.reaches(sixtieths(prices[i])) {
			return false
		}
	}
	return true
}

// aboveCap reports whether the next price is more than a purse can hold, so that no saving would pay it.
func (s *sale) aboveCap() bool {
	for i, purse := range s.purses {
		if limit, capped := purse.cap(); capped && s.next()[i].Cmp(amountOf(limit)) > 0 {
			return true
		}
	}
	return false
}

// wait is the seconds until the next price can be paid at today's rates, or nothing for never.
func (s *sale) wait() string {
	longest := zero
	for i, price := range s.next() {
		purse := s.purses[i]
		short := price.Sub(purse.amount())
		if short.Sign() <= 0 {
			continue
		}
		rate := purse.flows().average
		if limit, capped := purse.cap(); rate.Sign() <= 0 || capped && amountOf(limit).Cmp(price) < 0 {
			return ""
		}
		longest = bytecode.Greater(longest, short.Div(rate))
	}
	return longest.RoundPlaces(3).String()
}

func (s *sale) outline(o *view.Outline) {
	if !s.noted {
		o.Unbought = append(o.Unbought, s.thing.named())
	}
}

// show adds the item to the shop. Its kind describes what it does, which may fault.
func (s *sale) show(v *view.Run, shown view.Item, describe func(*view.Item)) {
	none := view.Quote{Count: "0", Costs: []view.Value{}}
	shown.Place, shown.Name, shown.Bought = s.thing.place(), s.thing.Name, s.bought.String()
	shown.One, shown.Ten, shown.Max = none, none, none
	_ = s.m.Try(func() {
		left, limited := s.left()
		shown.Locked, shown.Maxed = !s.requires.Truth(), limited && left.Sign() <= 0
		if describe(&shown); shown.Maxed {
			return
		}
		ten := num.FromInt(10)
		if limited {
			ten = bytecode.Lesser(ten, left)
		}
		shown.One, shown.Wait = s.showQuote(one, shown.Locked), s.wait()
		shown.Ten, shown.Max = s.showQuote(ten, shown.Locked), s.showQuote(bytecode.Greater(s.mostAffordable(), one), shown.Locked)
	})
	v.Shop = append(v.Shop, shown)
}

func (s *sale) showQuote(count num.Number, locked bool) view.Quote {
	q := view.Quote{Count: s.quote(count).String(), Affordable: !locked && s.covers(s.total)}
	for i, purse := range s.purses {
		q.Costs = append(q.Costs, view.Value{Name: purse.Name(), Value: s.total[i].String()})
	}
	return q
}
