package web

import (
	"encoding/json"
	"net/http"
	"strconv"

	"github.com/go-chi/chi/v5"
	"golang.org/x/sync/errgroup"

	"tickloom/internal/failure"
	"tickloom/internal/live"
	"tickloom/internal/lockstep"
	"tickloom/internal/view"
	"tickloom/sim"
)

func (s *server) runRoutes(r chi.Router) {
	r.With(s.require(roleEdit)).Post("/api/projects/{project}/runs", handle(s.startRun))
	r.Get("/api/runs/{run}", s.onRun(roleView, s.showRun))
	r.Get("/api/runs/{run}/events", s.onRun(roleView, s.streamRun))
	r.Post("/api/runs/{run}/commands", s.onRun(roleEdit, s.commandRun))
	r.Delete("/api/runs/{run}", s.onRun(roleEdit, s.stopRun))
	r.Get("/runs/{run}/probe", s.onRun(roleView, s.probeRun))
	r.Get("/runs/{run}/units/{unit}", s.onRun(roleView, s.showUnit))
}

// A runRef is a run that the request has been found to have access to.
type runRef struct {
	id, project string
	grant       grant
}

// onRun guards the routes of the run in the URL by the request's role in its project.
func (s *server) onRun(needed role, serve func(http.ResponseWriter, *http.Request, runRef) error) http.HandlerFunc {
	return handle(func(w http.ResponseWriter, r *http.Request) error {
		id := chi.URLParam(r, "run")
		project, err := s.store.RunProject(r.Context(), id)
		if err != nil {
			return err
		}
		granted, err := s.authorize(r, project, needed)
		if err != nil {
			return err
		}
		return serve(w, withGrant(r, granted), runRef{id, project, granted})
	})
}

func (s *server) startRun(w http.ResponseWriter, r *http.Request) error {
	var posted struct {
		Scenario    string              `json:"scenario"`
		Parameters  map[string]sim.Text `json:"parameters"`
		Seed        sim.Text            `json:"seed"`
		Breakpoints []view.Place        `json:"breakpoints"`
		Room        *lockstep.Settings  `json:"room"`
	}
	if r.ContentLength != 0 {
		if err := readJSON(w, r, &posted); err != nil {
			return err
		}
	}
	setup := live.Setup{Scenario: posted.Scenario, Parameters: map[string]string{}, Room: posted.Room, Breakpoints: posted.Breakpoints}
	for name, value := range posted.Parameters {
		setup.Parameters[name] = string(value)
	}
	if posted.Seed != "" {
		var err error
		if setup.Seed, err = strconv.ParseUint(string(posted.Seed), 10, 64); err != nil {
			return failure.New(failure.Invalid, "the seed must be a whole number from 0 to 2^64-1, not %.40q", posted.Seed)
		}
	}
	id, err := s.start(r, setup)
	if err != nil {
		return err
	}
	w.Header().Set("Location", "/api/runs/"+id)
	return writeJSON(w, http.StatusCreated, map[string]string{"id": id})
}

func (s *server) start(r *http.Request, setup live.Setup) (id string, err error) {
	if setup.Room != nil && engineVersion() == "" {
		return "", errNoEngine
	}
	return s.runs.Start(r.Context(), projectID(r), setup)
}

func (s *server) showRun(w http.ResponseWriter, r *http.Request, run runRef) error {
	state, err := s.runs.State(r.Context(), run.id)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, json.RawMessage(state))
}

func (s *server) streamRun(w http.ResponseWriter, r *http.Request, run runRef) error {
	return s.serveStream(w, r, run.project, func(r *http.Request, _ string, send sendFunc) error {
		if !r.URL.Query().Has("arena") {
			return s.runs.Watch(r.Context(), run.id, live.Sender(send))
		}
		// The stream lasts until both have sent their last.
		group, ctx := errgroup.WithContext(r.Context())
		group.Go(func() error { return s.runs.Watch(ctx, run.id, live.Sender(send)) })
		group.Go(func() error { return s.runs.WatchArena(ctx, run.id, live.Sender(send)) })
		return group.Wait()
	})
}

// followRun is the source that puts the project's latest run on a tab's stream.
func (s *server) followRun(r *http.Request, project string, send sendFunc) error {
	return s.runs.Follow(r.Context(), project, live.Sender(send))
}

func (s *server) commandRun(w http.ResponseWriter, r *http.Request, run runRef) error {
	var command sim.Command
	if err := readJSON(w, r, &command); err != nil {
		return err
	}
	return s.applyCommand(w, r, run, command)
}

func (s *server) stopRun(w http.ResponseWriter, r *http.Request, run runRef) error {
	return s.applyCommand(w, r, run, sim.Command{Type: "stop"})
}

func (s *server) applyCommand(w http.ResponseWriter, r *http.Request, run runRef, command sim.Command) error {
	state, err := s.runs.Command(r.Context(), run.id, command)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, json.RawMessage(state))
}

func (s *server) probeRun(w http.ResponseWriter, r *http.Request, run runRef) error {
	query := r.URL.Query()
	probe := view.Probe{Place: view.Place{Graph: query.Get("graph"), Node: query.Get("node")}, Port: query.Get("port")}
	if err := s.runs.Probe(r.Context(), run.id, &probe); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, probe)
}

func (s *server) showUnit(w http.ResponseWriter, r *http.Request, run runRef) error {
	text := chi.URLParam(r, "unit")
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return failure.New(failure.Invalid, "a unit's id is a whole number, not %.40q", text)
	}
	unit := view.Unit{ID: id}
	if err := s.runs.Unit(r.Context(), run.id, &unit); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, unit)
}
