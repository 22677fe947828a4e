package sim

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A clock is a generator's cycle, as a function of the tick. Its progress is
// counted in ticks at speed 1, so that it carries its remainder exactly.
type clock struct {
	Anchor   int64      `json:"anchor"`
	Progress num.Number `json:"progress"`
	Speed    num.Number `json:"speed"`
	Period   num.Number `json:"period"`
}

func (c *clock) equals(other *clock) bool {
	return c.Anchor == other.Anchor && c.Progress.Cmp(other.Progress) == 0 && c.Speed.Cmp(other.Speed) == 0 && c.Period.Cmp(other.Period) == 0
}

func (c *clock) progress(tick int64) num.Number {
	return c.Progress.Add(c.Speed.Mul(num.FromInt(tick - c.Anchor)))
}

// turns is how often the clock has come round between its anchor and a tick.
func (c *clock) turns(tick int64) num.Number {
	if c.Speed.IsZero() {
		return zero
	}
	return c.progress(tick).DivDown(c.Period).Floor()
}

func (c *clock) turnsOn(tick int64) num.Number { return c.turns(tick).Sub(c.turns(tick - 1)) }

// set changes the clock's pace from a tick on. A new period keeps the fraction that is done.
func (c *clock) set(tick int64, speed, period num.Number) {
	if speed.IsZero() {
		period = c.Period
	}
	if speed.Cmp(c.Speed) == 0 && period.Cmp(c.Period) == 0 {
		return
	}
	progress := zero
	if !c.Period.IsZero() {
		if progress = c.progress(tick).Mod(c.Period); period.Cmp(c.Period) != 0 {
			progress = progress.Mul(period).DivDown(c.Period)
		}
	}
	*c = clock{tick, progress, checkCeiling(speed), checkCeiling(period)}
}

// nextTurn is the first tick after one on which the clock comes round.
func (c *clock) nextTurn(after int64) int64 {
	done := c.turns(after)
	comesRound := func(tick int64) bool { return c.turns(tick).Cmp(done) > 0 }
	if !comesRound(never) {
		return never
	}
	left := done.Add(one).Mul(c.Period).Sub(c.progress(after))
	return firstTick(after, never, after+wholeOf(left.Div(c.Speed).Ceil()), comesRound)
}

// findNextPayment finds the next tick on which a cycle pays that is not folded into a stock's function.
func (w *WorldData) findNextPayment() {
	w.nextPayment = never
	if len(w.cyclers) == 0 {
		return
	}
	for _, p := range w.cyclers {
		if p.consumes() {
			w.nextPayment = min(w.nextPayment, p.clock.nextTurn(w.tick))
		}
	}
	for _, st := range w.driven {
		for i := 0; i < len(st.course.payments) && !st.course.folds; i++ {
			w.nextPayment = min(w.nextPayment, st.course.payments[i].clock.nextTurn(w.tick))
		}
	}
}

// A cycleShare is what the consumers whose cycles end on one tick want of a stock, and offer it.
type cycleShare struct {
	available, wanted, offered num.Number
	take, add                  share
}

// payCycles is the second step of a tick. Nothing is worked out afresh between
// the plan and here, so the lines still hold what was read before the tick.
func (s *Session) payCycles(w *WorldData) {
	s.work += int64(40 * (len(w.driven) + len(w.cyclers)))
	for _, st := range w.driven {
		s.at = st.thing.Site
		st.cycle = cycleShare{available: st.held(w.tick - 1).Sub(st.net.taken)}
		if c := &st.course; !c.folds {
			for i := range c.payments {
				s.addStock(st, c.payments[i].each.Mul(c.payments[i].clock.turnsOn(w.tick)), c.cap, c.capped)
			}
		}
	}
	for _, p := range w.cyclers {
		if p.turns = zero; p.consumes() {
			p.turns = p.clock.turnsOn(w.tick)
		}
	}
	for _, st := range w.driven {
		s.at = st.thing.Site
		st.shareCycles(w.tick)
	}
	for _, p := range w.cyclers {
		if !p.turns.IsZero() {
			s.at = p.thing.Site
			s.convert(p)
		}
	}
	w.findNextPayment()
}

func (l *termLine) due() num.Number { return sixtieths(l.full.Mul(l.producer.turns)) }

func (st *stock) shareCycles(tick int64) {
	c := &st.cycle
	for _, l := range st.lines {
		switch {
		case l.producer.turns.IsZero() || l.full.Sign() <= 0:
		case l.input:
			c.wanted = c.wanted.Add(l.due())
		default:
			c.offered = c.offered.Add(l.due())
		}
	}
	c.take = newShare(st, false, bytecode.Lesser(c.available, st.held(tick)), c.wanted)
	if st.course.capped {
		c.add = newShare(st, true, st.course.cap.Sub(st.held(tick)), c.offered)
	}
}

// convert lets a consumer's cycle take its inputs and pay, at the share that its stocks allow.
func (s *Session) convert(p *producer) {
	p.limitShare(func(l *termLine) *share {
		if l.input {
			return &l.stock.cycle.take
		}
		return &l.stock.cycle.add
	})
	for i := range p.inputs {
		l := &p.inputs[i]
		s.addStock(l.stock, p.share.of(l.due()).Neg(), zero, false)
	}
	for i := range p.outputs {
		l := &p.outputs[i]
		s.addStock(l.stock, p.share.of(l.due()), l.stock.course.cap, l.stock.course.capped)
	}
}
