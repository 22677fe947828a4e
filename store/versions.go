package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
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
	query := stmt(`SELECT revision, name, note, created FROM versions WHERE project = ? ORDER BY revision DESC, created DESC, rowid DESC`, id)
	return collect(ctx, db.read, query, func(v *Version) []any { return []any{&v.Revision, &v.Name, &v.Note, millis{&v.Created}} })
}

// Latest stands for a project's latest revision.
const Latest = -1

// maxNames bounds the names of one revision, which the limit on disk does not count.
const maxNames = 100

// NameVersion makes a revision a version with that name. Any names that it has already stay, each as a version.
func (db *Projects) NameVersion(ctx context.Context, id string, revision int64, name string) error {
	return db.withDraft(ctx, id, func(d *draft) error {
		now := db.now()
		if revision == Latest || revision == d.revision {
			revision, d.versioned = d.revision, now
		}
		err := db.commit(ctx,
			hasRevision(id, revision),
			stmt(`UPDATE OR IGNORE versions SET name = ? WHERE project = ? AND revision = ? AND name = ''`, name, id, revision),
			stmt(`INSERT INTO versions (project, revision, name, created) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING`, id, revision, name, now.UnixMilli()),
			require(refuse(Conflict, "this version has %d names already", maxNames),
				`SELECT count(*) <= ? FROM versions WHERE project = ? AND revision = ?`, maxNames, id, revision),
		)
		if is(err, Missing) {
			return refuse(Conflict, "the history no longer has that version")
		}
		return err
	})
}

// unnamedVersion marks a revision, unless it is a version already.
func unnamedVersion(id string, revision int64, note string, created time.Time) statement {
	return stmt(`INSERT INTO versions (project, revision, note, created) SELECT ?1, ?2, ?3, ?4
		WHERE NOT EXISTS (SELECT 1 FROM versions WHERE project = ?1 AND revision = ?2)`, id, revision, note, created.UnixMilli())
}

func automaticVersion(id string, d *draft) statement {
	return unnamedVersion(id, d.revision, "", d.updated)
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
	versions, err := db.Versions(ctx, id)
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
			unnamedVersion(id, next, "Restored "+describe(versions, revision), now),
			db.fits(id),
		)
	})
}

// describe says which version a revision is, by a few of its names or else by its time.
func describe(versions []Version, revision int64) string {
	var names []string
	for _, v := range slices.Backward(versions) {
		if v.Revision == revision && v.Name == "" {
			return "the version of " + v.Created.Format("2 Jan 2006, 15:04 MST")
		}
		if v.Revision == revision && len(names) < 3 {
			names = append(names, "“"+v.Name+"”")
		}
	}
	return cmp.Or(strings.Join(names, ", "), fmt.Sprintf("revision %d", revision))
}
