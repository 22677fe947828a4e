package economy

import (
	"fmt"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// mostInTurn is the greatest count that is sold, or crafted by a player, where each one changes the terms of the next.
var mostInTurn = num.FromInt(100_000)

// CheckSale is the [Checker] of selling. The result is the count sold.
func CheckSale(t *Thing, count num.Number, most bool) (Deed, error) {
	if t.Refund == 0 {
		vm.Fail("%s cannot be sold; only a generator with a refund can", t.Name)
	}
	s := t.sale
	left := s.sellable()
	if most {
		count = left
	}
	switch {
	case left.IsZero():
		return nil, fmt.Errorf("there is no %s to sell; only those that were bought can be sold", t.Name)
	case count.Cmp(left) > 0:
		return nil, fmt.Errorf("only %s of %s can be sold", left, t.Name)
	}
	s.takings(one) // a formula that faults does so before anything has changed
	atOnce := count.Cmp(num.FromInt(ladderRungs)) > 0 && s.sellsAlike()
	if !atOnce && count.Cmp(mostInTurn) > 0 {
		vm.Fail("at most %s of %s can be sold at a time, since each sale may change the next", mostInTurn, t.Name)
	}
	return func() num.Number {
		if atOnce {
			s.sell(count)
		}
		// A refund that meets a cap, or a price that reads the bank, sees the sales before it.
		for sold := zero; !atOnce && sold.Cmp(count) < 0; sold = sold.Add(one) {
			t.m.Spend(t.Site)
			s.sell(one)
		}
		t.e.stirBots()
		return count
	}, nil
}

// sellable is how many were bought and are still there.
func (s *sale) sellable() num.Number {
	return bytecode.Lesser(s.bought, bytecode.FloorOf(s.thing.stock.amount()))
}

// sellsAlike reports whether selling changes nothing that bears on a refund but the item's own count.
func (s *sale) sellsAlike() bool {
	s.next()
	reads := func(code bytecode.Code) bool { return s.m.Code.Routines[code].Traits&bytecode.ReadsState != 0 }
	return !s.entangled() && !reads(s.thing.Refund) &&
		!slices.ContainsFunc(s.purses, func(purse *stock) bool {
			return purse == s.thing.stock || reads(purse.thing.Cap) || purse.store != nil && reads(purse.store.Cap)
		})
}

// takings is what selling a count would pay into each purse: a share of what buying them back would cost.
func (s *sale) takings(count num.Number) []num.Number {
	t := s.thing
	share := s.m.NumberIn(vm.Frame{}, t.Refund)
	if s.m.At = t.Site; share.Sign() < 0 || share.Cmp(one) > 0 {
		vm.Fail("the refund of %s must be from 0 to 1, but it is %s", t.Name, share)
	}
	without := t.e.newTrial()
	defer without.end()
	without.grant(t, count.Neg())
	s.quote(count, fullEffort)
	paid := slices.Clone(s.total)
	for i := range paid {
		paid[i] = paid[i].Mul(share)
	}
	return paid
}

func (s *sale) sell(count num.Number) {
	t, paid := s.thing, s.takings(count)
	s.bought = s.bought.Sub(count)
	t.touch()
	t.change(count.Neg())
	for i, purse := range s.purses {
		// A refund is not earned, or buying and selling would count toward a prestige.
		purse.reanchor()
		earned, lifetime := purse.earned, purse.lifetime
		purse.thing.change(paid[i])
		purse.earned, purse.lifetime = earned, lifetime
	}
}

// shownRefund is what selling one would pay, if one can be sold.
func (s *sale) shownRefund() (refund []view.Value) {
	if s.thing.Refund == 0 || s.sellable().IsZero() {
		return nil
	}
	_ = s.m.Try(func() {
		for i, paid := range s.takings(one) {
			refund = append(refund, view.Value{Name: s.purses[i].Name(), Value: paid.String()})
		}
	})
	return refund
}
