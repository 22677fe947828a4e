package store

import (
	"context"
	"encoding/json"
	"time"
)

// The ways in which a sweep ends. Until then its status is "running".
const (
	SweepFinished  = "finished"
	SweepCancelled = "cancelled"
	SweepFailed    = "failed"
)

// Sweeps are the sweeps of all projects, with their rows.
type Sweeps struct{ *database }

// A Sweep is many headless runs of one revision of a project.
type Sweep struct {
	ID          string          `json:"id"`
	Project     string          `json:"-"`
	Revision    int64           `json:"revision"`
	Person      string          `json:"-"`
	Description json.RawMessage `json:"description"`
	// Done counts those of its Runs whose rows are stored.
	Runs    int       `json:"runs"`
	Done    int       `json:"done"`
	Status  string    `json:"status"`
	Error   string    `json:"error,omitempty"`
	Created time.Time `json:"created"`
	// Engine is the version of the engine that its rows come from.
	Engine int `json:"-"`
}

// Create stores a new sweep as running, and gives it its id.
func (db *Sweeps) Create(ctx context.Context, w *Sweep) error {
	w.ID = newID()
	return db.commit(ctx, hasRevision(w.Project, w.Revision), stmt(
		`INSERT INTO sweeps (id, project, revision, person, description, runs, status, created, engine) VALUES (?, ?, ?, ?, ?, ?, 'running', ?, ?)`,
		w.ID, w.Project, w.Revision, w.Person, []byte(w.Description), w.Runs, db.now().UnixMilli(), w.Engine), db.fits(w.Project))
}

func (db *Sweeps) sweeps(ctx context.Context, where string, args ...any) ([]Sweep, error) {
	query := stmt(`SELECT id, project, revision, person, description, runs, status, error, created, engine,
		(SELECT coalesce(max(run) + 1, 0) FROM sweep_rows WHERE sweep = id) FROM sweeps WHERE `+where+` ORDER BY number DESC`, args...)
	return collect(ctx, db.read, query, func(w *Sweep) []any {
		return []any{&w.ID, &w.Project, &w.Revision, &w.Person, (*[]byte)(&w.Description), &w.Runs, &w.Status, &w.Error, millis{&w.Created}, &w.Engine, &w.Done}
	})
}

// List gives a project's sweeps, the latest first.
func (db *Sweeps) List(ctx context.Context, project string) ([]Sweep, error) {
	return db.sweeps(ctx, `project = ?`, project)
}

// Running lists the sweeps of all projects that have not ended.
func (db *Sweeps) Running(ctx context.Context) ([]Sweep, error) {
	return db.sweeps(ctx, `status = 'running'`)
}

// Get reads one of a project's sweeps.
func (db *Sweeps) Get(ctx context.Context, project, id string) (Sweep, error) {
	found, err := db.sweeps(ctx, `project = ? AND id = ?`, project, id)
	switch {
	case err != nil:
		return Sweep{}, err
	case len(found) == 0:
		return Sweep{}, refuse(Missing, "the project has no such sweep")
	}
	return found[0], nil
}

// AddRows stores rows after those that are done, unless the sweep has ended or is gone.
func (db *Sweeps) AddRows(ctx context.Context, w Sweep, rows [][]byte) error {
	if len(rows) == 0 {
		return nil
	}
	statements := make([]statement, len(rows))
	for i, row := range rows {
		statements[i] = stmt(`INSERT INTO sweep_rows SELECT id, ?, ? FROM sweeps WHERE id = ? AND status = 'running'`, w.Done+i, row, w.ID)
	}
	return db.commit(ctx, append(statements, db.fits(w.Project))...)
}

// Restart drops a sweep's rows, for another version of the engine to run them again.
func (db *Sweeps) Restart(ctx context.Context, id string, engine int) error {
	return db.commit(ctx,
		stmt(`DELETE FROM sweep_rows WHERE sweep = ?`, id),
		stmt(`UPDATE sweeps SET engine = ?, bytes = 100 + length(description) WHERE id = ?`, engine, id))
}

// Rows reads at most so many rows, from a run's number on.
func (db *Sweeps) Rows(ctx context.Context, id string, from, most int) ([]json.RawMessage, error) {
	query := stmt(`SELECT outcome FROM sweep_rows WHERE sweep = ? AND run >= ? ORDER BY run LIMIT ?`, id, from, most)
	return collect(ctx, db.read, query, func(row *json.RawMessage) []any { return []any{(*[]byte)(row)} })
}

// End stores how a sweep ended, unless it has already.
func (db *Sweeps) End(ctx context.Context, id, status, message string) error {
	return db.commit(ctx, stmt(`UPDATE sweeps SET status = ?, error = ? WHERE id = ? AND status = 'running'`, status, message, id))
}

// Delete removes a sweep with its rows.
func (db *Sweeps) Delete(ctx context.Context, id string) error {
	return db.commit(ctx, stmt(`DELETE FROM sweeps WHERE id = ?`, id))
}
