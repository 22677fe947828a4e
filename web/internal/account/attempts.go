package account

import (
	"log/slog"
	"net/http"
	"time"

	"github.com/go-chi/httprate"

	"tickloom/graph/formula"
	"tickloom/internal/failure"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

const attemptWindow = 5 * time.Minute

// Attempts limits how fast passwords can be tried.
type Attempts struct{ byAddress, byName *httprate.RateLimiter }

// NewAttempts allows so many tries in five minutes from one address, and at one name.
func NewAttempts(perAddress, perName int) Attempts {
	return Attempts{httprate.NewRateLimiter(perAddress, attemptWindow), httprate.NewRateLimiter(perName, attemptWindow)}
}

func (a Attempts) count(w http.ResponseWriter, r *http.Request, name string) error {
	if a.byAddress.OnLimit(w, r, httprate.CanonicalizeIP(httpx.ClientAddress(r))) || a.byName.OnLimit(w, r, formula.Fold(name)) {
		slog.Warn("too many attempts at a password", "address", httpx.ClientAddress(r))
		return failure.New(httpx.TooOften, "there have been too many attempts; try again in %d minutes", attemptWindow/time.Minute)
	}
	return nil
}

// checkPassword gives the account that has this name and password, or else the zero Account.
func (h *Handlers) checkPassword(w http.ResponseWriter, r *http.Request, name, typed string) (store.Account, error) {
	if err := h.Attempts.count(w, r, name); err != nil {
		return store.Account{}, err
	}
	return h.Team.Check(r.Context(), name, typed, httpx.ClientAddress(r))
}
