package economy

import "tickloom/sim/num"

// EachPrice buys an item on trial, one level at a time from its first, and visits each price.
func (t *Thing) EachPrice(levels int, visit func(level int, currency string, price num.Number)) {
	s, bought := t.sale, t.e.newTrial()
	defer bought.end()
	if !s.bought.IsZero() {
		bought.grant(t, s.bought.Neg())
	}
	for level := 1; level <= levels && s.inStock(); level++ {
		t.m.Renew(0, 0)
		t.m.LookUp()
		for i, price := range s.next() {
			visit(level, s.purses[i].Name(), price)
		}
		bought.grant(t, one)
	}
}
