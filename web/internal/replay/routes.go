// Package replay serves a project's past runs: their list, their files, travel
// through them, and the runs that are made from them.
package replay

import (
	"github.com/go-chi/chi/v5"

	"tickloom/internal/limit/cores"
	"tickloom/internal/run/live"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

// Handlers serve a project's past runs.
type Handlers struct {
	Gate     *httpx.Gate
	Streams  *httpx.Streams
	Runs     *live.Runs
	Stored   *store.Runs
	Projects *store.Projects
	Cores    *cores.Pool
}

// Bind adds the routes to r, and those under a project's address to page.
func (h *Handlers) Bind(r, page chi.Router) {
	page.With(h.Gate.Require(httpx.RoleView)).Get("/runs", httpx.Handle(h.showRuns))
	r.With(h.Gate.Require(httpx.RoleView)).Get("/api/projects/{project}/runs", httpx.Handle(h.listRuns))
	r.With(h.Gate.Require(httpx.RoleToRun)).Delete("/api/projects/{project}/runs", httpx.Handle(h.deleteEndedRuns))
	r.With(h.Gate.Require(httpx.RoleToRun)).Delete("/api/projects/{project}/runs/{run}", httpx.Handle(h.deleteRun))
	r.Get("/api/runs/{run}/replay", h.Gate.OnRun(httpx.RoleView, h.exportReplay))
	r.Post("/api/runs/{run}/branch", h.Gate.OnRun(httpx.RoleToRun, h.branchRun))
	r.Post("/api/runs/{run}/rerun", h.Gate.OnRun(httpx.RoleToRun, h.rerun))
	r.With(h.Gate.Member).Post("/api/replays", httpx.Handle(h.importReplay))

	r.Post("/runs/{run}/moment", h.Gate.OnRun(httpx.RoleView, h.visitRun))
	r.Post("/runs/{run}/share", h.Gate.OnRun(httpx.RoleOwner, h.shareRun))
}
