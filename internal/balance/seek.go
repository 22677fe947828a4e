package balance

import (
	"cmp"
	"context"
	"slices"

	"tickloom/graph/formula"
	"tickloom/internal/balance/headless"
	"tickloom/internal/failure"
	"tickloom/internal/limit/cores"
	"tickloom/sim"
	"tickloom/sim/num"
)

const (
	// scanSteps is how finely the range is scanned for places where the result crosses the target.
	scanSteps = 16
	// mostCrossings of them are each halved, at most mostHalvings times, until their ends differ by one part in
	// narrowEnough and their results draw no closer.
	mostCrossings = 3
	mostHalvings  = 60
	narrowEnough  = 1_000_000
	// A result meets the target when it is within one part in closeEnough of it. For zero, that is of the least result of the scan.
	closeEnough = 1000
)

// A Goal asks for the value of a parameter at which a result meets a target.
type Goal struct {
	Scenario  string `json:"scenario"`
	Parameter string `json:"parameter"`
	From      string `json:"from"`
	To        string `json:"to"`
	// Result is a [headless.Result]'s key. Target is a time such as "2h" for one that is a time, and otherwise a number.
	Result string `json:"result"`
	Target string `json:"target"`
}

// A Try is one run of a search. Result is empty where the run has none, such as a milestone that it never reached.
type Try struct {
	Value  string `json:"value"`
	Result string `json:"result"`
	Error  string `json:"error,omitempty"`

	value num.Number
	// miss is the result less the target, where there is a result.
	miss *num.Number
	// side is -1 below the target and 1 above it. It is 0 for a run that tells nothing.
	side int
}

// An Answer ends a search. Its Verdict is "found"; or "jumps", when the result
// leaps over the target between two values; or "breaks", when a run at the
// crossing gives no result; or "none", when it never crosses it.
type Answer struct {
	Verdict string `json:"verdict"`
	// Target is in the result's own terms, and so in ticks for a time.
	Target string `json:"target"`
	// Closest is the best try, and nil if no run gave a result. Across holds the two sides of a jump, or of a break with it between them.
	Closest *Try  `json:"closest"`
	Across  []Try `json:"across,omitempty"`
	// Horizon is the project's, and Ran is how far the runs went, both in ticks.
	Horizon int64 `json:"horizon"`
	Ran     int64 `json:"ran"`
	// PastHorizon says that the closest result came from beyond the horizon, so that a forecast does not show it.
	PastHorizon bool `json:"pastHorizon,omitempty"`
}

// A Search is a goal that has been checked.
type Search struct {
	runner           headless.Runner
	base             sim.Options
	horizon          int64
	parameter        string
	result           headless.Result
	from, to, target num.Number
	// scale is what a miss is measured against.
	scale num.Number
	tries []Try
}

// NewSearch checks a goal. For a time that lies near the horizon or past it, the runs look further ahead.
func NewSearch(runner *headless.Runner, goal Goal) (*Search, error) {
	base, outline, err := begin(runner, goal.Scenario)
	if err != nil {
		return nil, err
	}
	if _, err := headless.FindParameter(outline, goal.Parameter); err != nil {
		return nil, err
	}
	results := headless.Results(outline)
	at := slices.IndexFunc(results, func(r headless.Result) bool { return r.Key == goal.Result })
	if at < 0 {
		return nil, failure.New(failure.Invalid, "the project has no result %.200q", goal.Result)
	}
	s := &Search{runner: *runner, base: base, horizon: runner.Limit.Ticks, parameter: goal.Parameter, result: results[at]}
	if err := cmp.Or(readNumber(&s.from, "range's start", goal.From), readNumber(&s.to, "range's end", goal.To), s.readTarget(goal.Target)); err != nil {
		return nil, err
	}
	for _, end := range []num.Number{s.from, s.to} {
		if _, err := runner.Outline(s.optionsAt(end)); err != nil {
			return nil, err
		}
	}
	switch s.from.Cmp(s.to) {
	case 0:
		return nil, failure.New(failure.Invalid, "the range of %s starts and ends at %s; give it two different ends", s.parameter, s.from)
	case 1:
		s.from, s.to = s.to, s.from
	}
	return s, nil
}

// largest keeps a search's own sums and products from overflowing.
var largest = num.FromInt(10).Pow(num.FromInt(1e15))

func readNumber(into *num.Number, what, text string) (err error) {
	if *into, err = formula.ParseNumber(text); err != nil {
		return failure.New(failure.Invalid, "the %s %.40q is not a number: %v", what, text, err)
	}
	if into.Abs().Cmp(largest) > 0 {
		return failure.New(failure.Invalid, "the %s may be at most %s", what, largest)
	}
	return nil
}

func (s *Search) readTarget(text string) error {
	if !s.result.IsTime() {
		return readNumber(&s.target, "target", text)
	}
	span, err := headless.ParseSpan(text)
	if err != nil {
		return failure.New(failure.Invalid, "the target %v", err)
	}
	s.target = num.FromInt(headless.Ticks(span))
	if wider := headless.LimitAt(span + span/4); wider.Ticks > s.runner.Limit.Ticks {
		s.runner.Limit = wider
	}
	return nil
}

func (s *Search) optionsAt(value num.Number) sim.Options {
	return sim.Options{Parameters: headless.Overlay(s.base.Parameters, map[string]string{s.parameter: value.String()})}
}

