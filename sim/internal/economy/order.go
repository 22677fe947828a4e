package economy

import (
	"fmt"
	"strings"

	"tickloom/sim/internal/memo"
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
	// outcome is the memo's value.
	outcome Outcome
}

// An Outcome says whether an order can be met, and if not, why.
type Outcome uint8

// The outcomes.
const (
	Payable Outcome = iota
	TooDear
	// Priceless is for a count that would cost more than the greatest number.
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
	if !o.Valid() {
		s := o.Item.sale
		outer := s.m.Begin(&o.Memo)
		s.m.At = o.Item.Site
		switch left, limited := s.left(); {
		case limited && left.Cmp(o.Count) < 0:
			o.outcome = Maxed
		case !s.requires.Truth():
			o.outcome = Locked
		case !s.quoteFits(o.Count):
			o.outcome = Priceless
		case s.covers(s.total):
			o.outcome = Payable
		default:
			o.outcome = TooDear
		}
		s.m.End(&o.Memo, outer)
	}
	return o.outcome
}

// Refusal tells a player why an order that was just placed cannot be met, or is nil if it can.
func (o *Order) Refusal() error {
	name, s := o.Item.Name, o.Item.sale
	switch o.Judge() {
	case Maxed:
		return fmt.Errorf("that would take %s past its max", name)
	case Locked:
		return fmt.Errorf("%s is still locked", name)
	case Priceless:
		return fmt.Errorf("cannot afford %s of %s, which cost more than the greatest number", o.Count, name)
	case TooDear:
		costs := make([]string, len(s.purses))
		for i, purse := range s.purses {
			costs[i] = s.total[i].RoundPlaces(6).String() + " " + purse.Name()
		}
		return fmt.Errorf("cannot afford %s, which costs %s", name, strings.Join(costs, " and "))
	}
	return nil
}

// Fulfil buys an order that can be met, and gives the count.
func (o *Order) Fulfil() num.Number {
	t, s, count := o.Item, o.Item.sale, o.Count
	o.Drop()
	t.m.At = t.Site
	if o.Most {
		count = s.mostAffordable()
	}
	count = s.quote(count)
	for i, purse := range s.purses {
		purse.add(sixtieths(s.total[i]).Neg(), zero, false)
	}
	s.bought, s.noted = s.bought.Add(count), true
	t.touch()
	if t.stock != nil {
		t.stock.add(sixtieths(count), zero, false)
	}
	t.e.note(t, "purchase")
	return count
}

// note tells the journal and the bots of a purchase or a reset.
func (e *Economy) note(t *Thing, what string) {
	e.journal.Note(view.Mark{Tick: e.m.Tick, Kind: what, Name: t.Name, Count: 1})
	for _, bots := range [...][]Bot{e.worldBots, e.idleBots} {
		for i := range bots {
			bots[i].stale, e.m.Memos.Stirred = true, true
		}
	}
}
