package project

import (
	"cmp"
	"net/http"

	"tickloom/graph/sheet"
	"tickloom/internal/failure"
	"tickloom/web/internal/httpx"
)

// readTable reads a CSV file or pasted cells, and changes nothing: the page makes the edit.
func readTable(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	content, err := httpx.ReadBody(w, r)
	if err != nil {
		return err
	}
	table, err := sheet.Read(content, sheet.Options{Pasted: query.Get("pasted") == "true", Decimal: query.Get("decimal")})
	if err != nil {
		return failure.New(failure.Invalid, "%v", err)
	}
	return httpx.WriteJSON(w, http.StatusOK, table)
}

func (h *Handlers) exportTable(w http.ResponseWriter, r *http.Request) error {
	p, _, err := h.Projects.Latest(r.Context(), httpx.ProjectID(r))
	if err != nil {
		return err
	}
	query := r.URL.Query()
	for _, g := range p.Graphs {
		for _, node := range g.Nodes {
			if g.ID == query.Get("graph") && node.ID == query.Get("node") {
				httpx.OfferDownload(w, cmp.Or(node.Values["name"], "Table"), ".csv")
				httpx.WriteBody(w, http.StatusOK, "text/csv; charset=utf-8", sheet.Write(node.Table))
				return nil
			}
		}
	}
	return failure.New(failure.NotFound, "the project has no such table")
}
