package stored

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"tickloom/internal/failure"
)

// A Run is what a live run starts from.
type Run struct {
	ID         string
	Project    string
	Revision   int64
	Scenario   string
	Parameters map[string]string
	Seed       uint64
	Started    time.Time
	// Engine is the version of the engine that its hashes come from.
	Engine int
	// Room holds the rules and the seats of a run that is played in a room, as JSON. It is nil for any other.
	Room []byte
}

// CreateRun stores a new run, and gives it its id.
func (db *DB) CreateRun(ctx context.Context, run *Run) error {
	create, err := newRun(run)
	if err != nil {
		return err
	}
	return db.commit(ctx, create)
}

func newRun(run *Run) (statement, error) {
	parameters, err := json.Marshal(run.Parameters)
	run.ID = newID()
	return stmt(`INSERT INTO runs (id, project, revision, scenario, parameters, seed, started_at, room, engine) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		run.ID, run.Project, run.Revision, run.Scenario, parameters, int64(run.Seed), run.Started.UnixNano(), run.Room, run.Engine), err
}

// Run reads what a run started from.
func (db *DB) Run(ctx context.Context, id string) (*Run, error) {
	run := &Run{ID: id}
	var parameters []byte
	var seed int64
	err := db.read.QueryRowContext(ctx, `SELECT project, revision, scenario, parameters, seed, started_at, room, engine FROM runs WHERE id = ?`, id).
		Scan(&run.Project, &run.Revision, &run.Scenario, &parameters, &seed, nanos{&run.Started}, &run.Room, &run.Engine)
	if err != nil {
		return nil, missingRun(err, id)
	}
	run.Seed = uint64(seed)
	return run, json.Unmarshal(parameters, &run.Parameters)
}

// RunProject gives the id of a run's project.
func (db *DB) RunProject(ctx context.Context, id string) (string, error) {
	var project string
	err := db.read.QueryRowContext(ctx, `SELECT project FROM runs WHERE id = ?`, id).Scan(&project)
	return project, missingRun(err, id)
}

func missingRun(err error, id string) error {
	if errors.Is(err, sql.ErrNoRows) {
		return failure.New(failure.NotFound, "there is no run %q", id)
	}
	return err
}

// LatestRun gives the id of the run that a project started last, but for rooms and reruns, or "" if it has none.
func (db *DB) LatestRun(ctx context.Context, project string) (string, error) {
	var id string
	err := db.read.QueryRowContext(ctx,
		`SELECT coalesce((SELECT id FROM runs WHERE project = ? AND room IS NULL AND origin != 'rerun' ORDER BY number DESC LIMIT 1), '')`, project).Scan(&id)
	return id, err
}

// EndRun stores what an ended run shows.
func (db *DB) EndRun(ctx context.Context, id string, result []byte) error {
	return db.commit(ctx, db.endRun(id, result))
}

func (db *DB) endRun(id string, result []byte) statement {
	return stmt(`INSERT OR REPLACE INTO run_results VALUES (?, ?, ?)`, id, db.now().UnixNano(), result)
}

// RunResult reads what [DB.EndRun] stored, or nil for a run that has not ended.
func (db *DB) RunResult(ctx context.Context, id string) ([]byte, error) {
	var result []byte
	err := db.read.QueryRowContext(ctx, `SELECT (SELECT result FROM run_results WHERE run_id = ?)`, id).Scan(&result)
	return result, err
}
