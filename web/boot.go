package web

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"

	"github.com/a-h/templ"

	"tickloom/graph"
)

// editorData is what the editor's page is rendered from.
type editorData struct {
	ID, Name  string
	ReadOnly  bool
	Catalogue *graph.Catalogue
	replay    *replayData
	// owner says that the visitor may share the project, and team that a link reaches beyond this machine.
	owner, team bool
}

// boot is what the page's scripts start from, so that they draw with no further request.
type boot struct {
	ID        string          `json:"id"`
	Epoch     string          `json:"epoch"`
	Role      string          `json:"role"`
	Revision  int64           `json:"revision"`
	Project   json.RawMessage `json:"project"`
	Catalogue rules           `json:"catalogue"`
	// Replay is set on the page of a run's replay.
	Replay *replayData `json:"replay,omitempty"`
}

// rules is what may be placed and connected, as data, so that the page need not say it again.
type rules struct {
	Types    []graph.NodeType                               `json:"types"`
	Profiles map[graph.GraphContextProfile][]graph.Category `json:"profiles"`
	Fits     map[graph.PortType][]graph.PortType            `json:"fits"`
}

func rulesOf(c *graph.Catalogue) rules {
	r := rules{c.Types(), map[graph.GraphContextProfile][]graph.Category{}, map[graph.PortType][]graph.PortType{}}
	for _, profile := range []graph.GraphContextProfile{graph.IdleProfile, graph.WorldProfile, graph.FunctionProfile} {
		r.Profiles[profile] = profile.Categories()
	}
	types := []graph.PortType{
		graph.Flow, graph.Number, graph.Fixed, graph.Bool, graph.Vec, graph.Ref,
		graph.Quantity, graph.Any, graph.WorldRef, graph.Host, graph.Rows,
	}
	for _, output := range types {
		for _, input := range types {
			if output.Fits(input) {
				r.Fits[output] = append(r.Fits[output], input)
			}
		}
	}
	return r
}

// showEditor sends the page before it reads the project, so that the browser fetches the scripts meanwhile.
func (s *server) showEditor(w http.ResponseWriter, r *http.Request) error {
	id, role := projectID(r), grantOf(r).role
	summary, err := s.store.Projects.Summary(r.Context(), id)
	if err != nil {
		return err
	}
	page := editorData{
		ID: id, Name: cmp.Or(summary.Name, untitled), ReadOnly: role < roleEdit, Catalogue: s.catalogue,
		owner: role == roleOwner, team: s.team != nil,
	}
	contents := templ.ComponentFunc(func(ctx context.Context, to io.Writer) error {
		_ = http.NewResponseController(w).Flush()
		p, revision, err := s.store.Projects.Latest(ctx, id)
		if err != nil {
			return unopened(describe(r, err).Message).Render(ctx, to)
		}
		return templ.JSONScript("boot", boot{id, s.epoch, roleNames[role], revision, p.Encode(), rulesOf(s.catalogue), nil}).Render(ctx, to)
	})
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_ = editorPage(page, contents).Render(r.Context(), w) // It fails only when the client has gone.
	return nil
}
