package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// Attendance reports whether a visit is under way, and whether a bot played when it last had its turn.
func (e *Economy) Attendance() (present, shopping bool) {
	bots := 0
	for b := range e.allBots {
		bots, shopping = bots+1, shopping || b.awake
	}
	for _, p := range e.players {
		if !p.Visits.IsZero() {
			return e.online(0), shopping
		}
	}
	return shopping || bots == 0, shopping
}

// Weigh works out what one more of an item would do.
func (t *Thing) Weigh(b *view.Bargain) {
	t.sale.next()
	if b.Discount = t.sale.factor; t.Refund != 0 {
		b.Refund = t.m.NumberIn(vm.Frame{}, t.Refund)
	}
	maker := t
	if t.Kind == bytecode.Upgrade && len(t.Targets) > 0 {
		maker = t.e.things[t.Targets[0]]
	}
	if len(maker.Outputs) == 0 {
		return
	}
	st := t.e.things[maker.Outputs[0].Stock].stock
	before := st.rate()
	bought := t.e.newTrial()
	defer bought.end()
	bought.grant(t, one)
	b.Stock, b.Adds = st.thing.ID, st.rate().Sub(before)
}

// Amount is what its stock holds.
func (t *Thing) Amount() num.Number { return t.stock.amount() }

// Fill sets its stock to an amount, within its cap.
func (t *Thing) Fill(amount num.Number) {
	t.stock.set(zero)
	t.change(amount)
}
