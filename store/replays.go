package store

import (
	"context"
	"encoding/json"
)

// An Origin says how a run came about, if not by being started.
type Origin string

// A run may be branched from another, be another's commands run again on the edited project, or come from a file or a tester.
const (
	Branched Origin = "branch"
	Rerun    Origin = "rerun"
	Imported Origin = "import"
	Playtest Origin = "playtest"
)

// A Past is what a run that is made from a replay has behind it.
type Past struct {
	Origin Origin
	// Note tells a person more of the origin.
	Note     string
	Commands []Command
	// Snapshots stand in order. Only the last has Data, which it needs if the run goes on.
	Snapshots   []Snapshot
	Resumptions []Resumption
	// Result is nil for a run that goes on.
	Result []byte
}

// Create stores a new run together with its past, if it has one, and gives it its id.
func (db *Runs) Create(ctx context.Context, run *Run, past Past) error {
	parameters, err := json.Marshal(run.Parameters)
	if err != nil {
		return err
	}
	run.ID = newID()
	statements := []statement{
		hasRevision(run.Project, run.Revision),
		stmt(`UPDATE projects SET runs_made = runs_made + 1 WHERE id = ? AND ? = ''`, run.Project, run.Link),
		stmt(`INSERT INTO runs (id, project, link, ordinal, visitor, person, revision, engine, scenario, parameters, seed, started_at, room, origin, note, notice, follows_after, file)
			VALUES (?1, ?2, nullif(?3, ''), iif(?3 = '', (SELECT runs_made FROM projects WHERE id = ?2), 0), ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17)`,
			run.ID, run.Project, run.Link, run.Visitor, run.Person, run.Revision, run.Engine,
			run.Scenario, parameters, int64(run.Seed), run.Started.UnixNano(), run.Room, past.Origin, past.Note, run.Notice, run.FollowsAfter, run.File),
	}
	for _, c := range past.Commands {
		statements = append(statements, c.insert(run.ID))
	}
	var latest []byte
	for i, saved := range past.Snapshots {
		statements, latest = append(statements, saved.insert(run.ID, int64(i+1))), saved.Data
	}
	for _, r := range past.Resumptions {
		statements = append(statements, r.insert(run.ID))
	}
	if past.Result != nil {
		statements = append(statements, db.endRun(run.ID, past.Result))
	}
	return db.commitAfterParts(ctx, run.ID, int64(len(past.Snapshots)), latest, append(statements, db.runFits(run.Project, run.Link))...)
}
