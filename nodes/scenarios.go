package nodes

import (
	"context"
	"errors"
	"strings"

	"tickloom/graph"
	"tickloom/graph/reason"
	"tickloom/sim"
)

// maxScenariosChecked bounds the work of a check, since each scenario costs a session. Any scenario is checked when it is run.
const maxScenariosChecked = 100

// checkScenarios lists the scenarios that set a parameter which is gone, or to a value that it cannot take.
func checkScenarios(program *sim.Program, scenarios []graph.Scenario) (problems []graph.Problem) {
	for _, s := range scenarios[:min(len(scenarios), maxScenariosChecked)] {
		if _, err := sim.NewSession(context.Background(), program, sim.Options{Parameters: s.Values}); errors.Is(err, sim.ErrParameter) {
			cause := strings.TrimPrefix(err.Error(), sim.ErrParameter.Error()+": ")
			problems = append(problems, graph.Problem{}.Because(scenarioCannotRun.With(s.Name, cause)))
		}
	}
	return problems
}

var scenarioCannotRun = reason.Declare("scenario_cannot_run", "change the scenario {name:.80q}, which cannot run: {cause:.300s}")
