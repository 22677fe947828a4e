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
	// ware is the thing itself, if it is a recipe or a loot.
	ware ware
	// noted says that it was bought in this world, whatever resets came after.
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
	// steps is how many more purchases a trace of the price spans.
	steps num.Number
	// irregular is true if they depend on the item's own count, so that its prices are not geometric.
	irregular bool
	// readsBank is true if they read a purse, and readsDerived if they read a rate, a price or the like.
	readsBank, readsDerived bool
	power                   power

	// total is the last quote. The rest are for a basket to work with.
	total, run, scale, spare []num.Number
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
	lists := slices.Collect(slices.Chunk(make([]num.Number, 4*len(s.purses)), len(s.purses)))
	s.total, s.run, s.scale, s.spare = lists[0], lists[1], lists[2], lists[3]
	return s
}

func (e *Economy) handleSales() {
	m := e.m
	nth := func() num.Number {
		if m.Frame.Priced == bytecode.None {
			return zero
		}
		return e.things[m.Frame.Priced].sale.level()
	}
	m.Moving(bytecode.Nth, func(in *bytecode.Instr) { m.Numbers[in.A] = nth() }, func(in *bytecode.Instr, _ int64) bool {
		if m.Frame.Tracing {
			m.SetCurve(in.A, bytecode.Counting(nth(), e.things[m.Frame.Priced].sale.steps))
		} else {
			m.SetRange(in.A, bytecode.Flat(nth()).Interval)
		}
		return true
	})
}

// ItemAt is the generator or upgrade in a ref register.
func (e *Economy) ItemAt(ref num.Fixed) *Thing {
	t := e.At(ref)
	if t.sale == nil && t.Kind == bytecode.Loot {
		vm.Fail("%s takes nothing, so it cannot be bought; give it a price, or use Draw", t.Name)
	} else if t.sale == nil {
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
	if s.ware != nil {
		left, limited = s.ware.room()
	}
	if !s.limit.Given() {
		return left, limited
	}
	s.m.Depend(&s.thing.changed)
	if own := bytecode.FloorOf(s.limit.Number()).Sub(s.bought); !limited || own.Cmp(left) < 0 {
		left = own
	}
	return left, true
}

// inStock reports whether it is below its max.
func (s *sale) inStock() bool {
	left, limited := s.left()
	return !limited || left.Sign() > 0
}

// read gives the fields that all items have.
func (s *sale) read(field bytecode.Field) (value num.Number, has bool) {
	switch field {
	case bytecode.Bought:
		return s.level(), true
	case bytecode.Price:
		return s.next()[0], true
	case bytecode.Affordable:
		return bytecode.Truth(s.covers(s.next())).Number(), true
	case bytecode.WaitFor:
		return s.wait(func(purse *stock) num.Number { return purse.read(bytecode.Amount) }), true
	}
	return zero, false
}

// span bounds a field of an item. Its wait is longest when the purses hold least.
func (s *sale) span(field bytecode.Field, through int64) (bytecode.Interval, bool) {
	if field != bytecode.WaitFor && field != bytecode.Affordable {
		return s.thing.steady(field)
	}
	bank := func(purse *stock) bytecode.Interval {
		return s.thing.e.widen(purse.thing, bytecode.Amount, purse.span(bytecode.Amount, through))
	}
	if field == bytecode.WaitFor {
		return bytecode.Interval{
			Lo: s.wait(func(purse *stock) num.Number { return bank(purse).Hi }), Hi: s.wait(func(purse *stock) num.Number { return bank(purse).Lo }),
		}, true
	}
	surely, maybe := true, true
	for i, purse := range s.purses {
		held := bank(purse)
		surely, maybe = surely && held.Lo.Cmp(s.next()[i]) >= 0, maybe && held.Hi.Cmp(s.next()[i]) >= 0
	}
	return bytecode.Interval{Lo: bytecode.Truth(surely).Number(), Hi: bytecode.Truth(maybe).Number()}, true
}

// shown completes the item as a page shows it. Its kind describes what it does, which may fault.
func (s *sale) shown(shown view.Item, describe func(*view.Item)) view.Item {
	none := view.Quote{Count: "0", Costs: []view.Value{}}
	shown.Place, shown.Name, shown.Bought = s.thing.place(), s.thing.Name, s.bought.String()
	shown.One, shown.Ten, shown.Max, shown.Look = none, none, none, view.Look(s.thing.Look)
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
		shown.One, shown.Wait = s.showQuote(one, shown.Locked), s.shownWait()
		shown.Ten, shown.Max = s.showQuote(ten, shown.Locked), shown.One
		most := s.newBasket(glance)
		if cutShort := s.m.Try(func() { most.most(true) }) != nil; most.count.Sign() > 0 {
			shown.Max = s.showTotal(most.count, shown.Locked)
			shown.Max.More = cutShort
		}
	})
	return shown
}

func (s *sale) showQuote(count num.Number, locked bool) view.Quote {
	s.quote(count, glance)
	return s.showTotal(count, locked)
}

func (s *sale) showTotal(count num.Number, locked bool) view.Quote {
	q := view.Quote{Count: count.String(), Affordable: !locked && s.covers(s.total)}
	for i, purse := range s.purses {
		q.Costs = append(q.Costs, view.Value{Name: purse.Name(), Value: s.total[i].String()})
	}
	return q
}
