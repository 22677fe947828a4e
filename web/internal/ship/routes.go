// Package ship serves a project as it leaves the editor: as a game in one file, as tables of data, and to playtesters.
package ship

import (
	"github.com/go-chi/chi/v5"

	"tickloom/internal/limit/cores"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

// Handlers serve exports and playtests.
type Handlers struct {
	Gate     *httpx.Gate
	Projects *store.Projects
	Cores    *cores.Pool
	Engine   Engine
}

// Bind adds the routes to r.
func (h *Handlers) Bind(r chi.Router) {
	view := h.Gate.Require(httpx.RoleView)
	r.With(view).Get("/api/projects/{project}/game", httpx.Handle(h.exportGame))
	r.With(view).Get("/api/projects/{project}/data", httpx.Handle(h.exportData))
}
