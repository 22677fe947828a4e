package web

import (
	"context"
	"net/http"

	"tickloom/graph"
	"tickloom/nodes"
)

// previewFormula says what a formula that is being typed would give, or what is wrong with it.
func (s *server) previewFormula(w http.ResponseWriter, r *http.Request) error {
	var typed struct{ Graph, Node, Port, Text string }
	if err := readJSON(w, r, &typed); err != nil {
		return err
	}
	p, _, err := s.store.Projects.Latest(r.Context(), projectID(r))
	if err != nil {
		return err
	}
	var preview struct {
		Value    string          `json:"value"`
		Problems []graph.Problem `json:"problems"`
	}
	err = s.compute(r, func(context.Context, func()) error {
		preview.Value, preview.Problems = nodes.Preview(p, typed.Graph, typed.Node, typed.Port, typed.Text)
		return nil
	})
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, preview)
}
