package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/num"
)

// A generator that another makes at a steady rate grows in a straight line. What it makes then grows as
// a square, and so on down the tiers. Such a course is a polynomial, which is read like any other.

// A rise is what makes a course a polynomial. After k ticks it adds slopes[0]*k*(k-1) + slopes[1]*k*(k-1)*(k-2) and so on.
type rise struct {
	feeds []feed
	// steadyRate and steadyGain are the parts of the course's rate and gain that the feeds leave out.
	steadyRate, steadyGain num.Number
	slopes                 []num.Number
	// since is the tick for which the slopes were worked out.
	since int64
}

// A feed is a generator whose count is rising, and what each one adds a second.
type feed struct {
	from *stock
	each num.Number
}

// steepest leaves room below the ceiling for any number of ticks to the power of the most tiers.
var steepest, _ = num.Parse("1e8999999999990000")

// sameCauses reports whether two rises follow from the same rates.
func (r *rise) sameCauses(other *rise) bool {
	return r.steadyRate.Cmp(other.steadyRate) == 0 && r.steadyGain.Cmp(other.steadyGain) == 0 &&
		slices.EqualFunc(r.feeds, other.feeds, func(a, b feed) bool { return a.from == b.from && a.each.Cmp(b.each) == 0 })
}

// outdated reports whether the stock, or one that feeds it, has been changed since its slopes were worked out.
func (r *rise) outdated(st *stock) bool {
	return st.anchor > r.since || slices.ContainsFunc(r.feeds, func(f feed) bool { return f.from.anchor > r.since })
}

// after is what the slopes add in some ticks. No term is negative, so it is monotone however it is rounded.
func (r *rise) after(ticks int64) (sum num.Number) {
	for j := min(int64(len(r.slopes)), ticks-1) - 1; j >= 0; j-- {
		sum = sum.Add(r.slopes[j]).Mul(num.FromInt(ticks - j - 1))
	}
	return sum.Mul(num.FromInt(ticks))
}

// rising reports whether the count of a generator is to follow a line or a polynomial upward.
func (st *stock) rising() bool {
	next := &st.next
	return st.thing.Tier > 0 && (next.rate.Sign() > 0 || len(next.feeds) > 0)
}

// foreseeRise makes the next course a polynomial, if rising generators feed the stock and nothing makes it fall at first.
func (st *stock) foreseeRise() bool {
	m, next := st.m, &st.next
	next.feeds, next.steadyRate, next.steadyGain = next.feeds[:0], zero, zero
	rises := func(l *line) bool { return l.tiered && l.producer.thing.stock.rising() }
	if !st.tiered || !slices.ContainsFunc(st.lines, rises) {
		return false
	}
	var steady sum
	fed := zero
	for _, l := range st.lines {
		p := l.producer
		if !rises(l) {
			if p.prepare(); !l.full.IsZero() && !p.cycles() {
				steady.add(l, p.pace(nextTick).Of(l.full))
			} else if l.full.Sign() < 0 {
				return st.giveUpRise()
			}
			continue
		}
		from, each := p.thing.stock, l.each()
		if m.Depend(&from.changed); each.Sign() < 0 {
			return st.giveUpRise()
		}
		if !each.IsZero() {
			next.feeds, fed = append(next.feeds, feed{from, each}), fed.Add(each.Mul(from.amount()))
		}
	}
	m.At = st.thing.Site
	m.Depend(&st.changed)
	if next.rate = checkCeiling(steady.continuous().Add(fed)); next.rate.Sign() < 0 && len(next.feeds) > 0 {
		return st.giveUpRise()
	}
	if next.gain = checkCeiling(steady.gain.Add(fed)); len(next.feeds) > 0 {
		next.steadyRate, next.steadyGain = steady.continuous(), steady.gain
	}
	return true
}

func (st *stock) giveUpRise() bool {
	st.next.feeds = st.next.feeds[:0]
	return false
}

// each is what a line carries for each of its generator that is owned.
func (l *line) each() num.Number {
	p := l.producer
	return l.amount.Number().Mul(p.thing.factors[bytecode.OutputStat].value()).Mul(p.readSpeed())
}

// workOutSlopes sums the feeds' own polynomials, which are worked out already, tick by tick.
func (st *stock) workOutSlopes() {
	next := &st.next
	next.slopes, next.since = next.slopes[:0], st.m.Tick
	for _, f := range next.feeds {
		for j := range len(f.from.next.slopes) + 1 {
			slope := f.from.next.rate
			if j > 0 {
				slope = f.from.next.slopes[j-1]
			}
			if j == len(next.slopes) {
				next.slopes = append(next.slopes, zero)
			}
			// Rounding down keeps a price that is reached exactly on a tick from being reached sooner.
			if next.slopes[j] = next.slopes[j].Add(slope.Mul(f.each).DivDown(num.FromInt(int64(60 * (j + 2))))); next.slopes[j].Cmp(steepest) > 0 {
				panic(num.ErrOverflow)
			}
		}
	}
	st.m.Work += int64(8 * len(next.slopes))
}

func (r *rise) save(keys snapshot.Keys) *snapshot.Rise {
	if len(r.feeds) == 0 {
		return nil
	}
	saved := &snapshot.Rise{Since: r.since, Rate: r.steadyRate, Gain: r.steadyGain, Slopes: r.slopes}
	for _, f := range r.feeds {
		saved.Feeds = append(saved.Feeds, snapshot.Feed{From: keys.Site(f.from.thing.Site), Each: f.each})
	}
	return saved
}

func (st *stock) restoreRise(saved *snapshot.Rise, x *snapshot.Index) {
	r := rise{steadyRate: saved.Rate, steadyGain: saved.Gain, slopes: saved.Slopes, since: saved.Since}
	for _, f := range saved.Feeds {
		from := st.thing.e.saved(f.From, x).stock
		snapshot.Require(from != nil, f.From)
		r.feeds = append(r.feeds, feed{from, f.Each})
	}
	sound := func(slope num.Number) bool { return slope.Sign() >= 0 && slope.Cmp(steepest) <= 0 }
	snapshot.Require(len(r.slopes) <= bytecode.MostTiers && !slices.ContainsFunc(r.slopes, func(slope num.Number) bool { return !sound(slope) }), st.Name())
	st.course.rise = r
}
