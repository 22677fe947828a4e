package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"tickloom/graph"
)

// maxIdleDrafts is how many projects stay in memory while nothing is using them.
const maxIdleDrafts = 32

// A draft is a project at its latest revision, held in memory so that an edit need not read it.
type draft struct {
	// users and lastUse are guarded by the lock of Projects, and the rest by the draft's own.
	users   int
	lastUse int64

	mu sync.Mutex
	// document is nil until it is loaded, and whenever it may differ from the database.
	document *graph.Document
	revision int64
	// checkpointSize and logSize are the bytes of the latest checkpoint, and of the batches since.
	checkpointSize, logSize int
	updated, versioned      time.Time
}

// withDraft calls use with the project loaded and locked.
func (db *Projects) withDraft(ctx context.Context, id string, use func(*draft) error) error {
	d := db.hold(id)
	defer db.release(d)
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.document == nil {
		if err := db.load(ctx, id, d); err != nil {
			return err
		}
	}
	returned := false
	defer func() {
		if !returned {
			d.document = nil // A panic may have left an edit half made.
		}
	}()
	err := use(d)
	returned = true
	return err
}

// keepDraft saves reading back a project that has just been made, which is usually opened next.
func (db *Projects) keepDraft(id string, document *graph.Document, size int, made time.Time) {
	d := db.hold(id)
	defer db.release(d)
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.updated.IsZero() { // Else someone has been quicker.
		d.document, d.checkpointSize, d.updated, d.versioned = document, size, made, made
	}
}

func (db *Projects) hold(id string) *draft {
	db.mu.Lock()
	defer db.mu.Unlock()
	d := db.drafts[id]
	if d == nil {
		d = &draft{}
		db.drafts[id] = d
	}
	db.uses++
	d.users, d.lastUse = d.users+1, db.uses
	return d
}

// release lets go of a draft, and drops the one that has been idle longest if there are too many.
func (db *Projects) release(d *draft) {
	db.mu.Lock()
	defer db.mu.Unlock()
	d.users--
	oldest, idle := "", 0
	for id, other := range db.drafts {
		if other.users == 0 {
			if idle++; idle == 1 || other.lastUse < db.drafts[oldest].lastUse {
				oldest = id
			}
		}
	}
	if idle > maxIdleDrafts {
		delete(db.drafts, oldest)
	}
}

func (db *Projects) load(ctx context.Context, id string, d *draft) error {
	summary, err := db.Summary(ctx, id)
	if err != nil {
		return err
	}
	d.revision, d.updated = summary.Revision, summary.Updated
	err = db.read.QueryRowContext(ctx, `SELECT created FROM versions WHERE project = ? ORDER BY revision DESC LIMIT 1`, id).Scan(millis{&d.versioned})
	if err != nil {
		return err
	}
	return db.replay(ctx, id, d)
}

// replay builds the draft's document, at the draft's revision, from a checkpoint and the batches since.
func (db *Projects) replay(ctx context.Context, id string, d *draft) error {
	var file []byte
	var base int64
	err := db.read.QueryRowContext(ctx,
		`SELECT revision, file FROM checkpoints WHERE project = ? AND revision <= ? ORDER BY revision DESC LIMIT 1`,
		id, d.revision).Scan(&base, &file)
	if errors.Is(err, sql.ErrNoRows) {
		return errCleared
	}
	if err != nil {
		return err
	}
	batches, err := db.batches(ctx, `revision > ? AND revision <= ? ORDER BY revision`, id, base, d.revision)
	if err != nil {
		return err
	}
	if int64(len(batches)) != d.revision-base {
		return errCleared
	}
	p, err := graph.Parse(file)
	var document *graph.Document
	if err == nil {
		document, err = graph.NewDocument(p)
	}
	d.checkpointSize, d.logSize = len(file), 0
	for i := 0; i < len(batches) && err == nil; i++ {
		var edits []graph.Edit
		if err = json.Unmarshal(batches[i].Edits, &edits); err == nil {
			_, err = graph.Apply(document, nil, edits)
		}
		d.logSize += len(batches[i].Edits)
	}
	if err != nil {
		return fmt.Errorf("project %s is damaged at or after revision %d: %w", id, base, err)
	}
	d.document = document
	return nil
}

func checkpoint(id string, revision int64, file []byte) statement {
	return stmt(`INSERT INTO checkpoints (project, revision, file) VALUES (?, ?, ?)`, id, revision, file)
}
