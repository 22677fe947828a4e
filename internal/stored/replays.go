package stored

import (
	"cmp"
	"context"
	"database/sql"
	"time"
)

// An Origin says how a run came about, if not by being started.
type Origin string

// A run may be branched from another, be another's commands run again on the edited project, or come from a file.
const (
	Branched Origin = "branch"
	Rerun    Origin = "rerun"
	Imported Origin = "import"
)

// A Past is what a run that is made from a replay has behind it.
type Past struct {
	Origin Origin
	// Note tells a person more of the origin.
	Note     string
	Commands []Command
	// Snapshots stand in order. One without Data only records a hash, and must not be the last of a run that goes on.
	Snapshots []Snapshot
	// Result is nil for a run that goes on.
	Result []byte
}

// AdoptRun stores a new run together with its past, and gives it its id.
func (db *DB) AdoptRun(ctx context.Context, run *Run, past Past) error {
	create, err := newRun(run)
	if err != nil {
		return err
	}
	statements := []statement{create, stmt(`UPDATE runs SET origin = ?, note = ? WHERE id = ?`, past.Origin, past.Note, run.ID)}
	for _, c := range past.Commands {
		statements = append(statements, c.insert(run.ID))
	}
	for i, saved := range past.Snapshots {
		statements = append(statements, stmt(`INSERT INTO run_snapshots VALUES (?, ?, ?, ?, ?, ?, ?, coalesce(?, x''))`,
			run.ID, i+1, saved.Commands, saved.Time, saved.Ticks, saved.Due.UnixNano(), saved.Hash, saved.Data))
	}
	if past.Result != nil {
		statements = append(statements, db.endRun(run.ID, past.Result))
	}
	return db.commit(ctx, statements...)
}

// Hashes lists a run's snapshots in order, without their data.
func (db *DB) Hashes(ctx context.Context, run string) ([]Snapshot, error) {
	return collect(ctx, db, stmt(`SELECT commands, session_time, ticks, due_at, hash FROM run_snapshots WHERE run_id = ? ORDER BY serial`, run),
		func(s *Snapshot) []any { return append(s.fields(), &s.Hash) })
}

// A RunSummary is a run's line in a list.
type RunSummary struct {
	ID string `json:"id"`
	// Number counts the project's runs from 1.
	Number   int64     `json:"number"`
	Revision int64     `json:"revision"`
	Scenario string    `json:"scenario,omitempty"`
	Started  time.Time `json:"started"`
	// Status is "running" until the run has ended. Until then Ticks is as last saved, and there is no Hash.
	Status   string `json:"status"`
	Ticks    int64  `json:"ticks"`
	Hash     string `json:"hash,omitempty"`
	Commands int64  `json:"commands"`
	Room     bool   `json:"room,omitempty"`
	Origin   Origin `json:"origin,omitempty"`
	Note     string `json:"note,omitempty"`
}

// Runs lists at most limit of a project's runs, the latest first, among those numbered below before.
func (db *DB) Runs(ctx context.Context, project string, before, limit int64) ([]RunSummary, error) {
	return db.runSummaries(ctx, project, `ordinal < ?2 ORDER BY ordinal DESC LIMIT ?3`, before, limit)
}

// RunSummary describes one run of a project.
func (db *DB) RunSummary(ctx context.Context, project, id string) (RunSummary, error) {
	found, err := db.runSummaries(ctx, project, `id = ?2`, id)
	if len(found) == 0 {
		return RunSummary{}, cmp.Or(err, missingRun(sql.ErrNoRows, id))
	}
	return found[0], nil
}

func (db *DB) runSummaries(ctx context.Context, project, clause string, args ...any) ([]RunSummary, error) {
	query := stmt(`
		WITH numbered AS (SELECT *, row_number() OVER (ORDER BY number) AS ordinal FROM runs WHERE project = ?1),
			chosen AS MATERIALIZED (SELECT * FROM numbered WHERE `+clause+`),
			ended AS MATERIALIZED (SELECT *, (SELECT CAST(result AS TEXT) -> 'state' FROM run_results WHERE run_id = id) AS state FROM chosen)
		SELECT id, ordinal, revision, scenario, started_at, coalesce(state ->> 'status', 'running'),
			coalesce(state ->> 'ticks', max(
				(SELECT coalesce(max(ticks), 0) FROM run_snapshots WHERE run_id = id),
				(SELECT coalesce(max(ticks), 0) FROM run_commands WHERE run_id = id))),
			coalesce(state ->> 'hash', ''), (SELECT count(*) FROM run_commands WHERE run_id = id), room IS NOT NULL, origin, note
		FROM ended ORDER BY ordinal DESC`, append([]any{project}, args...)...)
	return collect(ctx, db, query, func(r *RunSummary) []any {
		return []any{&r.ID, &r.Number, &r.Revision, &r.Scenario, nanos{&r.Started}, &r.Status, &r.Ticks, &r.Hash, &r.Commands, &r.Room, &r.Origin, &r.Note}
	})
}
