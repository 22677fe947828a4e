package fit

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/internal/balance/headless"
	"tickloom/sim"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// A problem is what may move, what is aimed for, and how the two are connected by runs.
type problem struct {
	runner    headless.Runner
	scenarios []graph.Scenario
	dials     []dial
	aims      []aim

	seeds, mostRuns    int
	percentile, within float64
	// looksFurther has runs go on past the runner's limit, for as long as a target's milestone is worth waiting for.
	looksFurther bool
	// strict has runs go on to the limit when their milestones have fallen, and takes no result from a try in which one fails.
	strict bool
}

func (p *problem) runsATrial() int { return len(p.scenarios) * p.seeds }

// canSearchAgain reports whether enough runs are left for another search, after so many.
func (p *problem) canSearchAgain(runs int) bool {
	return p.mostRuns-runs >= (len(p.dials)+4)*p.runsATrial()
}

// An aim is a result that is wanted of one scenario.
type aim struct {
	scenario int
	result   headless.Result
	// target gives a milestone's clock.
	target view.Target
	wanted num.Number
	// extreme is 1 if the least result is wanted, and -1 if the greatest is.
	extreme int
	// size is what a miss is measured against, if zero is wanted.
	size num.Number
}

func (p *problem) present() []num.Number {
	values := make([]num.Number, len(p.dials))
	for j, d := range p.dials {
		values[j] = d.was
	}
	return values
}

// edits are those that give the project some values. Without parameters they set only the cells.
func (p *problem) edits(values []num.Number, parameters bool) []graph.Edit {
	var edits []graph.Edit
	var levels []string
	for j, d := range p.dials {
		if values[j].Cmp(d.was) == 0 || d.parameter != "" && !parameters {
			continue
		}
		// The levels of one cell stand together, and share its edit.
		last := len(edits) - 1
		if last < 0 || d.parameter != "" || placeOf(edits[last]) != placeOf(d.edit) {
			edits, levels, last = append(edits, d.edit), formula.SplitLevels(d.whole), last+1
		}
		levels[d.part] = d.spell(values[j])
		edits[last].Value, _ = json.Marshal(strings.Join(levels, "|"))
		if d.whole != "" {
			edits[last].Was, _ = json.Marshal(d.whole)
		}
	}
	return edits
}

func placeOf(e graph.Edit) [5]any { return [...]any{e.Op, e.Graph, e.ID, e.Row, e.Column} }

// Edited is a copy of a project with an answer's edits made.
func Edited(project *graph.Project, edits []graph.Edit) (*graph.Project, error) {
	document, err := graph.NewDocument(project)
	if err != nil {
		return nil, err
	}
	_, err = graph.Apply(document, nil, edits)
	return document.Project(), err
}

// compile gives a runner of the project with [problem.edits] made.
func (p *problem) compile(ctx context.Context, values []num.Number, parameters bool) (runner *headless.Runner, err error) {
	edits := p.edits(values, parameters)
	if len(edits) == 0 {
		return &p.runner, nil
	}
	held := p.runner.Job.Hold(ctx, func() {
		var project *graph.Project
		if project, err = Edited(p.runner.Project, edits); err == nil {
			runner, err = headless.NewRunner(project, p.runner.Limit, p.runner.Job)
		}
	})
	if !held {
		return nil, ctx.Err()
	}
	return runner, err
}

// options give a scenario the parameters among some values, which spares compiling.
func (p *problem) options(scenario int, values []num.Number) sim.Options {
	set := map[string]string{}
	for j, d := range p.dials {
		if slices.Contains(d.scenarios, scenario) {
			set[d.parameter] = values[j].String()
		}
	}
	return sim.Options{Parameters: headless.Overlay(p.scenarios[scenario].Values, set)}
}

// A milestone that is late must still fall, for the search to see what brings it nearer. So a run goes a little past the
// latest target whatever that costs, and then up to furthest times as far, for a few times the work that it has done.
const (
	surelyPast  = 1.25
	furthest    = 1000
	moreWork    = 3
	spareSlices = 20
)

