package graph

import (
	"maps"
	"slices"

	"tickloom/graph/formula"
	"tickloom/graph/reason"
)

// A Document is a project held for editing with [Apply]. It is indexed, so an
// edit's cost does not depend on the project's size. It is for one goroutine.
type Document struct {
	head   Project // without its graphs
	sheets ordered[*sheet]
	nodes  int
	// size is at least the length of the project's file.
	size int
	// graphNames counts the graphs of each folded name.
	graphNames map[string]int
	// tolerated holds edits that break a rule, but only put back what the
	// project held before. A file may hold anything, and undo must still work.
	tolerated map[exception]bool
	// departed holds the titles of what was lately removed, for the edits that come too late.
	departed map[address]string
}

type exception struct {
	op        Op
	graph, id string
	nodeType  string
}

// A sheet is one graph of a document. Its nodes are never changed in place, so snapshots share them.
type sheet struct {
	head   *Graph // without its contents
	nodes  ordered[*Node]
	wires  ordered[Wire]
	frames ordered[Frame]
	// attached holds the ids of each node's wires, and load counts each port's.
	attached map[string]map[string]bool
	load     map[socket]int
	// ends holds a function's input and output nodes, once they have been looked for.
	ends *signature
}

// A socket is an input or an output; a node may have one of each with the same key.
type socket struct {
	Endpoint
	output bool
}

func (w Wire) source() socket { return socket{w.From, true} }
func (w Wire) target() socket { return socket{w.To, false} }

// NewDocument indexes a project, which must not be changed afterwards. It fails
// when two items share an id, since an edit could not tell them apart.
func NewDocument(p *Project) (*Document, error) {
	d := &Document{head: *p, graphNames: map[string]int{}, tolerated: map[exception]bool{}, departed: map[address]string{}}
	d.head.Graphs = nil
	d.size = weight(&d.head)
	for _, g := range p.Graphs {
		if d.sheets.has(g.ID) {
			return nil, repeatedGraphID.With(g.ID)
		}
		s := newSheet(g)
		d.sheets.insert(g.ID, s, "")
		d.size += weight(s.head)
		d.graphNames[formula.Fold(g.Name)]++
		for _, n := range g.Nodes {
			if s.nodes.has(n.ID) {
				return nil, reason.Join(reason.Phrase("graph {graph:q}: ", g.ID), repeatedNodeID.With(n.ID))
			}
			s.nodes.insert(n.ID, n, "")
			d.size += weight(n)
		}
		for _, w := range distinct(slices.Clone(g.Wires)) {
			s.wires.insert(w.ID(), w, "")
			s.attach(w)
			d.size += weight(w)
		}
		for _, f := range g.Frames {
			if s.frames.has(f.ID) {
				return nil, reason.Join(reason.Phrase("graph {graph:q}: ", g.ID), repeatedFrameID.With(f.ID))
			}
			s.frames.insert(f.ID, f, "")
			d.size += weight(f)
		}
		d.nodes += len(g.Nodes)
	}
	if err := d.checkLimits(); err != nil {
		return nil, err
	}
	return d, nil
}

// Name is the project's name.
func (d *Document) Name() string { return d.head.Name }

// Project takes a snapshot, which later edits leave as it is. Callers must not change it.
func (d *Document) Project() *Project {
	p := d.head
	for _, s := range d.sheets.items() {
		p.Graphs = append(p.Graphs, s.snapshot())
	}
	return &p
}

func (d *Document) checkLimits() error {
	if d.nodes > MaxNodes {
		return errNodes
	}
	if len(d.sheets.entries) > maxGraphs {
		return errGraphs
	}
	if d.size > MaxFileSize {
		return errFileSize
	}
	return nil
}

// ports gives a node's real ports.
func (d *Document) ports(c *Catalogue, n *Node) (inputs, outputs []Port) {
	return c.ports(n, func(id string) *signature {
		if s, ok := d.sheets.get(id); ok {
			return s.signature()
		}
		return nil
	})
}

// weight is at least what an item adds to the file, with its indentation and brackets.
func weight(item any) int {
	switch item := item.(type) {
	case *Project:
		return len(item.Encode()) + 4
	case *Graph:
		return len(encode(item)) + 48
	}
	return len(encode(item)) + 9
}

func newSheet(g *Graph) *sheet {
	return &sheet{
		head:     &Graph{ID: g.ID, Name: g.Name, Profile: g.Profile, extra: g.extra},
		attached: map[string]map[string]bool{},
		load:     map[socket]int{},
	}
}

func (s *sheet) snapshot() *Graph {
	g := *s.head
	g.Nodes, g.Wires, g.Frames = s.nodes.items(), s.wires.items(), s.frames.items()
	return &g
}

// signature is [signatureOf] the graph, without going through it each time.
func (s *sheet) signature() *signature {
	if s.head.Profile != FunctionProfile {
		return nil
	}
	if s.ends == nil {
		s.ends = signatureOf(s.snapshot())
	}
	s.ends.pure = s.ends.input == nil || s.load[socket{Endpoint{s.ends.input.ID, flowOut}, true}] == 0
	return s.ends
}

// changed notes that a node has been added, removed or replaced.
func (s *sheet) changed(n *Node) {
	if n.Type == inputType || n.Type == outputType {
		s.ends = nil
	}
}

func (s *sheet) attach(w Wire) {
	for _, end := range []socket{w.source(), w.target()} {
		if s.attached[end.Node] == nil {
			s.attached[end.Node] = map[string]bool{}
		}
		s.attached[end.Node][w.ID()] = true
		s.load[end]++
	}
}

func (s *sheet) detach(w Wire) {
	for _, end := range []socket{w.source(), w.target()} {
		if delete(s.attached[end.Node], w.ID()); len(s.attached[end.Node]) == 0 {
			delete(s.attached, end.Node)
		}
		if s.load[end]--; s.load[end] == 0 {
			delete(s.load, end)
		}
	}
}

// wiresAt lists a node's wires, by id.
func (s *sheet) wiresAt(node string) []Wire {
	var wires []Wire
	for _, id := range slices.Sorted(maps.Keys(s.attached[node])) {
		w, _ := s.wires.get(id)
		wires = append(wires, w)
	}
	return wires
}