func (s *Search) try(ctx context.Context, value num.Number) Try {
	outcome := s.runner.Run(ctx, s.optionsAt(value), nil)
	t := Try{Value: value.String(), Result: outcome.Results[s.result.Key], Error: outcome.Complaint(), value: value}
	isMilestone := s.result.Kind == headless.Milestone
	// A milestone that fell before a fault still fell. Anything else is read at the end.
	if t.Error != "" && !isMilestone {
		t.Result = ""
	}
	if result, err := num.Parse(t.Result); err == nil {
		miss := result.Sub(s.target)
		t.miss, t.side = &miss, miss.Sign()
	} else if isMilestone && t.Error == "" {
		t.side = 1
	}
	return t
}

func (s *Search) meets(t Try) bool { return t.miss != nil && within(*t.miss, s.scale, closeEnough) }

// within reports whether a difference is at most one part in so many of a whole.
func within(difference, whole num.Number, parts int64) bool {
	return difference.Abs().Cmp(whole.Abs().Div(num.FromInt(parts))) <= 0
}

// Run scans the range on all cores, and then halves the places where the result crosses the target. It shows each try.
func (s *Search) Run(ctx context.Context, show func(Try) error) (Answer, error) {
	keep := func(t Try) error {
		s.tries = append(s.tries, t)
		return cmp.Or(ctx.Err(), show(t))
	}
	scan := func(ctx context.Context, i int) Try { return s.try(ctx, pointBetween(s.from, s.to, i, scanSteps)) }
	if err := cores.InOrder(ctx, s.runner.Job, scanSteps+1, scan, keep); err != nil {
		return Answer{}, err
	}
	telling := slices.DeleteFunc(slices.Clone(s.tries), func(t Try) bool { return t.side == 0 })
	s.scale = s.target
	if nearest := closest(s.tries); s.target.IsZero() && nearest != nil {
		s.scale = *nearest.miss
	}
	var across []Try
	for i, crossings := 1, 0; i < len(telling) && crossings < mostCrossings; i++ {
		if telling[i-1].side == telling[i].side {
			continue
		}
		crossings++
		var err error
		if across, err = s.halve(ctx, telling[i-1], telling[i], keep); err != nil {
			return Answer{}, err
		}
	}
	return s.answer(across), nil
}

// halve closes in on a crossing. It gives the tries on either side, with one between them if that told nothing.
func (s *Search) halve(ctx context.Context, low, high Try, keep func(Try) error) ([]Try, error) {
	closing := true
	for range mostHalvings {
		if slices.ContainsFunc(s.tries, s.meets) || !closing && within(high.value.Sub(low.value), high.value, narrowEnough) {
			break
		}
		middle := s.try(ctx, pointBetween(low.value, high.value, 1, 2))
		if err := keep(middle); err != nil || middle.side == 0 {
			return []Try{low, middle, high}, err
		}
		replaced := &high
		if middle.side == low.side {
			replaced = &low
		}
		// Halving a slope, however steep, takes about half off the gap between the results. A jump keeps its height.
		closing = low.miss != nil && high.miss != nil && middle.miss != nil && !within(middle.miss.Sub(*replaced.miss), high.miss.Sub(*low.miss), 10)
		*replaced = middle
	}
	return []Try{low, high}, nil
}

// closest is the try that missed by least, or nil if none gave a result.
func closest(tries []Try) (best *Try) {
	for i, t := range tries {
		if t.miss != nil && (best == nil || t.miss.Abs().Cmp(best.miss.Abs()) < 0) {
			best = &tries[i]
		}
	}
	return best
}

func (s *Search) answer(across []Try) Answer {
	a := Answer{Verdict: "none", Target: s.target.String(), Closest: closest(s.tries), Horizon: s.horizon, Ran: s.runner.Limit.Ticks}
	if a.Closest != nil && a.Ran > a.Horizon {
		// A longest wait may lie anywhere in the run.
		a.PastHorizon = s.result.Kind != headless.Milestone || a.Closest.miss.Add(s.target).Cmp(num.FromInt(a.Horizon)) > 0
	}
	switch {
	case a.Closest != nil && s.meets(*a.Closest):
		a.Verdict = "found"
	case len(across) == 2:
		a.Verdict, a.Across = "jumps", across
	case len(across) == 3:
		a.Verdict, a.Across = "breaks", across
	}
	return a
}

// pointBetween is a short number close to part/parts of the way from low to
// high. Where the ends are powers of ten apart, the way is measured in ratios.
func pointBetween(low, high num.Number, part, parts int) num.Number {
	switch part {
	case 0:
		return low
	case parts:
		return high
	}
	at := func(tenths int) num.Number {
		share := num.FromInt(int64(tenths)).Div(num.FromInt(int64(10 * parts)))
		if low.Sign() > 0 && high.Cmp(low.Mul(num.FromInt(100))) >= 0 {
			return high.Ln().Sub(low.Ln()).Mul(share).Add(low.Ln()).Exp()
		}
		return high.Sub(low).Mul(share).Add(low)
	}
	least, exact, most := at(10*part-2), at(10*part), at(10*part+2)
	for digits := 1; digits < 34; digits++ {
		if short := significant(exact, digits); short.Cmp(least) >= 0 && short.Cmp(most) <= 0 {
			return short
		}
	}
	return exact
}

// significant rounds to so many digits.
func significant(value num.Number, digits int) num.Number {
	if value.IsZero() {
		return value
	}
	unit := num.FromInt(10).Pow(value.Abs().Log10().Floor())
	return value.Div(unit).RoundPlaces(digits - 1).Mul(unit)
}
