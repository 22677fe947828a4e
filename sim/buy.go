package sim

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// An order is a wish to buy, and the memo of whether it can be met.
type order struct {
	memo
	item *thing
	// count is how many, or with most, as many as can be paid for.
	count num.Number
	most  bool
	// outcome is the memo's value.
	outcome outcome
}

type outcome uint8

const (
	payable outcome = iota
	tooDear
	// priceless is for a count that would cost more than the greatest number.
	priceless
	locked
	maxed
)

func (o *order) place(item *thing, count num.Number, most bool) {
	o.drop()
	o.item, o.count, o.most = item, count, most
	if most {
		o.count = one
	}
}

// judge says whether an order can be met now.
func (s *Session) judge(o *order) outcome {
	if !o.valid {
		outer := s.begin(&o.memo)
		sale := o.item.sale
		s.at = o.item.Site
		switch left, limited := s.levelsLeft(o.item); {
		case limited && left.Cmp(o.count) < 0:
			o.outcome = maxed
		case !s.truth(&sale.requires):
			o.outcome = locked
		case !s.quoteFits(sale, o.count):
			o.outcome = priceless
		case s.covers(sale, sale.total):
			o.outcome = payable
		default:
			o.outcome = tooDear
		}
		s.end(&o.memo, outer)
	}
	return o.outcome
}

// aboveCap reports whether the next price is more than a purse can hold, so that no saving would pay it.
func (s *Session) aboveCap(sale *sale) bool {
	for i, purse := range sale.purses {
		if limit, capped := s.capOf(purse); capped && s.priceOf(sale)[i].Cmp(amountOf(limit)) > 0 {
			return true
		}
	}
	return false
}

// fulfil buys an order that can be met, and gives the count.
func (s *Session) fulfil(o *order) num.Number {
	t, count := o.item, o.count
	o.drop()
	s.at = t.Site
	if o.most {
		count = s.mostAffordable(t.sale)
	}
	count = s.quote(t.sale, count)
	for i, purse := range t.sale.purses {
		s.addStock(purse, sixtieths(t.sale.total[i]).Neg(), zero, false)
	}
	t.count = t.count.Add(count)
	s.touch(&t.changed)
	if t.stock != nil {
		s.addStock(t.stock, sixtieths(count), zero, false)
	}
	s.note(t, false)
	return count
}

// buyInFlow does a Buy node, whose result is the count bought.
func (s *Session) buyInFlow(f *flow, in *bytecode.Instr) {
	count := one
	if in.B != bytecode.Most {
		count = s.numbers[in.B].Floor()
	}
	s.result = value{}
	if s.fixeds[in.A] == 0 || count.Sign() <= 0 {
		return
	}
	f.order.place(s.itemAt(s.fixeds[in.A]), count, in.B == bytecode.Most)
	if !s.savingIsOver(f) && s.fixeds[in.C] != 0 {
		s.at = in.Site
		s.suspend(f, in.Site)
		s.savers.add(f)
		return
	}
	f.order.drop()
}

// savingIsOver makes a flow's purchase if it can, and reports whether the flow goes on, with the count as the result.
func (s *Session) savingIsOver(f *flow) bool {
	switch s.judge(&f.order) {
	case payable:
		s.result = value{number: s.fulfil(&f.order)}
	case maxed:
		s.result = value{}
	default:
		return false
	}
	return true
}

// note tells the journal and the bots of a purchase or a prestige.
func (s *Session) note(t *thing, reset bool) {
	s.journal.note(t, reset)
	for _, fs := range [...]*FlowSession{t.world.flows, s.idle} {
		for i := range fs.bots {
			fs.bots[i].stale, s.stirred = true, true
		}
	}
}
