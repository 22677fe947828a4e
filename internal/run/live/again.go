package live

import (
	"context"
	"maps"

	"tickloom/internal/balance/headless"
	"tickloom/internal/failure"
)

// Again gives the setup that restarts one of a project's runs on the latest revision. It keeps the
// seed and the values that the run was given, as a sweep's row is. Those from its scenario are read anew.
func (rs *Runs) Again(ctx context.Context, projectID, runID string) (Setup, error) {
	record, err := rs.store.Runs.Get(ctx, runID)
	if err != nil {
		return Setup{}, err
	}
	if record.Project != projectID {
		return Setup{}, failure.New(failure.NotFound, "there is no such run")
	}
	setup := Setup{Scenario: record.Scenario, Parameters: maps.Clone(record.Parameters), Seed: record.Seed}
	if record.Scenario == "" {
		return setup, nil
	}
	project, err := rs.store.Projects.At(ctx, projectID, record.Revision)
	if err != nil {
		return Setup{}, err
	}
	scenario, err := headless.FindScenario(project, record.Scenario)
	maps.DeleteFunc(setup.Parameters, func(name, value string) bool { return scenario.Values[name] == value })
	return setup, err
}
