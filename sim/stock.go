package sim

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A stock is a resource's amount or a generator's owned, as a function of the
// tick. It is held in sixtieths, so that a rate a second is added exactly each
// tick. The anchor moves only when the simulation changes the stock or its course.
type stock struct {
	thing   *thing
	changed source
	anchor  int64
	// These three are as of the anchor.
	base, earned, lifetime num.Number
	course                 course

	limit  live
	lines  []*termLine
	net    net
	supply supply
	// next is the course that is being planned, and cycle the bookkeeping of one tick's payments.
	next  course
	cycle cycleShare

	cachedAt int64
	cached   num.Number
}

// A course is how a stock changes from tick to tick.
type course struct {
	// rate is the net change a tick, and gain the part of it that counts as earned.
	rate, gain num.Number
	cap        num.Number
	capped     bool
	payments   []payment
	// folds is true if nothing drains the stock, so that payments can be part of its function.
	folds bool
}

// A payment is what one producer's cycle pays into a stock.
type payment struct {
	clock clock
	each  num.Number
	// paid is the clock's turns at the stock's anchor.
	paid num.Number
}

func (c *course) equals(other *course) bool {
	return c.rate.Cmp(other.rate) == 0 && c.gain.Cmp(other.gain) == 0 && c.capped == other.capped && c.cap.Cmp(other.cap) == 0 &&
		slices.EqualFunc(c.payments, other.payments, func(a, b payment) bool { return a.each.Cmp(b.each) == 0 && a.clock.equals(&b.clock) })
}

// sixtieths rounds away from zero and amountOf toward it, so that an amount reads back as itself.
func sixtieths(amount num.Number) num.Number { return amount.MulUp(sixty) }

func amountOf(sixtieths num.Number) num.Number { return sixtieths.DivDown(sixty) }

// ceiling leaves room for any number of ticks below the greatest number, so that reading a stock cannot overflow.
var ceiling, _ = num.Parse("1e8999999999999900")

func checkCeiling(n num.Number) num.Number {
	if n.Abs().Cmp(ceiling) > 0 {
		panic(num.ErrOverflow)
	}
	return n
}

func (st *stock) moving() bool {
	c := &st.course
	return !c.rate.IsZero() || !c.gain.IsZero() || c.folds && len(c.payments) > 0 || c.capped && st.base.Cmp(c.cap) > 0
}

// paidSince is what the folded cycles have paid between the anchor and a tick.
func (st *stock) paidSince(tick int64) (total num.Number) {
	if st.course.folds {
		for i := range st.course.payments {
			p := &st.course.payments[i]
			total = total.Add(p.each.Mul(p.clock.turns(tick).Sub(p.paid)))
		}
	}
	return total
}

// held is the stock on a tick, in sixtieths. While the course lasts, clamping
// once gives what clamping on every tick would.
func (st *stock) held(tick int64) num.Number {
	if tick == st.anchor {
		return st.base
	}
	if tick == st.cachedAt {
		return st.cached
	}
	c := &st.course
	held := st.base.Add(c.rate.Mul(num.FromInt(tick - st.anchor)))
	if len(c.payments) > 0 {
		held = held.Add(st.paidSince(tick))
	}
	switch {
	case c.rate.Sign() < 0:
		if c.capped && st.base.Cmp(c.cap) > 0 {
			// The first tick brought it down to its cap, and it has drained from there.
			held = bytecode.Lesser(held, c.cap.Add(c.rate.Mul(num.FromInt(tick-st.anchor-1))))
		}
		held = bytecode.Greater(held, zero)
	case c.capped:
		held = bytecode.Lesser(held, c.cap)
	}
	st.cachedAt, st.cached = tick, held
	return held
}

// gained is what counts as earned between the anchor and a tick.
func (st *stock) gained(tick int64) num.Number {
	if tick == st.anchor {
		return zero
	}
	return st.course.gain.Mul(num.FromInt(tick - st.anchor)).Add(st.paidSince(tick))
}

func (st *stock) field(field bytecode.Field, tick int64) num.Number {
	switch field {
	case bytecode.Earned:
		return amountOf(st.earned.Add(st.gained(tick)))
	case bytecode.Lifetime:
		return amountOf(st.lifetime.Add(st.gained(tick)))
	default:
		return amountOf(st.held(tick))
	}
}

// guessTick is about when the stock reaches a level, by its average rate.
func (st *stock) guessTick(now int64, level num.Number) int64 {
	rate, gap := st.net.average, level.Sub(st.held(now))
	if rate.Sign() != gap.Sign() || rate.IsZero() {
		return now + 1
	}
	if gap.Abs().Cmp(rate.Abs().Mul(num.FromInt(never))) >= 0 {
		return never
	}
	return now + wholeOf(gap.Div(rate).Ceil())
}

// reanchor moves the anchor to the present tick.
func (st *stock) reanchor() {
	tick := st.thing.world.tick
	if tick == st.anchor {
		return
	}
	held, gained := st.held(tick), st.gained(tick)
	st.base, st.earned, st.lifetime = checkCeiling(held), st.earned.Add(gained), checkCeiling(st.lifetime.Add(gained))
	st.anchor, st.cachedAt = tick, -1
	st.countPaid()
}

func (st *stock) countPaid() {
	for i := range st.course.payments {
		p := &st.course.payments[i]
		p.paid = p.clock.turns(st.anchor)
	}
}

func (s *Session) setStock(st *stock, held num.Number) {
	st.reanchor()
	st.base, st.cachedAt = checkCeiling(held), -1
	s.touch(&st.changed)
}

// addStock adds sixtieths, or takes them, and clamps. A gain counts as earned in full.
func (s *Session) addStock(st *stock, change, limit num.Number, capped bool) {
	if change.IsZero() {
		return
	}
	st.reanchor()
	held := bytecode.Greater(st.base.Add(change), zero)
	if change.Sign() > 0 {
		st.earned, st.lifetime = st.earned.Add(change), checkCeiling(st.lifetime.Add(change))
		if capped {
			held = bytecode.Lesser(held, limit)
		}
	}
	s.setStock(st, held)
}

// capOf is a stock's present cap, in sixtieths.
func (s *Session) capOf(st *stock) (limit num.Number, capped bool) {
	if st.limit.code == 0 {
		return zero, false
	}
	return sixtieths(bytecode.Greater(s.number(&st.limit), zero)), true
}

// change adds an amount to a thing's stock, within its present cap.
func (s *Session) change(t *thing, amount num.Number) {
	if t.stock == nil {
		s.fail("%s is %s and has no amount to change", t.Name, t.Kind)
	}
	limit, capped := s.capOf(t.stock)
	s.addStock(t.stock, sixtieths(amount), limit, capped)
}

// heldNow is a stock in sixtieths, for a memo that depends on its every digit.
func (s *Session) heldNow(st *stock) num.Number {
	held := st.held(st.thing.world.tick)
	s.watchStock(watch{stock: st, level: held, exact: true})
	return held
}

// reaches reports whether a stock is at or above a level, for a memo that depends on no more than that.
func (s *Session) reaches(st *stock, level num.Number) bool {
	above := st.held(st.thing.world.tick).Cmp(level) >= 0
	s.watchStock(watch{stock: st, level: level, above: above})
	return above
}

func (s *Session) watchStock(w watch) {
	if m := s.cx.memo; m != nil {
		if s.depend(&w.stock.changed); w.stock.moving() {
			w.reader, w.site = reader{m, m.epoch}, s.at
			s.watch(w)
		}
	}
}
