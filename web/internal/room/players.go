package room

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"tickloom/internal/failure"
	"tickloom/internal/run/lockstep"
	"tickloom/sim"
	"tickloom/web/internal/httpx"
)

// onPlayer guards a room's routes, and knows a player by the key that the tab has made up. With a link that
// cannot play the key is someone else's, so a seat lasts while any link lets its tab play, and no longer.
func (h *Handlers) onPlayer(needed httpx.Role, serve func(w http.ResponseWriter, r *http.Request, run httpx.RunRef, player string) error) http.HandlerFunc {
	return h.Gate.OnRun(needed, func(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
		key := r.URL.Query().Get("player")
		if len(key) < 16 {
			return failure.New(failure.Invalid, "the address needs player=KEY, with a secret of 16 characters or more that you make up and keep")
		}
		standing := ""
		if run.Grant.Role < httpx.RolePlay {
			standing = "spectator"
		}
		return serve(w, r, run, fmt.Sprintf("%x", sha256.Sum256([]byte(standing+" "+key))))
	})
}

func (h *Handlers) inviteToRoom(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	return h.Gate.OfferLink(w, r, run.Project, httpx.RolePlay, "Invitation to a room", url.Values{"room": {run.ID}})
}

// briefly has a tab ask more often than turns come, so that it holds nobody up.
var briefly = httpx.Brief{Lasts: 15 * time.Millisecond, Pause: 40 * time.Millisecond}

func (h *Handlers) streamRoom(w http.ResponseWriter, r *http.Request, run httpx.RunRef, player string) error {
	// An EventSource sends the header by itself, but a new one can only put it in the address.
	lastID := r.Header.Get("Last-Event-ID")
	if lastID == "" {
		lastID = r.URL.Query().Get("after")
	}
	return h.Streams.Follow(w, r, run.Project, briefly, func(r *http.Request, _ string, send httpx.SendFunc) error {
		if engine := r.URL.Query(); engine.Has("engine") && engine.Get("engine") != string(h.Engine) {
			return httpx.SendJSON(send, lockstep.ClosedEvent, "the server now has another engine than this page; reload to join again")
		}
		updates, _ := strconv.Atoi(r.URL.Query().Get("updates"))
		err := h.Runs.Attend(r.Context(), run.ID, player, lastID, updates, func(events []lockstep.Event) error {
			for _, event := range events {
				head := event.Name
				if event.ID != "" {
					head += "\nid: " + event.ID
				}
				if err := send(head, event.Data); err != nil {
					return err
				}
			}
			return nil
		})
		// A client tries again after any other failure, such as a restart.
		if refusal, ok := failure.As(err); ok && refusal.Code != failure.Unavailable {
			return httpx.SendJSON(send, lockstep.ClosedEvent, refusal.Message)
		}
		return err
	})
}

func (h *Handlers) postToRoom(w http.ResponseWriter, r *http.Request, run httpx.RunRef, player string) error {
	var post lockstep.Post
	r.Body = http.MaxBytesReader(w, r.Body, lockstep.MaxPostSize)
	err := httpx.ReadJSON(w, r, &post)
	if errors.As(err, new(*http.MaxBytesError)) {
		return failure.New(failure.TooLarge, "a post to a room may have at most %d kB", lockstep.MaxPostSize>>10)
	}
	if err != nil {
		return err
	}
	receipt, err := h.Runs.Post(r.Context(), run.ID, player, run.Grant.Role >= roleHost, post)
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusOK, receipt)
}

func (h *Handlers) takeSeat(w http.ResponseWriter, r *http.Request, run httpx.RunRef, player string) error {
	var wish struct {
		Seat int    `json:"seat"`
		Name string `json:"name"`
	}
	if err := httpx.ReadJSON(w, r, &wish); err != nil {
		return err
	}
	return httpx.NoContent(w, h.Runs.Sit(r.Context(), run.ID, player, wish.Seat, wish.Name))
}

func (h *Handlers) startTurns(w http.ResponseWriter, r *http.Request, run httpx.RunRef, player string) error {
	return httpx.NoContent(w, h.Runs.StartTurns(r.Context(), run.ID, player))
}

func (h *Handlers) paceRoom(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	var command sim.Command
	if err := httpx.ReadJSON(w, r, &command); err != nil {
		return err
	}
	return httpx.NoContent(w, h.Runs.Pace(r.Context(), run.ID, command))
}
