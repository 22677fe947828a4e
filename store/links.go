package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"time"
)

// Links are the share links of all projects.
type Links struct{ *database }

// A Link lets whoever holds its token into a project. Only the token's hash is stored.
type Link struct {
	ID, Project string
	// Role is what the link grants, such as "view".
	Role string
	// Label tells the owner who has it, and may be empty.
	Label   string
	Created time.Time
	// Revision is the project's when the link was made or last updated. A playtest gives its visitors that one.
	Revision int64
}

var errNoLink = refuse(Denied, "this link is mistyped or has been revoked; ask its owner for a new one")

func (db *Links) links(ctx context.Context, clause string, arg any) ([]Link, error) {
	return collect(ctx, db.read, stmt(`SELECT id, project, role, label, created, revision FROM links WHERE `+clause, arg), func(l *Link) []any {
		return []any{&l.ID, &l.Project, &l.Role, &l.Label, millis{&l.Created}, &l.Revision}
	})
}

// Create makes a link and gives its token, which cannot be read back later.
func (db *Links) Create(ctx context.Context, project, role, label string) (token string, err error) {
	token = rand.Text()
	return token, db.commit(ctx, stmt(`INSERT INTO links (id, project, token_hash, role, label, created, revision)
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, (SELECT revision FROM projects WHERE id = ?2))`,
		newID(), project, hashToken(token), role, label, db.now().UnixMilli()), db.fits(project))
}

// List gives a project's links, the latest first.
func (db *Links) List(ctx context.Context, project string) ([]Link, error) {
	return db.links(ctx, `project = ? ORDER BY rowid DESC`, project)
}

// ByToken finds the link that a token belongs to.
func (db *Links) ByToken(ctx context.Context, token string) (Link, error) {
	found, err := db.links(ctx, `token_hash = ?`, hashToken(token))
	if err != nil {
		return Link{}, err
	}
	if len(found) == 0 {
		return Link{}, errNoLink
	}
	return found[0], nil
}

// SetRevision sets a link's [Link.Revision].
func (db *Links) SetRevision(ctx context.Context, project, id string, revision int64) error {
	return db.commit(ctx, hasRevision(project, revision),
		require(refuse(Missing, "the project has no such link"), `SELECT count(*) FROM links WHERE project = ? AND id = ?`, project, id),
		stmt(`UPDATE links SET revision = ? WHERE id = ?`, revision, id))
}

// Revoke ends a link for good, and deletes the copies that were run through it. What its testers have played is kept.
func (db *Links) Revoke(ctx context.Context, project, id string) error {
	return db.commit(ctx, stmt(`DELETE FROM links WHERE project = ? AND id = ?`, project, id))
}

func hashToken(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}
