package nodes

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"tickloom/graph"
	"tickloom/sim"
)

// maxScenariosChecked bounds the work of a check, since each scenario costs a session. Any scenario is checked when it is run.
const maxScenariosChecked = 100

// checkScenarios lists the scenarios that set a parameter which is gone, or to a value that it cannot take.
func checkScenarios(program *sim.Program, scenarios []graph.Scenario) (problems []graph.Problem) {
	for _, s := range scenarios[:min(len(scenarios), maxScenariosChecked)] {
		if _, err := sim.NewSession(context.Background(), program, sim.Options{Parameters: s.Values}); errors.Is(err, sim.ErrParameter) {
			cause := strings.TrimPrefix(err.Error(), sim.ErrParameter.Error()+": ")
			problems = append(problems, graph.Problem{Message: fmt.Sprintf("change the scenario %.80q, which cannot run: %.300s", s.Name, cause)})
		}
	}
	return problems
}
