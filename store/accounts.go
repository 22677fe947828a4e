package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"tickloom/graph/formula"
)

// Accounts are the people of a team's server, and the passes that they have given out.
type Accounts struct{ *database }

// An Account is a person on a team's server. The zero Account is no one, and owns the projects of personal mode.
type Account struct {
	ID, Name string
	// Password is the password's hash.
	Password string
	Created  time.Time
}

func (db *Accounts) accounts(ctx context.Context, clause string, args ...any) ([]Account, error) {
	return collect(ctx, db.read, stmt(`SELECT id, name, password, created FROM accounts `+clause, args...), func(a *Account) []any {
		return []any{&a.ID, &a.Name, &a.Password, millis{&a.Created}}
	})
}

func (db *Accounts) account(ctx context.Context, clause string, args ...any) (Account, error) {
	found, err := db.accounts(ctx, clause, args...)
	if len(found) == 0 {
		return Account{}, err
	}
	return found[0], nil
}

// List gives the accounts by name.
func (db *Accounts) List(ctx context.Context) ([]Account, error) {
	return db.accounts(ctx, `ORDER BY folded`)
}

// Named finds an account, ignoring case. It gives the zero Account if there is none.
func (db *Accounts) Named(ctx context.Context, name string) (Account, error) {
	return db.account(ctx, `WHERE folded = ?`, formula.Fold(name))
}

// Join spends an invitation on a new account. The first account takes over the personal projects.
func (db *Accounts) Join(ctx context.Context, invitation, name, passwordHash string) (Account, error) {
	made := Account{newID(), name, passwordHash, db.now()}
	return made, db.commit(ctx,
		require(errNoInvitation, `SELECT count(*) > 0 FROM passes WHERE kind = ? AND token_hash = ? AND `+unexpired,
			Invitation, hashToken(invitation), made.Created.UnixMilli()),
		require(refuse(Conflict, "someone already has the name “%s”; choose another", name),
			`SELECT count(*) = 0 FROM accounts WHERE folded = ?`, formula.Fold(name)),
		stmt(`UPDATE projects SET owner = ? WHERE NOT EXISTS (SELECT 1 FROM accounts)`, made.ID),
		stmt(`UPDATE runs SET person = ? WHERE person = '' AND NOT EXISTS (SELECT 1 FROM accounts)`, made.ID),
		stmt(`UPDATE sweeps SET person = ? WHERE person = '' AND NOT EXISTS (SELECT 1 FROM accounts)`, made.ID),
		stmt(`INSERT INTO accounts (id, name, folded, password, created) VALUES (?, ?, ?, ?, ?)`,
			made.ID, name, formula.Fold(name), passwordHash, made.Created.UnixMilli()),
		stmt(`DELETE FROM passes WHERE token_hash = ?`, hashToken(invitation)),
	)
}

// ChangePassword also signs the account out of every browser but the one that holds the token to keep.
func (db *Accounts) ChangePassword(ctx context.Context, of Account, passwordHash, keep string) error {
	return db.commit(ctx,
		require(refuse(Conflict, "the password has just been changed elsewhere; sign in again"),
			`SELECT password = ? FROM accounts WHERE id = ?`, of.Password, of.ID),
		stmt(`UPDATE accounts SET password = ? WHERE id = ?`, passwordHash, of.ID),
		stmt(`DELETE FROM passes WHERE account = ? AND kind = ? AND token_hash != ?`, of.ID, SignIn, hashToken(keep)),
	)
}

// resetPassword sets the password of the account with that name, and ends all of its passes.
func (db *Accounts) resetPassword(ctx context.Context, name, passwordHash string) error {
	all, err := db.List(ctx)
	if err != nil {
		return err
	}
	var names []string
	for _, a := range all {
		if formula.Fold(a.Name) == formula.Fold(name) {
			return db.commit(ctx,
				stmt(`UPDATE accounts SET password = ? WHERE id = ?`, passwordHash, a.ID),
				stmt(`DELETE FROM passes WHERE account = ?`, a.ID),
			)
		}
		names = append(names, a.Name)
	}
	if len(names) == 0 {
		return errors.New("this database has no accounts; `tickloom serve --public-url URL` prints a link that makes the first")
	}
	return fmt.Errorf("no account is named %q; the accounts are %s", name, strings.Join(names, ", "))
}
