package stored

import (
	"testing"
	"time"

	"tickloom/internal/failure"
)

func (d *desk) firstAccount() Account {
	invitation, err := d.InviteFirst(d.t.Context())
	d.check(err)
	account, err := d.Join(d.t.Context(), invitation, "First", "hash")
	d.check(err)
	return account
}

func (d *desk) works(kind PassKind, token string) bool {
	account, err := d.AccountOf(d.t.Context(), kind, token)
	d.check(err)
	return account.ID != ""
}

func TestAPassWorksAsItsKindAndForItsLifetime(t *testing.T) {
	d := newDesk(t)
	account := d.firstAccount()
	for kind, days := range map[PassKind]int{Invitation: 7, SignIn: 30, APIToken: 10_000} {
		token, err := d.CreatePass(t.Context(), account, kind, "")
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
	d.check(d.ResetPassword(t.Context(), "FIRST", "another hash"))
	token, err := d.CreatePass(t.Context(), account, SignIn, "")
	d.check(err)
	if d.works(SignIn, token) {
		t.Error("the old password has let someone in")
	}
}

func TestAPasswordChangeThatAResetOvertakesSaysSo(t *testing.T) {
	d := newDesk(t)
	account := d.firstAccount()
	d.check(d.ResetPassword(t.Context(), "First", "another hash"))
	if err := d.ChangePassword(t.Context(), account, "a third", ""); !failure.Is(err, failure.Conflict) {
		t.Errorf("got %v", err)
	}
}

func TestTokensAreLimitedAndSignInsAreNot(t *testing.T) {
	d := newDesk(t)
	account := d.firstAccount()
	for _, kind := range []PassKind{APIToken, SignIn} {
		for made := range maxPasses + 1 {
			_, err := d.CreatePass(t.Context(), account, kind, "")
			if failure.Is(err, failure.OverLimit) != (kind == APIToken && made == maxPasses) {
				t.Fatalf("a %s after %d others: %v", kind, made, err)
			}
		}
	}
}
