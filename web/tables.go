package web

import (
	"cmp"
	"net/http"

	"tickloom/graph/sheet"
	"tickloom/internal/failure"
)

// readTable reads a CSV file or pasted cells, and changes nothing: the page makes the edit.
func readTable(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	content, err := readBody(w, r)
	if err != nil {
		return err
	}
	table, err := sheet.Read(content, sheet.Options{Pasted: query.Get("pasted") == "true", Decimal: query.Get("decimal")})
	if err != nil {
		return failure.New(failure.Invalid, "%v", err)
	}
	return writeJSON(w, http.StatusOK, table)
}

func (s *server) exportTable(w http.ResponseWriter, r *http.Request) error {
	p, _, err := s.store.Projects.Latest(r.Context(), projectID(r))
	if err != nil {
		return err
	}
	query := r.URL.Query()
	for _, g := range p.Graphs {
		for _, node := range g.Nodes {
			if g.ID == query.Get("graph") && node.ID == query.Get("node") {
				offerDownload(w, cmp.Or(node.Values["name"], "Table"), ".csv")
				writeBody(w, http.StatusOK, "text/csv; charset=utf-8", sheet.Write(node.Table))
				return nil
			}
		}
	}
	return failure.New(failure.NotFound, "the project has no such table")
}
