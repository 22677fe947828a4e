// Package memo owns what is derived from a run's state, and the proof of how long it stays as it is.
//
// Every derived value, such as a rate, a price or a condition, is a memo. A memo
// notes what it reads as it is worked out, and is dropped when any of that
// changes. Memos are no part of the state: dropping them all changes no outcome.
package memo

import "slices"

// A Source is something that memos can depend on.
type Source struct {
	readers []reader
}

// A reader is one evaluation of a memo. It is out of date once the memo's epoch moves on.
type reader struct {
	memo  *Memo
	epoch uint64
}

func (r reader) stale() bool { return r.memo.epoch != r.epoch }

// ReadBy notes that a memo that is being worked out reads the source.
func (src *Source) ReadBy(m *Memo) {
	// A memo mostly reads what it read before, and is then among the last few readers.
	const few = 4
	list := src.readers
	for i := len(list) - 1; i >= 0 && i >= len(list)-few; i-- {
		if list[i].memo == m {
			list[i].epoch = m.epoch
			return
		}
	}
	if len(list) == cap(list) {
		list = slices.DeleteFunc(list, reader.stale)
		src.readers = slices.Grow(list, len(list))
	}
	src.readers = append(src.readers, reader{m, m.epoch})
}

// A Memo says whether a derived value, which is kept beside it, still holds. It is a source in its turn.
type Memo struct {
	Source
	epoch uint64
	valid bool
	// Moving is true if it has read something that time changes.
	Moving bool
	// Verdict is true of a yes or no, which no rate is worked out from.
	Verdict bool
	// lasted is how many ticks its last watch that broke had held for.
	lasted int64
	// flag is its bit in a word of [Flags], if it has one.
	flags *uint64
	flag  uint64
}

// Valid reports whether the value holds.
func (m *Memo) Valid() bool { return m.valid }

// Open begins working the value out.
func (m *Memo) Open() {
	m.epoch++
	m.Moving = false
}

// Close notes that the value is worked out.
func (m *Memo) Close() { m.valid = true }

// Drop forgets a memo that nothing else reads.
func (m *Memo) Drop() {
	m.epoch++
	m.valid = false
	if m.flags != nil {
		*m.flags |= m.flag
	}
}

// DependsThroughOthers reports whether the memo has read another that depends on one of some sources.
func (m *Memo) DependsThroughOthers(sources []*Source) bool {
	seen := map[*Memo]bool{}
	for i, direct := 0, len(sources); i < len(sources); i++ {
		for _, r := range sources[i].readers {
			switch {
			case r.stale() || seen[r.memo]:
			case r.memo != m:
				seen[r.memo], sources = true, append(sources, &r.memo.Source)
			case i >= direct:
				return true
			}
		}
	}
	return false
}

// A Graph is all the memos of one run.
type Graph struct {
	// Stirred is true if a condition may have changed since they were last gone through.
	Stirred bool
	// Work is the run's count of work, to which proofs add.
	Work *int64

	watches []Watch
	parked  parked
	// weedAt is the size at which parked is next rid of stale watches.
	weedAt int
	// failures counts the attempts to skip that have come to nothing in a row, and rest the ticks until the next.
	failures, rest int
	// courses counts the changes of course of all stocks. courseTick is when the last was, and lasting about how far apart they lately were.
	courses             uint64
	courseTick, lasting int64
}

// Touch drops the memos that have read a source.
func (g *Graph) Touch(src *Source) {
	for _, r := range src.readers {
		if !r.stale() {
			g.Invalidate(r.memo)
		}
	}
	src.readers = src.readers[:0]
}

// TouchRates is [Graph.Touch] for a change that is taken back before any verdict is read again.
func (g *Graph) TouchRates(src *Source) {
	kept := src.readers[:0]
	for _, r := range src.readers {
		switch {
		case r.stale():
		case r.memo.Verdict:
			kept = append(kept, r)
		default:
			g.Invalidate(r.memo)
		}
	}
	src.readers = kept
}

// Invalidate drops a memo, and all that has read it.
func (g *Graph) Invalidate(m *Memo) {
	m.Drop()
	g.Stirred = true
	g.Touch(&m.Source)
}
