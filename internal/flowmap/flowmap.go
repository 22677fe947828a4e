// Package flowmap owns the Map: a World graph drawn as the economy that it makes.
//
// [New] derives boxes and arrows from a project, and lays them out. [Read] measures a moment of a
// run, under the same keys and with no layout, so a page can lay one moment after another over
// a Map that it has. [Map.SVG] draws the two together.
package flowmap

import (
	"cmp"
	"slices"

	"tickloom/graph"
	"tickloom/internal/failure"
	"tickloom/nodes"
	"tickloom/sim"
)

const (
	// mostRows is how many rows of a table have a box of their own. The rest share one.
	mostRows = 60
	// mostBoxes is how many boxes a Map draws.
	mostBoxes = 600
	// longTable is how many rows it takes for compiling them to be felt.
	longTable = 500
)

// Options say which Map to make.
type Options struct {
	// Graph is the id of a World graph. Without it, the Map is of the first.
	Graph string
	// Open says, by node, whether a table's rows are shown. Those of a short table that things flow through are, unless it says no.
	Open map[string]bool
	// Width and Height are the room to lay it out for, in pixels. They default to 1100 by 700.
	Width, Height float64
	// Quick has only the first rows of a very long table compiled. The Map is then Abridged, and may lack arrows of the rest.
	Quick bool
}

// A Map is laid out, and ready to be drawn.
type Map struct {
	Graph  string   `json:"graph"`
	Name   string   `json:"name"`
	Width  float64  `json:"width"`
	Height float64  `json:"height"`
	Boxes  []*Box   `json:"boxes"`
	Arrows []*Arrow `json:"arrows"`
	// Omitted counts the nodes past the most that a Map draws.
	Omitted int `json:"omitted,omitempty"`

	Abridged bool `json:"abridged,omitempty"`

	// runnable is nil if the project has problems that keep it from running.
	runnable *sim.Program
}

// A Place is a node, or one row of the table that is wired to it.
type Place struct {
	Graph string `json:"graph"`
	Node  string `json:"node"`
	// Row counts from 1. It is zero for the node as a whole.
	Row int `json:"row,omitempty"`
}

// A Box is a thing, a table of things, or a flow that changes some.
type Box struct {
	Key string `json:"key"`
	Place
	Kind Kind   `json:"kind"`
	Name string `json:"name"`
	// Rows is how many things it stands for, if that is a table's.
	Rows int `json:"rows,omitempty"`
	// Open marks the frame around a table's rows.
	Open bool `json:"open,omitempty"`
	// Says is its arrows in words.
	Says string  `json:"says"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	W    float64 `json:"w"`
	H    float64 `json:"h"`

	// hue is a stock's colour, from 1.
	hue int
	// A frame lists its rows, and each of those names its frame.
	rows  []*Box
	frame *Box
	// indent is where the note of a slim box begins.
	indent float64
	// shelved is true if no arrow that is laid out joins it.
	shelved bool
	// caption stands in for a note where no run gives one.
	caption string
}

// An Arrow joins two boxes.
type Arrow struct {
	Key  string `json:"key"`
	Verb Verb   `json:"verb"`
	From string `json:"from"`
	To   string `json:"to"`
	// Place is where it is written down, which may be an Extra, or a node of a flow.
	Place
	// Against marks one that points against the sign of its rate, as a drain does.
	Against bool `json:"against,omitempty"`
	// Faint marks one of so many that it shows only while one of its ends is chosen.
	Faint bool `json:"faint,omitempty"`

	from, to *Box
	// caption is its label where no run gives one.
	caption string
	route
}

// New derives a Map and lays it out. A project with problems has one too, of what makes sense in it.
func New(project *graph.Project, options Options) (*Map, error) {
	var world *graph.Graph
	for _, g := range project.Graphs {
		if world == nil && g.Profile == graph.WorldProfile && cmp.Or(options.Graph, g.ID) == g.ID {
			world = g
		}
	}
	if world == nil {
		return nil, failure.New(failure.NotFound, "a Map is of a World graph, and the project has no such graph")
	}
	compiled := project
	if options.Quick {
		compiled = abridge(project)
	}
	draft, whole := nodes.Draft(compiled)
	if draft == nil {
		return nil, failure.New(failure.Invalid, "the project is too large to compile, so it has no Map; its problems say more")
	}
	m := &Map{Graph: world.ID, Name: cmp.Or(world.Name, world.ID), Boxes: []*Box{}, Arrows: []*Arrow{}}
	if m.Abridged = compiled != project; whole && !m.Abridged {
		m.runnable = draft
	}
	m.fold(derive(project, world, draft.Code()), options.Open)
	m.describe()
	room := func(size, usual float64) float64 { return min(max(cmp.Or(size, usual), 200), 10_000) }
	m.layOut(room(options.Width, 1100), room(options.Height, 700))
	return m, nil
}

// abridge gives a copy of a project with its very long tables cut short or, if it has none, the project itself.
func abridge(project *graph.Project) *graph.Project {
	short, cut := *project, false
	short.Graphs = nil
	for _, g := range project.Graphs {
		own := *g
		own.Nodes, short.Graphs = slices.Clone(g.Nodes), append(short.Graphs, &own)
		for i, n := range own.Nodes {
			if len(n.Table) > longTable {
				table := *n
				table.Table, own.Nodes[i], cut = n.Table[:1+rest], &table, true
			}
		}
	}
	if !cut {
		return project
	}
	return &short
}

// Program is the project as the Map compiled it, or nil if it is abridged, or has problems that keep it from running.
func (m *Map) Program() *sim.Program { return m.runnable }

// SVG draws a project's Map as a picture that needs no other file, and follows its reader's theme.
// With a session of that project, it is the Map of that session's world, with the present amounts and rates.
func SVG(project *graph.Project, session *sim.Session, options Options) ([]byte, error) {
	var reading *Reading
	if session != nil {
		if reading = Read(session); reading != nil {
			options.Graph = cmp.Or(options.Graph, reading.Graph)
		}
	}
	m, err := New(project, options)
	if err != nil {
		return nil, err
	}
	return m.SVG(reading, EitherTheme), nil
}
