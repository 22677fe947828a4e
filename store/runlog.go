package store

import (
	"context"
	"time"
)

// A Moment is a point in a run.
type Moment struct {
	// Commands counts those applied so far.
	Commands int64
	Time     time.Duration
	Ticks    int64
	// Due is when Time fell due on the wall clock. A run that wakes catches up from there.
	Due time.Time
}

// A Command is one entry of a run's log. Its Moment counts it.
type Command struct {
	Moment
	JSON []byte
}

// A Snapshot is a run's whole state at one moment.
type Snapshot struct {
	Moment
	Hash string
	Data []byte
}

// AppendCommands adds to a run's log: all of them, or none.
func (db *Runs) AppendCommands(ctx context.Context, run string, commands ...Command) error {
	inserts := make([]statement, len(commands))
	for i, c := range commands {
		inserts[i] = c.insert(run)
	}
	return db.commit(ctx, inserts...)
}

func (c Command) insert(run string) statement {
	return stmt(`INSERT INTO run_commands VALUES (?, ?, ?, ?, ?, ?)`, run, c.Commands, c.Time, c.Ticks, c.Due.UnixNano(), c.JSON)
}

// Commands reads a run's log, leaving out the first skip commands.
func (db *Runs) Commands(ctx context.Context, run string, skip int64) ([]Command, error) {
	return collect(ctx, db.read,
		stmt(`SELECT serial, session_time, ticks, due_at, command FROM run_commands WHERE run_id = ? AND serial > ? ORDER BY serial`, run, skip),
		func(c *Command) []any { return append(c.fields(), &c.JSON) })
}

// SaveSnapshot adds a snapshot. A run wakes only from its latest, so the earlier ones keep
// just their hashes, and are thinned out to two for each doubling of age.
func (db *Runs) SaveSnapshot(ctx context.Context, run string, snapshot Snapshot) error {
	const latest = `(SELECT coalesce(max(serial), 0) FROM run_snapshots WHERE run_id = ?1)`
	return db.commit(ctx,
		stmt(`UPDATE run_snapshots SET snapshot = x'' WHERE run_id = ?1 AND serial = `+latest, run),
		stmt(`INSERT INTO run_snapshots VALUES (?1, `+latest+` + 1, ?2, ?3, ?4, ?5, ?6, ?7)`,
			run, snapshot.Commands, snapshot.Time, snapshot.Ticks, snapshot.Due.UnixNano(), snapshot.Hash, snapshot.Data),
		// serial & -serial is the greatest power of two that divides it.
		stmt(`DELETE FROM run_snapshots WHERE run_id = ?1 AND `+latest+` - serial >= 4 * (serial & -serial)`, run))
}

// LatestSnapshot reads a run's last snapshot, or nil if it has none.
func (db *Runs) LatestSnapshot(ctx context.Context, run string) (*Snapshot, error) {
	found, err := collect(ctx, db.read,
		stmt(`SELECT commands, session_time, ticks, due_at, hash, snapshot FROM run_snapshots WHERE run_id = ? ORDER BY serial DESC LIMIT 1`, run),
		func(s *Snapshot) []any { return append(s.fields(), &s.Hash, &s.Data) })
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

// Hashes lists a run's snapshots in order, without their data.
func (db *Runs) Hashes(ctx context.Context, run string) ([]Snapshot, error) {
	return collect(ctx, db.read, stmt(`SELECT commands, session_time, ticks, due_at, hash FROM run_snapshots WHERE run_id = ? ORDER BY serial`, run),
		func(s *Snapshot) []any { return append(s.fields(), &s.Hash) })
}

func (m *Moment) fields() []any { return []any{&m.Commands, &m.Time, &m.Ticks, nanos{&m.Due}} }

// nanos scans a column of Unix nanoseconds, which a run needs to catch up to the very tick.
type nanos struct{ into *time.Time }

func (n nanos) Scan(value any) error {
	ns, _ := value.(int64)
	*n.into = time.Unix(0, ns)
	return nil
}
