// Package balance serves the balancing tools: forecasts, fits, goal seek, what matters, sweeps, players, findings and reports.
package balance

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"tickloom/graph"
	"tickloom/internal/balance"
	"tickloom/internal/limit/cores"
	"tickloom/internal/run/live"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

// Handlers serve forecasts, searches and sweeps.
type Handlers struct {
	Gate      *httpx.Gate
	Streams   *httpx.Streams
	Projects  *store.Projects
	Catalogue *graph.Catalogue
	Cores     *cores.Pool
	Sweeps    *balance.Sweeps
	Stored    *store.Sweeps
	Runs      *live.Runs
	// MostRuns is how many one fit may make.
	MostRuns int
	// Start starts a run of the project in the URL, as far as the request may.
	Start func(*http.Request, live.Setup) (id string, err error)
}

// Bind adds the routes to page, which is under a project's address.
func (h *Handlers) Bind(page chi.Router) {
	view, edit := h.Gate.Require(httpx.RoleView), h.Gate.Require(httpx.RoleEdit)
	page.With(view).Get("/outline", httpx.Handle(h.showOutline))
	page.With(view).Post("/forecast", httpx.Handle(h.forecast))
	page.With(view).Post("/forecast/moment", httpx.Handle(h.showMoment))
	page.With(view).Post("/seek", httpx.Handle(h.seekGoal))
	page.With(edit).Post("/fit", httpx.Handle(h.fitTargets))
	page.With(view).Post("/matters", httpx.Handle(h.studyParameters))
	page.With(view).Post("/players", httpx.Handle(h.runPlayers))
	page.With(view).Post("/findings", httpx.Handle(h.findFlaws))
	page.With(view).Post("/report", httpx.Handle(h.makeReport))

	page.With(view).Get("/sweeps", httpx.Handle(h.listSweeps))
	page.With(edit).Post("/sweeps", httpx.Handle(h.startSweep))
	page.With(view).Get("/sweeps/{sweep}", h.onSweep(h.showSweep))
	page.With(view).Get("/sweeps/{sweep}/csv", h.onSweep(h.exportSweep))
	page.With(edit).Post("/sweeps/{sweep}/cancel", h.onSweep(h.cancelSweep))
	page.With(edit).Delete("/sweeps/{sweep}", h.onSweep(h.deleteSweep))
	page.With(edit).Post("/sweeps/{sweep}/runs/{row}", h.onSweep(h.openSweepRow))
}
