package project

import (
	"cmp"
	"net/http"
	"strconv"

	"tickloom/graph"
	"tickloom/internal/failure"
	"tickloom/web/internal/httpx"
	"tickloom/web/internal/ui"
)

func (h *Handlers) listProjects(w http.ResponseWriter, r *http.Request) error {
	projects, err := h.Projects.List(r.Context(), httpx.GrantOf(r).Account.ID, false)
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusOK, projects)
}

func (h *Handlers) importProject(w http.ResponseWriter, r *http.Request) error {
	file, err := httpx.ReadBody(w, r)
	if err != nil {
		return err
	}
	p, err := graph.Parse(file)
	if err != nil {
		return failure.Of(err)
	}
	id, err := h.Projects.Create(r.Context(), httpx.GrantOf(r).Account.ID, p, "Imported")
	if err != nil {
		return err
	}
	w.Header().Set("Location", "/api/projects/"+id)
	return httpx.WriteJSON(w, http.StatusCreated, map[string]string{"id": id})
}

func (h *Handlers) exportProject(w http.ResponseWriter, r *http.Request) error {
	p, _, err := h.Projects.Latest(r.Context(), httpx.ProjectID(r))
	if err != nil {
		return err
	}
	httpx.OfferDownload(w, cmp.Or(p.Name, ui.Untitled), ".json")
	httpx.WriteBody(w, http.StatusOK, "application/json", p.Encode())
	return nil
}

// removeProject is a script's way to delete a project, also one that is among the deleted already.
func (h *Handlers) removeProject(w http.ResponseWriter, r *http.Request) error {
	forever, err := strconv.ParseBool(cmp.Or(r.URL.Query().Get("forever"), "false"))
	if err != nil {
		return failure.New(failure.Invalid, "forever must be true or false")
	}
	if err = h.discard(r); forever && (err == nil || failure.Is(err, failure.NotFound)) {
		err = h.purge(r)
	}
	return httpx.NoContent(w, err)
}

// discard moves the project in the URL among the deleted.
func (h *Handlers) discard(r *http.Request) error {
	if err := h.Projects.Delete(r.Context(), httpx.ProjectID(r)); err != nil {
		return err
	}
	httpx.Audit(r, "project deleted", "project", httpx.ProjectID(r))
	h.Open.AccessChanged(httpx.ProjectID(r))
	return h.Runs.PutToSleep(r.Context(), httpx.ProjectID(r))
}

// purge deletes the project in the URL for good, if it is among the deleted.
func (h *Handlers) purge(r *http.Request) error {
	if err := h.Projects.Purge(r.Context(), httpx.ProjectID(r)); err != nil {
		return err
	}
	httpx.Audit(r, "project deleted for good", "project", httpx.ProjectID(r))
	return h.Runs.DropDeleted(r.Context(), httpx.ProjectID(r))
}
