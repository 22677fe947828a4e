package web

import (
	"cmp"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/httprate"

	"tickloom/graph/formula"
	accounts "tickloom/internal/account"
	"tickloom/internal/failure"
	"tickloom/store"
)

const (
	attemptWindow      = 5 * time.Minute
	attemptsPerName    = 10
	attemptsPerAddress = 50
	maxLabel           = 40
)

// attempts limits how fast passwords can be tried.
type attempts struct{ byAddress, byName *httprate.RateLimiter }

func newAttempts() attempts {
	return attempts{httprate.NewRateLimiter(attemptsPerAddress, attemptWindow), httprate.NewRateLimiter(attemptsPerName, attemptWindow)}
}

func (a attempts) count(w http.ResponseWriter, r *http.Request, name string) error {
	if a.byAddress.OnLimit(w, r, httprate.CanonicalizeIP(clientAddress(r))) || a.byName.OnLimit(w, r, formula.Fold(name)) {
		slog.Warn("too many attempts at a password", "address", clientAddress(r))
		return failure.New(tooOften, "there have been too many attempts; try again in %d minutes", attemptWindow/time.Minute)
	}
	return nil
}

// clientAddress believes X-Forwarded-For only from a proxy on this machine, and only the entry that the proxy added.
func clientAddress(r *http.Request) string {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	if chain := strings.Join(r.Header.Values("X-Forwarded-For"), ","); chain != "" && peer.Addr().IsLoopback() {
		return strings.TrimSpace(chain[strings.LastIndex(chain, ",")+1:])
	}
	return peer.Addr().Unmap().String()
}

// checkPassword gives the account that has this name and password, or else the zero Account.
func (s *server) checkPassword(w http.ResponseWriter, r *http.Request, name, typed string) (store.Account, error) {
	if err := s.team.attempts.count(w, r, name); err != nil {
		return store.Account{}, err
	}
	account, err := s.store.Accounts.Named(r.Context(), name)
	decoy, decoyErr := s.team.decoy()
	if err = cmp.Or(err, decoyErr); err != nil {
		return store.Account{}, err
	}
	if right, err := store.PasswordMatches(typed, cmp.Or(account.Password, decoy)); !right {
		// What was typed as a name is not logged, since it is sometimes a password.
		slog.Warn("wrong password", "account", account.Name, "address", clientAddress(r))
		return store.Account{}, err
	}
	return account, nil
}

// An entry is a form that lets someone in, as it was last sent.
type entry struct {
	name, refusal string
	// next is the page to show after signing in.
	next string
}

// refuse notes an error on the form, and gives its status.
func (e *entry) refuse(r *http.Request, err error) (status int) {
	body := describe(r, err)
	e.refusal = body.Message
	return statuses[body.Code]
}

// ownPath matches only what a browser cannot take for another site's address.
var ownPath = regexp.MustCompile(`^(/[\w-]+)+(\?[\w=&%.-]*)?$`)

func nextPage(r *http.Request) string { return cmp.Or(ownPath.FindString(r.FormValue("next")), "/") }

// signInAddress leads back to the page that was asked for, or that held the form.
func signInAddress(r *http.Request) string {
	back := r.URL
	if r.Method != http.MethodGet {
		back, _ = url.Parse(r.Referer())
	}
	if back == nil || !ownPath.MatchString(back.RequestURI()) {
		return "/signin"
	}
	return "/signin?next=" + url.QueryEscape(back.RequestURI())
}

func showSignIn(w http.ResponseWriter, r *http.Request) error {
	return render(w, r, signInPage(entry{next: nextPage(r)}))
}

func (s *server) signIn(w http.ResponseWriter, r *http.Request) error {
	form := entry{name: tidy(r.PostFormValue("name")), next: nextPage(r)}
	account, err := s.checkPassword(w, r, form.name, r.PostFormValue("password"))
	if account.ID == "" {
		status := form.refuse(r, cmp.Or(err, failure.New(notSignedIn, "the name or the password is wrong")))
		return renderStatus(w, r, status, signInPage(form))
	}
	return s.enter(w, r, account, form.next)
}

func (s *server) enter(w http.ResponseWriter, r *http.Request, account store.Account, next string) error {
	token, err := s.store.Accounts.CreatePass(r.Context(), account, store.SignIn, "")
	if err == nil {
		s.setCookie(w, signInCookie, token, store.SignIn.Lifetime())
		slog.Info("signed in", "account", account.Name, "address", clientAddress(r))
	}
	return redirect(w, r, next, err)
}

// signOut leaves the browser with no access, not even by the links that it has followed.
func (s *server) signOut(w http.ResponseWriter, r *http.Request) error {
	token := cookie(r, signInCookie)
	account, err := s.store.Accounts.Of(r.Context(), store.SignIn, token)
	if account.ID != "" {
		err = s.store.Accounts.SignOut(r.Context(), token)
		s.audiences.anyAccessChanged()
	}
	if err == nil {
		s.setCookie(w, signInCookie, "", 0)
		s.forgetLinks(w, r)
	}
	return redirect(w, r, "/signin", err)
}

func (s *server) showJoin(w http.ResponseWriter, r *http.Request) error {
	inviter, err := s.store.Accounts.Inviter(r.Context(), chi.URLParam(r, "token"))
	if err != nil {
		return err
	}
	return render(w, r, joinPage(inviter.Name, entry{}))
}

func (s *server) join(w http.ResponseWriter, r *http.Request) error {
	inviter, err := s.store.Accounts.Inviter(r.Context(), chi.URLParam(r, "token"))
	if err != nil {
		return err
	}
	form := entry{name: tidy(r.PostFormValue("name"))}
	account, err := s.createAccount(r, form.name)
	if err != nil {
		status := form.refuse(r, err)
		return renderStatus(w, r, status, joinPage(inviter.Name, form))
	}
	slog.Info("account made", "account", account.Name, "inviter", inviter.Name)
	return s.enter(w, r, account, "/")
}

func (s *server) createAccount(r *http.Request, name string) (store.Account, error) {
	if err := checkLabel(name); err != nil {
		return store.Account{}, err
	}
	hash, err := accounts.Hash(r.PostFormValue("password"), s.team.cost)
	if err != nil {
		return store.Account{}, err
	}
	return s.store.Accounts.Join(r.Context(), chi.URLParam(r, "token"), name, hash)
}

// tidy makes one plain space of each run of any, and drops those at the ends.
func tidy(text string) string { return strings.Join(strings.Fields(text), " ") }

// checkLabel holds the name of an account or of a pass to what a list can show.
func checkLabel(text string) error {
	unseen := func(c rune) bool { return !unicode.IsPrint(c) || c == utf8.RuneError }
	if text == "" || utf8.RuneCountInString(text) > maxLabel || strings.ContainsFunc(text, unseen) {
		return failure.New(failure.Invalid, "a name needs 1 to %d characters, none of them invisible", maxLabel)
	}
	return nil
}
