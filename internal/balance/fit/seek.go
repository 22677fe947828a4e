package fit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"tickloom/internal/balance/headless"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// closeEnough is the share of its target that a goal's result may miss by. For zero, that is of the least result of the scan.
const closeEnough = 0.001

// A Goal asks for the value of one parameter at which one result meets a target.
type Goal struct {
	Scenario  string `json:"scenario"`
	Parameter string `json:"parameter"`
	From      string `json:"from"`
	To        string `json:"to"`
	// Result is a [headless.Result]'s key. Target is "least", "greatest", a time such as "2h" for a result that is a time, or else a number.
	Result string `json:"result"`
	Target string `json:"target"`
}

// A Try is one run of a goal seek. Result is empty where the run has none, such as a milestone that it never reached.
type Try struct {
	Value  string `json:"value"`
	Result string `json:"result"`
	Error  string `json:"error,omitempty"`
}

// A Finding ends a goal seek. Its Verdict is "found"; or "jumps", when the result
// leaps over the target between two values; or "breaks", when a run at the
// crossing gives no result; or "none", when it never crosses it, or is the same everywhere.
type Finding struct {
	Verdict string `json:"verdict"`
	// Target is in the result's own terms, and so in ticks for a time. For a least or a greatest it is the best result.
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

// A Seek is a goal that has been checked: a problem of one dial and one aim.
type Seek struct {
	problem
	horizon int64
}

// NewSeek checks a goal. For a time that lies near the horizon or past it, the runs look further ahead.
func NewSeek(runner *headless.Runner, goal Goal) (*Seek, error) {
	k := &Seek{problem{runner: *runner, seeds: 1, percentile: 50, within: closeEnough, mostRuns: math.MaxInt}, runner.Limit.Ticks}
	outlines, err := k.chooseScenarios([]string{goal.Scenario})
	if err != nil {
		return nil, err
	}
	return k, cmp.Or(k.chooseDial(outlines[0], goal), k.chooseAim(outlines[0], goal))
}

func (k *Seek) chooseDial(outline view.Outline, goal Goal) error {
	parameter, err := headless.FindParameter(outline, goal.Parameter)
	if err != nil {
		return err
	}
	from, badStart := readNumber("the range's start", goal.From)
	to, badEnd := readNumber("the range's end", goal.To)
	if err := cmp.Or(badStart, badEnd); err != nil {
		return err
	}
	switch from.Cmp(to) {
	case 0:
		return refuse("the range of %s starts and ends at %s; give it two different ends", parameter.Name, from)
	case 1:
		from, to = to, from
	}
	d := dial{name: parameter.Name, parameter: parameter.Name, scenarios: []int{0}, least: &from, most: &to}
	was, _ := readNumber("", parameter.Value)
	d.was = d.bounded(was)
	d.scaleAlone()
	k.dials = []dial{d}
	return d.keepWithin(parameter)
}

func (k *Seek) chooseAim(outline view.Outline, goal Goal) (err error) {
	results := headless.Results(outline)
	at := slices.IndexFunc(results, func(r headless.Result) bool { return r.Key == goal.Result })
	if at < 0 {
		return refuse("the project has no result %.200q", goal.Result)
	}
	a := aim{result: results[at], target: view.Target{Name: results[at].Name}, extreme: map[string]int{"least": 1, "greatest": -1}[goal.Target]}
	switch {
	case a.extreme != 0:
	case a.result.IsTime():
		span, err := headless.ParseSpan(goal.Target)
		if err != nil {
			return refuse("the target %v", err)
		}
		a.wanted = num.FromInt(headless.Ticks(span))
		if wider := headless.LimitAt(span + span/4); wider.Ticks > k.runner.Limit.Ticks {
			k.runner.Limit = wider
		}
	default:
		a.wanted, err = readNumber("the target", goal.Target)
	}
	k.aims = []aim{a}
	return err
}

func tryOf(t *trial) Try {
	try := Try{Value: t.values[0].String(), Error: t.complaint}
	if value := t.readings[0].value; value != nil {
		try.Result = value.String()
	}
	return try
}

// plainest is the nearest round value that is as good as the best. Zooming ends at the very edge of a plateau, with many digits.
func (s *search) plainest() *trial {
	const roundDigits = 3
	round := slices.DeleteFunc(slices.Clone(s.trials), func(t *trial) bool {
		return s.best.readings[0].value == nil || s.dials[0].digits(t.values[0]) > roundDigits || !s.asGood(t, s.best)
	})
	if len(round) == 0 || slices.Contains(round, s.best) {
		return s.best
	}
	return slices.MinFunc(round, func(a, b *trial) int { return cmp.Compare(s.distance(a), s.distance(b)) })
}

// Run searches, and shows each try.
func (k *Seek) Run(ctx context.Context, show func(Try) error) (Finding, error) {
	s := newSearch(ctx, &k.problem)
	s.tried = func(t *trial) error { return show(tryOf(t)) }
	if s.begin(); s.best.meetsAll() {
		s.best = s.shorten(s.best, 0)
	} else if k.aims[0].extreme != 0 {
		s.best = s.plainest()
	}
	if s.err != nil {
		return Finding{}, s.err
	}
	a, best := k.aims[0], s.best.readings[0]
	f := Finding{Verdict: "none", Target: a.wanted.String(), Horizon: k.horizon, Ran: k.runner.Limit.Ticks}
	if best.value != nil {
		f.Closest = new(tryOf(s.best))
		// A longest wait may lie anywhere in the run.
		f.PastHorizon = f.Ran > f.Horizon && (a.result.Kind != headless.Milestone || best.value.Cmp(num.FromInt(f.Horizon)) > 0)
	}
	switch across := slices.SortedFunc(slices.Values(s.leaps[0]), func(a, b *trial) int { return a.values[0].Cmp(b.values[0]) }); {
	case a.extreme != 0 && best.value != nil && slices.ContainsFunc(s.trials, func(t *trial) bool { return !t.readings[0].sameAs(best) }):
		f.Verdict, f.Target = "found", best.value.String()
	case best.met:
		f.Verdict = "found"
	case len(across) > 0:
		f.Verdict = map[int]string{2: "jumps", 3: "breaks"}[len(across)]
		for _, t := range across {
			f.Across = append(f.Across, tryOf(t))
		}
	}
	return f, nil
}
