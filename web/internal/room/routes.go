// Package room serves rooms, in which several browsers play one run in lockstep.
package room

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"tickloom/graph"
	"tickloom/internal/run/live"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

// Handlers serve rooms.
type Handlers struct {
	Gate      *httpx.Gate
	Streams   *httpx.Streams
	Runs      *live.Runs
	Stored    *store.Runs
	Projects  *store.Projects
	Catalogue *graph.Catalogue
	Engine    Engine
	// Start starts a run of the project in the URL, as far as the request may.
	Start func(*http.Request, live.Setup) (id string, err error)
}

// Bind adds the routes to r.
func (h *Handlers) Bind(r chi.Router) {
	r.With(h.Gate.Require(httpx.RoleView)).Get("/p/{project}/rooms", httpx.Handle(h.listRooms))
	r.With(h.Gate.Require(roleHost)).Post("/p/{project}/rooms", httpx.Handle(h.openRoom))
	r.Get("/rooms/{run}", h.Gate.OnRun(httpx.RoleView, h.showRoom))
	r.Post("/api/rooms/{run}/invitations", h.Gate.OnRun(httpx.RoleOwner, h.inviteToRoom))
	r.Post("/api/rooms/{run}/commands", h.Gate.OnRun(roleHost, h.paceRoom))
	r.Get("/api/rooms/{run}/events", h.onPlayer(httpx.RoleView, h.streamRoom))
	r.Post("/api/rooms/{run}/inputs", h.onPlayer(httpx.RoleView, h.postToRoom))
	r.Post("/api/rooms/{run}/seat", h.onPlayer(httpx.RolePlay, h.takeSeat))
	r.Post("/api/rooms/{run}/start", h.onPlayer(httpx.RolePlay, h.startTurns))
}

// roleHost may open a room, skip ahead in it and end it. Only the owner invites, since that makes a link.
const roleHost = httpx.RoleEdit
