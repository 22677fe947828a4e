package economy

import (
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// A sum is what some lines carry into and out of a stock, a second.
type sum struct {
	// gain, drain and taken are continuous, and none is negative. cycled is the net average of the cycles.
	gain, drain, taken, cycled num.Number
}

// add counts a line at some amount.
func (s *sum) add(l *line, amount num.Number) {
	switch cycles := l.producer.cycles(); {
	case l.full.IsZero():
	case cycles && l.input:
		s.cycled = s.cycled.Sub(amount)
	case cycles:
		s.cycled = s.cycled.Add(amount)
	case l.input:
		s.taken = s.taken.Add(amount)
	case l.full.Sign() < 0:
		s.drain = s.drain.Sub(amount)
	default:
		s.gain = s.gain.Add(amount)
	}
}

func (s *sum) continuous() num.Number { return s.gain.Sub(s.drain.Add(s.taken)) }

// size is what errors of rounding are measured against.
func (s *sum) size() num.Number { return s.gain.Add(s.drain).Add(s.taken).Add(s.cycled.Abs()) }

// A tally is the memo of the sum of lines that never slow. It is a tree,
// so that a change to one of thousands, as when a bot tries each item, costs little.
type tally struct {
	memo.Memo
	sum
	lines []*line
	// flows holds what its own continuous lines carry, in their order, less those that carry nothing.
	flows []num.Number
	parts []tally
}

func newTally(lines []*line) tally {
	const branches = 32
	if len(lines) <= branches {
		return tally{lines: lines}
	}
	var t tally
	for each := max((len(lines)+branches-1)/branches, branches); len(lines) > 0; lines = lines[min(each, len(lines)):] {
		t.parts = append(t.parts, newTally(lines[:min(each, len(lines))]))
	}
	return t
}

func (t *tally) total(m *vm.Machine) *sum {
	if !t.Valid() {
		outer := m.Begin(&t.Memo)
		t.sum, t.flows = sum{}, t.flows[:0]
		for _, l := range t.lines {
			switch l.producer.prepare(); {
			case l.full.IsZero():
			case l.producer.cycles():
				t.cycled = t.cycled.Add(l.average)
			default:
				t.flows = append(t.flows, l.full)
			}
		}
		t.addFlows(&t.sum)
		for i := range t.parts {
			part := t.parts[i].total(m)
			t.gain, t.drain, t.cycled = t.gain.Add(part.gain), t.drain.Add(part.drain), t.cycled.Add(part.cycled)
		}
		m.End(&t.Memo, outer)
	}
	m.Depend(&t.Source)
	return &t.sum
}

// addInOrder adds the continuous lines of a tally that is worked out to a sum, one by one.
// A stock's course is rounded that way, whatever the shape of the tree.
func (t *tally) addInOrder(to *sum) {
	t.addFlows(to)
	for i := range t.parts {
		t.parts[i].addInOrder(to)
	}
}

func (t *tally) addFlows(to *sum) {
	for _, amount := range t.flows {
		if amount.Sign() < 0 {
			to.drain = to.drain.Sub(amount)
		} else {
			to.gain = to.gain.Add(amount)
		}
	}
}
