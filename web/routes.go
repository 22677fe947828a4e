package web

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"tickloom/internal/failure"
	"tickloom/web/internal/account"
	"tickloom/web/internal/assets"
	"tickloom/web/internal/balance"
	"tickloom/web/internal/editor"
	"tickloom/web/internal/flowmap"
	"tickloom/web/internal/httpx"
	"tickloom/web/internal/project"
	"tickloom/web/internal/replay"
	"tickloom/web/internal/room"
	"tickloom/web/internal/run"
	"tickloom/web/internal/ship"
)

// routes is the route table: what guards every request, and then each feature's own routes.
func (s *server) routes() chi.Router {
	r := chi.NewRouter()
	r.Use(s.recordRequests, httpx.RecoverPanics, httpx.SetSafetyHeaders, s.gate.SameOriginWrites(), middleware.GetHead)
	if !s.gate.Team() {
		r.Use(httpx.LocalHostOnly)
	}
	r.NotFound(httpx.Handle(func(http.ResponseWriter, *http.Request) error {
		return failure.New(failure.NotFound, "there is nothing at this address")
	}))
	r.MethodNotAllowed(httpx.Handle(func(_ http.ResponseWriter, r *http.Request) error {
		return failure.New(httpx.WrongMethod, "this address does not take %s", r.Method)
	}))
	r.Get("/healthz", httpx.Handle(health))
	r.With(s.gate.Member).Get("/metrics", s.showMetrics)
	r.Get(assets.Prefix+"*", httpx.Handle(assets.Serve))

	page := chi.NewRouter()
	r.Mount("/p/{project}", page)
	s.bindFeatures(r, page)
	return r
}

// bindFeatures gives each feature its dependencies. What one needs of another, it is handed here.
func (s *server) bindFeatures(r, page chi.Router) {
	db := s.store
	if s.gate.Team() {
		accounts := &account.Handlers{
			Gate: s.gate, Team: s.accounts, Accounts: db.Accounts, Attempts: account.NewAttempts(attemptsPerAddress, s.team.attemptsPerName),
		}
		accounts.Bind(r)
	}

	runs := &run.Handlers{Gate: s.gate, Streams: s.streams, Runs: s.runs, Stored: db.Runs, Cores: s.cores, NoRooms: s.engine.Check()}
	runs.Bind(r)

	shipping := &ship.Handlers{
		Gate: s.gate, Streams: s.streams, Projects: db.Projects, Links: db.Links, Testers: db.Testers, Runs: s.runs, Cores: s.cores,
		Engine: s.gameEngine, MostUnderWay: s.limits.Runs,
	}
	shipping.Bind(r)

	projects := &project.Handlers{
		Gate: s.gate, Streams: s.streams, Projects: db.Projects, Links: db.Links, Open: s.open, Catalogue: s.catalogue,
		Cores: s.cores, Runs: s.runs, DiskBytes: s.limits.DiskBytes, CheckPlayable: shipping.CheckPlayable, Sources: []httpx.Source{runs.Follow},
	}
	projects.Bind(r, page)

	rooms := &room.Handlers{
		Gate: s.gate, Streams: s.streams, Runs: s.runs, Stored: db.Runs, Projects: db.Projects, Catalogue: s.catalogue,
		Engine: s.engine, Start: runs.Start,
	}
	rooms.Bind(r)

	replays := &replay.Handlers{Gate: s.gate, Streams: s.streams, Runs: s.runs, Stored: db.Runs, Projects: db.Projects, Cores: s.cores}
	replays.Bind(r, page)

	balancing := &balance.Handlers{
		Gate: s.gate, Streams: s.streams, Projects: db.Projects, Catalogue: s.catalogue, Cores: s.cores,
		Sweeps: s.sweeps, Stored: db.Sweeps, Runs: s.runs, MostRuns: s.limits.SweepRuns, Start: runs.Start,
	}
	balancing.Bind(page)

	maps := &flowmap.Handlers{Gate: s.gate, Projects: db.Projects, Runs: s.runs, Cores: s.cores}
	maps.Bind(r, page)

	pages := &editor.Handlers{Gate: s.gate, Projects: db.Projects, Runs: db.Runs, Catalogue: s.catalogue, Epoch: s.open.Epoch(), Replays: replays}
	pages.Bind(r, page)
}

func health(w http.ResponseWriter, _ *http.Request) error {
	return httpx.WriteJSON(w, http.StatusOK, map[string]string{"status": "ok"})
}
