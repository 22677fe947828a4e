package project

import (
	"context"
	"net/http"

	"tickloom/graph"
	"tickloom/nodes"
	"tickloom/web/internal/httpx"
)

// previewFormula says what a formula that is being typed would give, or what is wrong with it.
func (h *Handlers) previewFormula(w http.ResponseWriter, r *http.Request) error {
	var typed struct{ Graph, Node, Port, Text string }
	if err := httpx.ReadJSON(w, r, &typed); err != nil {
		return err
	}
	p, _, err := h.Projects.Latest(r.Context(), httpx.ProjectID(r))
	if err != nil {
		return err
	}
	var preview struct {
		Value    string          `json:"value"`
		Problems []graph.Problem `json:"problems"`
	}
	err = httpx.Compute(h.Cores, r, func(context.Context, func()) error {
		preview.Value, preview.Problems = nodes.Preview(p, typed.Graph, typed.Node, typed.Port, typed.Text)
		return nil
	})
	if err != nil {
		return err
	}
	return httpx.WriteJSON(w, http.StatusOK, preview)
}
