package replay

import (
	"cmp"
	"math"
	"net/http"
	"strconv"

	"github.com/go-chi/chi/v5"

	"tickloom/internal/failure"
	"tickloom/store"
	"tickloom/web/internal/httpx"
)

// runsListed is the length of one page of a project's runs.
const runsListed = 50

// readRuns reads the page of a project's runs that the request asks for.
func (h *Handlers) readRuns(r *http.Request) ([]store.RunSummary, error) {
	text := cmp.Or(r.URL.Query().Get("before"), strconv.FormatInt(math.MaxInt64, 10))
	before, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return nil, failure.New(failure.Invalid, "before must be a run's number, not %.40q", text)
	}
	return h.Stored.List(r.Context(), httpx.ProjectID(r), before, runsListed)
}

func (h *Handlers) listRuns(w http.ResponseWriter, r *http.Request) error {
	runs, err := h.readRuns(r)
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusOK, runs)
}

func (h *Handlers) showRuns(w http.ResponseWriter, r *http.Request) error {
	runs, err := h.readRuns(r)
	if err != nil {
		return err
	}
	project, err := h.Projects.Summary(r.Context(), httpx.ProjectID(r))
	if err != nil {
		return err
	}
	return httpx.Render(w, r, runRows(project, runs, httpx.GrantOf(r).Role >= httpx.RoleToRun))
}

func (h *Handlers) deleteRun(w http.ResponseWriter, r *http.Request) error {
	run, err := h.Stored.Summary(r.Context(), httpx.ProjectID(r), chi.URLParam(r, "run"))
	if err != nil {
		return err
	}
	return h.afterDeleting(w, r, h.Stored.Delete(r.Context(), run.ID))
}

func (h *Handlers) deleteEndedRuns(w http.ResponseWriter, r *http.Request) error {
	return h.afterDeleting(w, r, h.Stored.DeleteEnded(r.Context(), httpx.ProjectID(r)))
}

// afterDeleting answers a request that has deleted runs, unless that failed.
func (h *Handlers) afterDeleting(w http.ResponseWriter, r *http.Request, err error) error {
	if err != nil {
		return err
	}
	return httpx.NoContent(w, h.Runs.DropDeleted(r.Context(), httpx.ProjectID(r)))
}
