package memo

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/num"
)

// A tick on which no memo changes and no timer is due changes nothing but the
// clock. So the engine may skip as far as it can prove that every watch holds.

// A Stock is an amount that is a function of the tick, until it changes its course.
type Stock interface {
	Held(tick int64) num.Number
	// Saws is false if the function is monotone. If not, Between bounds it from now through a tick.
	Saws() bool
	Between(through int64) bytecode.Interval
	// Guess is about when it reaches a level.
	Guess(now int64, level num.Number) int64
	Name() string
}

// A Formula is a routine whose value can be bounded over a span of ticks.
type Formula interface {
	// SteadyThrough reports whether it is sure to keep its value on every tick up to one.
	SteadyThrough(tick int64) bool
}

// A Watch is a reason why time may change a memo. It is one of: a stock at or above a
// level, or below it; a stock at exactly a level; a formula; or, with
// none of those, something that cannot be foreseen.
type Watch struct {
	Site         bytecode.SiteID
	Formula      Formula
	Stock        Stock
	Level        num.Number
	Exact, Above bool
	// Drifts is true of an exact level that a tolerance could stand in for.
	Drifts bool

	reader
	proof proof
}

// A proof says that a watch holds through a tick, for as long as no stock changes its course.
type proof struct {
	courses uint64
	through int64
	// last is true if it could not be taken further.
	last bool
}

// Watch has a memo that is being worked out dropped on the first tick on which a watch may not hold.
func (g *Graph) Watch(m *Memo, w Watch) {
	w.reader = reader{m, m.epoch}
	if len(g.watches) == cap(g.watches) {
		g.watches = slices.DeleteFunc(g.watches, Watch.stale)
		g.watches = slices.Grow(g.watches, len(g.watches))
	}
	g.watches = append(g.watches, w)
}

// ChangeCourse voids every proof, since a stock has taken a new course on a tick.
func (g *Graph) ChangeCourse(tick int64) {
	if tick > g.courseTick {
		g.lasting += (tick - g.courseTick - g.lasting) / 4
	}
	g.courses, g.courseTick = g.courses+1, tick
	g.unparkAll()
}

// proven reports whether a watch is known to hold on a tick.
func (g *Graph) proven(w *Watch, tick int64) bool {
	return w.proof.through >= tick && w.proof.courses == g.courses
}

// holdsAt reports whether a watch on a stock is as it was, if that holds some amount.
func (w *Watch) holdsAt(held num.Number) bool {
	order := held.Cmp(w.Level)
	if w.Exact {
		return order == 0
	}
	return (order >= 0) == w.Above
}

// holds reports whether a watch is sure to be as it is on every tick up to one.
func (g *Graph) holds(w *Watch, through int64) bool {
	*g.Work += 8
	switch {
	case w.Stock == nil:
		return w.Formula != nil && w.Formula.SteadyThrough(through)
	case w.Stock.Saws():
		span := w.Stock.Between(through)
		return w.holdsAt(span.Lo) && w.holdsAt(span.Hi)
	}
	return w.holdsAt(w.Stock.Held(through))
}

// PassTime drops the memos that a new tick may have changed.
func (g *Graph) PassTime(tick int64) {
	for len(g.parked) > 0 && g.parked[0].proof.through < tick {
		g.watches = append(g.watches, g.parked.pop())
	}
	kept := 0
	for i := range g.watches {
		switch w := &g.watches[i]; {
		case w.stale():
		case !g.proven(w, tick) && (w.Stock == nil || !w.holdsAt(w.Stock.Held(tick))):
			g.Invalidate(w.memo)
		default:
			if kept != i {
				g.watches[kept] = *w
			}
			kept++
		}
	}
	g.watches = g.watches[:kept]
}

// ForgetMoving drops every memo that time may change.
func (g *Graph) ForgetMoving() {
	g.unparkAll()
	for _, w := range g.watches {
		if !w.stale() {
			g.Invalidate(w.memo)
		}
	}
	g.watches = g.watches[:0]
}

// QuietThrough is the last tick, up to a limit, through which every watch holds. It may be the present one.
// After many tries in vain it rests for some ticks, since a proof costs more than a step.
func (g *Graph) QuietThrough(now, limit int64) int64 {
	const mostRest = 64
	if g.rest > 0 {
		g.rest--
		return now
	}
	if limit <= now {
		return now
	}
	// Many watches are worth proving ahead even if the next tick must be run, so that they can be parked.
	age := max(now-g.courseTick, 0)
	horizon := now + age
	many := len(g.watches)+len(g.parked) > manyWatches && age+g.lasting > 1
	if many {
		horizon = now + 8*min(age+g.lasting, ticks.Never/8)
	}
	// Stocks go first: they are cheap to solve, and leave the routines a shorter span to prove.
	for _, ofStocks := range [...]bool{true, false} {
		for i := 0; i < len(g.watches) && (limit > now || many); i++ {
			if w := &g.watches[i]; (w.Stock != nil) == ofStocks && !w.stale() {
				limit = min(limit, g.prove(w, now, max(limit, now+1), horizon))
			}
		}
	}
	for g.parked.until(limit+1) <= limit {
		if w := g.parked.pop(); !w.stale() {
			limit = min(limit, g.prove(&w, now, limit+1, horizon))
			g.watches = append(g.watches, w)
		}
	}
	if len(g.watches) > manyWatches {
		g.park(limit + 1)
	}
	if g.failures++; limit > now {
		g.failures = 0
	}
	g.rest = min(g.failures/4, mostRest)
	return limit
}

// prove is [Graph.holdsThrough], remembered. It looks on to a horizon that goes by how long
// courses last, so that many conditions on a steady economy are not all solved at each event.
func (g *Graph) prove(w *Watch, now, limit, horizon int64) int64 {
	if !g.proven(w, limit) && (!w.proof.last || !g.proven(w, now+1)) {
		horizon = min(max(limit, horizon), ticks.Never)
		through := g.holdsThrough(w, now, horizon)
		w.proof = proof{g.courses, through, through < horizon}
	}
	return min(w.proof.through, limit)
}

// holdsThrough is the last tick, up to a limit, through which a watch holds.
func (g *Graph) holdsThrough(w *Watch, now, limit int64) int64 {
	if g.holds(w, limit) {
		return limit
	}
	breaks := func(tick int64) bool { return !g.holds(w, tick) }
	guess := now + 1
	switch {
	case w.Stock != nil && !w.Exact:
		guess = w.Stock.Guess(now, w.Level)
	case w.Formula != nil && w.memo.lasted > 0:
		// What has broken before often lasts about as long again.
		guess = now + w.memo.lasted
	case w.Formula != nil && g.holds(w, now+1):
		w.memo.lasted = ticks.Bisect(now+1, limit, breaks) - now
		return now + w.memo.lasted - 1
	}
	w.memo.lasted = ticks.First(now, limit, guess, breaks) - now
	return now + w.memo.lasted - 1
}

// Restless names a watch that may not outlast even the next tick, for another reason than that a stock reaches a level.
// It is drifting if it watches a number, and not a condition.
func (g *Graph) Restless(now int64) (site bytecode.SiteID, reason string, drifting bool) {
	for i := range g.watches {
		switch w := &g.watches[i]; {
		case w.stale() || w.Stock != nil && !w.Exact || g.holds(w, now+1):
		case w.Stock != nil:
			return w.Site, "it depends on " + w.Stock.Name() + ", which changes on every tick", w.Drifts
		default:
			return w.Site, "its formula can change on every tick", w.Formula != nil && !w.memo.Verdict
		}
	}
	return 0, "", false
}
