// Package account owns who may come in: names, passwords, sign-ins and passes.
package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"

	"tickloom/store"
)

// A Team is the accounts of a server in team mode. It is safe for concurrent use.
type Team struct {
	accounts *store.Accounts
	cost     store.Cost
	// decoy is a hash to check when a name has no account, so that the answer takes as long.
	decoy     func() (string, error)
	passEnded func()
}

// NewTeam gives a team that hashes passwords at a cost, and calls passEnded whenever a pass may have stopped working.
func NewTeam(accounts *store.Accounts, cost store.Cost, passEnded func()) *Team {
	decoy := sync.OnceValues(func() (string, error) { return hash(rand.Text(), cost) })
	return &Team{accounts, cost, decoy, passEnded}
}

// Admit refuses to serve accounts' projects with no sign-in. For a team
// that has no account yet, it gives the invitation that makes the first.
func Admit(ctx context.Context, accounts *store.Accounts, team bool) (invitation string, err error) {
	all, err := accounts.List(ctx)
	switch {
	case err != nil:
		return "", err
	case !team && len(all) > 0:
		return "", errors.New("this database has accounts, and personal mode would open their projects to anyone here; give --public-url")
	case !team || len(all) > 0:
		return "", nil
	}
	return accounts.InviteFirst(ctx)
}

// Check gives the account that has this name and password, or else the zero Account. The address is for the log.
func (t *Team) Check(ctx context.Context, name, password, address string) (store.Account, error) {
	named, err := t.accounts.Named(ctx, name)
	decoy, decoyErr := t.decoy()
	if err = cmp.Or(err, decoyErr); err != nil {
		return store.Account{}, err
	}
	if right, err := store.PasswordMatches(password, cmp.Or(named.Password, decoy)); !right {
		// What was typed as a name is not logged, since it is sometimes a password.
		slog.Warn("wrong password", "account", named.Name, "address", address)
		return store.Account{}, err
	}
	return named, nil
}

// Join spends an invitation on a new account.
func (t *Team) Join(ctx context.Context, invitation, name, password string) (store.Account, error) {
	if err := CheckLabel(name); err != nil {
		return store.Account{}, err
	}
	hashed, err := hash(password, t.cost)
	if err != nil {
		return store.Account{}, err
	}
	return t.accounts.Join(ctx, invitation, name, hashed)
}

// ChangePassword also signs the account out of every browser but the one that holds the token to keep.
func (t *Team) ChangePassword(ctx context.Context, of store.Account, password, keep string) error {
	hashed, err := hash(password, t.cost)
	if err != nil {
		return err
	}
	defer t.passEnded()
	return t.accounts.ChangePassword(ctx, of, hashed, keep)
}

// SignIn gives the token by which a browser acts as the account.
func (t *Team) SignIn(ctx context.Context, as store.Account) (token string, err error) {
	return t.accounts.CreatePass(ctx, as, store.SignIn, "")
}

// SignOut ends a browser's token. One that does not work costs no write, and disturbs no one.
func (t *Team) SignOut(ctx context.Context, token string) error {
	if holder, err := t.accounts.Of(ctx, store.SignIn, token); holder.ID == "" {
		return err
	}
	defer t.passEnded()
	return t.accounts.SignOut(ctx, token)
}

// CreatePass makes an API token or an invitation, and gives its token.
func (t *Team) CreatePass(ctx context.Context, by store.Account, kind store.PassKind, label string) (token string, err error) {
	if err := CheckLabel(label); err != nil {
		return "", err
	}
	return t.accounts.CreatePass(ctx, by, kind, label)
}

// RevokePass ends one of an account's passes for good.
func (t *Team) RevokePass(ctx context.Context, of store.Account, id string) error {
	defer t.passEnded()
	return t.accounts.RevokePass(ctx, of.ID, id)
}
