package store

import "context"

// SaveRoom replaces a run's [Run.Room].
func (db *Runs) SaveRoom(ctx context.Context, run string, room []byte) error {
	return db.commit(ctx, stmt(`UPDATE runs SET room = ? WHERE id = ?`, room, run))
}

// OpenRooms lists a project's rooms that have not ended, the latest first. Each has only its ID, Scenario and Started.
func (db *Runs) OpenRooms(ctx context.Context, project string) ([]Run, error) {
	return collect(ctx, db.read,
		stmt(`SELECT id, scenario, started_at FROM runs
			WHERE project = ? AND room IS NOT NULL AND NOT EXISTS (SELECT 1 FROM run_results WHERE run_id = id) ORDER BY number DESC`, project),
		func(r *Run) []any { return []any{&r.ID, &r.Scenario, nanos{&r.Started}} })
}
