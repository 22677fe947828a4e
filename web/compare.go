package web

import (
	"encoding/json"
	"net/http"

	"github.com/go-chi/chi/v5"

	"tickloom/graph"
	"tickloom/graph/diff"
)

func (s *server) listVersions(w http.ResponseWriter, r *http.Request) error {
	versions, err := s.store.Projects.Versions(r.Context(), projectID(r))
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, versions)
}

// compareVersions lists what changed between two revisions. It adds the second, since a difference holds only what was.
func (s *server) compareVersions(w http.ResponseWriter, r *http.Request) error {
	var ends [2]*graph.Project
	for i, key := range []string{"from", "to"} {
		revision, err := parseRevision(chi.URLParam(r, key))
		if err != nil {
			return err
		}
		if ends[i], err = s.store.Projects.At(r.Context(), projectID(r), revision); err != nil {
			return err
		}
	}
	return writeJSON(w, http.StatusOK, map[string]any{
		"marks": diff.Between(ends[0], ends[1]), "project": json.RawMessage(ends[1].Encode()),
	})
}
