package sim

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// Every derived value, such as a rate, a price or a condition, is a memo. A memo
// notes what it reads as it is worked out, and is dropped when any of that
// changes. Memos are no part of the state: dropping them all changes no outcome.

// A source is something that memos can depend on.
type source struct {
	readers []reader
}

// A reader is one evaluation of a memo. It is out of date once the memo's epoch moves on.
type reader struct {
	memo  *memo
	epoch uint64
}

func (r reader) stale() bool { return r.memo.epoch != r.epoch }

type memo struct {
	source
	epoch uint64
	valid bool
	// moving is true if it has read something that time changes.
	moving bool
	// verdict is true of a yes or no, which no rate is worked out from.
	verdict bool
}

// drop forgets a memo that nothing else reads.
func (m *memo) drop() {
	m.epoch++
	m.valid = false
}

// A tracker holds the memos that time may change.
type tracker struct {
	watches []watch
	// stirred is true if a condition may have changed since they were last gone through.
	stirred bool
	// failures counts the attempts to skip that have come to nothing in a row, and rest the ticks until the next.
	failures, rest int
	// courses counts the changes of course of all stocks, and courseTick is when the last was.
	courses    uint64
	courseTick int64
	stepping   stepping
	marks      uint64
}

// appendFresh appends to a list, and weeds it before it would grow.
func appendFresh[T interface{ stale() bool }](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.DeleteFunc(list, T.stale)
		list = slices.Grow(list, len(list))
	}
	return append(list, item)
}

// depend notes that the memo being worked out reads a source.
func (s *Session) depend(src *source) {
	m := s.cx.memo
	if m == nil {
		return
	}
	if last := len(src.readers) - 1; last >= 0 && src.readers[last].memo == m {
		src.readers[last].epoch = m.epoch
		return
	}
	src.readers = appendFresh(src.readers, reader{m, m.epoch})
}

// moves notes that the memo being worked out reads something that time changes.
func (s *Session) moves() {
	if m := s.cx.memo; m != nil {
		m.moving = true
	}
}

// touch drops the memos that have read a source.
func (s *Session) touch(src *source) {
	for _, r := range src.readers {
		if !r.stale() {
			s.invalidate(r.memo)
		}
	}
	src.readers = src.readers[:0]
}

// touchRates is touch for a change that is taken back before any verdict is read again.
func (s *Session) touchRates(src *source) {
	kept := src.readers[:0]
	for _, r := range src.readers {
		switch {
		case r.stale():
		case r.memo.verdict:
			kept = append(kept, r)
		default:
			s.invalidate(r.memo)
		}
	}
	src.readers = kept
}

func (s *Session) invalidate(m *memo) {
	m.drop()
	s.stirred = true
	s.touch(&m.source)
}

// begin starts working a memo out, and gives the frame that end must restore.
func (s *Session) begin(m *memo) (outer frame) {
	m.epoch++
	m.moving = false
	s.work += 24
	outer, s.cx = s.cx, frame{memo: m}
	return outer
}

// end completes a memo of the engine's own. If it has moved, no tick can be skipped for it.
func (s *Session) end(m *memo, outer frame) {
	if m.moving {
		s.watch(watch{reader: reader{m, m.epoch}, site: s.at})
	}
	m.valid, s.cx = true, outer
}

// A live is the memo of one input's routine.
type live struct {
	memo
	code         bytecode.Code
	item, target bytecode.ThingID
	flow         *flow
	number       num.Number
	truth        bool
}

func (s *Session) frameOf(l *live) {
	s.cx.item, s.cx.target, s.cx.flow = l.item, l.target, l.flow
	if l.flow != nil {
		s.enter(l.flow)
	}
}

func (s *Session) refresh(l *live, r *bytecode.Routine) {
	at, outer := s.at, s.begin(&l.memo)
	l.verdict = r.Result.Type == bytecode.Bool
	s.frameOf(l)
	switch {
	case r.Result.Type == bytecode.Number:
		l.number = s.evaluateNumber(l.code)
	case r.Traits&bytecode.ReadsWorld == 0:
		l.truth = s.fixeds[s.evaluate(l.code).Reg] != 0
	default:
		// An Idle graph's condition on a world's names is false until there is such a world.
		l.truth = false
		s.ifBound(func() { l.truth = s.fixeds[s.evaluate(l.code).Reg] != 0 })
	}
	if l.moving {
		s.watch(watch{reader: reader{&l.memo, l.epoch}, site: r.Site, live: l})
	}
	l.valid, s.cx, s.at = true, outer, at
}

// number is the present value of a number input. A missing one is zero.
func (s *Session) number(l *live) num.Number {
	r := &s.code.Routines[l.code]
	if len(r.Code) <= 1 {
		return s.numbers[r.Result.Reg]
	}
	if !l.valid {
		s.refresh(l, r)
	}
	s.depend(&l.source)
	return l.number
}

// truth is the present value of a yes/no input. A missing one is false.
func (s *Session) truth(l *live) bool {
	if !l.valid {
		r := &s.code.Routines[l.code]
		if len(r.Code) <= 1 {
			return s.fixeds[r.Result.Reg] != 0
		}
		s.refresh(l, r)
	}
	s.depend(&l.source)
	return l.truth
}
