package project

import (
	"net/http"
	"time"

	"tickloom/internal/failure"
	"tickloom/internal/project"
	"tickloom/web/internal/httpx"
)

// maxSelectionSize bounds the bytes of ids that one tab has the others sent.
const maxSelectionSize = 256 << 10

// briefly is long enough for a run's next frame.
var briefly = httpx.Brief{Lasts: 120 * time.Millisecond, Pause: 300 * time.Millisecond}

func (h *Handlers) streamProject(w http.ResponseWriter, r *http.Request) error {
	since, err := httpx.ParseRevision(r.URL.Query().Get("since"))
	if err != nil {
		return err
	}
	followChanges := func(r *http.Request, id string, send httpx.SendFunc) error {
		return h.Open.FollowChanges(r.Context(), id, r.URL.Query().Get("epoch"), since, httpx.Sending[project.Changes](send, "changes"))
	}
	sources := append([]httpx.Source{followChanges, h.followProblems, h.followPeers}, h.Sources...)
	return h.Streams.Follow(w, r, httpx.ProjectID(r), briefly, sources...)
}

func (h *Handlers) followProblems(r *http.Request, id string, send httpx.SendFunc) error {
	return h.Open.FollowProblems(r.Context(), id, func(data []byte) error { return send("problems", data) })
}

func (h *Handlers) followPeers(r *http.Request, id string, send httpx.SendFunc) error {
	granted := httpx.GrantOf(r)
	who := project.Visitor{Tab: r.URL.Query().Get("tab"), Name: granted.Account.Name, Viewing: granted.Role < httpx.RoleEdit}
	return h.Open.FollowPeers(r.Context(), id, who, func(data []byte) error { return send("peers", data) })
}

func (h *Handlers) shareSelection(w http.ResponseWriter, r *http.Request) error {
	if r.ContentLength < 0 || r.ContentLength > maxSelectionSize {
		return failure.New(failure.TooLarge, "a selection may have at most 256 KB")
	}
	chosen := project.Selection{Nodes: []string{}}
	if err := httpx.ReadJSON(w, r, &chosen); err != nil {
		return err
	}
	h.Open.Select(httpx.ProjectID(r), chosen)
	return httpx.NoContent(w, nil)
}

func (h *Handlers) listChanges(w http.ResponseWriter, r *http.Request) error {
	since, err := httpx.ParseRevision(r.URL.Query().Get("since"))
	if err != nil {
		return err
	}
	found, err := h.Open.Since(r.Context(), httpx.ProjectID(r), r.URL.Query().Get("epoch"), since)
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusOK, found)
}
