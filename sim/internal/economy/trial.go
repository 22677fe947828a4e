package economy

import (
	"tickloom/sim/internal/memo"
	"tickloom/sim/num"
)

// A trial is purchases that are made only to see what they would do, and are then taken back.
// So every way in which an item bears on a rate, a price or a condition is counted.
type trial struct {
	e *Economy
	// from is where its changes begin among the economy's. Trials can nest.
	from int
	// verdicts is true if conditions are to be read during it, and not only numbers.
	verdicts bool
}

// A supposition is a count or a stock as it was before a trial changed it.
type supposition struct {
	sale   *sale
	bought num.Number
	stock  *stock
	was    anchored
}

func (e *Economy) newTrial() trial { return trial{e: e, from: len(e.supposed)} }

func (t trial) touch(src *memo.Source) {
	if t.verdicts {
		t.e.m.Memos.Touch(src)
	} else {
		t.e.m.Memos.TouchRates(src)
	}
}

// grant gives the player more of an item for nothing.
func (t trial) grant(item *Thing, count num.Number) {
	s := item.sale
	t.e.supposed = append(t.e.supposed, supposition{sale: s, bought: s.bought})
	s.bought = s.bought.Add(count)
	t.touch(&item.changed)
	if item.stock != nil {
		t.shift(item.stock, count)
	} else if s.ware != nil {
		s.ware.suppose(t, count)
	}
}

// charge takes a list of an item's prices from its purses.
func (t trial) charge(s *sale, prices []num.Number) {
	for i, purse := range s.purses {
		t.shift(purse, prices[i].Neg())
	}
}

func (t trial) shift(st *stock, amount num.Number) {
	t.e.supposed = append(t.e.supposed, supposition{stock: st, was: st.anchored})
	if st.moving() {
		st.reanchor()
	}
	st.base, st.cachedAt = st.base.Add(sixtieths(amount)), -1
	t.touch(&st.changed)
}

// end takes everything back.
func (t trial) end() {
	for i := len(t.e.supposed) - 1; i >= t.from; i-- {
		if was := &t.e.supposed[i]; was.sale != nil {
			was.sale.bought = was.bought
			t.touch(&was.sale.thing.changed)
		} else {
			was.stock.anchored, was.stock.cachedAt = was.was, -1
			was.stock.countPaid()
			t.touch(&was.stock.changed)
		}
	}
	t.e.supposed = t.e.supposed[:t.from]
}
