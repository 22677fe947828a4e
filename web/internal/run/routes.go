// Package run serves live runs: starting, watching, steering and debugging them.
package run

import (
	"github.com/go-chi/chi/v5"

	"tickloom/internal/limit/cores"
	"tickloom/internal/run/live"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

// Handlers serve live runs.
type Handlers struct {
	Gate    *httpx.Gate
	Streams *httpx.Streams
	Runs    *live.Runs
	Stored  *store.Runs
	Cores   *cores.Pool
	// NoRooms says why no room can be opened, and is nil if one can.
	NoRooms error
}

// Bind adds the routes to r.
func (h *Handlers) Bind(r chi.Router) {
	r.With(h.Gate.Require(httpx.RoleView)).Post("/api/projects/{project}/runs", httpx.Handle(h.startRun))
	r.With(h.Gate.Require(httpx.RoleView)).Post("/p/{project}/restart", httpx.Handle(h.restartRun))
	r.With(h.Gate.Require(httpx.RoleView)).Delete("/p/{project}/copies", httpx.Handle(h.discardCopies))
	r.Get("/api/runs/{run}", h.Gate.OnRun(httpx.RoleView, h.showRun))
	r.Get("/api/runs/{run}/events", h.Gate.OnRun(httpx.RoleView, h.streamRun))
	r.Post("/api/runs/{run}/commands", h.Gate.OnSteeredRun(h.commandRun))
	r.Delete("/api/runs/{run}", h.Gate.OnSteeredRun(h.stopRun))
	r.Get("/runs/{run}/probe", h.Gate.OnRun(httpx.RoleView, h.probeRun))
	r.Get("/runs/{run}/units/{unit}", h.Gate.OnRun(httpx.RoleView, h.showUnit))
	r.Post("/runs/{run}/watches", h.Gate.OnRun(httpx.RoleView, h.watchRun))
	r.Put("/runs/{run}/following", h.Gate.OnSteeredRun(h.setFollowing))
	r.Put("/runs/{run}/breakpoints", h.Gate.OnSteeredRun(h.setBreakpoints))
	r.Post("/runs/{run}/continue", h.Gate.OnSteeredRun(h.continueRun))
}
