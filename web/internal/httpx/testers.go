package httpx

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"

	"tickloom/internal/failure"
	"tickloom/store"
)

const (
	// testerCookie is all that a tester has in place of an account. It is kept for as long as browsers allow.
	testerCookie = "tickloom_tester"
	testerKept   = 400 * 24 * time.Hour
)

var errNoCookie = failure.New(failure.Invalid, "this browser has not kept the playtest's cookie; allow cookies, and load the page again")

// OnPlaytest guards the routes of the playtest whose token is in the URL. Opening its page gives a browser its place there.
func (g *Gate) OnPlaytest(serve func(http.ResponseWriter, *http.Request, store.Link, store.Place) error) http.HandlerFunc {
	return Handle(func(w http.ResponseWriter, r *http.Request) error {
		token, tester := chi.URLParam(r, "token"), cookie(r, testerCookie)
		link, err := g.store.Links.ByToken(r.Context(), token)
		if err != nil {
			return err
		}
		if link.Role != RoleTest.String() {
			return failure.New(failure.Forbidden, "this link is not for a playtest")
		}
		if _, err := g.store.Projects.Summary(r.Context(), link.Project); err != nil {
			return err
		}
		if r.Method != http.MethodPut {
			// In personal mode, holding the link is what keeps a tester from being the owner.
			if _, err := g.FollowLink(w, r, token); err != nil {
				return err
			}
			tester = cmp.Or(tester, rand.Text())
			g.setCookie(w, testerCookie, tester, testerKept)
		} else if tester == "" {
			return errNoCookie
		}
		r = withGrant(r, Grant{Role: RoleTest, Link: link.ID})
		place := store.Place{Project: link.Project, Link: link.ID, Visitor: fmt.Sprintf("%x", sha256.Sum256([]byte(tester)))}
		return g.countUpload(r, func() error { return serve(w, r, link, place) })
	})
}
