// Package graph owns the document: a project's graphs, nodes and wires, the
// file that stores them, the edits that change them and the checks on their
// structure. It knows node types only as data, through a [Catalogue].
package graph

// A Project is one game: an Idle graph that directs the run, and any number of
// World graphs and functions.
type Project struct {
	Name string
	// Horizon is how far ahead a forecast looks, such as "7d".
	Horizon   string
	Scenarios []Scenario
	Graphs    []*Graph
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
}

// A Node is one card. Its ID is unique within its graph.
type Node struct {
	ID   string
	Type string
	// Values holds what is typed into the inputs, by port key.
	Values map[string]string
	// Table holds a Table node's cells, the header first.
	Table [][]string
}

// A Wire joins an output to an input.
type Wire struct {
	From, To Endpoint
}

// An Endpoint is one port of one node.
type Endpoint struct {
	Node, Port string
}
