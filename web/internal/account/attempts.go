package account

import (
	"crypto/sha256"
	"log/slog"
	"net/http"
	"net/netip"
	"strconv"
	"sync"
	"time"

	"tickloom/graph/formula"
	"tickloom/internal/failure"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

const attemptWindow = 5 * time.Minute

// Attempts limits how fast passwords can be tried. It keeps each try, since the counters
// of a rate limiter only estimate a window, and let twice the limit through at its edge.
type Attempts struct {
	perAddress, perName int

	mu sync.Mutex
	// recent holds the tries of the last five minutes, the oldest first, and counts how many of them each key has.
	recent []attempt
	counts map[key]int
}

// A key is a hash, so that a long name takes no more room than a short one.
type key [sha256.Size]byte

type attempt struct {
	at            time.Time
	address, name key
}

// NewAttempts allows so many tries in any five minutes from one address, and at one name.
func NewAttempts(perAddress, perName int) *Attempts {
	return &Attempts{perAddress: perAddress, perName: perName, counts: map[key]int{}}
}

// allow counts a try, unless it is one too many.
func (a *Attempts) allow(address, name string, now time.Time) bool {
	// One household or host has a whole IPv6 /64.
	if parsed, err := netip.ParseAddr(address); err == nil && parsed.Unmap().Is6() {
		address = netip.PrefixFrom(parsed, 64).Masked().String()
	}
	next := attempt{now, sha256.Sum256([]byte("address " + address)), sha256.Sum256([]byte("name " + formula.Fold(name)))}
	a.mu.Lock()
	defer a.mu.Unlock()
	for ; len(a.recent) > 0 && now.Sub(a.recent[0].at) > attemptWindow; a.recent = a.recent[1:] {
		a.tally(a.recent[0], -1)
	}
	if a.counts[next.address] >= a.perAddress || a.counts[next.name] >= a.perName {
		return false
	}
	a.recent = append(a.recent, next)
	a.tally(next, 1)
	return true
}

func (a *Attempts) tally(try attempt, change int) {
	for _, k := range []key{try.address, try.name} {
		if a.counts[k] += change; a.counts[k] == 0 {
			delete(a.counts, k)
		}
	}
}

// checkPassword gives the account that has this name and password, or else the zero Account.
func (h *Handlers) checkPassword(w http.ResponseWriter, r *http.Request, name, typed string) (store.Account, error) {
	address := httpx.ClientAddress(r)
	if !h.Attempts.allow(address, name, time.Now()) {
		slog.Warn("too many attempts at a password", "address", address)
		w.Header().Set("Retry-After", strconv.Itoa(int(attemptWindow.Seconds())))
		return store.Account{}, failure.New(httpx.TooOften, "there have been too many attempts; try again in %d minutes", attemptWindow/time.Minute)
	}
	return h.Team.Check(r.Context(), name, typed, address)
}
