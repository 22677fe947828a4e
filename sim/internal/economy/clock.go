package economy

import (
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/num"
)

// A clock is a generator's cycle, as a function of the tick. Its progress is
// counted in ticks at speed 1, so that it carries its remainder exactly.
type clock snapshot.Clock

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
	*c = clock{Anchor: tick, Progress: progress, Speed: checkCeiling(speed), Period: checkCeiling(period)}
}

// nextTurn is the first tick after one on which the clock comes round.
func (c *clock) nextTurn(after int64) int64 {
	done := c.turns(after)
	comesRound := func(tick int64) bool { return c.turns(tick).Cmp(done) > 0 }
	if !comesRound(ticks.Never) {
		return ticks.Never
	}
	left := done.Add(one).Mul(c.Period).Sub(c.progress(after))
	return ticks.First(after, ticks.Never, after+ticks.Whole(left.Div(c.Speed).Ceil()), comesRound)
}
