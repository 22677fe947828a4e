// Package sweep runs a project once for each combination of some parameter values and seeds.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"tickloom/graph/formula"
	"tickloom/internal/balance/headless"
	"tickloom/internal/failure"
	"tickloom/internal/limit/cores"
	"tickloom/sim"
	"tickloom/sim/view"
)

const (
	// scenarioName, unless a parameter has it, is the name under which scenarios are varied.
	scenarioName = "scenario"
	longestList  = 10_000
)

// A Vary names a parameter and gives its values, such as "1.05..1.2:0.01" or "1,2,5".
type Vary struct {
	Name   string `json:"name"`
	Values string `json:"values"`
}

// A Request describes a sweep.
type Request struct {
	Vary []Vary
	// Seeds is how many each combination is run with, counting up from Base.Seed.
	Seeds int
	// Scenario is what every run starts from, unless scenarios are varied. Base.Parameters beat it, and the varied values beat both.
	Scenario string
	Base     sim.Options
	// MostRuns is the size past which the sweep is refused.
	MostRuns int
}

// A Plan is a sweep that has been checked. Its runs are numbered from 0: the
// seed changes fastest, and the first varied name slowest.
type Plan struct {
	// Names are the varied ones.
	Names   []string
	Results []headless.Result
	Runs    int
	// Outline is the project's, with the parameters' own values.
	Outline view.Outline

	runner  *headless.Runner
	request Request
	axes    []axis
}

type axis struct {
	name      string
	scenarios bool
	count     int
	stretches []stretch
}

func (a axis) at(i int) string {
	for _, s := range a.stretches {
		if i < s.count {
			return s.at(i)
		}
		i -= s.count
	}
	panic("sweep: past the end of an axis")
}

func refuse(format string, args ...any) error { return failure.New(failure.Invalid, format, args...) }

// NewPlan checks a request, and refuses at once, by name, whatever is wrong with it.
func NewPlan(runner *headless.Runner, request Request) (*Plan, error) {
	outline, err := runner.Outline(sim.Options{})
	switch {
	case err != nil:
		return nil, err
	case request.Seeds < 1:
		return nil, refuse("the number of seeds must be at least 1, not %d", request.Seeds)
	case request.Base.Seed > math.MaxUint64-uint64(request.Seeds-1):
		return nil, refuse("%d seeds from %d go past the last one, 2^64-1", request.Seeds, request.Base.Seed)
	}
	p := &Plan{Names: []string{}, Results: headless.Results(outline), Outline: outline, runner: runner, request: request}
	for _, vary := range request.Vary {
		if err := p.addAxis(vary, outline); err != nil {
			return nil, err
		}
	}
	if err := p.count(); err != nil {
		return nil, err
	}
	return p, p.checkEnds()
}

func (p *Plan) addAxis(vary Vary, outline view.Outline) (err error) {
	a := axis{name: strings.TrimSpace(vary.Name)}
	same := func(name string) bool { return formula.Fold(name) == formula.Fold(a.name) }
	if slices.ContainsFunc(p.Names, same) {
		return refuse("%s is varied twice; give all its values in one list", a.name)
	}
	_, unknown := headless.FindParameter(outline, a.name)
	switch {
	case len(vary.Values) > longestList:
		err = fmt.Errorf("a list of values may have at most %d characters; use a range", longestList)
	case unknown == nil:
		a.stretches, err = parseValues(vary.Values)
	case same(scenarioName):
		a.scenarios = true
		a.stretches, err = p.parseScenarios(vary.Values)
	default:
		return unknown
	}
	if err != nil {
		return refuse("%s: %v", a.name, err)
	}
	for _, s := range a.stretches {
		a.count = min(a.count, countless-min(s.count, countless)) + s.count
	}
	p.Names, p.axes = append(p.Names, a.name), append(p.axes, a)
	return nil
}

