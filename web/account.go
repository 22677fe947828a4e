package web

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/go-chi/chi/v5"

	accounts "tickloom/internal/account"
	"tickloom/internal/failure"
	"tickloom/store"
)

// A passList is the part of the account's page that makes and revokes one kind of pass.
type passList struct {
	kind store.PassKind
	path string

	title, about, question, action, secret string
}

var (
	apiTokens = passList{
		kind: store.APIToken, path: "/account/tokens", title: "API tokens",
		about:    "A script that sends “Authorization: Bearer TOKEN” can do with projects all that you can.",
		question: "What is it for?", action: "Create a token", secret: "Token",
	}
	invitations = passList{
		kind: store.Invitation, path: "/account/invitations", title: "Invitations",
		about:    "An invitation makes one account, and works for a week. Your projects stay private until you share a link.",
		question: "Who is it for?", action: "Create an invitation", secret: "Invitation",
	}
)

// accountData is what the account's page is rendered from.
type accountData struct {
	me                  store.Account
	team                []store.Account
	tokens, invitations []store.Pass
}

func (s *server) showAccount(w http.ResponseWriter, r *http.Request) error {
	page := accountData{me: grantOf(r).account}
	var errs [3]error
	page.team, errs[0] = s.store.Accounts.List(r.Context())
	page.tokens, errs[1] = s.store.Accounts.Passes(r.Context(), page.me.ID, store.APIToken)
	page.invitations, errs[2] = s.store.Accounts.Passes(r.Context(), page.me.ID, store.Invitation)
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	return render(w, r, accountPage(page))
}

func (s *server) changePassword(w http.ResponseWriter, r *http.Request) error {
	account, err := s.checkPassword(w, r, grantOf(r).account.Name, r.PostFormValue("current"))
	if account.ID == "" {
		return cmp.Or(err, failure.New(failure.Invalid, "the current password is wrong"))
	}
	hash, err := accounts.Hash(r.PostFormValue("password"), s.team.cost)
	if err != nil {
		return err
	}
	if err := s.store.Accounts.ChangePassword(r.Context(), account, hash, cookie(r, signInCookie)); err != nil {
		return err
	}
	s.audiences.anyAccessChanged()
	audit(r, "password changed")
	return render(w, r, passwordChanged())
}

func (s *server) createPass(list passList) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		label := tidy(r.PostFormValue("label"))
		if err := checkLabel(label); err != nil {
			return err
		}
		secret, err := s.store.Accounts.CreatePass(r.Context(), grantOf(r).account, list.kind, label)
		if err != nil {
			return err
		}
		audit(r, string(list.kind)+" made", "label", label)
		if list.kind == store.Invitation {
			secret = s.origin(r) + "/join/" + secret
		}
		return s.renderPasses(w, r, list, secret)
	}
}

func (s *server) revokePass(list passList) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		if err := s.store.Accounts.RevokePass(r.Context(), grantOf(r).account.ID, chi.URLParam(r, "pass")); err != nil {
			return err
		}
		audit(r, string(list.kind)+" revoked")
		s.audiences.anyAccessChanged()
		return s.renderPasses(w, r, list, "")
	}
}

// renderPasses shows a list, and the secret of a pass that has just been made.
func (s *server) renderPasses(w http.ResponseWriter, r *http.Request, list passList, fresh string) error {
	passes, err := s.store.Accounts.Passes(r.Context(), grantOf(r).account.ID, list.kind)
	if err != nil {
		return err
	}
	return render(w, r, passRows(list, passes, fresh))
}
