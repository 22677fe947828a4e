package store

import (
	"context"
)

var errCleared = refuse(Missing, "that revision has been cleared from the project's history")

// kept lists the revisions of project ?1 that outlast a clearing, each with that of the checkpoint that it is read from.
const kept = `WITH pinned (revision) AS (
		SELECT revision FROM versions WHERE project = ?1
		UNION SELECT revision FROM runs WHERE project = ?1
		UNION SELECT revision FROM sweeps WHERE project = ?1
		UNION SELECT revision FROM links WHERE project = ?1 AND role = 'test'
	), kept AS MATERIALIZED (
		SELECT revision AS last, (SELECT max(revision) FROM checkpoints WHERE project = ?1 AND revision <= pinned.revision) AS base FROM pinned
	) `

// ClearHistory deletes a project's past, but for its named versions and the revisions that runs,
// sweeps and playtests were made from. It never adds to what is stored, so it works at the limit on disk.
func (db *Projects) ClearHistory(ctx context.Context, id string) error {
	return db.withDraft(ctx, id, func(d *draft) error {
		file := d.document.Project().Encode()
		d.document = nil // Its sizes are those of what is about to go.
		return db.commit(ctx,
			stmt(`DELETE FROM versions WHERE project = ? AND name = ''`, id),
			// The latest revision gets a checkpoint of its own if that frees more than it takes.
			stmt(kept+`, latest AS (SELECT revision, file FROM checkpoints WHERE project = ?1 ORDER BY revision DESC LIMIT 1),
				needed AS (SELECT max(last) AS last FROM kept, latest WHERE base = latest.revision)
				INSERT INTO checkpoints (project, revision, file) SELECT ?1, ?2, ?3 FROM latest, needed
				WHERE ?2 > latest.revision AND length(?3) < iif(needed.last IS NULL, length(latest.file), 0) +
					(SELECT total(length(edits)) FROM batches WHERE project = ?1 AND revision > coalesce(needed.last, latest.revision))`,
				id, d.revision, file),
			unnamedVersion(id, d.revision, "History cleared", db.now()),
			stmt(kept+`DELETE FROM batches WHERE project = ?1 AND revision NOT IN (
				SELECT revision FROM (SELECT base, max(last) AS last FROM kept GROUP BY base)
				CROSS JOIN batches ON project = ?1 AND revision > base AND revision <= last)`, id),
			stmt(kept+`DELETE FROM checkpoints WHERE project = ?1 AND revision NOT IN (SELECT base FROM kept)`, id),
		)
	})
}

// hasRevision checks that a revision has not been cleared since it was read.
func hasRevision(project string, revision int64) statement {
	return require(errCleared, `SELECT coalesce(?2 - base = (SELECT count(*) FROM batches WHERE project = ?1 AND revision > base AND revision <= ?2), false)
		FROM (SELECT max(revision) AS base FROM checkpoints WHERE project = ?1 AND revision <= ?2)`, project, revision)
}
