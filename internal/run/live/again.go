package live

import (
	"context"
	"math"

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
	edition, _, err := rs.storedEdition(ctx, record, math.MaxInt64)
	if err != nil {
		return Setup{}, err
	}
	return Setup{Scenario: record.Scenario, Parameters: edition.Own(record.Scenario), Seed: record.Seed}, nil
}
