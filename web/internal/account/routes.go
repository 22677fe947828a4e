// Package account serves what only team mode has: signing in, joining, and an account's passwords and passes.
package account

import (
	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"tickloom/internal/account"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

// Handlers serve signing in, joining, and the page of an account.
type Handlers struct {
	Gate     *httpx.Gate
	Team     *account.Team
	Accounts *store.Accounts
	Attempts *Attempts
}

// Bind adds the routes to r.
func (h *Handlers) Bind(r chi.Router) {
	r = r.With(middleware.RequestSize(maxFormSize), h.Gate.KeepsCookies)
	r.Get("/signin", httpx.Handle(showSignIn))
	r.Post("/signin", httpx.Handle(h.signIn))
	r.Post("/signout", httpx.Handle(h.signOut))
	r.Get("/join/{token}", httpx.Handle(h.showJoin))
	r.Post("/join/{token}", httpx.Handle(h.join))

	r = r.With(h.Gate.SignedIn)
	r.Get("/account", httpx.Handle(h.showAccount))
	r.Post("/account/password", httpx.Handle(h.changePassword))
	for _, list := range []passList{apiTokens, invitations} {
		r.Post(list.path, httpx.Handle(h.createPass(list)))
		r.Delete(list.path+"/{pass}", httpx.Handle(h.revokePass(list)))
	}
}

const maxFormSize = 16 << 10
