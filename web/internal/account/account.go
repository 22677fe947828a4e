package account

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/go-chi/chi/v5"

	"tickloom/internal/account"
	"tickloom/internal/failure"
	"tickloom/store"
	"tickloom/web/internal/httpx"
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

func (h *Handlers) showAccount(w http.ResponseWriter, r *http.Request) error {
	page := accountData{me: httpx.GrantOf(r).Account}
	var errs [3]error
	page.team, errs[0] = h.Accounts.List(r.Context())
	page.tokens, errs[1] = h.Accounts.Passes(r.Context(), page.me.ID, store.APIToken)
	page.invitations, errs[2] = h.Accounts.Passes(r.Context(), page.me.ID, store.Invitation)
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	return httpx.Render(w, r, accountPage(page))
}

func (h *Handlers) changePassword(w http.ResponseWriter, r *http.Request) error {
	account, err := h.checkPassword(w, r, httpx.GrantOf(r).Account.Name, r.PostFormValue("current"))
	if account.ID == "" {
		return cmp.Or(err, failure.New(failure.Invalid, "the current password is wrong"))
	}
	if err := h.Team.ChangePassword(r.Context(), account, r.PostFormValue("password"), h.Gate.SignInToken(r)); err != nil {
		return err
	}
	httpx.Audit(r, "password changed")
	return httpx.Render(w, r, passwordChanged())
}

func (h *Handlers) createPass(list passList) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		label := account.Tidy(r.PostFormValue("label"))
		secret, err := h.Team.CreatePass(r.Context(), httpx.GrantOf(r).Account, list.kind, label)
		if err != nil {
			return err
		}
		httpx.Audit(r, string(list.kind)+" made", "label", label)
		if list.kind == store.Invitation {
			secret = h.Gate.Origin(r) + "/join/" + secret
		}
		return h.renderPasses(w, r, list, secret)
	}
}

func (h *Handlers) revokePass(list passList) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		if err := h.Team.RevokePass(r.Context(), httpx.GrantOf(r).Account, chi.URLParam(r, "pass")); err != nil {
			return err
		}
		httpx.Audit(r, string(list.kind)+" revoked")
		return h.renderPasses(w, r, list, "")
	}
}

// renderPasses shows a list, and the secret of a pass that has just been made.
func (h *Handlers) renderPasses(w http.ResponseWriter, r *http.Request, list passList, fresh string) error {
	passes, err := h.Accounts.Passes(r.Context(), httpx.GrantOf(r).Account.ID, list.kind)
	if err != nil {
		return err
	}
	return httpx.Render(w, r, passRows(list, passes, fresh))
}
