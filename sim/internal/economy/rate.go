package economy

import (
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/pace"
	"tickloom/sim/num"
)

// A derived is the memo of one number.
type derived struct {
	memo.Memo
	value num.Number
}

// sortLines parts a stock's lines into those that never slow, and the rest.
func (st *stock) sortLines() {
	var free []*line
	for _, l := range st.lines {
		if st.tiered = st.tiered || l.tiered; l.producer.cycles() && !l.producer.consumes() {
			st.paying = append(st.paying, l)
		}
		if l.producer.consumes() || l.late {
			st.paced = append(st.paced, l)
		} else {
			free = append(free, l)
		}
	}
	st.unpaced = newTally(free)
}

// rate is what formulas and pages show: the net change a second, with cycles averaged and consumers at the pace that they can keep up.
func (st *stock) rate() num.Number {
	m, average := st.m, &st.average
	if !average.Valid() {
		at, outer := m.At, m.Begin(&average.Memo)
		total, size := *st.unpaced.total(m), zero
		for _, l := range st.paced {
			amount := l.perSecond()
			if total.add(l, amount); l.producer.shares[keptUp].Slowed() {
				size = size.Add(amount.Abs())
			}
		}
		m.At = st.thing.Site
		if average.value = checkCeiling(total.continuous().Add(total.cycled)); !size.IsZero() && pace.Near(average.value, zero, size.Add(total.size())) {
			average.value = zero
		}
		m.End(&average.Memo, outer)
		m.At = at
	}
	m.Depend(&average.Source)
	return average.value
}

// net is the memo of what flows into and out of a stock on the next tick, cycles aside.
type net struct {
	memo.Memo
	// gain is the part of rate that counts as earned.
	rate, gain num.Number
}

func (st *stock) flows() *net {
	m, n := st.m, &st.net
	if !n.Valid() {
		at, outer := m.At, m.Begin(&n.Memo)
		var total sum
		slowed := false
		lines := st.lines
		if len(st.paced) == 0 {
			if total, lines = *st.unpaced.total(m), nil; st.unpaced.parts != nil {
				total = sum{}
				st.unpaced.addInOrder(&total)
			}
		}
		for _, l := range lines {
			if l.producer.prepare(); !l.full.IsZero() && !l.producer.cycles() {
				share := l.producer.pace(nextTick)
				total.add(l, share.Of(l.full))
				slowed = slowed || share.Slowed()
			}
		}
		m.At = st.thing.Site
		n.gain, n.rate = checkCeiling(total.gain), checkCeiling(total.continuous())
		if slowed {
			n.rate = st.roundedOff(n.rate, total.size())
		}
		m.End(&n.Memo, outer)
		m.At = at
	}
	m.Depend(&n.Source)
	return n
}

// roundedOff takes the dust of shares off a tick's change, so that a stock ends exactly empty or full, or stands exactly still.
func (st *stock) roundedOff(change, size num.Number) num.Number {
	for _, exact := range [...]num.Number{st.toEdge, zero} {
		if pace.Near(change, exact, size) {
			return exact
		}
	}
	return change
}
