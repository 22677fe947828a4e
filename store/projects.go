package store

import (
	"cmp"
	"context"
	"sync"
	"time"

	"tickloom/graph"
)

var (
	errNoProject = refuse(Missing, "there is no such project")
	errDeleted   = refuse(Missing, "this project has been deleted; it can be brought back from the home page")
)

// Projects are the projects and their history.
type Projects struct {
	*database

	mu     sync.Mutex
	drafts map[string]*draft
	uses   int64
}

// A Summary is a project's line in a list.
type Summary struct {
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	Revision int64     `json:"revision"`
	Updated  time.Time `json:"updated"`
	Deleted  time.Time `json:"deleted,omitzero"`
	// Bytes is what it counts toward its owner's limit, with its history, runs and sweeps.
	Bytes int64 `json:"bytes"`
	// Owner is an account's id, or "" in personal mode.
	Owner string `json:"-"`
}

func (db *Projects) summaries(ctx context.Context, clause string, args ...any) ([]Summary, error) {
	return collect(ctx, db.read, stmt(`SELECT id, name, revision, updated, deleted, bytes, owner FROM projects `+clause, args...), func(p *Summary) []any {
		return []any{&p.ID, &p.Name, &p.Revision, millis{&p.Updated}, millis{&p.Deleted}, &p.Bytes, &p.Owner}
	})
}

// List gives an owner's projects, or else the deleted ones, the latest first.
func (db *Projects) List(ctx context.Context, owner string, deleted bool) ([]Summary, error) {
	return db.summaries(ctx, `WHERE owner = ? AND (deleted IS NOT NULL) = ? ORDER BY coalesce(deleted, updated) DESC, rowid DESC`, owner, deleted)
}

// Summary describes a project, and fails if it is missing or deleted.
func (db *Projects) Summary(ctx context.Context, id string) (Summary, error) {
	found, err := db.summaries(ctx, `WHERE id = ?`, id)
	switch {
	case err != nil:
		return Summary{}, err
	case len(found) == 0:
		return Summary{}, errNoProject
	case !found[0].Deleted.IsZero():
		return Summary{}, errDeleted
	}
	return found[0], nil
}

// Owner gives the owner of a project, even of a deleted one.
func (db *Projects) Owner(ctx context.Context, id string) (string, error) {
	found, err := db.summaries(ctx, `WHERE id = ?`, id)
	if len(found) == 0 {
		return "", cmp.Or(err, errNoProject)
	}
	return found[0].Owner, nil
}

// Create stores an owner's new project and gives its id. The note describes its first version.
func (db *Projects) Create(ctx context.Context, owner string, p *graph.Project, note string) (string, error) {
	document, err := graph.NewDocument(p)
	if err != nil {
		return "", &Error{BadProject, err}
	}
	id, now, file := newID(), db.now().UnixMilli(), p.Encode()
	err = db.commit(ctx,
		stmt(`INSERT INTO projects (id, name, revision, updated, owner) VALUES (?, ?, 0, ?, ?)`, id, listed(p.Name), now, owner),
		checkpoint(id, 0, file),
		stmt(`INSERT INTO versions (project, revision, note, created) VALUES (?, 0, ?, ?)`, id, note, now),
		db.fits(id),
	)
	if err == nil {
		db.keepDraft(id, document, len(file), time.UnixMilli(now))
	}
	return id, err
}

// Latest gives a snapshot of a project, which callers must not change, and its revision.
func (db *Projects) Latest(ctx context.Context, id string) (p *graph.Project, revision int64, err error) {
	err = db.withDraft(ctx, id, func(d *draft) error {
		p, revision = d.document.Project(), d.revision
		return nil
	})
	return p, revision, err
}

// Delete hides a project until it is recovered or purged.
func (db *Projects) Delete(ctx context.Context, id string) error {
	return db.withDraft(ctx, id, func(d *draft) error {
		d.document = nil
		return db.commit(ctx, stmt(`UPDATE projects SET deleted = ? WHERE id = ?`, db.now().UnixMilli(), id))
	})
}

// Recover brings back a deleted project.
func (db *Projects) Recover(ctx context.Context, id string) error {
	if err := db.commit(ctx, stmt(`UPDATE projects SET deleted = NULL WHERE id = ?`, id)); err != nil {
		return err
	}
	_, err := db.Summary(ctx, id)
	return err
}

// Purge removes a deleted project for good. It leaves any other alone.
func (db *Projects) Purge(ctx context.Context, id string) error {
	return db.commit(ctx, stmt(`DELETE FROM projects WHERE id = ? AND deleted IS NOT NULL`, id))
}
