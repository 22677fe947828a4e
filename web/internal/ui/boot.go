package ui

import (
	"encoding/json"

	"tickloom/graph"
)

// Boot is what a page's scripts start from, so that they draw with no further request.
type Boot struct {
	ID        string          `json:"id"`
	Epoch     string          `json:"epoch"`
	Role      string          `json:"role"`
	Revision  int64           `json:"revision"`
	Project   json.RawMessage `json:"project"`
	Catalogue Rules           `json:"catalogue"`
	// Replay is set on the page of a run's replay.
	Replay any `json:"replay,omitempty"`
}

// Rules is what may be placed and connected, as data, so that the page need not say it again.
type Rules struct {
	Types    []graph.NodeType                               `json:"types"`
	Profiles map[graph.GraphContextProfile][]graph.Category `json:"profiles"`
	Fits     map[graph.PortType][]graph.PortType            `json:"fits"`
	BuiltIn  []string                                       `json:"builtIn"`
}

// RulesOf gives a catalogue's rules.
func RulesOf(c *graph.Catalogue) Rules {
	r := Rules{c.Types(), map[graph.GraphContextProfile][]graph.Category{}, map[graph.PortType][]graph.PortType{}, graph.BuiltInNames()}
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
