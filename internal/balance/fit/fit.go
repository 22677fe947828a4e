// Package fit owns the search for values that give the results a designer wants: any number of parameters
// and cells against the milestones' targets, or one parameter against one goal.
//
// It knows a project only through its runs. Floats choose what to try next, and every value tried is a short
// decimal. What is tried never depends on the number of cores, or on which run ends first.
package fit

import (
	"context"
	"math"
	"slices"
	"time"

	"tickloom/graph"
	"tickloom/internal/balance/headless"
	"tickloom/internal/failure"
	"tickloom/sim"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

const (
	mostDials   = 200
	mostTargets = 500
)

// A Request asks for values that meet every target.
type Request struct {
	Vary []Vary `json:"vary"`
	// Scenarios must all meet the targets. The empty name, or an empty list, stands for the parameters' own values.
	Scenarios []string `json:"scenarios"`
	// Seeds is how many runs, from seed 0, the Percentile of each milestone's time is taken over.
	Seeds      int     `json:"seeds"`
	Percentile float64 `json:"percentile"`
	// Within is the share of its target by which a milestone may be early or late.
	Within float64 `json:"within"`
	// MostRuns is where the search ends, however far it has got.
	MostRuns int `json:"-"`
}

// A Fit is a request that has been checked.
type Fit struct {
	problem
	vary []Vary
	// unhemmed are the same dials, free to pass the cells of a rising column that may not move.
	unhemmed []dial
	// notes say what is known from the start, such as which cells of a column cannot move.
	notes []string
}

// New checks a request against the runner's project.
func New(runner *headless.Runner, request Request) (*Fit, error) {
	switch {
	case len(request.Vary) == 0:
		return nil, refuse("choose a parameter, a cell or a column that may move")
	case request.Seeds < 1:
		return nil, refuse("the number of seeds must be at least 1, not %d", request.Seeds)
	case !(request.Percentile >= 0 && request.Percentile <= 100):
		return nil, refuse("the percentile must be from 0 to 100, not %v", request.Percentile)
	case !(request.Within > 0 && request.Within < 1):
		return nil, refuse("within must be a share above 0 and below 1, such as 0.02, not %v", request.Within)
	}
	f := &Fit{vary: request.Vary, problem: problem{
		runner: *runner, seeds: request.Seeds, percentile: request.Percentile, within: request.Within, mostRuns: request.MostRuns, looksFurther: true,
	}}
	if !runner.Program().Code().DrawsAtRandom() {
		f.seeds = 1
	} else if f.seeds == 1 {
		f.notes = append(f.notes, "the game draws at random, and this fits the luck of seed 0 alone; give it more seeds to fit a percentile of players")
	}
	outlines, err := f.chooseScenarios(request.Scenarios)
	if err != nil {
		return nil, err
	}
	if err := f.chooseTargets(outlines); err != nil {
		return nil, err
	}
	if err := f.chooseDials(outlines); err != nil {
		return nil, err
	}
	if least := len(f.dials) + 3; float64(least)*float64(len(f.scenarios))*float64(f.seeds) > float64(f.mostRuns) {
		return nil, failure.New(failure.TooLarge, "too many runs: at least %d tries times %d scenarios times %d seeds, and the limit is %d runs a fit",
			least, len(f.scenarios), f.seeds, f.mostRuns)
	}
	return f, f.checkTargetsStay(outlines)
}

func refuse(format string, args ...any) error { return failure.New(failure.Invalid, format, args...) }

// chooseScenarios gives the outline of each.
func (p *problem) chooseScenarios(names []string) (outlines []view.Outline, err error) {
	if len(names) == 0 {
		names = []string{""}
	}
	for _, name := range names {
		scenario, err := headless.FindScenario(p.runner.Project, name)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(p.scenarios, func(other graph.Scenario) bool { return other.Name == scenario.Name }) {
			continue
		}
		outline, err := p.runner.Outline(sim.Options{Parameters: scenario.Values})
		if err != nil {
			return nil, refuse("the scenario %q cannot run: %v", name, err)
		}
		p.scenarios, outlines = append(p.scenarios, scenario), append(outlines, outline)
	}
	return outlines, nil
}

func (f *Fit) chooseTargets(outlines []view.Outline) error {
	var distant []string
	for i, outline := range outlines {
		for _, target := range outline.Targets {
			if target.Ticks > f.runner.Limit.Ticks && !slices.Contains(distant, target.Name) {
				distant = append(distant, target.Name)
			}
			if target.Ticks > headless.Ticks(century) {
				return refuse("the target of %s is more than 100 years away", target.Name)
			}
			result := headless.Result{Kind: headless.Milestone, Name: target.Name}
			f.aims = append(f.aims, aim{scenario: i, result: result, target: target, wanted: num.FromInt(target.Ticks)})
		}
	}
	if distant != nil {
		f.notes = append(f.notes, "a forecast stops short of "+listed(distant)+"; lengthen the horizon to see that far")
	}
	switch {
	case len(f.aims) == 0:
		return refuse("no Milestone has a target; give one a Target such as 20min, on its card or in a column of its table")
	case len(f.aims) > mostTargets:
		return failure.New(failure.TooLarge, "the scenarios have %d targets between them, and a fit takes at most %d", len(f.aims), mostTargets)
	}
	return nil
}

// checkTargetsStay refuses to vary what a target is worked out from, since moving the goal is no way to meet it.
func (f *Fit) checkTargetsStay(outlines []view.Outline) error {
	for v, vary := range f.vary {
		values := f.present()
		for j, d := range f.dials {
			if d.vary == v {
				level := d.clamp(d.origin + d.pace/8)
				if level == d.origin {
					level = d.clamp(d.origin - d.pace/8)
				}
				values[j] = d.valueAt(level)
			}
		}
		runner, err := f.compile(context.Background(), values, false)
		for i := 0; err == nil && i < len(outlines); i++ {
			moved, cannotRun := runner.Outline(f.options(i, values))
			for _, target := range outlines[i].Targets {
				if cannotRun == nil && !slices.Contains(moved.Targets, target) {
					return refuse("%s cannot be varied, because it sets the target of %s", vary.Name, target.Name)
				}
			}
		}
	}
	return nil
}

// Run searches, and shows the best so far as it goes. The answer comes from runs of the project with its edits made.
func (f *Fit) Run(ctx context.Context, show func(Answer) error) (Answer, error) {
	kept, err := f.search(ctx, show)
	if err != nil || !kept.hemmed || !f.canSearchAgain(kept.Runs) {
		return kept, err
	}
	// Meeting a target comes before keeping a cell's place among those that were not asked to move.
	freed := *f
	freed.dials, freed.mostRuns = f.unhemmed, f.mostRuns-kept.Runs
	answer, err := freed.search(ctx, func(a Answer) error { return show(Answer{Runs: kept.Runs + a.Runs}) })
	if answer.Runs += kept.Runs; err != nil || answer.Error != "" || answer.missed() >= kept.missed() {
		kept.Runs = answer.Runs
		return kept, err
	}
	answer.Notes = append(answer.Notes, "a cell had to pass its neighbour; let the whole column move to keep it rising")
	return answer, nil
}

func (f *Fit) search(ctx context.Context, show func(Answer) error) (Answer, error) {
	s := newSearch(ctx, &f.problem)
	answer := f.solve(s, show)
	if s.err != nil || answer.Error == "" || !f.canSearchAgain(s.runs) {
		return answer, s.err
	}
	// Its runs ended at the last milestone, and the project fails after that. Unless it did so before, some other values may not.
	strict := f.problem
	strict.strict, strict.looksFurther, strict.runner.Limit = true, false, s.reach(surelyPast*float64(s.best.last))
	strict.mostRuns -= s.runs
	again := newSearch(ctx, &strict)
	again.runs, again.tried = s.runs, func(*trial) error { return nil }
	if again.allow(1); again.try(f.present()).complaint == "" && again.err == nil {
		if sound := f.solve(again, show); sound.Error == "" && sound.missed() <= answer.missed() {
			for i := range sound.Targets {
				sound.Targets[i].Before = answer.Targets[i].Before
			}
			answer = sound
		}
	}
	answer.Runs = again.runs
	return answer, again.err
}

func (f *Fit) solve(s *search, show func(Answer) error) Answer {
	s.tried = func(t *trial) error {
		if t != s.best {
			return show(Answer{Runs: s.runs})
		}
		return show(s.answer(t))
	}
	s.begin()
	s.pursue()
	idle := s.idle(len(f.vary))
	s.tidy()
	if s.err != nil {
		return Answer{}
	}
	verified := s.verify(s.best)
	answer := s.answer(verified)
	s.explain(&answer, verified)
	answer.Notes = append(answer.Notes, f.notes...)
	for _, v := range idle {
		answer.Notes = append(answer.Notes, f.vary[v].Name+" affects no milestone that has a target")
	}
	return answer
}

const century = 36500 * 24 * time.Hour

// limitAt ends a run after so many ticks of world time, or a century.
func limitAt(ticks float64) sim.Limit {
	return headless.LimitAt(time.Duration(min(math.Ceil(ticks/60), century.Seconds())) * time.Second)
}
