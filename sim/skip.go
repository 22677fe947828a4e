package sim

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A tick on which no memo changes and no timer is due changes nothing but the
// clock. So the engine may skip as far as it can prove that every watch holds.

// A watch is a memo that time may change. It is one of: a stock at or above a
// level, or below it; a stock at exactly a level; an input's routine; or, with
// none of those, something that cannot be foreseen.
type watch struct {
	reader
	site  bytecode.SiteID
	live  *live
	stock *stock
	level num.Number
	exact bool
	above bool
	proof proof
}

// A proof says that a watch holds through a tick, for as long as no stock changes its course.
type proof struct {
	courses uint64
	through int64
	// last is true if it could not be taken further.
	last bool
}

// proven reports whether a watch is known to hold on a tick.
func (s *Session) proven(w *watch, tick int64) bool {
	return w.proof.through >= tick && w.proof.courses == s.courses
}

func (s *Session) watch(w watch) { s.watches = appendFresh(s.watches, w) }

// stockHolds reports whether a watch on a stock is as it was on a tick. Stocks
// are monotone between events, so then it is on all ticks before that too.
func (w *watch) stockHolds(tick int64) bool {
	order := w.stock.held(tick).Cmp(w.level)
	if w.exact {
		return order == 0
	}
	return (order >= 0) == w.above
}

// holds reports whether a watch is sure to be as it is on every tick up to one.
func (s *Session) holds(w *watch, through int64) bool {
	s.work += 8
	if w.stock != nil {
		return w.stockHolds(through)
	}
	return w.live != nil && s.steadyThrough(w.live, through)
}

// passTime drops the memos that a new tick may have changed.
func (s *Session) passTime(tick int64) {
	kept := 0
	for i := range s.watches {
		switch w := &s.watches[i]; {
		case w.stale():
		case !s.proven(w, tick) && (w.stock == nil || !w.stockHolds(tick)):
			s.invalidate(w.memo)
		default:
			if kept != i {
				s.watches[kept] = *w
			}
			kept++
		}
	}
	s.watches = s.watches[:kept]
}

// forgetMoving drops every memo that time may change.
func (s *Session) forgetMoving() {
	for _, w := range s.watches {
		if !w.stale() {
			s.invalidate(w.memo)
		}
	}
	s.watches = s.watches[:0]
}

// quietThrough is the last tick, up to a limit, before which nothing happens. It may be the present one.
func (s *Session) quietThrough(w *WorldData, limit int64) int64 {
	const mostRest = 64
	now := w.tick
	if limit <= now || s.stirred || !w.outlook.valid || len(w.flows.script.Ticks)+len(s.idle.script.Ticks) > 0 {
		return now
	}
	if s.rest > 0 {
		s.rest--
		return now
	}
	quiet := min(limit, s.nextTimer()-1, w.nextPayment-1, s.forwardEnd()-1)
	if quiet <= now {
		return now
	}
	// Stocks go first: they are cheap to solve, and leave the routines a shorter span to prove.
	for _, ofStocks := range [...]bool{true, false} {
		for i := 0; i < len(s.watches) && quiet > now; i++ {
			if watch := &s.watches[i]; (watch.stock != nil) == ofStocks && !watch.stale() {
				quiet = s.prove(watch, now, quiet)
			}
		}
	}
	if s.failures++; quiet > now {
		s.failures = 0
	}
	s.rest = min(s.failures/4, mostRest)
	return quiet
}

// prove is [Session.holdsThrough], remembered. It looks as far ahead as the courses have
// already lasted, so that many conditions on a steady economy are not all solved at each event.
func (s *Session) prove(w *watch, now, limit int64) int64 {
	if !s.proven(w, limit) && (!w.proof.last || !s.proven(w, now+1)) {
		horizon := min(max(limit, 2*now-s.courseTick), never)
		through := s.holdsThrough(w, now, horizon)
		w.proof = proof{s.courses, through, through < horizon}
	}
	return min(w.proof.through, limit)
}

// holdsThrough is the last tick, up to a limit, through which a watch holds.
func (s *Session) holdsThrough(w *watch, now, limit int64) int64 {
	if s.holds(w, limit) {
		return limit
	}
	guess := now + 1
	if w.stock != nil && !w.exact {
		guess = w.stock.guessTick(now, w.level)
	} else if w.live != nil && s.holds(w, now+1) {
		return bisect(now+1, limit, func(tick int64) bool { return !s.holds(w, tick) }) - 1
	}
	return firstTick(now, limit, guess, func(tick int64) bool { return !s.holds(w, tick) }) - 1
}

// firstTick finds where something turns true that is false on the tick lo and
// true on hi. It gallops away from a guess, so a good guess settles it in two tries.
func firstTick(lo, hi, guess int64, isTrue func(tick int64) bool) int64 {
	if hi-lo <= 1 {
		return hi
	}
	guess = min(max(guess, lo+1), hi-1)
	if isTrue(guess) {
		hi = guess
		for step := int64(1); hi-step > lo; step *= 4 {
			if !isTrue(hi - step) {
				return bisect(hi-step, hi, isTrue)
			}
			hi -= step
		}
		return bisect(lo, hi, isTrue)
	}
	lo = guess
	for step := int64(1); step < hi-lo; step *= 4 {
		if isTrue(lo + step) {
			return bisect(lo, lo+step, isTrue)
		}
		lo += step
	}
	return bisect(lo, hi, isTrue)
}

func bisect(lo, hi int64, isTrue func(tick int64) bool) int64 {
	for hi-lo > 1 {
		if middle := lo + (hi-lo)/2; isTrue(middle) {
			hi = middle
		} else {
			lo = middle
		}
	}
	return hi
}
