package httpx

import (
	"cmp"
	"net/http"

	"github.com/go-chi/chi/v5"

	"tickloom/internal/failure"
	"tickloom/store"
)

// guard makes middleware that lets a request through if it is given a grant.
func (g *Gate) guard(decide func(*http.Request) (Grant, error)) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return Handle(func(w http.ResponseWriter, r *http.Request) error {
			granted, err := decide(r)
			if err != nil {
				return err
			}
			r = withGrant(r, granted)
			return g.countUpload(r, func() error {
				next.ServeHTTP(w, r)
				return nil
			})
		})
	}
}

// Require guards the routes of the project in the URL.
func (g *Gate) Require(needed Role) func(http.Handler) http.Handler {
	return g.guard(func(r *http.Request) (Grant, error) { return g.Authorize(r, ProjectID(r), needed) })
}

// Member guards the routes for whoever may have projects.
func (g *Gate) Member(next http.Handler) http.Handler { return g.guard(g.asMember)(next) }

// SignedIn guards the routes that manage an account.
func (g *Gate) SignedIn(next http.Handler) http.Handler { return g.guard(g.asSignedIn)(next) }

// Owner guards the routes for the owner of the project in the URL, deleted or not.
func (g *Gate) Owner(next http.Handler) http.Handler { return g.guard(g.asOwner)(next) }

// OwnerOfDeleted guards the routes of the list of deleted projects, where a link that the browser holds does not count.
func (g *Gate) OwnerOfDeleted(next http.Handler) http.Handler {
	return g.guard(g.asOwnerOfDeleted)(next)
}

// asMember admits whoever may have projects: anyone in personal mode, and an account in team mode.
func (g *Gate) asMember(r *http.Request) (Grant, error) {
	account, err := g.accountOf(r)
	if g.Team() && account.ID == "" {
		return Grant{}, cmp.Or(err, errSignIn)
	}
	return Grant{Account: account}, nil
}

// asSignedIn admits an account's browser and not its API tokens, so that a leaked token cannot make more.
func (g *Gate) asSignedIn(r *http.Request) (Grant, error) {
	account, err := g.store.Accounts.Of(r.Context(), store.SignIn, g.SignInToken(r))
	if err == nil && account.ID == "" {
		err = failure.New(NotSignedIn, "sign in with a browser to manage your account")
	}
	return Grant{Account: account}, err
}

// asOwnerOfDeleted admits the owner of the project in the URL, which may be one that Authorize does not find.
func (g *Gate) asOwnerOfDeleted(r *http.Request) (Grant, error) {
	granted, err := g.asMember(r)
	if err != nil {
		return Grant{}, err
	}
	owner, err := g.store.Projects.Owner(r.Context(), ProjectID(r))
	if err == nil && owner != granted.Account.ID {
		err = errPrivate
	}
	return granted, err
}

// asOwner admits the owner of the project in the URL, deleted or not.
func (g *Gate) asOwner(r *http.Request) (Grant, error) {
	granted, err := g.Authorize(r, ProjectID(r), RoleOwner)
	if failure.Is(err, failure.NotFound) {
		return g.asOwnerOfDeleted(r)
	}
	return granted, err
}

// ProjectID is the project in the URL.
func ProjectID(r *http.Request) string { return chi.URLParam(r, "project") }
