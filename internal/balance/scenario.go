package balance

import (
	"maps"
	"slices"

	"tickloom/graph"
	"tickloom/internal/balance/headless"
	"tickloom/internal/failure"
	"tickloom/sim"
	"tickloom/sim/view"
)

// begin gives the options that run a scenario, and the parameters as it has them.
func begin(runner *headless.Runner, name string) (sim.Options, view.Outline, error) {
	scenario, err := headless.FindScenario(runner.Project, name)
	if err != nil {
		return sim.Options{}, view.Outline{}, err
	}
	options := sim.Options{Parameters: scenario.Values}
	outline, err := runner.Outline(options)
	if err != nil {
		err = failure.New(failure.Invalid, "the scenario %q cannot run: %v", name, err)
	}
	return options, outline, err
}

// ParametersOf gives the parameters as a scenario has them, if it can run.
func ParametersOf(runner *headless.Runner, scenario string) ([]view.Parameter, bool) {
	_, outline, err := begin(runner, scenario)
	return append([]view.Parameter{}, outline.Parameters...), err == nil
}

// A Loan is today's values of a scenario, run on a version that has none of that name.
type Loan struct {
	// Unused names the parameters that the scenario sets and that version lacks.
	Unused []string `json:"unused"`
}

// beginOrBorrow is begin, with today's scenario if the runner's version lacks it.
func beginOrBorrow(runner *headless.Runner, name string, today *graph.Project) (sim.Options, view.Outline, *Loan, error) {
	_, lacked := headless.FindScenario(runner.Project, name)
	lent, unknown := headless.FindScenario(today, name)
	if lacked == nil || unknown != nil {
		options, outline, err := begin(runner, name)
		return options, outline, nil, err
	}
	options, loan := sim.Options{Parameters: map[string]string{}}, &Loan{Unused: []string{}}
	outline, err := runner.Outline(options)
	if err != nil {
		return options, outline, nil, err
	}
	for _, parameter := range slices.Sorted(maps.Keys(lent.Values)) {
		if _, err := headless.FindParameter(outline, parameter); err == nil {
			options.Parameters[parameter] = lent.Values[parameter]
		} else {
			loan.Unused = append(loan.Unused, parameter)
		}
	}
	if outline, err = runner.Outline(options); err != nil {
		err = failure.New(failure.Invalid, "the older version has no scenario %q, and cannot run with today's values of it: %v", name, err)
	}
	return options, outline, loan, err
}
