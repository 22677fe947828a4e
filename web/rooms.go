package web

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"sync"

	"github.com/go-chi/chi/v5"
	"github.com/zeebo/xxh3"

	"tickloom/internal/failure"
	"tickloom/internal/run/lockstep"
	"tickloom/static"
)

// roleHost may open a room, skip ahead in it and end it. Only the owner invites, since that makes a link.
const roleHost = roleEdit

func (s *server) roomRoutes(r chi.Router) {
	r.With(s.require(roleView)).Get("/p/{project}/rooms", handle(s.listRooms))
	r.With(s.require(roleHost)).Post("/p/{project}/rooms", handle(s.openRoom))
	r.Get("/rooms/{run}", s.onRun(roleView, s.showRoom))
	r.Post("/api/rooms/{run}/invitations", s.onRun(roleOwner, s.inviteToRoom))
	r.Get("/api/rooms/{run}/events", s.onPlayer(roleView, s.streamRoom))
	r.Post("/api/rooms/{run}/inputs", s.onPlayer(roleView, s.postToRoom))
	r.Post("/api/rooms/{run}/seat", s.onPlayer(rolePlay, s.takeSeat))
	r.Post("/api/rooms/{run}/start", s.onPlayer(rolePlay, s.startTurns))
}

var errNoEngine = failure.New(failure.Refused,
	"this build of Tickloom has no wasm engine, which rooms need: build it with `make install`, or run `go generate ./static` before `go build`")

// engineVersion names the very engine that this binary gives to browsers, or is "" if it has none.
var engineVersion = sync.OnceValue(func() string {
	engine, err := static.Files.ReadFile("engine/engine.wasm.gz")
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%s-%016x", lockstep.Version(), xxh3.Hash(engine))
})

// onPlayer guards a room's routes, and knows a player by the key that the tab has made up. The
// key counts only together with its link, so a seat cannot outlast the grant that it was taken with.
func (s *server) onPlayer(needed role, serve func(w http.ResponseWriter, r *http.Request, run runRef, player string) error) http.HandlerFunc {
	return s.onRun(needed, func(w http.ResponseWriter, r *http.Request, run runRef) error {
		key := r.URL.Query().Get("player")
		if len(key) < 16 {
			return failure.New(failure.Invalid, "the address needs player=KEY, with a secret of 16 characters or more that you make up and keep")
		}
		return serve(w, r, run, fmt.Sprintf("%x", sha256.Sum256([]byte(run.grant.link+" "+key))))
	})
}

func (s *server) inviteToRoom(w http.ResponseWriter, r *http.Request, run runRef) error {
	token, err := s.makeLink(w, r, run.project, rolePlay, "Invitation to a room")
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusCreated, map[string]string{"path": "/s/" + token + "?room=" + run.id})
}

func (s *server) streamRoom(w http.ResponseWriter, r *http.Request, run runRef, player string) error {
	// An EventSource sends the header by itself, but a new one can only put it in the address.
	lastID := r.Header.Get("Last-Event-ID")
	if lastID == "" {
		lastID = r.URL.Query().Get("after")
	}
	return toPage(w, s.serveStream(w, r, run.project, func(r *http.Request, _ string, send sendFunc) error {
		if engine := r.URL.Query(); engine.Has("engine") && engine.Get("engine") != engineVersion() {
			return sendJSON(send, lockstep.ClosedEvent, "the server now has another engine than this page; reload to join again")
		}
		err := s.runs.Attend(r.Context(), run.id, player, lastID, func(events []lockstep.Event) error {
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
			return sendJSON(send, lockstep.ClosedEvent, refusal.Message)
		}
		return err
	}))
}

func (s *server) postToRoom(w http.ResponseWriter, r *http.Request, run runRef, player string) error {
	var post lockstep.Post
	r.Body = http.MaxBytesReader(w, r.Body, lockstep.MaxPostSize)
	err := readJSON(w, r, &post)
	if errors.As(err, new(*http.MaxBytesError)) {
		return failure.New(failure.TooLarge, "a post to a room may have at most %d kB", lockstep.MaxPostSize>>10)
	}
	if err != nil {
		return err
	}
	receipt, err := s.runs.Post(r.Context(), run.id, player, run.grant.role >= roleHost, post)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, receipt)
}

func (s *server) takeSeat(w http.ResponseWriter, r *http.Request, run runRef, player string) error {
	var wish struct {
		Seat int    `json:"seat"`
		Name string `json:"name"`
	}
	if err := readJSON(w, r, &wish); err != nil {
		return err
	}
	return noContent(w, s.runs.Sit(r.Context(), run.id, player, wish.Seat, wish.Name))
}

func (s *server) startTurns(w http.ResponseWriter, r *http.Request, run runRef, player string) error {
	return noContent(w, s.runs.StartTurns(r.Context(), run.id, player))
}

func noContent(w http.ResponseWriter, err error) error {
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}
