package web

import (
	"cmp"
	"encoding/json"
	"net/http"

	"tickloom/graph"
)

// editorData is what the editor's page is rendered from.
type editorData struct {
	ID, Name  string
	ReadOnly  bool
	Catalogue *graph.Catalogue
	boot      boot
	// owner says that the visitor may share the project, and team that a link reaches beyond this machine.
	owner, team bool
}

// boot is what the page's scripts start from, so that they draw with no further request.
type boot struct {
	ID        string          `json:"id"`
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

func (s *server) showEditor(w http.ResponseWriter, r *http.Request) error {
	id, role := projectID(r), grantOf(r).role
	p, revision, err := s.store.Project(r.Context(), id)
	if err != nil {
		return err
	}
	return render(w, r, editorPage(editorData{
		ID: id, Name: cmp.Or(p.Name, untitled), ReadOnly: role < roleEdit, Catalogue: s.catalogue,
		owner: role == roleOwner, team: s.team != nil,
		boot: boot{id, roleNames[role], revision, p.Encode(), rulesOf(s.catalogue), nil},
	}))
}
