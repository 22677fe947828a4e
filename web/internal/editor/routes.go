// Package editor serves the editor's page. It owns the canvas and the inspector, and
// puts the features' panels around them, so it alone may import features.
package editor

import (
	"github.com/go-chi/chi/v5"

	"tickloom/graph"
	"tickloom/store"
	"tickloom/web/internal/httpx"
	"tickloom/web/internal/replay"
)

// Handlers serve the editor's page, of a project or of a replay.
type Handlers struct {
	Gate      *httpx.Gate
	Projects  *store.Projects
	Runs      *store.Runs
	Catalogue *graph.Catalogue
	Epoch     string
	Replays   *replay.Handlers
}

// Bind adds the routes to r, and those under a project's address to page.
func (h *Handlers) Bind(r, page chi.Router) {
	page.With(h.Gate.Require(httpx.RoleView)).Get("/", httpx.Handle(h.showEditor))
	r.Get("/runs/{run}", h.Gate.OnRun(httpx.RoleView, h.showReplay))
}
