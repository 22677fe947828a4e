package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"
)

// Testers are the people who have played a project's playtests, each with their last save.
type Testers struct{ *database }

// A Tester is one person's play.
type Tester struct {
	ID string `json:"id"`
	// Number counts the project's testers from 1.
	Number int64 `json:"number"`
	// Label is that of the link that they came by, or the name of an imported file.
	Label    string          `json:"label,omitempty"`
	Imported bool            `json:"imported,omitempty"`
	Started  time.Time       `json:"started"`
	Seen     time.Time       `json:"seen"`
	Progress json.RawMessage `json:"progress"`
}

// A Play is a save, and what a list shows of it.
type Play struct {
	Save, Progress []byte
	// Serial tells the later of one tester's saves.
	Serial int64
}

// underWay is for how long after their last save a tester counts as playing.
const underWay = 2 * time.Minute

var errNoTester = refuse(Missing, "the project has no such tester")

// Room says why a visitor cannot play now, if a link has so many other testers under way.
func (db *Testers) Room(ctx context.Context, p Place, most int) error {
	return db.room(p, most).check(ctx, db.read)
}

func (db *Testers) room(p Place, most int) statement {
	return require(refuse(OverLimit, "this server's limit on the runs that one link has under way is %d (--max-runs); try again in a few minutes", most),
		`SELECT count(*) < ?4 OR coalesce(max(visitor = ?2), false) FROM testers WHERE link = ?1 AND seen > ?3`,
		p.Link, p.Visitor, db.now().Add(-underWay).UnixMilli(), most)
}

// Put stores a visitor's play, unless a later one is there. A link may have so many testers under way.
func (db *Testers) Put(ctx context.Context, p Place, play Play, most int) error {
	return db.commit(ctx,
		require(errNoLink, `SELECT count(*) FROM links WHERE id = ?`, p.Link), db.room(p, most),
		db.put(newID(), p, "", play), db.fits(p.Project),
		// Strangers must never take the room that the owner needs to go on working.
		require(refuse(OverLimit, "the testers' saves have reached half of this server's limit of %g MB for their designer (--max-disk-mb)", float64(db.mostBytes)/(1<<20)),
			`SELECT total(length(progress) + length(save)) <= ?2 / 2 FROM testers
			WHERE project IN (SELECT id FROM projects WHERE owner = (SELECT owner FROM projects WHERE id = ?1))`, p.Project, db.mostBytes))
}

// Import stores a play that came by no link, and gives its id.
func (db *Testers) Import(ctx context.Context, project, label string, play Play) (string, error) {
	id := newID()
	return id, db.commit(ctx, db.put(id, Place{Project: project}, label, play), db.fits(project))
}

func (db *Testers) put(id string, p Place, label string, play Play) statement {
	return stmt(`INSERT INTO testers (id, project, link, visitor, started, seen, serial, progress, save, label, ordinal)
		VALUES (?1, ?2, nullif(?3, ''), ?4, ?5, ?5, ?6, ?7, ?8, coalesce((SELECT label FROM links WHERE id = ?3), ?9),
			(SELECT coalesce(max(ordinal), 0) + 1 FROM testers WHERE project = ?2))
		ON CONFLICT (link, visitor) DO UPDATE SET seen = ?5, serial = ?6, progress = ?7, save = ?8, run = NULL WHERE ?6 > serial`,
		id, p.Project, p.Link, p.Visitor, db.now().UnixMilli(), play.Serial, play.Progress, play.Save, label)
}

// SaveOf gives a visitor's last save, or nil if they have none.
func (db *Testers) SaveOf(ctx context.Context, p Place) (save []byte, err error) {
	err = db.read.QueryRowContext(ctx, `SELECT (SELECT save FROM testers WHERE link = ? AND visitor = ?)`, p.Link, p.Visitor).Scan(&save)
	return save, err
}

// List gives at most limit of a project's testers, the latest first, among those numbered below before.
func (db *Testers) List(ctx context.Context, project string, before, limit int64) ([]Tester, error) {
	return collect(ctx, db.read, stmt(`SELECT id, ordinal, label, visitor = '', started, seen, progress FROM testers
		WHERE project = ? AND ordinal < ? ORDER BY ordinal DESC LIMIT ?`, project, before, limit), func(t *Tester) []any {
		return []any{&t.ID, &t.Number, &t.Label, &t.Imported, millis{&t.Started}, millis{&t.Seen}, (*[]byte)(&t.Progress)}
	})
}

// A Saved play is a tester's last, with the id of the run that has been made of it, if one has.
type Saved struct {
	Play
	Number int64
	Run    string
}

// Get reads one of a project's testers.
func (db *Testers) Get(ctx context.Context, project, id string) (s Saved, err error) {
	err = db.read.QueryRowContext(ctx, `SELECT ordinal, coalesce(run, ''), serial, save FROM testers WHERE project = ? AND id = ?`, project, id).
		Scan(&s.Number, &s.Run, &s.Serial, &s.Save)
	if errors.Is(err, sql.ErrNoRows) {
		err = errNoTester
	}
	return s, err
}

// SetRun notes the run that has been made of a tester's save, unless they have sent another since.
func (db *Testers) SetRun(ctx context.Context, id string, serial int64, run string) error {
	return db.commit(ctx, stmt(`UPDATE testers SET run = ? WHERE id = ? AND serial = ?`, run, id, serial))
}

// Delete removes one of a project's testers, or with no id all of them.
func (db *Testers) Delete(ctx context.Context, project, id string) error {
	return db.commit(ctx,
		require(errNoTester, `SELECT ?2 = '' OR count(*) FROM testers WHERE project = ?1 AND id = ?2`, project, id),
		stmt(`DELETE FROM testers WHERE project = ?1 AND ?2 IN ('', id)`, project, id))
}
