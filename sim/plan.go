package sim

import (
	"tickloom/sim/num"
)

// net is the memo of what flows into and out of a stock, a second.
type net struct {
	memo
	// rate and gain leave cycles out, and average has them in. taken is what continuous consumers take.
	rate, gain, taken, average num.Number
}

func (s *Session) netOf(st *stock) *net {
	n := &st.net
	if !n.valid {
		at, outer := s.at, s.begin(&n.memo)
		s.workOutNet(st)
		s.end(&n.memo, outer)
		s.at = at
	}
	s.depend(&n.source)
	return n
}

func (s *Session) workOutNet(st *stock) {
	// The consumers that this very stock limits are scaled together, so that they take exactly what it has.
	var gain, drain, taken, cycled, limitedTake, limitedGain num.Number
	for _, l := range st.lines {
		p := l.producer
		amount := s.perSecond(l)
		limited := p.consumes() && !p.cycles() && p.share.stock == st && p.share.room != l.input
		switch {
		case l.full.IsZero():
		case p.cycles() && l.input:
			cycled = cycled.Sub(amount)
		case p.cycles():
			cycled = cycled.Add(amount)
		case limited && l.input:
			limitedTake = limitedTake.Add(l.full)
		case l.input:
			taken = taken.Add(amount)
		case l.full.Sign() < 0:
			drain = drain.Sub(amount)
		case limited:
			limitedGain = limitedGain.Add(l.full)
		default:
			gain = gain.Add(amount)
		}
	}
	s.at = st.thing.Site
	if !limitedTake.IsZero() {
		taken = taken.Add(st.supply.take.of(limitedTake))
	}
	if !limitedGain.IsZero() {
		gain = gain.Add(st.supply.add.of(limitedGain))
	}
	n := &st.net
	n.gain, n.taken, n.rate = checkCeiling(gain), taken, checkCeiling(gain.Sub(drain.Add(taken)))
	n.average = checkCeiling(n.rate.Add(cycled))
}

// foresee works out the next tick's rates and caps. It changes nothing.
func (s *Session) foresee(w *WorldData) {
	if w.outlook.valid {
		return
	}
	outer := s.begin(&w.outlook)
	for _, st := range w.driven {
		n := s.netOf(st)
		s.at = st.thing.Site
		st.next.rate, st.next.gain = n.rate, n.gain
		st.next.cap, st.next.capped = s.capOf(st)
	}
	s.end(&w.outlook, outer)
	w.replan = true
}

// plan sets the clocks and stocks on their courses for the next tick. It runs
// only when that tick does, so that looking ahead never moves an anchor.
func (s *Session) plan(w *WorldData) {
	if w.outlook.valid && !w.replan {
		return
	}
	s.planning = true
	s.foresee(w)
	w.replan = false
	for _, p := range w.cyclers {
		s.at = p.thing.Site
		p.clock.set(w.tick, p.speed, p.period)
	}
	for _, st := range w.driven {
		s.at = st.thing.Site
		s.setCourse(st)
	}
	w.findNextPayment()
	s.planning = false
}

func (s *Session) setCourse(st *stock) {
	next := &st.next
	next.payments, next.folds = next.payments[:0], next.rate.Sign() >= 0
	for _, l := range st.lines {
		if p := l.producer; p.cycles() && !p.consumes() && !l.full.IsZero() && !p.speed.IsZero() {
			checkCeiling(l.full.Mul(p.speed))
			next.payments = append(next.payments, payment{clock: p.clock, each: sixtieths(l.full)})
			next.folds = next.folds && l.full.Sign() > 0
		}
	}
	s.work += int64(4 + len(st.lines))
	if next.equals(&st.course) {
		return
	}
	s.courses, s.courseTick = s.courses+1, st.thing.world.tick
	wasMoving := st.moving()
	st.reanchor()
	spare := st.course.payments
	st.course, st.cachedAt = *next, -1
	next.payments = spare
	st.countPaid()
	if !wasMoving && st.moving() {
		// What has read the stock took it to stand still.
		s.touch(&st.changed)
	}
}
