package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"time"
)

// A RunSummary is a run's line in a list.
type RunSummary struct {
	ID string `json:"id"`
	// Number counts the project's runs from 1. That of a deleted run is not used again.
	Number   int64     `json:"number"`
	Revision int64     `json:"revision"`
	Scenario string    `json:"scenario,omitempty"`
	Started  time.Time `json:"started"`
	// Status is "running" until the run has ended. Until then Ticks is as last saved, and there is no Hash.
	Status   string `json:"status"`
	Ticks    int64  `json:"ticks"`
	Hash     string `json:"hash,omitempty"`
	Commands int64  `json:"commands"`
	Bytes    int64  `json:"bytes"`
	Room     bool   `json:"room,omitempty"`
	// Players names who had each seat of a room that was not empty.
	Players []string `json:"players,omitempty"`
	Origin  Origin   `json:"origin,omitempty"`
	Note    string   `json:"note,omitempty"`
}

// List gives at most limit of a project's runs, the latest first, among those numbered below before.
func (db *Runs) List(ctx context.Context, project string, before, limit int64) ([]RunSummary, error) {
	return db.runSummaries(ctx, project, `ordinal < ?2 ORDER BY ordinal DESC LIMIT ?3`, before, limit)
}

// Summary describes one run of a project.
func (db *Runs) Summary(ctx context.Context, project, id string) (RunSummary, error) {
	found, err := db.runSummaries(ctx, project, `id = ?2`, id)
	if len(found) == 0 {
		return RunSummary{}, cmp.Or(err, missingRun(sql.ErrNoRows, id))
	}
	return found[0], nil
}

func (db *Runs) runSummaries(ctx context.Context, project, clause string, args ...any) ([]RunSummary, error) {
	query := stmt(`
		WITH chosen AS MATERIALIZED (SELECT * FROM runs WHERE project = ?1 AND link IS NULL AND `+clause+`),
			ended AS MATERIALIZED (SELECT *, (SELECT CAST(result AS TEXT) -> 'state' FROM run_results WHERE run_id = id) AS state FROM chosen)
		SELECT id, ordinal, revision, scenario, started_at, coalesce(state ->> 'status', 'running'),
			coalesce(state ->> 'ticks', max(
				(SELECT coalesce(max(ticks), 0) FROM run_snapshots WHERE run_id = id),
				(SELECT coalesce(max(ticks), 0) FROM run_commands WHERE run_id = id))),
			coalesce(state ->> 'hash', ''), (SELECT count(*) FROM run_commands WHERE run_id = id), bytes, room IS NOT NULL, origin, trim(note || ' ' || notice),
			(SELECT json_group_array(value ->> 'name') FROM json_each(CAST(room AS TEXT), '$.seats') WHERE value ->> 'name' IS NOT NULL)
		FROM ended ORDER BY ordinal DESC`, append([]any{project}, args...)...)
	return collect(ctx, db.read, query, func(r *RunSummary) []any {
		return []any{
			&r.ID, &r.Number, &r.Revision, &r.Scenario, nanos{&r.Started}, &r.Status, &r.Ticks, &r.Hash, &r.Commands, &r.Bytes,
			&r.Room, &r.Origin, &r.Note, names{&r.Players},
		}
	})
}

// names scans a column that holds a JSON array of texts.
type names struct{ into *[]string }

func (n names) Scan(value any) error {
	list, _ := value.(string)
	return json.Unmarshal([]byte(list), n.into)
}
