package economy

import (
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// A spree is a bulk purchase that is being tried out, and all that it must leave undisturbed. While it is tried,
// a formula that is run over a span sees every count and every bank that the single purchases would pass through.
type spree struct {
	item  *Thing
	count num.Number
	paid  []num.Number
	// conditions must keep their values, others their prices and their maxes, and the bot's scores their order.
	conditions []condition
	others     []other
	scores     []*vm.Input
	// before holds the fields that all those read, as they were at first. It is being filled while count is zero.
	before map[reading]bytecode.Interval
	// inputs are for the wheres and scores of single items, and used counts those in use.
	inputs []*vm.Input
	used   int
}

type condition struct {
	input *vm.Input
	value bool
}

// An other is an item that a bot or a flow might buy in between, and its next price.
type other struct {
	*sale
	prices []num.Number
}

type reading struct {
	thing *Thing
	field bytecode.Field
}

// widen adds to a field's values those that it had earlier in the spree. A rate or the like is taken to move one way.
func (s *spree) widen(t *Thing, field bytecode.Field, span bytecode.Interval) bytecode.Interval {
	if s.count.IsZero() {
		s.before[reading{t, field}] = span
		return span
	}
	if was, read := s.before[reading{t, field}]; read {
		span = span.Including(was.Lo).Including(was.Hi)
	}
	if t == s.item && (field == bytecode.Owned || field == bytecode.Bought) {
		span = span.Including(t.kind.read(field).Sub(s.count))
	}
	if i := slices.Index(s.item.sale.purses, t.stock); i >= 0 && (field == bytecode.Amount || field == bytecode.Owned) {
		span = span.Including(t.stock.amount().Add(s.paid[i]))
	}
	return span
}

// begin notes all that a bot's purchase could set off, and reports whether none is about to fire as it is.
func (s *spree) begin(b *Bot, item *Thing) (quiet bool) {
	e := b.e
	s.item, s.count, s.used, s.before = item, zero, 0, map[reading]bytecode.Interval{}
	s.conditions, s.others, s.scores, quiet = s.conditions[:0], s.others[:0], s.scores[:0], true
	e.Conditions(func(input *vm.Input, value bool) { quiet = s.keep(input) == value && quiet }, s.keepTerms)
	for bot := range e.allBots {
		if !s.keep(&bot.active) {
			continue
		}
		e.m.IfBound(func() {
			c := e.survey(bot.picker)
			for _, t := range c.all {
				s.keepTerms(t)
			}
			for _, t := range c.open {
				if s.keep(s.input(bot.picker.Where, t)) && bot == b && b.picker.By == bytecode.Score {
					s.scores = append(s.scores, s.input(b.picker.Score, t))
				}
			}
		})
	}
	return quiet && s.undisturbed()
}

// input is the memo of a routine that reads an item.
func (s *spree) input(code bytecode.Code, item *Thing) *vm.Input {
	if s.used == len(s.inputs) {
		s.inputs = append(s.inputs, &vm.Input{})
	}
	in := s.inputs[s.used]
	item.m.Reuse(in, code)
	in.Item, s.used = item.ID, s.used+1
	return in
}

// keep notes that a condition must stay as it is, and says how that is.
func (s *spree) keep(input *vm.Input) bool {
	if !input.Constant() {
		s.conditions = append(s.conditions, condition{input, input.Truth()})
	}
	return input.Truth()
}

// keepTerms notes that an item must stay locked, or else on sale as it is.
func (s *spree) keepTerms(t *Thing) {
	if !s.keep(&t.sale.requires) {
		return
	}
	o := other{sale: t.sale}
	if t != s.item && t.sale.inStock() {
		o.prices = slices.Clone(t.sale.next())
	}
	s.others = append(s.others, o)
}

// undisturbed reports whether all that was noted holds throughout the purchases on trial.
func (s *spree) undisturbed() bool {
	e, first := s.item.e, s.count.IsZero()
	e.spree = s
	defer func() { e.spree = nil }()
	// What the trial has not dropped cannot have moved. At first all is read, so that its fields are noted.
	for _, c := range s.conditions {
		if (first || !c.input.Valid()) && (!c.input.SteadyThrough(e.m.Tick) || c.input.Truth() != c.value) && !first {
			return false
		}
	}
	for _, o := range s.others {
		if o.ware != nil && !o.ware.unmoved(s.item, !first) {
			return false
		}
		if (!o.keepsMax() || o.prices != nil && (first || !o.price.Valid()) && !o.keepsPrice()) && !first {
			return false
		}
	}
	return s.keepsOrder() || first
}

// keepsMax reports whether the item stays below its max, or stays at it.
func (o other) keepsMax() bool {
	if o.limit.Constant() {
		return true
	}
	limit, bounded := o.limit.Bounds(o.m.Tick)
	return bounded && (bytecode.FloorOf(limit.Lo).Cmp(o.bought) > 0) == (bytecode.FloorOf(limit.Hi).Cmp(o.bought) > 0)
}

func (o other) keepsPrice() bool {
	curves, bounded := o.trace(zero, one)
	return bounded && !slices.ContainsFunc(curves, func(c bytecode.Curve) bool { return !c.Single() }) &&
		slices.EqualFunc(o.next(), o.prices, func(a, b num.Number) bool { return a.Cmp(b) == 0 })
}

// keepsOrder reports whether no other item's score crosses the item's own.
func (s *spree) keepsOrder() bool {
	at := slices.IndexFunc(s.scores, func(score *vm.Input) bool { return score.Item == s.item.ID })
	if at < 0 || len(s.scores) == 1 {
		return true
	}
	now := s.item.m.Tick
	own, kept := s.scores[at].Bounds(now)
	for i, input := range s.scores {
		if i == at {
			continue
		}
		earlier, bounded := input.Bounds(now)
		later := own
		if i > at {
			earlier, later = later, earlier
		}
		// A tie goes to the earlier of the two.
		kept = kept && bounded && (earlier.Lo.Cmp(later.Hi) >= 0 || earlier.Hi.Cmp(later.Lo) < 0)
	}
	return kept
}