// parseScenarios reads a list of names, or * for all.
func (p *Plan) parseScenarios(text string) ([]stretch, error) {
	var list []stretch
	project := p.runner.Project
	if strings.TrimSpace(text) == "*" && len(project.Scenarios) > 0 {
		for _, scenario := range project.Scenarios {
			list = append(list, single(scenario.Name))
		}
		return list, nil
	}
	mostParts := 1
	for _, scenario := range project.Scenarios {
		mostParts = max(mostParts, strings.Count(scenario.Name, ",")+1)
	}
	for parts := strings.Split(text, ","); len(parts) > 0; {
		// A name may hold commas, so the longest one that fits is meant.
		for n := min(mostParts, len(parts)); ; n-- {
			name := strings.TrimSpace(strings.Join(parts[:n], ","))
			if name == "" {
				return nil, errors.New("a name is missing; give a list such as Idler,Keen, or * for all")
			}
			scenario, err := headless.FindScenario(project, name)
			if err == nil {
				list, parts = append(list, single(scenario.Name)), parts[n:]
				break
			}
			if n == 1 {
				return nil, err
			}
		}
	}
	return list, nil
}

func (p *Plan) count() error {
	var factors []string
	runs := float64(p.request.Seeds)
	for _, a := range p.axes {
		runs *= float64(a.count)
		if a.count >= countless {
			factors = append(factors, "over a billion values of "+a.name)
		} else {
			factors = append(factors, fmt.Sprintf("%d values of %s", a.count, a.name))
		}
	}
	if p.request.Seeds > 1 {
		factors = append(factors, fmt.Sprintf("%d seeds", p.request.Seeds))
	}
	if runs > float64(p.request.MostRuns) {
		return failure.New(failure.TooLarge, "too many runs: %s, and the limit is %d runs a sweep", strings.Join(factors, " times "), p.request.MostRuns)
	}
	p.Runs = int(runs)
	return nil
}

// checkEnds tries the first run's parameters, and each end of each stretch beside them.
func (p *Plan) checkEnds() error {
	check := func(run int) error {
		setup, err := p.Setup(run)
		if err == nil {
			_, err = p.runner.Outline(setup.Options)
		}
		return err
	}
	stride := p.Runs
	for _, a := range p.axes {
		stride /= a.count
		first := 0
		for _, s := range a.stretches {
			for _, end := range slices.Compact([]int{first, first + s.count - 1}) {
				if err := check(end * stride); err != nil {
					return err
				}
			}
			first += s.count
		}
	}
	return check(0)
}

// A Setup is what one run starts from.
type Setup struct {
	// Values are those of the varied names.
	Values   []string
	Scenario string
	Options  sim.Options
}

// Setup gives a run's setup, by its number.
func (p *Plan) Setup(run int) (Setup, error) {
	setup := Setup{Values: make([]string, len(p.axes)), Scenario: p.request.Scenario, Options: p.request.Base}
	setup.Options.Seed += uint64(run % p.request.Seeds)
	varied := map[string]string{}
	rest := run / p.request.Seeds
	for i, a := range slices.Backward(p.axes) {
		setup.Values[i], rest = a.at(rest%a.count), rest/a.count
		if a.scenarios {
			setup.Scenario = setup.Values[i]
		} else {
			varied[a.name] = setup.Values[i]
		}
	}
	scenario, err := headless.FindScenario(p.runner.Project, setup.Scenario)
	setup.Options.Parameters = headless.Overlay(scenario.Values, p.request.Base.Parameters, varied)
	return setup, err
}

// A Row is one run of a sweep.
type Row struct {
	Run    int      `json:"run"`
	Values []string `json:"values"`
	Seed   uint64   `json:"seed,string"`
	headless.Outcome
}

// A Share is the runs from First on, at intervals of Every.
type Share struct{ First, Every int }

// Size counts a share's runs.
func (p *Plan) Size(share Share) int {
	if share.First >= p.Runs {
		return 0
	}
	return (p.Runs-share.First-1)/share.Every + 1
}

// Run makes a share of the runs on all cores, and hands over their rows in order.
func (p *Plan) Run(ctx context.Context, share Share, take func(Row) error) error {
	return cores.InOrder(ctx, p.runner.Job, p.Size(share), func(ctx context.Context, i int) Row {
		run := share.First + i*share.Every
		setup, _ := p.Setup(run) // NewPlan has tried every scenario.
		return Row{run, setup.Values, setup.Options.Seed, p.runner.Run(ctx, setup.Options, nil)}
	}, take)
}
