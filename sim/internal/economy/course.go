package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/num"
)

// A course is how a stock changes from tick to tick.
type course struct {
	// rate is the net change a tick, and gain the part of it that counts as earned.
	rate, gain num.Number
	cap        num.Number
	capped     bool
	payments   []payment
	// folds is true if nothing drains the stock, so that payments can be part of its function.
	folds bool
	rise
}

// A payment is what one producer's cycle pays into a stock.
type payment struct {
	clock clock
	each  num.Number
	// paid is the clock's turns at the stock's anchor.
	paid num.Number
}

func (c *course) equals(other *course) bool {
	// A polynomial's rate is another on each tick, though the course is the same.
	same := c.sameCauses(&other.rise) && (len(c.feeds) > 0 || c.rate.Cmp(other.rate) == 0 && c.gain.Cmp(other.gain) == 0)
	return same && c.capped == other.capped && c.cap.Cmp(other.cap) == 0 &&
		slices.EqualFunc(c.payments, other.payments, func(a, b payment) bool { return a.each.Cmp(b.each) == 0 && a.clock.equals(&b.clock) })
}

func (st *stock) moving() bool {
	c := &st.course
	return !c.rate.IsZero() || !c.gain.IsZero() || c.folds && len(c.payments) > 0 || len(c.feeds) > 0 || c.capped && st.base.Cmp(c.cap) > 0
}

// paidSince is what the folded cycles have paid between the anchor and a tick.
func (st *stock) paidSince(tick int64) (total num.Number) {
	if st.folded() {
		for i := range st.course.payments {
			p := &st.course.payments[i]
			total = total.Add(p.each.Mul(p.clock.turns(tick).Sub(p.paid)))
		}
	}
	return total
}

// Held is the stock on a tick, in sixtieths. While the course lasts, clamping
// once gives what clamping on every tick would.
func (st *stock) Held(tick int64) num.Number {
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
	if len(c.slopes) > 0 {
		st.cachedRise = c.after(tick - st.anchor)
		held = held.Add(st.cachedRise)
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
	gained := st.course.gain.Mul(num.FromInt(tick - st.anchor)).Add(st.paidSince(tick))
	switch {
	case len(st.course.slopes) == 0:
		return gained
	case tick == st.cachedAt:
		return gained.Add(st.cachedRise)
	}
	return gained.Add(st.course.after(tick - st.anchor))
}

func (st *stock) field(field bytecode.Field, tick int64) num.Number {
	switch field {
	case bytecode.Earned:
		return amountOf(st.earned.Add(st.gained(tick)))
	case bytecode.Lifetime:
		return amountOf(st.lifetime.Add(st.gained(tick)))
	default:
		return amountOf(st.Held(tick))
	}
}

// Guess is about when the stock reaches a level, by its average rate.
func (st *stock) Guess(now int64, level num.Number) int64 {
	held := st.Held(now)
	rate, gap := st.course.rate, level.Sub(held)
	for i := 0; i < len(st.course.payments) && st.folded(); i++ {
		p := &st.course.payments[i]
		rate = rate.Add(p.each.Mul(p.clock.Speed).Div(p.clock.Period))
	}
	if len(st.course.slopes) == 0 {
		return guessTick(now, gap, rate)
	}
	// A tangent overshoots a curve, so each guess is mended by the chord from the one before.
	last, guess := now, now+1
	for range 6 {
		next := st.Held(guess)
		rate, held, last = next.Sub(held).Div(num.FromInt(guess-last)), next, guess
		if gap = level.Sub(held); gap.Sign() > 0 {
			guess = guessTick(last, gap, rate)
		} else {
			guess = max(last-guessTick(0, gap.Neg(), rate)+1, now+1)
		}
		if guess >= ticks.Never || max(guess-last, last-guess) <= 1 {
			break
		}
	}
	return guess
}

// guessTick is when a gap is closed at some rate a tick.
func guessTick(now int64, gap, rate num.Number) int64 {
	if rate.Sign() != gap.Sign() || rate.IsZero() {
		return now + 1
	}
	if gap.Abs().Cmp(rate.Abs().Mul(num.FromInt(ticks.Never))) >= 0 {
		return ticks.Never
	}
	return now + ticks.Whole(gap.Div(rate).Ceil())
}

// reanchor moves the anchor to the present tick.
func (st *stock) reanchor() {
	tick := st.m.Tick
	if tick == st.anchor {
		return
	}
	held, gained := st.Held(tick), st.gained(tick)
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
