// Package balance answers a designer's questions with headless runs: what a
// project does over its horizon, which parameters matter,
// and what a stored sweep finds.
package balance

import (
	"context"
	"sync"
	"time"

	"tickloom/graph"
	"tickloom/internal/balance/headless"
	"tickloom/internal/failure"
	"tickloom/sim"
	"tickloom/sim/view"
)

const (
	// drawInterval is how often a forecast that is still running shows how far it has got.
	drawInterval  = 150 * time.Millisecond
	mostScenarios = 8
)

// Pacing is what a run has never got to, how long it kept its player waiting, and what for.
type Pacing struct {
	Unbought  []view.Unbought `json:"unbought"`
	Unreached []view.Value    `json:"unreached"`
	Gaps      []view.Gap      `json:"gaps"`
	Saving    []view.Saving   `json:"saving"`
}

func pacingOf(session *sim.Session) Pacing {
	var outline view.Outline
	session.Outline(&outline)
	return Pacing{outline.Unbought, outline.Unreached, outline.Gaps, outline.Saving}
}

// A Course is one scenario's forecast. Its status is running until it is complete.
type Course struct {
	Scenario string `json:"scenario"`
	// Loan is set when the version that is run lacks the scenario.
	Loan *Loan `json:"loan,omitempty"`
	headless.Outcome
	Pacing
	// Parameters and Targets are as the scenario has them.
	Parameters []view.Parameter `json:"parameters"`
	Targets    []view.Target    `json:"targets,omitempty"`
	Chart      view.Chart       `json:"chart"`
}

// A Forecast runs some scenarios side by side.
type Forecast struct {
	runner  *headless.Runner
	starts  []Course
	options []sim.Options
}

// NewForecast checks that each scenario can run. The empty name stands for the parameters' own values.
// The runner may be of an older version than today's, which then lends it the scenarios that it lacks.
func NewForecast(runner *headless.Runner, scenarios []string, today *graph.Project) (*Forecast, error) {
	if len(scenarios) == 0 || len(scenarios) > mostScenarios {
		return nil, failure.New(failure.Invalid, "a forecast takes from 1 to %d scenarios", mostScenarios)
	}
	f := &Forecast{runner: runner}
	for _, name := range scenarios {
		options, outline, loan, err := beginOrBorrow(runner, name, today)
		if err != nil {
			return nil, err
		}
		options.Chart = true
		f.options = append(f.options, options)
		f.starts = append(f.starts, Course{Scenario: name, Loan: loan, Targets: outline.Targets, Parameters: append([]view.Parameter{}, outline.Parameters...)})
	}
	return f, nil
}

// Run shows each scenario's course when it is complete, and now and then before
// that. A slow show misses some of the early ones, and holds no run up.
func (f *Forecast) Run(ctx context.Context, show func(Course) error) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	courses := make(chan Course, len(f.starts))
	for i, course := range f.starts {
		running.Go(func() {
			drawn := time.Now()
			outcome := f.runner.Run(ctx, f.options[i], func(session *sim.Session) {
				goesOn := session.Status() == sim.Running
				if goesOn && time.Since(drawn) < drawInterval || ctx.Err() != nil {
					return
				}
				session.Chart(&course.Chart)
				course.Pacing = pacingOf(session)
				if goesOn {
					course.Outcome, drawn = headless.Measure(session), time.Now()
					select {
					case courses <- course:
					default:
					}
				}
			})
			course.Outcome = outcome
			select {
			case courses <- course:
			case <-ctx.Done():
			}
		})
	}
	for left := len(f.starts); left > 0; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case course := <-courses:
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if course.Status != sim.Running {
				left--
			}
			if err := show(course); err != nil {
				return err
			}
		}
	}
	return nil
}
