package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	accounts "tickloom/internal/account"
	"tickloom/internal/failure"
	"tickloom/store"
)

const (
	// recheckPeriod bounds how long a stream outlives a pass that has expired, or that the operator's reset has ended.
	recheckPeriod = 15 * time.Second
	maxFormSize   = 16 << 10
)

var (
	errSignIn   = failure.New(notSignedIn, "you are not signed in")
	errBadToken = failure.New(notSignedIn, "this API token is mistyped or has been revoked")
)

// A PublicURL is where people reach a team's server, such as https://loom.example.com.
type PublicURL struct{ origin string }

// UnmarshalText reads an http or https address with no path. An empty text gives the zero PublicURL.
func (u *PublicURL) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*u = PublicURL{}
		return nil
	}
	parsed, err := url.Parse(strings.ToLower(strings.TrimSpace(string(text))))
	if err != nil || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return fmt.Errorf("%q must look like https://loom.example.com", text)
	}
	if _, err := strconv.ParseUint(cmp.Or(parsed.Port(), "0"), 10, 16); err != nil {
		return fmt.Errorf("%q has a port above 65535", text)
	}
	origin := parsed.Scheme + "://" + parsed.Host
	if strings.TrimSuffix(parsed.String(), "/") != origin {
		return fmt.Errorf("%q must have nothing but its host, as in %s: Tickloom cannot be served under a path", text, origin)
	}
	// A browser leaves the usual port out of the origin that it sends.
	u.origin = strings.TrimSuffix(origin, map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme])
	return nil
}

// String gives the address with no closing slash, or "" for the zero PublicURL.
func (u PublicURL) String() string { return u.origin }

// A team is what a server has only in team mode.
type team struct {
	origin string
	cost   store.Cost
	// decoy is a hash to check when a name has no account, so that the answer takes as long.
	decoy    func() (string, error)
	attempts attempts
}

func newTeam(origin string, cost store.Cost) *team {
	decoy := sync.OnceValues(func() (string, error) { return accounts.Hash(rand.Text(), cost) })
	return &team{origin, cost, decoy, newAttempts()}
}

// admit refuses to serve accounts' projects with no sign-in. For a team
// that has no account yet, it gives the link that makes the first.
func (s *server) admit(ctx context.Context) (firstLink string, err error) {
	accounts, err := s.store.Accounts.List(ctx)
	switch {
	case err != nil:
		return "", err
	case s.team == nil && len(accounts) > 0:
		return "", errors.New("this database has accounts, and personal mode would open their projects to anyone here; give --public-url")
	case s.team == nil || len(accounts) > 0:
		return "", nil
	}
	token, err := s.store.Accounts.InviteFirst(ctx)
	return s.team.origin + "/join/" + token, err
}

// origin is what the links that the server hands out start with.
func (s *server) origin(r *http.Request) string {
	if s.team == nil {
		return "http://" + r.Host
	}
	return s.team.origin
}

func (s *server) teamRoutes(r chi.Router) {
	r = r.With(middleware.RequestSize(maxFormSize), s.keepsCookies)
	r.Get("/signin", handle(showSignIn))
	r.Post("/signin", handle(s.signIn))
	r.Post("/signout", handle(s.signOut))
	r.Get("/join/{token}", handle(s.showJoin))
	r.Post("/join/{token}", handle(s.join))

	r = r.With(s.guard(s.asSignedIn))
	r.Get("/account", handle(s.showAccount))
	r.Post("/account/password", handle(s.changePassword))
	for _, list := range []passList{apiTokens, invitations} {
		r.Post(list.path, handle(s.createPass(list)))
		r.Delete(list.path+"/{pass}", handle(s.revokePass(list)))
	}
}

// accountOf finds whose request this is, by its API token or else its cookie. It gives the zero Account for no one's.
func (s *server) accountOf(r *http.Request) (store.Account, error) {
	if s.team == nil {
		return store.Account{}, nil
	}
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		account, err := s.store.Accounts.Of(r.Context(), store.APIToken, strings.TrimSpace(token))
		if err == nil && account.ID == "" {
			err = errBadToken
		}
		return account, err
	}
	if token := cookie(r, signInCookie); token != "" {
		return s.store.Accounts.Of(r.Context(), store.SignIn, token)
	}
	return store.Account{}, nil
}

// asSignedIn admits an account's browser and not its API tokens, so that a leaked token cannot make more.
func (s *server) asSignedIn(r *http.Request) (grant, error) {
	account, err := s.store.Accounts.Of(r.Context(), store.SignIn, cookie(r, signInCookie))
	if err == nil && account.ID == "" {
		err = failure.New(notSignedIn, "sign in with a browser to manage your account")
	}
	return grant{account: account}, err
}

// recheckStreams has every stream check its access now and then, until the server stops.
func (s *server) recheckStreams() {
	for sleep(s.lifetime, recheckPeriod) {
		s.audiences.anyAccessChanged()
	}
}
