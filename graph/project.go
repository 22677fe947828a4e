// Package graph owns the document: a project's graphs, nodes and wires, the
// file that stores them, the edits that change them and the checks on their
// structure. It knows node types only as data, through a [Catalogue].
package graph

import (
	"encoding/json"
	"errors"
)

// The limits on a project.
const (
	MaxFileSize  = 32 << 20
	MaxNodes     = 50_000
	MaxTableRows = 10_000
)

const (
	maxGraphs  = MaxNodes
	maxColumns = 1000
)

// ErrTooLarge is wrapped by the errors of a project that is past a limit.
var ErrTooLarge = errors.New("too large")

// foreign holds the members of a JSON object that this release cannot read, so
// that they are written back as they came.
type foreign map[string]json.RawMessage

// A Project is one game: an Idle graph that directs the run, and any number of
// World graphs and functions.
type Project struct {
	Name string
	// Horizon is how far ahead a forecast looks, such as "7d".
	Horizon   string
	Scenarios []Scenario
	Graphs    []*Graph

	extra foreign
}

// Graph finds a graph by id, or returns nil.
func (p *Project) Graph(id string) *Graph {
	for _, g := range p.Graphs {
		if g.ID == id {
			return g
		}
	}
	return nil
}

// A Scenario is a named set of parameter values, such as a kind of player.
type Scenario struct {
	Name   string
	Values map[string]string
}

// A Graph is one canvas. The order of its nodes breaks ties in a run.
type Graph struct {
	ID      string
	Name    string
	Profile GraphContextProfile
	Nodes   []*Node
	Wires   []Wire
	Frames  []Frame

	extra foreign
}

// A Node is one card. Its ID is unique within its graph.
type Node struct {
	ID   string
	Type string
	// Position is the card's top left corner, or nil until it is laid out.
	Position *Point
	// Values holds what is typed into the inputs, by port key.
	Values map[string]string
	// Table holds a Table node's cells, the header first.
	Table [][]string

	extra       foreign
	extraValues foreign
}

// A Point is a place on a canvas, x then y. It never affects a run.
type Point [2]float64

// A Wire joins an output to an input.
type Wire struct {
	From, To Endpoint
	// Via lists the reroute points that the wire is drawn through.
	Via []Point
}

// ID is how an edit names the wire: "start.next>make.in".
func (w Wire) ID() string { return w.From.String() + ">" + w.To.String() }

// An Endpoint is one port of one node.
type Endpoint struct {
	Node, Port string
}

// String gives the endpoint as a file writes it: "start.next".
func (e Endpoint) String() string { return e.Node + "." + e.Port }

// A Frame is a titled box behind the cards, which comments on them.
type Frame struct {
	ID, Title, Color string
	X, Y, W, H       float64
}
