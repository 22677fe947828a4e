package sim

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

const (
	maxQueued = 1_000_000
	// playspeedSignalName is SetPlayspeed, folded as signals' names are.
	playspeedSignalName = "setplayspeed"
)

type signal struct {
	index int32
	// seat is who sent it, or zero for no one.
	seat  int
	value value
}

// A queue holds signals, first in, first out.
type queue struct {
	items []signal
	head  int
}

func (q *queue) empty() bool { return q.head == len(q.items) }

func (q *queue) pop() signal {
	next := q.items[q.head]
	if q.head++; 2*q.head >= len(q.items) {
		q.items, q.head = q.items[:copy(q.items, q.items[q.head:])], 0
	}
	return next
}

// send does a Signal node.
func (s *Session) send(in *bytecode.Instr) {
	s.spend(in.Site)
	v := s.load(in.Type, in.B)
	if in.A == s.playspeedSignal {
		speed, whole := v.number.Int64()
		if in.Type != bytecode.Number || !whole || !validPlayspeed(speed) {
			s.fail("the SetPlayspeed signal carries the number 0, 1, 2 or 4")
		}
		s.publishPlayspeed(int(speed))
		return
	}
	s.enqueue(signal{in.A, int(s.fixeds[in.C] / num.One), v})
}

func (s *Session) enqueue(sig signal) {
	if len(s.signals.items)-s.signals.head >= maxQueued {
		s.fail("endless loop: more than 1,000,000 signals are queued")
	}
	s.signals.items = append(s.signals.items, sig)
}

// publishPlayspeed sends the SetPlayspeed signal, which the binding hears at once.
func (s *Session) publishPlayspeed(speed int) {
	if s.binding != nil {
		s.binding.playspeed, s.interrupted = speed, true
	}
	if s.playspeedSignal >= 0 {
		s.enqueue(signal{s.playspeedSignal, 0, value{number: num.FromInt(int64(speed))}})
	}
}

// deliver runs the listeners of the queued signals, until none is queued.
func (s *Session) deliver() {
	for !s.signals.empty() {
		sig := s.signals.pop()
		for _, fs := range s.flowSessions(&[2]*FlowSession{}) {
			for _, l := range fs.listeners[sig.index] {
				// A signal from no seat is heard by every seat, but presses only the first's button.
				switch serves := s.serves(l.site, sig.seat); {
				case l.action != nil && serves:
					s.press(l.action, value{num.FromInt(int64(max(sig.seat, 1))), sig.value.x, sig.value.y})
				case l.action == nil && (serves || sig.seat == 0):
					s.result = sig.value
					s.run(s.newFlow(l.site))
				}
			}
		}
	}
}

// press runs an On Action, if it allows that now. The value holds the seat and the point.
func (s *Session) press(action *trigger, seatAndPoint value) {
	if s.truth(&action.condition) {
		s.result = seatAndPoint
		s.run(s.newFlow(action.Site))
	}
}
