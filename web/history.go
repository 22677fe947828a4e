package web

import (
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/go-chi/chi/v5"

	"tickloom/graph/diff"
	"tickloom/internal/failure"
)

const maxVersionName = 200

func (s *server) showHistory(w http.ResponseWriter, r *http.Request) error {
	versions, err := s.store.Projects.Versions(r.Context(), projectID(r))
	if err != nil {
		return err
	}
	return render(w, r, versionList(versions))
}

func (s *server) nameVersion(w http.ResponseWriter, r *http.Request) error {
	name := strings.TrimSpace(r.PostFormValue("name"))
	if name == "" || utf8.RuneCountInString(name) > maxVersionName {
		return failure.New(failure.Invalid, "a version's name needs from 1 to %d characters", maxVersionName)
	}
	if err := s.store.Projects.NameVersion(r.Context(), projectID(r), name); err != nil {
		return err
	}
	return s.showHistory(w, r)
}

// clearHistory is for the owner alone, whose way back from a guest's edits the history is.
func (s *server) clearHistory(w http.ResponseWriter, r *http.Request) error {
	return noContent(w, s.store.Projects.ClearHistory(r.Context(), projectID(r)))
}

// diffVersion lists what has changed since a version.
func (s *server) diffVersion(w http.ResponseWriter, r *http.Request) error {
	revision, err := parseRevision(chi.URLParam(r, "revision"))
	if err != nil {
		return err
	}
	past, err := s.store.Projects.At(r.Context(), projectID(r), revision)
	if err != nil {
		return err
	}
	latest, _, err := s.store.Projects.Latest(r.Context(), projectID(r))
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, diff.Between(past, latest))
}

func (s *server) restoreVersion(w http.ResponseWriter, r *http.Request) error {
	revision, err := parseRevision(chi.URLParam(r, "revision"))
	if err != nil {
		return err
	}
	if err := s.store.Projects.Restore(r.Context(), projectID(r), revision); err != nil {
		return err
	}
	s.audiences.changed(projectID(r))
	w.WriteHeader(http.StatusNoContent)
	return nil
}
