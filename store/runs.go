package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"
)

// Runs are the runs, rooms and copies of all projects, with their logs and snapshots.
type Runs struct{ *database }

// A Place is where a run belongs: in a project or, if it is a copy, with one visitor to a project.
// A copy is in no list, lasts only while it is used, and goes with its link.
type Place struct {
	Project string
	// Link is the id of the link that the visitor came by. It and Visitor are empty except for a copy.
	Link, Visitor string
}

// A Run is what a live run starts from.
type Run struct {
	ID string
	Place
	// Person is whose limits and share of the cores it counts toward.
	Person     string
	Revision   int64
	Scenario   string
	Parameters map[string]string
	Seed       uint64
	Started    time.Time
	// Engine is the version of the engine that its first hashes come from. LastEngine, which is only read, is that of its last [Resumption], or else the same.
	Engine, LastEngine int
	// Notice tells a person what a change of engine has done to the run.
	Notice string
	// FollowsAfter, unless nil, has the run take each edit that is saved after that revision.
	FollowsAfter *int64
	// Room holds the rules and the seats of a run that is played in a room, as JSON. It is nil for any other.
	Room []byte
	// File, unless nil, is the project that it began with, in place of its revision.
	File []byte
}

// Get reads what a run started from.
func (db *Runs) Get(ctx context.Context, id string) (*Run, error) {
	run := &Run{ID: id}
	var parameters []byte
	var seed int64
	err := db.read.QueryRowContext(ctx,
		`SELECT project, coalesce(link, ''), visitor, person, revision, scenario, parameters, seed, started_at, room, engine, notice, follows_after, file,
			coalesce((SELECT max(r.engine) FROM run_resumptions r WHERE run_id = id), engine) FROM runs WHERE id = ?`, id,
	).Scan(&run.Project, &run.Link, &run.Visitor, &run.Person, &run.Revision, &run.Scenario, &parameters, &seed, nanos{&run.Started}, &run.Room,
		&run.Engine, &run.Notice, &run.FollowsAfter, &run.File, &run.LastEngine)
	if err != nil {
		return nil, missingRun(err, id)
	}
	run.Seed = uint64(seed)
	return run, json.Unmarshal(parameters, &run.Parameters)
}

// SetFollowing sets a run's [Run.FollowsAfter].
func (db *Runs) SetFollowing(ctx context.Context, id string, after *int64) error {
	return db.commit(ctx, stmt(`UPDATE runs SET follows_after = ? WHERE id = ?`, after, id))
}

// Place says where a run belongs.
func (db *Runs) Place(ctx context.Context, id string) (p Place, err error) {
	err = db.read.QueryRowContext(ctx, `SELECT project, coalesce(link, ''), visitor FROM runs WHERE id = ?`, id).Scan(&p.Project, &p.Link, &p.Visitor)
	return p, missingRun(err, id)
}

func missingRun(err error, id string) error {
	if errors.Is(err, sql.ErrNoRows) {
		return refuse(Missing, "there is no run %q", id)
	}
	return err
}

// Latest gives the id of the run that a page shows: the chosen one, if it is the project's and no room; or the visitor's
// latest copy; or else the run that the project started last, but for rooms, reruns and testers'. It gives "" if there is none.
func (db *Runs) Latest(ctx context.Context, p Place, chosen string) (id string, err error) {
	err = db.read.QueryRowContext(ctx, `SELECT coalesce(
		(SELECT id FROM runs WHERE id = ? AND project = ? AND link IS NULL AND room IS NULL),
		(SELECT id FROM runs WHERE link = ? AND visitor = ? ORDER BY number DESC LIMIT 1),
		(SELECT id FROM runs WHERE project = ? AND link IS NULL AND room IS NULL AND origin NOT IN ('rerun', 'playtest') ORDER BY ordinal DESC LIMIT 1),
		'')`, chosen, p.Project, p.Link, p.Visitor, p.Project).Scan(&id)
	return id, err
}

// End stores what an ended run shows, unless the run has been deleted.
func (db *Runs) End(ctx context.Context, id string, result []byte) error {
	return db.commit(ctx, db.endRun(id, result))
}

func (db *Runs) endRun(id string, result []byte) statement {
	return stmt(`INSERT INTO run_results SELECT id, ?, ? FROM runs WHERE id = ? ON CONFLICT DO NOTHING`, db.now().UnixNano(), result, id)
}

// Result reads what [Runs.End] stored, or nil for a run that has not ended.
func (db *Runs) Result(ctx context.Context, id string) ([]byte, error) {
	var result []byte
	err := db.read.QueryRowContext(ctx, `SELECT (SELECT result FROM run_results WHERE run_id = ?)`, id).Scan(&result)
	return result, err
}
