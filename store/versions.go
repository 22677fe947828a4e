package store

import (
	"context"
	"time"

	"tickloom/graph"
)

// A Version is a revision that the history lists.
type Version struct {
	Revision int64 `json:"revision"`
	// Name is what a person called it, and Note how it came about. Either may be empty.
	Name    string    `json:"name"`
	Note    string    `json:"note"`
	Created time.Time `json:"created"`
}

// Versions lists a project's versions, the latest first.
func (db *Projects) Versions(ctx context.Context, id string) ([]Version, error) {
	query := stmt(`SELECT revision, name, note, created FROM versions WHERE project = ? ORDER BY revision DESC`, id)
	return collect(ctx, db.read, query, func(v *Version) []any { return []any{&v.Revision, &v.Name, &v.Note, millis{&v.Created}} })
}

// NameVersion makes the project's latest revision a version with that name.
func (db *Projects) NameVersion(ctx context.Context, id, name string) error {
	return db.withDraft(ctx, id, func(d *draft) error {
		d.versioned = db.now()
		return db.commit(ctx, stmt(
			`INSERT INTO versions (project, revision, name, created) VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET name = excluded.name`,
			id, d.revision, name, d.versioned.UnixMilli()))
	})
}

// automaticVersion marks the draft's revision, unless it is a version already.
func automaticVersion(id string, d *draft) statement {
	return stmt(`INSERT INTO versions (project, revision, created) VALUES (?, ?, ?) ON CONFLICT DO NOTHING`, id, d.revision, d.updated.UnixMilli())
}

// At gives a project as it was at a revision.
func (db *Projects) At(ctx context.Context, id string, revision int64) (*graph.Project, error) {
	summary, err := db.Summary(ctx, id)
	if err != nil {
		return nil, err
	}
	if revision < 0 || revision > summary.Revision {
		return nil, refuse(Missing, "the project has no revision %d", revision)
	}
	past := &draft{revision: revision}
	if err := db.replay(ctx, id, past); err != nil {
		return nil, err
	}
	return past.document.Project(), nil
}

// Restore makes an earlier revision the latest, as a new version. What it
// replaces becomes a version too, so a restore can itself be taken back.
func (db *Projects) Restore(ctx context.Context, id string, revision int64) error {
	past, err := db.At(ctx, id, revision)
	if err != nil {
		return err
	}
	return db.withDraft(ctx, id, func(d *draft) error {
		now, next := db.now(), d.revision+1
		d.document = nil
		return db.commit(ctx,
			automaticVersion(id, d),
			stmt(`UPDATE versions SET note = 'Before a restore' WHERE project = ? AND revision = ? AND note = ''`, id, d.revision),
			checkpoint(id, next, past.Encode()),
			advance(id, past.Name, next, now),
			stmt(`INSERT INTO versions (project, revision, note, created) VALUES (?, ?, 'Restored', ?)`, id, next, now.UnixMilli()),
			db.fits(id),
		)
	})
}
