package flow

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

const (
	maxQueued = 1_000_000
	// signalBytes is for a queued signal, with the room that the queue grows into.
	signalBytes = 200
	// playspeedSignalName is SetPlayspeed, folded as signals' names are.
	playspeedSignalName = "setplayspeed"
)

type signal struct {
	index int32
	// seat is who sent it, or zero for no one.
	seat  int
	value vm.Value
}

// A queue holds signals, first in, first out.
type queue struct {
	items []signal
	head  int
}

func (q *queue) empty() bool { return q.head == len(q.items) }

func (q *queue) push(sig signal) {
	if len(q.items)-q.head >= maxQueued {
		vm.Fail("endless loop: more than 1,000,000 signals are queued")
	}
	q.items = append(q.items, sig)
}

func (q *queue) pop() signal {
	next := q.items[q.head]
	if q.head++; 2*q.head >= len(q.items) {
		q.items, q.head = q.items[:copy(q.items, q.items[q.head:])], 0
	}
	return next
}

// ValidPlayspeed reports whether a world can be played at a speed.
func ValidPlayspeed(speed int64) bool { return speed == 0 || speed == 1 || speed == 2 || speed == 4 }

// send does a Signal node.
func (s *Scheduler) send(in *bytecode.Instr) {
	s.m.Spend(in.Site)
	v := s.m.Load(in.Type, in.B)
	if in.A != s.playspeedSignal {
		s.m.Memory.Reserve(signalBytes * int64(len(s.signals.items)-s.signals.head))
		s.signals.push(signal{in.A, int(s.m.Fixeds[in.C] / num.One), v})
		return
	}
	speed, whole := v.Number.Int64()
	if in.Type != bytecode.Number || !whole || !ValidPlayspeed(speed) {
		vm.Fail("the SetPlayspeed signal carries the number 0, 1, 2 or 4")
	}
	s.SendPlayspeed(int(speed))
}

// SendPlayspeed sends the SetPlayspeed signal.
func (s *Scheduler) SendPlayspeed(speed int) {
	s.HearPlayspeed(speed)
	if s.playspeedSignal >= 0 {
		s.signals.push(signal{s.playspeedSignal, 0, vm.Value{Number: num.FromInt(int64(speed))}})
	}
}

// Deliver runs the listeners of the queued signals, until none is queued.
func (s *Scheduler) Deliver() {
	for !s.signals.empty() {
		sig := s.signals.pop()
		for _, e := range s.graphs(&[2]*Events{}) {
			for _, l := range e.listeners[sig.index] {
				// A signal from no seat is heard by every seat, but presses only the first's button.
				switch serves := s.m.Serves(l.site, sig.seat); {
				case l.action != nil && serves:
					s.Press(l.action, sig.seat, sig.value.X, sig.value.Y)
				case l.action == nil && (serves || sig.seat == 0):
					s.m.Result = sig.value
					s.run(s.newFlow(l.site))
				}
			}
		}
	}
}