// run makes one run, which ends as soon as it has every result that is aimed for.
func (p *problem) run(ctx context.Context, runner headless.Runner, scenario int, options sim.Options) headless.Outcome {
	if p.strict {
		return runner.Run(ctx, options, nil)
	}
	var world, played float64
	for _, a := range p.aims {
		if a.scenario != scenario || a.result.Kind != headless.Milestone {
			continue
		}
		runner.Limit.Until = append(runner.Limit.Until, a.result.Name)
		if a.target.Played {
			played = max(played, float64(a.target.Ticks))
		} else {
			world = max(world, float64(a.target.Ticks))
		}
	}
	if !p.looksFurther {
		return runner.Run(ctx, options, nil)
	}
	until := runner.Limit.Until
	// A player may play for a thousandth of the day.
	runner.Limit = limitAt(furthest * max(world, 1000*played))
	runner.Limit.Until = until

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// Slices are counted in instructions, so a run is given up at the same tick on any machine.
	var givenUp *headless.Outcome
	done, nextLook, past := 0, 1, false
	outcome := runner.Run(ctx, options, func(session *sim.Session) {
		if done++; done < nextLook || givenUp != nil || session.Status() != sim.Running {
			return
		}
		if past {
			givenUp = new(headless.Measure(session))
			cancel()
			return
		}
		var now view.Run
		session.Inspect(&now)
		hasPlayed := now.Player == nil || float64(now.Player.Played) >= surelyPast*played || float64(now.Ticks) >= furthest*played
		if past, nextLook = float64(now.Ticks) >= surelyPast*world && hasPlayed, done+done/4+1; past {
			nextLook = moreWork*done + spareSlices
		}
	})
	if givenUp != nil {
		return *givenUp
	}
	return outcome
}

// A reading is what the runs of one try give for an aim.
type reading struct {
	// value is nil if there is none, as for a milestone that is not reached.
	value *num.Number
	// miss is the logarithm of the value over what is wanted, where that makes sense, and has its sign where not.
	// For a milestone that is not reached it is a guess, and for runs that tell nothing it is NaN.
	miss float64
	met  bool
}

func (r reading) sameAs(other reading) bool {
	return r.value == other.value || r.value != nil && other.value != nil && r.value.Cmp(*other.value) == 0
}

// read takes the percentile of one scenario's runs.
func (p *problem) read(a aim, outcomes []headless.Outcome) reading {
	var values []num.Number
	var ran int64
	failed := false
	for _, o := range outcomes {
		ran, failed = max(ran, o.Ticks), failed || o.Error != nil
		// A milestone that fell before a fault still fell. Anything else is read at the end.
		if a.result.Kind == headless.Milestone {
			if ticks, reached := o.Arrival(a.target); reached {
				values = append(values, num.FromInt(ticks))
			}
		} else if value, err := num.Parse(o.Results[a.result.Key]); err == nil && o.Error == nil {
			values = append(values, value)
		}
	}
	slices.SortFunc(values, num.Number.Cmp)
	value, has := headless.Percentile(values, len(outcomes), p.percentile)
	switch {
	case has && (!failed || !p.strict):
		return p.judge(a, value)
	case failed || a.result.Kind != headless.Milestone || a.extreme != 0:
		return reading{miss: math.NaN()}
	}
	return reading{miss: max(math.Log(float64(ran+1)/(float(a.wanted)+1)), 0) + 0.5}
}

func (p *problem) judge(a aim, value num.Number) reading {
	r := reading{value: &value}
	if a.extreme != 0 {
		r.miss = float64(a.extreme*value.Sign()) * float(value.Abs().Add(one).Ln())
		return r
	}
	size, off := a.wanted.Abs(), value.Sub(a.wanted)
	if size.IsZero() {
		size = a.size
	}
	r.met = off.Abs().Cmp(size.Mul(decimal(p.within))) <= 0
	switch {
	case off.IsZero():
	case value.Sign() == a.wanted.Sign():
		r.miss = float64(value.Sign()) * float(value.Abs().Ln().Sub(size.Ln()))
	case size.IsZero():
		r.miss = float64(off.Sign()) * float(off.Abs().Add(one).Ln())
	case a.result.IsTime():
		r.miss = float(value.Add(decimal(0.5)).Ln().Sub(size.Ln()))
	default:
		r.miss = float64(off.Sign()) * float(off.Abs().Add(size).Ln().Sub(size.Ln()))
	}
	return r
}
