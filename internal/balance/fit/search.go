package fit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"sync"
	"sync/atomic"

	"tickloom/internal/balance/headless"
	"tickloom/internal/limit/cores"
	"tickloom/sim"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// A trial is some values, and what their runs gave.
type trial struct {
	values   []num.Number
	levels   []float64
	readings []reading
	// complaint is the first run's that failed.
	complaint string
	// last is the latest tick on which an aim's milestone fell.
	last int64
}

// A search is one attempt at a problem. It remembers every trial, so none is run twice.
type search struct {
	*problem
	ctx context.Context
	// tried sees each new trial, in an order that no timing changes.
	tried func(*trial) error
	err   error

	known  map[string]*trial
	trials []*trial
	runs   int
	// allowed is the number of trials at which the present stage ends.
	allowed int

	start, best *trial
	// slopes holds, for each aim and dial, how the miss changes with the level.
	slopes [][]float64
	cliffs map[int]cliff
	// leaps holds, by aim, the two sides of the latest jump over it. A trial between them told nothing.
	leaps map[int][]*trial
}

func newSearch(ctx context.Context, p *problem) *search {
	return &search{problem: p, ctx: ctx, known: map[string]*trial{}, leaps: map[int][]*trial{}}
}

// allow gives the next stage so many more trials, within the limit on runs. One is kept back to verify the answer.
func (s *search) allow(trials int) {
	s.allowed = min(len(s.trials)+trials, s.mostRuns/s.runsATrial()-1)
}

func (s *search) over() bool { return s.err != nil || len(s.trials) >= s.allowed }

func (s *search) newTrial(values []num.Number) *trial {
	t := &trial{values: values}
	for j, value := range values {
		t.levels = append(t.levels, s.dials[j].level(value))
	}
	for range s.aims {
		t.readings = append(t.readings, reading{miss: math.NaN()})
	}
	return t
}

func (s *search) try(values []num.Number) *trial { return s.tryAll([][]num.Number{values})[0] }

// tryAll tries several sets of values on all cores. Once the search is over, it gives trials that tell nothing.
func (s *search) tryAll(sets [][]num.Number) (trials []*trial) {
	var fresh []*trial
	for _, values := range sets {
		key := fmt.Sprint(values)
		t := s.known[key]
		if t == nil {
			if t = s.newTrial(values); s.err == nil && len(s.trials)+len(fresh) < s.allowed {
				s.known[key], fresh = t, append(fresh, t)
			}
		}
		trials = append(trials, t)
	}
	s.runAll(fresh, false, func(ctx context.Context, runner *headless.Runner, t *trial, scenario, seed int) headless.Outcome {
		options := s.options(scenario, t.values)
		options.Seed = uint64(seed)
		return s.run(ctx, *runner, scenario, options)
	}, func(t *trial) error {
		if s.trials = append(s.trials, t); s.admits(t) && (s.best == nil || s.beats(t, s.best)) {
			s.best = t
		}
		return s.tried(t)
	})
	return trials
}

type runFunc func(ctx context.Context, runner *headless.Runner, t *trial, scenario, seed int) headless.Outcome

// runAll fills in the readings of some trials, and hands them over in order.
func (s *search) runAll(trials []*trial, editParameters bool, run runFunc, take func(*trial) error) {
	if len(trials) == 0 {
		return
	}
	each := s.runsATrial()
	// A trial's runs share one compiled program, which is let go when the last has begun.
	compiled, begun := make([]func() (*headless.Runner, error), len(trials)), make([]atomic.Int64, len(trials))
	for i, t := range trials {
		compiled[i] = sync.OnceValues(func() (*headless.Runner, error) { return s.compile(s.ctx, t.values, editParameters) })
	}
	compute := func(ctx context.Context, i int) headless.Outcome {
		runner, err := compiled[i/each]()
		if begun[i/each].Add(1) == int64(each) {
			compiled[i/each] = nil
		}
		if err != nil {
			return headless.Outcome{Error: &sim.Fault{Message: err.Error()}}
		}
		return run(ctx, runner, trials[i/each], i%each/s.seeds, i%s.seeds)
	}
	var outcomes []headless.Outcome
	done := 0
	s.err = cores.InOrder(s.ctx, s.runner.Job, len(trials)*each, compute, func(outcome headless.Outcome) error {
		t, scenario := trials[done/each], done%each/s.seeds
		s.runs, done, t.complaint = s.runs+1, done+1, cmp.Or(t.complaint, outcome.Complaint())
		if outcomes = append(outcomes, outcome); len(outcomes) == s.seeds {
			s.note(t, scenario, outcomes)
			outcomes = outcomes[:0]
		}
		if done%each == 0 {
			return take(t)
		}
		return nil
	})
}

func (s *search) note(t *trial, scenario int, outcomes []headless.Outcome) {
	for i, a := range s.aims {
		if a.scenario != scenario {
			continue
		}
		t.readings[i] = s.read(a, outcomes)
		for _, o := range outcomes {
			tick, _ := o.Arrival(view.Target{Name: a.result.Name})
			t.last = max(t.last, tick)
		}
	}
}

// reach is a limit that takes in a tick, and the project's own horizon if it has one.
func (p *problem) reach(tick float64) sim.Limit {
	if limit := limitAt(tick + 1); p.runner.Project.Horizon == "" || limit.Ticks >= p.runner.Limit.Ticks {
		return limit
	}
	return p.runner.Limit
}

// verify runs the project itself with a trial's values written in, to its horizon or to the last milestone if that is later.
func (s *search) verify(best *trial) *trial {
	t, limit := s.newTrial(best.values), s.reach(float64(best.last))
	s.runAll([]*trial{t}, true, func(ctx context.Context, compiled *headless.Runner, _ *trial, scenario, seed int) headless.Outcome {
		runner := *compiled
		runner.Limit = limit
		edited, _ := headless.FindScenario(runner.Project, s.scenarios[scenario].Name)
		return runner.Run(ctx, sim.Options{Seed: uint64(seed), Parameters: edited.Values}, nil)
	}, func(*trial) error { return nil })
	return t
}
