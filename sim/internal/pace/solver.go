// Package pace owns the sharing out of scarce inputs, and of scarce room, among consumers. It knows only numbers.
//
// A limit is one stock's supply or its room. It has a level, and a consumer runs at the lowest
// level of the limits that hold it. The solver finds levels at which no limit is overdrawn, and every
// limit below full pace is used up. So paces rise together, and one that is held elsewhere leaves its share.
package pace

import (
	"slices"

	"tickloom/sim/num"
)

// A Limit says that what its terms use, at their consumers' paces, must not be more than Spare.
type Limit struct {
	Spare num.Number
	Terms []Term
	// Pair is the same for the supply and the room of one stock, if only one of them can be used up at a time.
	// Each then counts on the other's consumers as if that were no limit, so flows can exceed the stock's cap. Zero pairs with none.
	Pair int

	level Share
	// before is the level before the last sweep.
	before num.Number
}

// A Term is what a consumer uses of a limit at full pace or, if negative, adds to it.
type Term struct {
	Consumer int
	Amount   num.Number
	// Held is true if the limit slows the consumer. The others are served first.
	Held bool
}

// A Solver can be used again and again, and then allocates nothing.
type Solver struct {
	// Limits are best listed from upstream to downstream.
	Limits []Limit

	work      int64
	consumers []consumer
	claims    []claim
}

type consumer struct {
	restricted Share
	// most is the pace that it cannot pass whatever the levels, and by the limit that says so, or -1.
	most Share
	by   int
	// holders indexes the limits that hold it.
	holders []int
}

// A claim is a held term, and the pace that the consumer's other limits allow.
type claim struct {
	index  int
	amount num.Number
	most   *Share
	// rest is the amount of this claim and of all that may go faster.
	rest num.Number
}

// Begin starts a new problem, with no limits.
func (s *Solver) Begin(consumers int) {
	s.Limits, s.consumers = s.Limits[:0], slices.Grow(s.consumers[:0], consumers)[:consumers]
	for i := range s.consumers {
		s.consumers[i].restricted = Share{}
	}
}

// Clear takes the limits away, so that the problem can be solved again with others.
func (s *Solver) Clear() { s.Limits = s.Limits[:0] }

// Restrict keeps a consumer to a share whatever the limits allow, and reports whether that is its lowest so far.
func (s *Solver) Restrict(index int, most Share) bool {
	c := &s.consumers[index]
	lower := most.less(&c.restricted)
	if lower {
		c.restricted = most
	}
	return lower
}

// TakeWork gives about how many terms were looked at since it was last called.
func (s *Solver) TakeWork() (work int64) {
	work, s.work = s.work, 0
	return work
}

// Add adds a limit with no terms. The pointer lasts until the next call.
func (s *Solver) Add(spare num.Number, pair int) *Limit {
	s.Limits = slices.Grow(s.Limits, 1)[:len(s.Limits)+1]
	l := &s.Limits[len(s.Limits)-1]
	*l = Limit{Spare: spare, Pair: pair, Terms: l.Terms[:0]}
	return l
}

// Add adds a term. Those of one consumer must follow one another, and count as one.
func (l *Limit) Add(consumer int, amount num.Number, held bool) {
	if last := len(l.Terms) - 1; last >= 0 && l.Terms[last].Consumer == consumer {
		amount, held = amount.Add(l.Terms[last].Amount), held || l.Terms[last].Held
		l.Terms = l.Terms[:last]
	}
	if !amount.IsZero() {
		l.Terms = append(l.Terms, Term{consumer, amount, held && amount.Sign() > 0})
	}
}

// Pace gives a consumer's share, and the index of the limit that sets it, or -1.
func (s *Solver) Pace(index int) (share *Share, limit int) { return s.lowest(index, -1, 0) }

// lowest is [Solver.Pace] without one limit, and without those of a pair.
func (s *Solver) lowest(index, without, pair int) (share *Share, limit int) {
	c := &s.consumers[index]
	share, limit = &c.most, c.by
	for _, i := range c.holders {
		if l := &s.Limits[i]; i != without && (pair == 0 || l.Pair != pair) && l.level.less(share) {
			share, limit = &l.level, i
		}
	}
	return share, limit
}

// Solve finds the paces. It fails only for a tangle of more than [MostTangled] consumers.
func (s *Solver) Solve() (solved bool) {
	s.link()
	// Sweeps alone settle any chain or tree. Limits that hold one another in a ring would only creep toward their levels.
	const plainSweeps, leaps = 3, 6
	for range leaps + len(s.Limits)/plainSweeps {
		for range plainSweeps {
			if !s.sweep() {
				return true
			}
		}
		s.leap()
	}
	if len(s.consumers) > MostTangled {
		return false
	}
	s.rise()
	return true
}

// link lists the limits that hold each consumer.
func (s *Solver) link() {
	for i := range s.consumers {
		c := &s.consumers[i]
		c.most, c.by, c.holders = c.restricted, -1, c.holders[:0]
	}
	for i := range s.Limits {
		s.Limits[i].level = Share{}
		for _, t := range s.Limits[i].Terms {
			if c := &s.consumers[t.Consumer]; t.Held {
				c.holders = append(c.holders, i)
			}
		}
	}
}

// sweep sets each level in turn, downstream and back, and reports whether any has moved.
func (s *Solver) sweep() (moved bool) {
	for i := range s.Limits {
		l := &s.Limits[i]
		l.before = l.level.Part()
		l.level = s.fill(i)
		moved = moved || l.moved()
	}
	if !moved {
		return false
	}
	for i := len(s.Limits) - 2; i >= 0; i-- {
		s.Limits[i].level = s.fill(i)
	}
	return true
}

func (l *Limit) moved() bool {
	now := l.level.Part()
	return now.Cmp(l.before) != 0 && now.Sub(l.before).Abs().Cmp(now.Mul(stillness)) > 0
}

// fill is the highest level that a limit can have while the others keep theirs.
func (s *Solver) fill(index int) Share {
	l := &s.Limits[index]
	if !slices.ContainsFunc(l.Terms, func(t Term) bool { return t.Held }) {
		return Share{}
	}
	s.work += int64(len(l.Terms))
	spare, claims := l.Spare, s.claims[:0]
	for i, t := range l.Terms {
		pair := 0
		if t.Amount.Sign() < 0 {
			pair = l.Pair
		}
		if share, _ := s.lowest(t.Consumer, index, pair); t.Held {
			claims = append(claims, claim{index: i, amount: t.Amount, most: share})
		} else {
			spare = spare.Sub(share.Of(t.Amount))
		}
	}
	s.claims = claims
	slices.SortStableFunc(claims, func(a, b claim) int { return a.most.Part().Cmp(b.most.Part()) })
	rest := zero
	for i := len(claims) - 1; i >= 0; i-- {
		rest = rest.Add(claims[i].amount)
		claims[i].rest = rest
	}
	for i, c := range claims {
		if c.most.Of(c.rest).Cmp(spare) > 0 {
			return NewShare(spare, wantOf(claims[i:]))
		}
		spare = spare.Sub(c.most.Of(c.amount))
	}
	return Share{}
}

// wantOf adds claims up in the order of their terms, so that the sum does not depend on how they were sorted.
func wantOf(claims []claim) (want num.Number) {
	slices.SortStableFunc(claims, func(a, b claim) int { return a.index - b.index })
	for _, c := range claims {
		want = want.Add(c.amount)
	}
	return want
}
