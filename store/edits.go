package store

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"tickloom/graph"
)

const (
	// A checkpoint is written once the batches since the last one outweigh it, and
	// weigh at least minLogSize. Its cost per edit is then the same in any project.
	minLogSize = 64 << 10
	// An automatic version marks where editing paused, and every so often while it goes on.
	versionPause    = 5 * time.Minute
	versionInterval = 15 * time.Minute
	// These bound the batches that are worth sending in place of the whole project.
	maxCatchUp      = 500
	maxCatchUpBytes = 8 << 20
)

// A Batch is the primitive edits that led to a revision.
type Batch struct {
	Revision int64           `json:"revision"`
	ID       string          `json:"id"`
	Edits    json.RawMessage `json:"edits"`
	// Unmerged lists what was left out of an offer, for the tab that made it.
	Unmerged json.RawMessage `json:"unmerged,omitempty"`
}

func (db *Projects) batches(ctx context.Context, clause string, args ...any) ([]Batch, error) {
	return collect(ctx, db.read, stmt(`SELECT revision, id, edits, unmerged FROM batches WHERE project = ? AND `+clause, args...), func(b *Batch) []any {
		return []any{&b.Revision, &b.ID, (*[]byte)(&b.Edits), (*[]byte)(&b.Unmerged)}
	})
}

// Edit applies a batch of edits under the catalogue's rules, all or none. If a
// batch with that id has been applied already, it returns that one and changes nothing.
func (db *Projects) Edit(ctx context.Context, id string, c *graph.Catalogue, batchID string, edits []graph.Edit) (Batch, error) {
	return db.change(ctx, id, batchID, func(d *graph.Document) (graph.Change, []graph.Unmerged, error) {
		change, err := graph.Apply(d, c, edits)
		return change, nil, err
	})
}

// Merge is [Projects.Edit] for a tab's offer, of which some may be left out.
// If nothing of it is made, there is no new revision, and the batch has the latest.
func (db *Projects) Merge(ctx context.Context, id string, c *graph.Catalogue, batchID string, offer graph.Offer) (Batch, error) {
	return db.change(ctx, id, batchID, func(d *graph.Document) (graph.Change, []graph.Unmerged, error) {
		return graph.Merge(d, c, offer)
	})
}

func (db *Projects) change(
	ctx context.Context, id, batchID string, apply func(*graph.Document) (graph.Change, []graph.Unmerged, error),
) (batch Batch, err error) {
	if batchID == "" {
		batchID = newID()
	}
	err = db.withDraft(ctx, id, func(d *draft) error {
		earlier, err := db.batches(ctx, `id = ?`, id, batchID)
		if err != nil {
			return err
		}
		if len(earlier) > 0 {
			batch = earlier[0]
			return nil
		}
		change, unmerged, err := apply(d.document)
		if err != nil {
			return &Error{BadProject, err}
		}
		batch = Batch{Revision: d.revision, ID: batchID, Edits: []byte("[]")}
		if len(unmerged) > 0 {
			batch.Unmerged, _ = json.Marshal(unmerged) // It holds only numbers and text.
		}
		if len(change.Edits) == 0 {
			return nil
		}
		batch.Revision++
		if batch.Edits, err = json.Marshal(change.Edits); err == nil {
			err = db.save(ctx, id, d, batch)
		}
		// A page keeps trying a batch that is past the limit, so that must not cost a reading of the project.
		if is(err, OverLimit) {
			if _, stuck := graph.Apply(d.document, nil, change.Inverse); stuck == nil {
				return err
			}
		}
		if err != nil {
			d.document = nil
		}
		return err
	})
	return batch, err
}

// save commits a batch that has been applied to the draft.
func (db *Projects) save(ctx context.Context, id string, d *draft, batch Batch) error {
	now := db.now()
	versioned, checkpointSize, logSize := d.versioned, d.checkpointSize, d.logSize+len(batch.Edits)
	statements := []statement{
		stmt(`INSERT INTO batches (project, revision, id, edits, unmerged) VALUES (?, ?, ?, ?, ?)`,
			id, batch.Revision, batch.ID, []byte(batch.Edits), []byte(batch.Unmerged)),
		advance(id, d.document.Name(), batch.Revision, now),
	}
	if now.Sub(d.updated) >= versionPause || now.Sub(d.versioned) >= versionInterval {
		statements, versioned = append(statements, automaticVersion(id, d)), now
	}
	if logSize > max(checkpointSize, minLogSize) {
		file := d.document.Project().Encode()
		statements, checkpointSize, logSize = append(statements, checkpoint(id, batch.Revision, file)), len(file), 0
	}
	if err := db.commit(ctx, append(statements, db.fits(id))...); err != nil {
		return err
	}
	d.revision, d.updated, d.versioned, d.checkpointSize, d.logSize = batch.Revision, now, versioned, checkpointSize, logSize
	return nil
}

// listed is as much of a project's name as its lists carry.
func listed(name string) string { return fmt.Sprintf("%.200s", name) }

func advance(id, name string, revision int64, now time.Time) statement {
	return stmt(`UPDATE projects SET name = ?, revision = ?, updated = ? WHERE id = ?`, listed(name), revision, now.UnixMilli(), id)
}

// Since lists the batches that lead from a revision to the latest, which it also
// gives. They are nil if there is no short way there, and the project must be read anew.
func (db *Projects) Since(ctx context.Context, id string, revision int64) (batches []Batch, latest int64, err error) {
	summary, err := db.Summary(ctx, id)
	behind := summary.Revision - revision
	if err != nil || behind < 0 || behind > maxCatchUp {
		return nil, summary.Revision, err
	}
	const between = `revision > ?2 AND revision <= ?3`
	batches, err = db.batches(ctx, between+` AND (SELECT sum(length(edits)) FROM batches WHERE project = ?1 AND `+between+`) <= ?4 ORDER BY revision`,
		id, revision, summary.Revision, maxCatchUpBytes)
	if int64(len(batches)) != behind {
		batches = nil
	}
	return batches, summary.Revision, err
}
