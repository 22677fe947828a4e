package store

import "context"

// A Resumption is the snapshot from which a run went on under a newer engine. Its moment has no Due.
type Resumption struct {
	Snapshot
	Engine int
}

func (r Resumption) insert(run string) statement {
	return stmt(`INSERT INTO run_resumptions VALUES (?, ?, ?, ?, ?, ?, ?)`, run, r.Engine, r.Commands, r.Time, r.Ticks, r.Hash, r.Data)
}

// Resume hands a run to a newer engine, with the commands after the snapshot as that engine
// has carried them out, and its notice. With no snapshot, the whole run is that engine's.
func (db *Runs) Resume(ctx context.Context, run string, from Resumption, commands []Command, notice string) error {
	statements := []statement{stmt(`UPDATE runs SET notice = ? WHERE id = ?`, notice, run), from.insert(run)}
	if from.Data == nil {
		statements[1] = stmt(`UPDATE runs SET engine = ? WHERE id = ?`, from.Engine, run)
	}
	for _, c := range commands {
		statements = append(statements,
			stmt(`UPDATE run_commands SET session_time = ?, ticks = ?, command = ? WHERE run_id = ? AND serial = ?`, c.Time, c.Ticks, c.JSON, run, c.Commands))
	}
	return db.commit(ctx, statements...)
}

// Resumptions lists a run's, in order.
func (db *Runs) Resumptions(ctx context.Context, run string) ([]Resumption, error) {
	return collect(ctx, db.read,
		stmt(`SELECT engine, commands, session_time, ticks, hash, snapshot FROM run_resumptions WHERE run_id = ? ORDER BY engine`, run),
		func(r *Resumption) []any { return []any{&r.Engine, &r.Commands, &r.Time, &r.Ticks, &r.Hash, &r.Data} })
}
