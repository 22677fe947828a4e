package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/num"
)

// A stock that drains between the payments of a cycle goes up and down. While it is clear of zero and of
// its cap, it is still its line plus its payments, so quick cycles need not be paid one by one.

// saws reports whether a course drains, and is paid into more than once a second.
func (c *course) saws() bool {
	return c.rate.Sign() < 0 && !slices.ContainsFunc(c.payments, func(p payment) bool { return p.each.Sign() < 0 }) &&
		slices.ContainsFunc(c.payments, func(p payment) bool { return p.clock.Period.Cmp(p.clock.Speed.Mul(sixty)) < 0 })
}

// tooth is how far the stock can be from its average line, which rises by trend a tick.
func (c *course) tooth() (height, trend num.Number) {
	height, trend = c.rate.Abs(), c.rate
	for i := range c.payments {
		p := &c.payments[i]
		height, trend = height.Add(p.each), trend.Add(p.each.Mul(p.clock.Speed).Div(p.clock.Period))
	}
	return height, trend
}

// findClearRun finds the last tick through which a stock that saws is sure to meet no bound. It follows from the anchor and the course alone.
func (st *stock) findClearRun() {
	const shortest = 8
	c := &st.course
	if st.clearUntil = 0; len(c.payments) == 0 || st.store != nil || !c.saws() {
		return
	}
	height, trend := c.tooth()
	below, above := st.base.Sub(height), c.cap.Sub(st.base).Sub(height)
	if below.Sign() <= 0 || c.capped && above.Sign() <= 0 {
		return
	}
	gap, run := above, int64(ticks.Never)
	if trend.Sign() < 0 {
		gap = below
	}
	if (trend.Sign() < 0 || c.capped) && gap.Cmp(trend.Abs().Mul(num.FromInt(run))) < 0 {
		run = ticks.Whole(gap.Div(trend.Abs()))
	}
	if run >= shortest {
		st.clearUntil = min(st.anchor+run, ticks.Never)
	}
}

// folded reports whether payments are part of the stock's function, and need not be made as they fall.
func (st *stock) folded() bool { return st.course.folds || st.clearUntil > st.anchor }

// Between is all that the stock can hold from now through a tick, in sixtieths.
func (st *stock) Between(through int64) bytecode.Interval {
	now := st.m.Tick
	if st.clearUntil > st.anchor && through > st.clearUntil {
		return bytecode.Interval{Lo: zero, Hi: ceiling}
	}
	span := bytecode.Flat(st.Held(now)).Including(st.Held(through))
	if st.clearUntil > st.anchor && through > now+1 && st.paidSince(through).Cmp(st.paidSince(now)) != 0 {
		height, _ := st.course.tooth()
		span = bytecode.Interval{Lo: bytecode.Greater(span.Lo.Sub(height).Sub(height), zero), Hi: span.Hi.Add(height).Add(height)}
	}
	return span
}

// Saws reports whether the stock may go both up and down before its course changes.
func (st *stock) Saws() bool { return st.clearUntil > st.anchor }
