package economy

import (
	"errors"
	"fmt"
	"strings"

	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// An Order is a wish to buy, and the memo of whether it can be met.
type Order struct {
	memo.Memo
	Item *Thing
	// Count is how many, or with Most, as many as can be paid for.
	Count num.Number
	Most  bool
	// outcome and lacks are the memo's value.
	outcome Outcome
	lacks   purseSet
}

// An Outcome says whether an order can be met, and if not, why.
type Outcome uint8

// The outcomes.
const (
	Payable Outcome = iota
	TooDear
	// Priceless is for a count whose price cannot be told, but is more than the bank.
	Priceless
	Locked
	Maxed
)

// Place makes it an order for an item.
func (o *Order) Place(item *Thing, count num.Number, most bool) {
	o.Drop()
	o.Item, o.Count, o.Most = item, count, most
	if most {
		o.Count = one
	}
}

// Judge says whether the order can be met now.
func (o *Order) Judge() Outcome {
	if o.Valid() {
		return o.outcome
	}
	s := o.Item.sale
	outer := s.m.Begin(&o.Memo)
	s.m.At, o.Verdict = o.Item.Site, false
	switch left, limited := s.left(); {
	case limited && left.Cmp(o.Count) < 0:
		o.outcome = Maxed
	case !s.requires.Truth():
		o.outcome = Locked
	case o.Count.Cmp(one) > 0 && s.next() != nil && s.entangled():
		// Pricing it drops memos, so this one reads none of them, and is made anew on every tick.
		s.m.Frame = vm.Frame{}
		o.price()
		s.m.Begin(&o.Memo)
		o.Verdict = true
		s.m.Depend(&o.Item.changed)
		s.lacks(s.total)
		s.m.Moves()
	default:
		o.price()
	}
	s.m.End(&o.Memo, outer)
	return o.outcome
}

// price judges an order for an item that is on sale.
func (o *Order) price() {
	s := o.Item.sale
	var err error
	if copy(s.total, s.next()); o.Count.Cmp(one) > 0 {
		// A long sum is worth finishing only if the bank covers as much of it as a glance shows.
		if err = s.m.Try(func() { s.quote(o.Count, glance) }); errors.Is(err, errTooLong) && s.covers(s.total) {
			err = s.m.Try(func() { s.quote(o.Count, fullEffort) })
		}
	}
	switch o.lacks = s.lacks(s.total); {
	case errors.Is(err, num.ErrOverflow), errors.Is(err, errTooLong) && o.lacks != 0:
		o.outcome = Priceless
	case errors.Is(err, errTooLong):
		vm.Fail("%w", err)
	case err != nil:
		s.quote(o.Count, fullEffort) // meets the fault at its own site
	case o.lacks != 0:
		o.outcome = TooDear
	default:
		o.outcome = Payable
	}
}

// Refusal tells a player why an order that was just placed cannot be met, or is nil if it can. It faults if Fulfil would.
func (o *Order) Refusal() error {
	name, s := o.Item.Name, o.Item.sale
	switch o.Judge() {
	case Maxed:
		return fmt.Errorf("that would take %s past its max", name)
	case Locked:
		return fmt.Errorf("%s is still locked", name)
	case Priceless:
		return fmt.Errorf("cannot afford %s of %s, which cost more than can be counted", o.Count, name)
	case TooDear:
		costs := make([]string, len(s.purses))
		for i, purse := range s.purses {
			// Rounded down, it could read as what the purse holds.
			price := s.total[i].RoundPlaces(6)
			if price.Cmp(s.total[i]) < 0 {
				price = price.Add(one.Div(num.FromInt(1e6)))
			}
			costs[i] = price.String() + " " + purse.Name()
		}
		return fmt.Errorf("cannot afford %s, which costs %s", name, strings.Join(costs, " and "))
	}
	if o.Most {
		o.tally()
	}
	return nil
}

// tally prices an order that can be met into its sale's total, and gives the count.
func (o *Order) tally() num.Number {
	s := o.Item.sale
	if !o.Most {
		s.quote(o.Count, fullEffort)
		return o.Count
	}
	b := s.newBasket(fullEffort)
	b.most(true)
	return b.count
}

// Fulfil buys an order that can be met, and gives the count.
func (o *Order) Fulfil() num.Number {
	o.Drop()
	o.Item.m.At = o.Item.Site
	count := o.tally()
	o.Item.sale.buy(count)
	return count
}

// buy pays the total for a count of the item.
func (s *sale) buy(count num.Number) {
	t := s.thing
	for i, purse := range s.purses {
		purse.add(sixtieths(s.total[i]).Neg(), zero, false)
		purse.layOff()
	}
	s.bought, s.noted = s.bought.Add(count), true
	t.touch()
	if t.stock != nil {
		t.stock.add(sixtieths(count), zero, false)
	}
	t.e.note(t, "purchase")
	if s.ware != nil {
		s.ware.deliver(count)
	}
	t.tell(view.Purchased, count)
}

// note tells the journal and the bots of a purchase or a reset.
func (e *Economy) note(t *Thing, what string) {
	e.journal.Note(view.Mark{Tick: e.m.Tick, Kind: what, Name: t.Name, Count: 1}, e.Played(0))
	e.stirBots()
}

// stirBots has every bot pick again.
func (e *Economy) stirBots() {
	for b := range e.allBots {
		b.stale, e.m.Memos.Stirred = true, true
	}
}
