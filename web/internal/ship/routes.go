// Package ship serves a project as it leaves the editor: as a game in one file, as tables of data, and to playtesters.
package ship

import (
	"github.com/go-chi/chi/v5"

	"tickloom/internal/limit/cores"
	"tickloom/internal/run/live"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

// Handlers serve exports and playtests.
type Handlers struct {
	Gate     *httpx.Gate
	Streams  *httpx.Streams
	Projects *store.Projects
	Links    *store.Links
	Testers  *store.Testers
	Runs     *live.Runs
	Cores    *cores.Pool
	Engine   Engine
	// MostUnderWay is how many of one link's testers may play at once.
	MostUnderWay int
}

// Bind adds the routes to r.
func (h *Handlers) Bind(r chi.Router) {
	view, edit, own := h.Gate.Require(httpx.RoleView), h.Gate.Require(httpx.RoleEdit), h.Gate.Require(httpx.RoleOwner)
	r.With(view).Get("/api/projects/{project}/game", httpx.Handle(h.exportGame))
	r.With(view).Get("/api/projects/{project}/data", httpx.Handle(h.exportData))

	r.Get("/play/{token}", h.Gate.OnPlaytest(h.showPlaytest))
	r.Put("/play/{token}", h.Gate.OnPlaytest(h.keepSave))
	r.With(edit).Get("/api/projects/{project}/playtests", httpx.Handle(h.listPlaytests))
	r.With(own).Post("/api/projects/{project}/playtests", httpx.Handle(h.createPlaytest))
	r.With(own).Post("/api/projects/{project}/playtests/{link}/update", httpx.Handle(h.updatePlaytest))

	r.With(edit).Get("/api/projects/{project}/testers", httpx.Handle(h.listTesters))
	r.With(edit).Post("/api/projects/{project}/testers", httpx.Handle(h.importTester))
	r.With(edit).Delete("/api/projects/{project}/testers", httpx.Handle(h.deleteTesters))
	r.With(edit).Delete("/api/projects/{project}/testers/{tester}", httpx.Handle(h.deleteTesters))
	r.With(edit).Get("/api/projects/{project}/testers/{tester}/save", httpx.Handle(h.exportSave))
	r.With(edit).Post("/api/projects/{project}/testers/{tester}/replay", httpx.Handle(h.replayTester))
}
