package web

import (
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"
	"golang.org/x/sync/errgroup"

	"tickloom/internal/failure"
	"tickloom/internal/run/live"
	"tickloom/internal/run/lockstep"
	"tickloom/sim"
	"tickloom/sim/view"
)

func (s *server) runRoutes(r chi.Router) {
	r.With(s.require(roleView)).Post("/api/projects/{project}/runs", handle(s.startRun))
	r.With(s.require(roleView)).Delete("/p/{project}/copies", handle(s.discardCopies))
	r.Get("/api/runs/{run}", s.onRun(roleView, s.showRun))
	r.Get("/api/runs/{run}/events", s.onRun(roleView, s.streamRun))
	r.Post("/api/runs/{run}/commands", s.onSteeredRun(s.commandRun))
	r.Delete("/api/runs/{run}", s.onSteeredRun(s.stopRun))
	r.Get("/runs/{run}/probe", s.onRun(roleView, s.probeRun))
	r.Get("/runs/{run}/units/{unit}", s.onRun(roleView, s.showUnit))
}

// A runRef is a run that the request has been found to have access to.
type runRef struct {
	id, project string
	grant       grant
}

type runHandler func(http.ResponseWriter, *http.Request, runRef) error

// onRun guards the routes of the run in the URL by the request's role in its project.
func (s *server) onRun(needed role, serve runHandler) http.HandlerFunc {
	return s.guardRun(needed, needed, serve)
}

// onSteeredRun guards the routes that change a run, which the visitor who has a copy may do too.
func (s *server) onSteeredRun(serve runHandler) http.HandlerFunc {
	return s.guardRun(roleToRun, roleView, serve)
}

func (s *server) guardRun(needed, neededForCopy role, serve runHandler) http.HandlerFunc {
	return handle(func(w http.ResponseWriter, r *http.Request) error {
		id, least := chi.URLParam(r, "run"), needed
		place, err := s.store.Runs.Place(r.Context(), id)
		if err != nil {
			return err
		}
		if place.Link != "" {
			least = neededForCopy
		}
		granted, err := s.authorize(r, place.Project, least)
		if err != nil {
			return err
		}
		if r = withGrant(r, granted); place.Link != "" && place != placeOf(r, place.Project) {
			return failure.New(failure.Forbidden, "this run is another visitor's copy")
		}
		return s.countUpload(r, func() error { return serve(w, r, runRef{id, place.Project, granted}) })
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

// start starts a run of the project in the URL, or a copy if the request may do no more.
func (s *server) start(r *http.Request, setup live.Setup) (id string, err error) {
	place := placeOf(r, projectID(r))
	switch {
	case setup.Room == nil:
	case place.Link != "":
		return "", failure.New(failure.Forbidden, "your link lets you run a copy but not open a room; fork the project to get your own")
	case engineVersion() == "":
		return "", errNoEngine
	}
	setup.Person, setup.Link, setup.Visitor = personOf(r), place.Link, place.Visitor
	return s.runs.Start(r.Context(), place.Project, setup)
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
		// The stream lasts until both have sent their last.
		group, ctx := errgroup.WithContext(r.Context())
		if r.URL.Query().Has("arena") {
			group.Go(func() error { return s.runs.WatchArena(ctx, run.id, live.Sender(send)) })
		}
		group.Go(func() error { return s.runs.Watch(ctx, run.id, live.Sender(send)) })
		err := group.Wait()
		if failure.Is(err, failure.OverLimit, failure.NotFound) {
			return sendJSON(send, "closed", err.Error())
		}
		return err
	})
}

// followRun is the source that puts the latest run on a tab's stream. One that a limit keeps
// from waking is tried again, and must not end the stream, which also carries the edits.
func (s *server) followRun(r *http.Request, project string, send sendFunc) error {
	for told := false; ; told = true {
		err := s.runs.Follow(r.Context(), placeOf(r, project), live.Sender(send))
		if !failure.Is(err, failure.OverLimit) {
			return err
		}
		if !told {
			if err := sendJSON(send, "notice", "the latest run cannot wake yet: "+err.Error()); err != nil {
				return err
			}
		}
		if !sleep(r.Context(), time.Second) {
			return nil
		}
	}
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
