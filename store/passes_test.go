package store

import (
	"testing"
	"time"
)

func (d *desk) firstAccount() Account {
	invitation, err := d.Accounts.InviteFirst(d.t.Context())
	d.check(err)
	account, err := d.Accounts.Join(d.t.Context(), invitation, "First", "hash")
	d.check(err)
	return account
}

func (d *desk) works(kind PassKind, token string) bool {
	account, err := d.Accounts.Of(d.t.Context(), kind, token)
	d.check(err)
	return account.ID != ""
}

func TestAPassWorksAsItsKindAndForItsLifetime(t *testing.T) {
	d := newDesk(t)
	account := d.firstAccount()
	for kind, days := range map[PassKind]int{Invitation: 7, SignIn: 30, APIToken: 10_000} {
		token, err := d.Accounts.CreatePass(t.Context(), account, kind, "")
		d.check(err)
		d.clock = d.clock.UTC().AddDate(0, 0, days).Add(-time.Second)
		for _, as := range []PassKind{Invitation, SignIn, APIToken} {
			if d.works(as, token) != (as == kind) {
				t.Errorf("a %s as a %s: works is %t", kind, as, as != kind)
			}
		}
		d.clock = d.clock.Add(time.Second)
		if d.works(kind, token) != (kind == APIToken) {
			t.Errorf("a %s after %d days: works is %t", kind, days, kind != APIToken)
		}
	}
}

func TestASignInThatAResetOvertakesIsVoid(t *testing.T) {
	d := newDesk(t)
	account := d.firstAccount()
	d.check(d.Accounts.resetPassword(t.Context(), "FIRST", "another hash"))
	token, err := d.Accounts.CreatePass(t.Context(), account, SignIn, "")
	d.check(err)
	if d.works(SignIn, token) {
		t.Error("the old password has let someone in")
	}
}

func TestAPasswordChangeThatAResetOvertakesSaysSo(t *testing.T) {
	d := newDesk(t)
	account := d.firstAccount()
	d.check(d.Accounts.resetPassword(t.Context(), "First", "another hash"))
	if err := d.Accounts.ChangePassword(t.Context(), account, "a third", ""); !is(err, Conflict) {
		t.Errorf("got %v", err)
	}
}

func TestTokensAreLimitedAndSignInsAreNot(t *testing.T) {
	d := newDesk(t)
	account := d.firstAccount()
	for _, kind := range []PassKind{APIToken, SignIn} {
		for made := range maxPasses + 1 {
			_, err := d.Accounts.CreatePass(t.Context(), account, kind, "")
			if is(err, OverLimit) != (kind == APIToken && made == maxPasses) {
				t.Fatalf("a %s after %d others: %v", kind, made, err)
			}
		}
	}
}
