package room

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"

	"tickloom/internal/failure"
	"tickloom/internal/run/lockstep"
	"tickloom/web/internal/httpx"
)

// onPlayer guards a room's routes, and knows a player by the key that the tab has made up. The
// key counts only together with its link, so a seat cannot outlast the grant that it was taken with.
func (h *Handlers) onPlayer(needed httpx.Role, serve func(w http.ResponseWriter, r *http.Request, run httpx.RunRef, player string) error) http.HandlerFunc {
	return h.Gate.OnRun(needed, func(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
		key := r.URL.Query().Get("player")
		if len(key) < 16 {
			return failure.New(failure.Invalid, "the address needs player=KEY, with a secret of 16 characters or more that you make up and keep")
		}
		return serve(w, r, run, fmt.Sprintf("%x", sha256.Sum256([]byte(run.Grant.Link+" "+key))))
	})
}

func (h *Handlers) inviteToRoom(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	token, err := h.Gate.MakeLink(w, r, run.Project, httpx.RolePlay, "Invitation to a room")
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusCreated, map[string]string{"path": "/s/" + token + "?room=" + run.ID})
}

func (h *Handlers) streamRoom(w http.ResponseWriter, r *http.Request, run httpx.RunRef, player string) error {
	// An EventSource sends the header by itself, but a new one can only put it in the address.
	lastID := r.Header.Get("Last-Event-ID")
	if lastID == "" {
		lastID = r.URL.Query().Get("after")
	}
	return httpx.ToPage(w, h.Streams.Serve(w, r, run.Project, func(r *http.Request, _ string, send httpx.SendFunc) error {
		if engine := r.URL.Query(); engine.Has("engine") && engine.Get("engine") != string(h.Engine) {
			return httpx.SendJSON(send, lockstep.ClosedEvent, "the server now has another engine than this page; reload to join again")
		}
		err := h.Runs.Attend(r.Context(), run.ID, player, lastID, func(events []lockstep.Event) error {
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
	}))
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
