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
	// Halted says that the run waited at a breakpoint, and wakes there.
	Halted bool
}

// A Command is one entry of a run's log. Its Moment counts it.
type Command struct {
	Moment
	JSON []byte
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
	return stmt(`INSERT INTO run_commands VALUES (?, ?, ?, ?, ?, ?, ?)`, run, c.Commands, c.Time, c.Ticks, c.Due.UnixNano(), c.JSON, c.Halted)
}

// Commands reads a run's log, leaving out the first skip commands.
func (db *Runs) Commands(ctx context.Context, run string, skip int64) ([]Command, error) {
	return collect(ctx, db.read,
		stmt(`SELECT serial, session_time, ticks, due_at, halted, command FROM run_commands WHERE run_id = ? AND serial > ? ORDER BY serial`, run, skip),
		func(c *Command) []any { return append(c.fields(), &c.JSON) })
}

// Updates reads the update commands among a run's first so many.
func (db *Runs) Updates(ctx context.Context, run string, among int64) ([]Command, error) {
	return collect(ctx, db.read,
		stmt(`SELECT serial, session_time, ticks, due_at, halted, command FROM run_commands INDEXED BY run_updates
			WHERE run_id = ? AND serial <= ? AND instr(command, '{"type":"update"') = 1 ORDER BY serial`, run, among),
		func(c *Command) []any { return append(c.fields(), &c.JSON) })
}

func (m *Moment) fields() []any {
	return []any{&m.Commands, &m.Time, &m.Ticks, nanos{&m.Due}, &m.Halted}
}

// nanos scans a column of Unix nanoseconds, which a run needs to catch up to the very tick.
type nanos struct{ into *time.Time }

func (n nanos) Scan(value any) error {
	ns, _ := value.(int64)
	*n.into = time.Unix(0, ns)
	return nil
}
