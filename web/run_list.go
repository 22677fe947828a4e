package web

import (
	"cmp"
	"math"
	"net/http"
	"strconv"

	"github.com/go-chi/chi/v5"

	"tickloom/internal/failure"
	"tickloom/store"
)

// runsListed is the length of one page of a project's runs.
const runsListed = 50

// readRuns reads the page of a project's runs that the request asks for.
func (s *server) readRuns(r *http.Request) ([]store.RunSummary, error) {
	text := cmp.Or(r.URL.Query().Get("before"), strconv.FormatInt(math.MaxInt64, 10))
	before, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return nil, failure.New(failure.Invalid, "before must be a run's number, not %.40q", text)
	}
	return s.store.Runs.List(r.Context(), projectID(r), before, runsListed)
}

func (s *server) listRuns(w http.ResponseWriter, r *http.Request) error {
	runs, err := s.readRuns(r)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, runs)
}

func (s *server) showRuns(w http.ResponseWriter, r *http.Request) error {
	runs, err := s.readRuns(r)
	if err != nil {
		return err
	}
	project, err := s.store.Projects.Summary(r.Context(), projectID(r))
	if err != nil {
		return err
	}
	return render(w, r, runRows(project, runs, grantOf(r).role >= roleToRun))
}

func (s *server) deleteRun(w http.ResponseWriter, r *http.Request) error {
	run, err := s.store.Runs.Summary(r.Context(), projectID(r), chi.URLParam(r, "run"))
	if err != nil {
		return err
	}
	return s.afterDeleting(w, r, s.store.Runs.Delete(r.Context(), run.ID))
}

func (s *server) deleteEndedRuns(w http.ResponseWriter, r *http.Request) error {
	return s.afterDeleting(w, r, s.store.Runs.DeleteEnded(r.Context(), projectID(r)))
}

// afterDeleting answers a request that has deleted runs, unless that failed.
func (s *server) afterDeleting(w http.ResponseWriter, r *http.Request, err error) error {
	if err != nil {
		return err
	}
	return noContent(w, s.runs.DropDeleted(r.Context(), projectID(r)))
}
