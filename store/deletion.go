package store

import (
	"context"
	"encoding/json"
	"time"
)

// Delete removes a run with all that it has stored.
func (db *Runs) Delete(ctx context.Context, id string) error {
	return db.commit(ctx, stmt(`DELETE FROM runs WHERE id = ?`, id))
}

// DeleteEnded removes those of a project's runs that have ended.
func (db *Runs) DeleteEnded(ctx context.Context, project string) error {
	return db.commit(ctx, stmt(`DELETE FROM runs WHERE project = ? AND link IS NULL AND id IN (SELECT run_id FROM run_results)`, project))
}

// DeleteCopies removes all of one visitor's copies.
func (db *Runs) DeleteCopies(ctx context.Context, p Place) error {
	return db.commit(ctx, stmt(`DELETE FROM runs WHERE link = ? AND visitor = ?`, p.Link, p.Visitor))
}

// StaleCopies lists the copies that have stored nothing since a time. Each has only its ID and Project.
func (db *Runs) StaleCopies(ctx context.Context, since time.Time) ([]Run, error) {
	return collect(ctx, db.read, stmt(`SELECT id, project FROM runs WHERE link IS NOT NULL AND started_at < ?1
			AND NOT EXISTS (SELECT 1 FROM run_snapshots WHERE run_id = id AND due_at >= ?1)
			AND NOT EXISTS (SELECT 1 FROM run_results WHERE run_id = id AND ended_at >= ?1)`, since.UnixNano()),
		func(r *Run) []any { return []any{&r.ID, &r.Project} })
}

// Open lists the ids of a project's runs that have not ended, with its visitors' copies.
func (db *Runs) Open(ctx context.Context, project string) ([]string, error) {
	return collect(ctx, db.read, stmt(`SELECT id FROM runs WHERE project = ? AND id NOT IN (SELECT run_id FROM run_results)`, project),
		func(id *string) []any { return []any{id} })
}

// Missing lists those of the ids that no run has.
func (db *Runs) Missing(ctx context.Context, ids []string) ([]string, error) {
	list, err := json.Marshal(append([]string{}, ids...))
	if err != nil {
		return nil, err
	}
	return collect(ctx, db.read, stmt(`SELECT value FROM json_each(?) WHERE value NOT IN (SELECT id FROM runs)`, string(list)),
		func(id *string) []any { return []any{id} })
}
