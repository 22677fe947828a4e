package run

import (
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"tickloom/internal/failure"
	"tickloom/internal/run/live"
	"tickloom/internal/run/lockstep"
	"tickloom/sim"
	"tickloom/sim/view"
	"tickloom/web/internal/httpx"
)

func (h *Handlers) startRun(w http.ResponseWriter, r *http.Request) error {
	var posted struct {
		Scenario    string              `json:"scenario"`
		Parameters  map[string]sim.Text `json:"parameters"`
		Seed        sim.Text            `json:"seed"`
		Breakpoints []view.Place        `json:"breakpoints"`
		Room        *lockstep.Settings  `json:"room"`
		Follow      bool                `json:"follow"`
	}
	if r.ContentLength != 0 {
		if err := httpx.ReadJSON(w, r, &posted); err != nil {
			return err
		}
	}
	setup := live.Setup{Scenario: posted.Scenario, Parameters: map[string]string{}, Room: posted.Room, Breakpoints: posted.Breakpoints, Follow: posted.Follow}
	for name, value := range posted.Parameters {
		setup.Parameters[name] = string(value)
	}
	if posted.Seed != "" {
		var err error
		if setup.Seed, err = strconv.ParseUint(string(posted.Seed), 10, 64); err != nil {
			return failure.New(failure.Invalid, "the seed must be a whole number from 0 to 2^64-1, not %.40q", posted.Seed)
		}
	}
	id, err := h.Start(r, setup)
	if err != nil {
		return err
	}
	w.Header().Set("Location", "/api/runs/"+id)
	return httpx.WriteJSON(w, http.StatusCreated, map[string]string{"id": id})
}

// restartRun starts a run like one of the project's, and says which values it has kept.
func (h *Handlers) restartRun(w http.ResponseWriter, r *http.Request) error {
	var posted struct {
		Run         string       `json:"run"`
		Breakpoints []view.Place `json:"breakpoints"`
		Follow      bool         `json:"follow"`
	}
	if err := httpx.ReadJSON(w, r, &posted); err != nil {
		return err
	}
	setup, err := h.Runs.Again(r.Context(), httpx.ProjectID(r), posted.Run)
	if err != nil {
		return err
	}
	setup.Breakpoints, setup.Follow = posted.Breakpoints, posted.Follow
	id, err := h.Start(r, setup)
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusCreated, map[string]any{"id": id, "parameters": setup.Parameters})
}

// Start starts a run of the project in the URL, or a copy if the request may do no more.
func (h *Handlers) Start(r *http.Request, setup live.Setup) (id string, err error) {
	place := httpx.PlaceOf(r, httpx.ProjectID(r))
	switch {
	case setup.Room == nil:
	case place.Link != "":
		return "", failure.New(failure.Forbidden, "your link lets you run a copy but not open a room; fork the project to get your own")
	case h.NoRooms != nil:
		return "", h.NoRooms
	}
	setup.Person, setup.Link, setup.Visitor, setup.Editor = httpx.PersonOf(r), place.Link, place.Visitor, httpx.BrowserOf(r)
	return h.Runs.Start(r.Context(), place.Project, setup)
}

func (h *Handlers) showRun(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	state, err := h.Runs.State(r.Context(), run.ID)
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusOK, json.RawMessage(state))
}

func (h *Handlers) streamRun(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	return h.Streams.Serve(w, r, run.Project, func(r *http.Request, _ string, send httpx.SendFunc) error {
		// The stream lasts until both have sent their last.
		group, ctx := errgroup.WithContext(r.Context())
		if r.URL.Query().Has("arena") {
			group.Go(func() error { return h.Runs.WatchArena(ctx, run.ID, live.Sender(send)) })
		}
		group.Go(func() error { return h.Runs.Watch(ctx, run.ID, live.Sender(send)) })
		err := group.Wait()
		if failure.Is(err, failure.OverLimit, failure.NotFound) {
			return httpx.SendJSON(send, "closed", err.Error())
		}
		return err
	})
}

// Follow is the source that puts the latest run, or the one that it names, on a tab's stream. One that a limit keeps
// from waking is tried again, and must not end the stream, which also carries the edits.
func (h *Handlers) Follow(r *http.Request, project string, send httpx.SendFunc) error {
	for told := false; ; told = true {
		err := h.Runs.Follow(r.Context(), httpx.PlaceOf(r, project), r.URL.Query().Get("run"), live.Sender(send))
		if !failure.Is(err, failure.OverLimit) {
			return err
		}
		if !told {
			if err := httpx.SendJSON(send, "notice", "the latest run cannot wake yet: "+err.Error()); err != nil {
				return err
			}
		}
		if !httpx.Sleep(r.Context(), time.Second) {
			return nil
		}
	}
}

func (h *Handlers) commandRun(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	var command sim.Command
	if err := httpx.ReadJSON(w, r, &command); err != nil {
		return err
	}
	return h.applyCommand(w, r, run, command)
}

func (h *Handlers) setFollowing(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	var follow bool
	if err := httpx.ReadJSON(w, r, &follow); err != nil {
		return err
	}
	return httpx.NoContent(w, h.Runs.SetFollowing(r.Context(), run.ID, follow))
}

func (h *Handlers) stopRun(w http.ResponseWriter, r *http.Request, run httpx.RunRef) error {
	return h.applyCommand(w, r, run, sim.Command{Type: "stop"})
}

func (h *Handlers) applyCommand(w http.ResponseWriter, r *http.Request, run httpx.RunRef, command sim.Command) error {
	state, err := h.Runs.Command(r.Context(), run.ID, command)
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusOK, json.RawMessage(state))
}

// discardCopies takes a visitor back to the project's own run.
func (h *Handlers) discardCopies(w http.ResponseWriter, r *http.Request) error {
	if err := h.Stored.DeleteCopies(r.Context(), httpx.PlaceOf(r, httpx.ProjectID(r))); err != nil {
		return err
	}
	return httpx.NoContent(w, h.Runs.DropDeleted(r.Context(), httpx.ProjectID(r)))
}
