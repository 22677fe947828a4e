package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"time"
)

// A PassKind says what a pass lets its holder do.
type PassKind string

// The kinds of pass.
const (
	SignIn     PassKind = "sign-in"    // lets a browser act as the account
	APIToken   PassKind = "token"      // lets a script act as the account
	Invitation PassKind = "invitation" // lets someone make one new account
)

// Lifetime is how long a pass of this kind works, or 0 if it works until it is revoked.
func (k PassKind) Lifetime() time.Duration {
	return map[PassKind]time.Duration{SignIn: 30 * 24 * time.Hour, Invitation: 7 * 24 * time.Hour}[k]
}

// A Pass is a secret token that an account has given out. Only the token's hash is stored.
type Pass struct {
	ID, Label string
	Created   time.Time
}

// maxPasses is how many API tokens, and how many invitations, an account may have.
const maxPasses = 100

var errNoInvitation = refuse(Denied, "this invitation is mistyped, used, revoked or over a week old; ask for a new one")

// unexpired is the condition on a pass that still works, given the time.
const unexpired = `(expires IS NULL OR expires > ?)`

func (db *Accounts) expiry(kind PassKind) sql.NullInt64 {
	return sql.NullInt64{Int64: db.now().Add(kind.Lifetime()).UnixMilli(), Valid: kind.Lifetime() > 0}
}

// CreatePass makes a pass and gives its token, which cannot be read back later.
// The token is void if the account's password has changed since the account was read.
func (db *Accounts) CreatePass(ctx context.Context, by Account, kind PassKind, label string) (token string, err error) {
	token = rand.Text()
	now := db.now().UnixMilli()
	return token, db.commit(ctx,
		stmt(`DELETE FROM passes WHERE NOT `+unexpired, now),
		require(refuse(OverLimit, "an account may have %d %ss; revoke one first", maxPasses, kind),
			`SELECT ?1 = ?2 OR count(*) < ?3 FROM passes WHERE account = ?4 AND kind = ?1`, kind, SignIn, maxPasses, by.ID),
		stmt(`INSERT INTO passes (id, kind, account, label, token_hash, created, expires)
			SELECT ?, ?, id, ?, ?, ?, ? FROM accounts WHERE id = ? AND password = ?`,
			newID(), kind, label, hashToken(token), now, db.expiry(kind), by.ID, by.Password),
	)
}

// InviteFirst makes the invitation for the first account, in place of any earlier one.
func (db *Accounts) InviteFirst(ctx context.Context) (token string, err error) {
	token = rand.Text()
	return token, db.commit(ctx,
		stmt(`DELETE FROM passes WHERE account IS NULL`),
		stmt(`INSERT INTO passes (id, kind, label, token_hash, created, expires) VALUES (?, ?, '', ?, ?, ?)`,
			newID(), Invitation, hashToken(token), db.now().UnixMilli(), db.expiry(Invitation)),
	)
}

func (db *Accounts) passes(ctx context.Context, kind PassKind, clause string, arg any) ([]Pass, error) {
	query := stmt(`SELECT id, label, created FROM passes WHERE kind = ? AND `+unexpired+` AND `+clause, kind, db.now().UnixMilli(), arg)
	return collect(ctx, db.read, query, func(p *Pass) []any { return []any{&p.ID, &p.Label, millis{&p.Created}} })
}

// Passes lists an account's passes that still work, the latest first.
func (db *Accounts) Passes(ctx context.Context, account string, kind PassKind) ([]Pass, error) {
	return db.passes(ctx, kind, `account = ? ORDER BY rowid DESC`, account)
}

// Of finds the account that gave out a token. It gives the zero Account if the token does not work.
func (db *Accounts) Of(ctx context.Context, kind PassKind, token string) (Account, error) {
	return db.account(ctx, `WHERE id = (SELECT account FROM passes WHERE token_hash = ? AND kind = ? AND `+unexpired+`)`,
		hashToken(token), kind, db.now().UnixMilli())
}

// Inviter finds who made an invitation, which is no one for the first account's. It fails if the invitation does not work.
func (db *Accounts) Inviter(ctx context.Context, token string) (Account, error) {
	found, err := db.passes(ctx, Invitation, `token_hash = ?`, hashToken(token))
	if err != nil {
		return Account{}, err
	}
	if len(found) == 0 {
		return Account{}, errNoInvitation
	}
	return db.Of(ctx, Invitation, token)
}

// RevokePass ends one of an account's passes for good.
func (db *Accounts) RevokePass(ctx context.Context, account, id string) error {
	return db.commit(ctx, stmt(`DELETE FROM passes WHERE account = ? AND id = ?`, account, id))
}

// SignOut ends the pass that a browser holds.
func (db *Accounts) SignOut(ctx context.Context, token string) error {
	return db.commit(ctx, stmt(`DELETE FROM passes WHERE kind = ? AND token_hash = ?`, SignIn, hashToken(token)))
}
