package store

import (
	"context"
	"errors"
	"log/slog"
)

// partSize is the most of a snapshot that one transaction writes, and so what anyone else's write may wait for.
const partSize = 1 << 20

// A Snapshot is a run's whole state at one moment.
type Snapshot struct {
	Moment
	Hash string
	Data []byte
}

const latestSerial = `(SELECT coalesce(max(serial), 0) FROM run_snapshots WHERE run_id = ?1)`

// SaveSnapshot adds a snapshot. A run wakes only from its latest, so the earlier ones keep just their
// hashes, and are thinned out to two for each doubling of age. A run has one saver at a time.
func (db *Runs) SaveSnapshot(ctx context.Context, run string, snapshot Snapshot) error {
	var latest int64
	if err := db.read.QueryRowContext(ctx, `SELECT `+latestSerial, run).Scan(&latest); err != nil {
		return err
	}
	return db.commitAfterParts(ctx, run, latest+1, snapshot.Data,
		stmt(`UPDATE run_snapshots SET snapshot = x'' WHERE run_id = ? AND serial = ?`, run, latest),
		snapshot.insert(run, latest+1),
		// serial & -serial is the greatest power of two that divides it.
		stmt(`DELETE FROM run_snapshots WHERE run_id = ? AND ? - serial >= 4 * (serial & -serial)`, run, latest+1))
}

// insert stores a snapshot with the first part of its data.
func (s Snapshot) insert(run string, serial int64) statement {
	return stmt(`INSERT INTO run_snapshots VALUES (?, ?, ?, ?, ?, ?, ?, coalesce(?, x''), ?)`,
		run, serial, s.Commands, s.Time, s.Ticks, s.Due.UnixNano(), s.Hash, s.Data[:min(len(s.Data), partSize)], s.Halted)
}

// commitAfterParts stores all but the first part of a snapshot's data, and then commits what makes it the run's latest.
func (db *Runs) commitAfterParts(ctx context.Context, run string, serial int64, data []byte, statements ...statement) error {
	// A crash may have left parts with this very serial.
	err := db.clearParts(ctx, run)
	for part := 1; part*partSize < len(data) && err == nil; part++ {
		err = db.commit(ctx, stmt(`INSERT INTO snapshot_parts VALUES (?, ?, ?, ?)`, run, serial, part, data[part*partSize:min((part+1)*partSize, len(data))]))
	}
	if err == nil {
		err = db.commit(ctx, statements...)
	}
	if left := db.clearParts(ctx, run); left != nil {
		slog.Warn("an old snapshot is kept until the next is saved", "run", run, "error", left)
	}
	return err
}

// clearParts deletes, one at a time, the parts that are not of a run's latest snapshot.
func (db *Runs) clearParts(ctx context.Context, run string) error {
	stale, err := collect(context.WithoutCancel(ctx), db.read, stmt(`SELECT serial, part FROM snapshot_parts WHERE run_id = ?1 AND serial != `+latestSerial, run),
		func(key *[2]int64) []any { return []any{&key[0], &key[1]} })
	for _, key := range stale {
		if err := db.commit(ctx, stmt(`DELETE FROM snapshot_parts WHERE run_id = ? AND serial = ? AND part = ?`, run, key[0], key[1])); err != nil {
			return err
		}
	}
	return err
}

// clearOrphans deletes the parts of branches that a crash kept from being made. It is for when no branch is under way.
func (db *Runs) clearOrphans(ctx context.Context) error {
	orphaned, err := collect(ctx, db.read, stmt(`SELECT DISTINCT run_id FROM snapshot_parts WHERE run_id NOT IN (SELECT id FROM runs)`),
		func(run *string) []any { return []any{run} })
	for _, run := range orphaned {
		err = errors.Join(err, db.clearParts(ctx, run))
	}
	return err
}

// PartsSize is how many bytes a run's last snapshot has beyond its first part.
func (db *Runs) PartsSize(ctx context.Context, run string) (size int64, err error) {
	err = db.read.QueryRowContext(ctx, `SELECT coalesce(sum(length(data)), 0) FROM snapshot_parts WHERE run_id = ?1 AND serial = `+latestSerial, run).Scan(&size)
	return size, err
}

// LatestSnapshot reads a run's last snapshot, or nil if it has none.
func (db *Runs) LatestSnapshot(ctx context.Context, run string) (*Snapshot, error) {
	// It is one query, so that all the parts are of one moment.
	parts, err := collect(ctx, db.read,
		stmt(`SELECT 0 AS part, commands, session_time, ticks, due_at, halted, hash, snapshot FROM run_snapshots WHERE run_id = ?1 AND serial = `+latestSerial+`
			UNION ALL SELECT part, 0, 0, 0, 0, 0, '', data FROM snapshot_parts WHERE run_id = ?1 AND serial = `+latestSerial+` ORDER BY part`, run),
		func(s *Snapshot) []any { return append(append([]any{new(int)}, s.fields()...), &s.Hash, &s.Data) })
	if len(parts) == 0 {
		return nil, err
	}
	whole := parts[0]
	if len(parts) > 1 {
		whole.Data = make([]byte, 0, len(parts)*partSize)
		for _, part := range parts {
			whole.Data = append(whole.Data, part.Data...)
		}
	}
	return &whole, err
}

// Hashes lists a run's snapshots in order, without their data.
func (db *Runs) Hashes(ctx context.Context, run string) ([]Snapshot, error) {
	return collect(ctx, db.read, stmt(`SELECT commands, session_time, ticks, due_at, halted, hash FROM run_snapshots WHERE run_id = ? ORDER BY serial`, run),
		func(s *Snapshot) []any { return append(s.fields(), &s.Hash) })
}
