package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// A ware is a kind that is paid for as any item is, but that gives other things in place of being owned: a recipe or a loot.
type ware interface {
	// deliver follows the payment for a count.
	deliver(count num.Number)
	// suppose gives on trial what a count is sure to give.
	suppose(t trial, count num.Number)
	// room is how many more can be ordered at once, if anything but the bank limits that.
	room() (left num.Number, limited bool)
	// unmoved reports whether purchases of an item, which are on trial or about to be, leave those two as they were.
	unmoved(item *Thing, onTrial bool) bool
	// idle reports whether an order would be begun at once.
	idle() bool
}

// wanted reports whether a bot or a Pick may choose the item. A recipe whose slots are full would only tie the bank up.
func (s *sale) wanted() bool { return s.inStock() && (s.ware == nil || s.ware.idle()) }

// changes reports whether an order of a ware changes a thing, besides by paying.
func (s *sale) changes(t *Thing) bool {
	gives := func(term bytecode.Term) bool { return term.Stock == t.ID }
	return s.ware != nil && (t == s.thing || slices.ContainsFunc(s.thing.Yields, gives))
}

// given checks an amount that a ware is about to give.
func (t *Thing) given(amount num.Number, site bytecode.SiteID) num.Number {
	if t.m.At = site; amount.Sign() < 0 {
		vm.Fail("what %s gives cannot be negative, but it is %s", t.Name, amount)
	}
	return amount
}

// receive adds to a stock, or adds whole levels to an upgrade, up to its max.
func (t *Thing) receive(amount num.Number) {
	if t.stock != nil {
		t.change(amount)
	} else if levels := t.sale.levelsOf(amount); levels.Sign() > 0 {
		t.sale.bought, t.sale.noted = t.sale.bought.Add(levels), true
		t.touch()
	}
}

func (s *sale) levelsOf(amount num.Number) num.Number {
	if left, limited := s.left(); limited {
		amount = bytecode.Lesser(amount, bytecode.Greater(left, zero))
	}
	return bytecode.FloorOf(amount)
}
