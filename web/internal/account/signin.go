package account

import (
	"cmp"
	"log/slog"
	"net/http"

	"github.com/go-chi/chi/v5"

	"tickloom/internal/account"
	"tickloom/internal/failure"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

// An entry is a form that lets someone in, as it was last sent.
type entry struct {
	name, refusal string
	// next is the page to show after signing in.
	next string
}

// refuse notes an error on the form, and gives its status.
func (e *entry) refuse(r *http.Request, err error) (status int) {
	body := httpx.Describe(r, err)
	e.refusal = body.Message
	return body.Status()
}

func showSignIn(w http.ResponseWriter, r *http.Request) error {
	return httpx.Render(w, r, signInPage(entry{next: httpx.NextPage(r)}))
}

func (h *Handlers) signIn(w http.ResponseWriter, r *http.Request) error {
	form := entry{name: account.Tidy(r.PostFormValue("name")), next: httpx.NextPage(r)}
	account, err := h.checkPassword(w, r, form.name, r.PostFormValue("password"))
	if account.ID == "" {
		status := form.refuse(r, cmp.Or(err, failure.New(httpx.NotSignedIn, "the name or the password is wrong")))
		return httpx.RenderStatus(w, r, status, signInPage(form))
	}
	return h.enter(w, r, account, form.next)
}

func (h *Handlers) enter(w http.ResponseWriter, r *http.Request, account store.Account, next string) error {
	token, err := h.Team.SignIn(r.Context(), account)
	if err == nil {
		h.Gate.KeepSignIn(w, token)
		slog.Info("signed in", "account", account.Name, "address", httpx.ClientAddress(r))
	}
	return httpx.Redirect(w, r, next, err)
}

// signOut leaves the browser with no access, not even by the links that it has followed.
func (h *Handlers) signOut(w http.ResponseWriter, r *http.Request) error {
	err := h.Team.SignOut(r.Context(), h.Gate.SignInToken(r))
	if err == nil {
		h.Gate.KeepSignIn(w, "")
		h.Gate.ForgetLinks(w, r)
	}
	return httpx.Redirect(w, r, "/signin", err)
}

func (h *Handlers) showJoin(w http.ResponseWriter, r *http.Request) error {
	inviter, err := h.Accounts.Inviter(r.Context(), chi.URLParam(r, "token"))
	if err != nil {
		return err
	}
	return httpx.Render(w, r, joinPage(inviter.Name, entry{}))
}

func (h *Handlers) join(w http.ResponseWriter, r *http.Request) error {
	inviter, err := h.Accounts.Inviter(r.Context(), chi.URLParam(r, "token"))
	if err != nil {
		return err
	}
	form := entry{name: account.Tidy(r.PostFormValue("name"))}
	account, err := h.Team.Join(r.Context(), chi.URLParam(r, "token"), form.name, r.PostFormValue("password"))
	if err != nil {
		status := form.refuse(r, err)
		return httpx.RenderStatus(w, r, status, joinPage(inviter.Name, form))
	}
	slog.Info("account made", "account", account.Name, "inviter", inviter.Name)
	return h.enter(w, r, account, "/")
}
