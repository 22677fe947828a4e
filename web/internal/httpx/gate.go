package httpx

import (
	"net/http"
	"strings"

	"tickloom/internal/failure"
	"tickloom/internal/limit/quota"
	"tickloom/store"
)

// LargeBody is the size past which a request counts as an upload, since it is held in memory.
const LargeBody = 1 << 20

var (
	errSignIn   = failure.New(NotSignedIn, "you are not signed in")
	errBadToken = failure.New(NotSignedIn, "this API token is mistyped or has been revoked")
)

var errPrivate = failure.New(failure.Forbidden, "this project is private; ask its owner for a link")

// A Gate decides who a request is from and what it may do, and keeps the cookies that say so.
type Gate struct {
	store *store.Store
	// origin is a team's public address, and "" in personal mode.
	origin       string
	signInCookie string
	uploads      *quota.Counter
}

// NewGate gives the gate of a team that is reached at origin, or of personal mode if that is "".
// One person may have so many uploads under way.
func NewGate(db *store.Store, origin string, uploads int) *Gate {
	refusal := failure.New(failure.OverLimit, "one person or link may send %d requests of over 1 MB at once; wait for one", uploads)
	return &Gate{db, origin, signInCookie(origin), quota.New(uploads, refusal)}
}

// Team reports whether the server is in team mode.
func (g *Gate) Team() bool { return g.origin != "" }

// Origin is what the links that the server hands out start with.
func (g *Gate) Origin(r *http.Request) string {
	if !g.Team() {
		return "http://" + r.Host
	}
	return g.origin
}

// Authorize is the one place that decides who may do what with a project.
func (g *Gate) Authorize(r *http.Request, project string, needed Role) (Grant, error) {
	account, err := g.accountOf(r)
	if err != nil {
		return Grant{}, err
	}
	tokens := heldTokens(r, project)
	if g.Team() && account.ID == "" && tokens == nil {
		return Grant{}, errSignIn
	}
	summary, err := g.store.Projects.Summary(r.Context(), project)
	if err != nil {
		return Grant{}, err
	}
	// In personal mode everyone who reaches the server is the owner, unless they came by a link.
	if !g.Team() && tokens == nil || account.ID != "" && account.ID == summary.Owner {
		return Grant{Role: RoleOwner, Account: account}, nil
	}
	if tokens == nil {
		return Grant{}, errPrivate
	}
	link, err := g.bestLink(r, project, tokens)
	switch {
	case err != nil:
		return Grant{}, err
	case linkRoles[link.Role] < needed:
		return Grant{}, failure.New(failure.Forbidden, "%s", shortfall(linkRoles[link.Role], needed))
	}
	return Grant{linkRoles[link.Role], link.ID, account}, nil
}

// accountOf finds whose request this is, by its API token or else its cookie. It gives the zero Account for no one's.
func (g *Gate) accountOf(r *http.Request) (store.Account, error) {
	if !g.Team() {
		return store.Account{}, nil
	}
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		account, err := g.store.Accounts.Of(r.Context(), store.APIToken, strings.TrimSpace(token))
		if err == nil && account.ID == "" {
			err = errBadToken
		}
		return account, err
	}
	if token := g.SignInToken(r); token != "" {
		return g.store.Accounts.Of(r.Context(), store.SignIn, token)
	}
	return store.Account{}, nil
}

// countUpload calls serve, unless the request may be large and its person has too many such.
func (g *Gate) countUpload(r *http.Request, serve func() error) error {
	if r.ContentLength < 0 || r.ContentLength > LargeBody {
		release, err := g.uploads.Take(PersonOf(r))
		if err != nil {
			return err
		}
		defer release()
	}
	return serve()
}
