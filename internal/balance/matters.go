package balance

import (
	"context"

	"tickloom/internal/balance/headless"
	"tickloom/internal/failure"
	"tickloom/internal/limit/cores"
	"tickloom/sim"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

const mostNudged = 500

// largest keeps a nudge from overflowing.
var largest = num.FromInt(10).Pow(num.FromInt(1e15))

// A Nudge is a run with one parameter a tenth lower or higher, or as near that as its bounds allow.
type Nudge struct {
	// Parameter is empty for the run that changes nothing, which comes first and alone has Pacing.
	Parameter string  `json:"parameter"`
	Up        bool    `json:"up"`
	Value     string  `json:"value"`
	Pacing    *Pacing `json:"pacing,omitempty"`
	headless.Outcome
}

// A Study finds out which parameters matter.
type Study struct {
	// Parameters are as the scenario has them.
	Parameters []view.Parameter `json:"parameters"`
	Runs       int              `json:"runs"`

	runner *headless.Runner
	base   sim.Options
	nudges []Nudge
}

// NewStudy plans the runs. A nudge that would change nothing, as of a parameter at zero, is left out.
func NewStudy(runner *headless.Runner, scenario string) (*Study, error) {
	base, outline, err := begin(runner, scenario)
	if err != nil {
		return nil, err
	}
	if len(outline.Parameters) > mostNudged {
		return nil, failure.New(failure.TooLarge, "the project has %d parameters, and at most %d can be ranked", len(outline.Parameters), mostNudged)
	}
	s := &Study{Parameters: append([]view.Parameter{}, outline.Parameters...), runner: runner, base: base, nudges: []Nudge{{}}}
	for _, parameter := range outline.Parameters {
		for _, up := range []bool{false, true} {
			if value, moves := nudged(parameter, up); moves {
				s.nudges = append(s.nudges, Nudge{Parameter: parameter.Name, Up: up, Value: value.String()})
			}
		}
	}
	s.Runs = len(s.nudges)
	return s, nil
}

func nudged(parameter view.Parameter, up bool) (moved num.Number, moves bool) {
	value, err := num.Parse(parameter.Value)
	if err != nil || value.Abs().Cmp(largest) > 0 {
		return value, false
	}
	tenth, limit, direction := value.Abs().Div(num.FromInt(10)), parameter.Max, 1
	if !up {
		tenth, limit, direction = tenth.Neg(), parameter.Min, -1
	}
	moved = value.Add(tenth)
	if bound, err := num.Parse(limit); err == nil && moved.Cmp(bound) == direction {
		moved = bound
	}
	return moved, moved.Cmp(value) == direction
}

// Run makes the runs on all cores, and shows them in order.
func (s *Study) Run(ctx context.Context, show func(Nudge) error) error {
	return cores.InOrder(ctx, s.runner.Job, s.Runs, func(ctx context.Context, i int) Nudge {
		nudge, options := s.nudges[i], s.base
		if i > 0 {
			options.Parameters = headless.Overlay(options.Parameters, map[string]string{nudge.Parameter: nudge.Value})
		}
		nudge.Outcome = s.runner.Run(ctx, options, func(session *sim.Session) {
			if i == 0 && session.Status() != sim.Running {
				nudge.Pacing = new(pacingOf(session))
			}
		})
		return nudge
	}, show)
}
