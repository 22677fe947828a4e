package graph

import (
	"maps"
	"slices"
	"strings"

	"tickloom/graph/formula"
	"tickloom/graph/reason"
)

// Check lists every problem with a project's structure: its profiles, ids,
// node types, wires and choices. Formulas and names are the compiler's to check.
func Check(p *Project, c *Catalogue) []Problem {
	k := &checker{catalogue: c, graphs: map[string]*Graph{}, signatures: map[string]*signature{}}
	k.project(p)
	for _, g := range p.Graphs {
		k.graph(g)
	}
	k.recursion(p)
	return k.problems
}

// maxProblems bounds a list that wires and values, which have no limit of their own, could make many times longer than the file.
const maxProblems = 50_000

// maxHinted is how many problems may come before one whose hint takes a search of all graphs.
const maxHinted = 20

type checker struct {
	catalogue  *Catalogue
	graphs     map[string]*Graph
	graphIDs   []string
	signatures map[string]*signature
	problems   []Problem
}

// A card is a node with its real ports. The type is nil when it is unknown.
type card struct {
	index           int
	kind            *NodeType
	inputs, outputs []Port
}

func (k *checker) report(graph, node, port string, cause error) {
	if k.full() {
		return
	}
	if k.problems = append(k.problems, Problem{Graph: graph, Node: node, Port: port}.Because(cause)); k.full() {
		k.problems = append(k.problems, Problem{}.Because(problemsLeftOut.With()))
	}
}

func (k *checker) full() bool { return len(k.problems) >= maxProblems }

func (k *checker) project(p *Project) {
	idle, nodes := 0, 0
	for _, g := range p.Graphs {
		if k.graphs[g.ID] != nil {
			k.report(g.ID, "", "", repeatedGraphID.With(g.ID))
		} else {
			k.graphs[g.ID], k.signatures[g.ID] = g, signatureOf(g)
			k.graphIDs = append(k.graphIDs, g.ID)
		}
		if err := g.Profile.check(); err != nil {
			k.report(g.ID, "", "", err)
		}
		if g.Profile == IdleProfile {
			if idle++; idle > 1 {
				k.report(g.ID, "", "", secondIdleGraph.With())
			}
		}
		nodes += len(g.Nodes)
	}
	if idle == 0 {
		k.report("", "", "", noIdleGraph.With())
	}
	if nodes > MaxNodes {
		k.report("", "", "", errNodes)
	}
	named := map[string]bool{}
	for _, s := range p.Scenarios {
		name := formula.Fold(s.Name)
		if name == "" {
			k.report("", "", "", unnamedScenario.With())
		} else if named[name] {
			k.report("", "", "", repeatedScenario.With(s.Name))
		}
		named[name] = true
	}
}

func (k *checker) graph(g *Graph) {
	cards := make(map[string]card, len(g.Nodes))
	ends := map[string]int{}
	for i, n := range g.Nodes {
		if _, taken := cards[n.ID]; taken {
			k.report(g.ID, n.ID, "", repeatedNodeID.With(n.ID))
			continue
		}
		c := card{index: i, kind: k.catalogue.Type(n.Type)}
		c.inputs, c.outputs = k.catalogue.ports(n, func(id string) *signature { return k.signatures[id] })
		cards[n.ID] = c
		if err := k.catalogue.admit(g.Profile, n); err != nil {
			k.report(g.ID, n.ID, "", err)
		} else if n.Type == inputType || n.Type == outputType {
			if ends[n.Type]++; ends[n.Type] > 1 {
				k.report(g.ID, n.ID, "", secondFunctionEnd.With(c.kind.Title))
			}
		}
		if c.kind != nil {
			k.node(g, n, c)
		}
	}
	for _, end := range []string{inputType, outputType} {
		if g.Profile == FunctionProfile && ends[end] == 0 {
			k.report(g.ID, "", "", noFunctionEnd.With(reason.Type(end)))
		}
	}
	k.wires(g, cards)
	framed := map[string]bool{}
	for _, f := range g.Frames {
		if framed[f.ID] {
			k.report(g.ID, "", "", repeatedFrameID.With(f.ID))
		}
		framed[f.ID] = true
	}
}

func (k *checker) node(g *Graph, n *Node, c card) {
	for _, key := range slices.Sorted(maps.Keys(n.extra)) {
		if hint := suggestion(key, nodeKeys); hint != "" {
			k.report(g.ID, n.ID, "", unknownKey.With(key, hint))
		} else if findPort(c.inputs, key) != nil {
			k.report(g.ID, n.ID, key, valueOutsideValues.With(key))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(n.extraValues)) {
		k.report(g.ID, n.ID, key, valueNotText.With(key))
	}
	for _, key := range slices.Sorted(maps.Keys(n.Values)) {
		port := findPort(c.inputs, key)
		switch {
		case k.full():
			return
		case port == nil && !k.callsNothing(n):
			k.report(g.ID, n.ID, key, unknownInput.With(c.kind.Title, key, suggestion(key, portKeys(c.inputs))))
		case port != nil && strings.TrimSpace(n.Values[key]) != "":
			if err := k.value(port, n.Values[key]); err != nil {
				k.report(g.ID, n.ID, key, err)
			}
		}
	}
	if len(n.Table) > MaxTableRows+1 {
		k.report(g.ID, n.ID, "", errRows)
	}
}

// callsNothing reports whether n is a call whose function, and so whose ports, are unknown.
func (k *checker) callsNothing(n *Node) bool {
	return n.Type == callType && k.signatures[n.Values[functionKey]] == nil
}

func (k *checker) value(port *Port, text string) error {
	switch port.Field {
	case "":
		return inputNeedsWire.With(port.Key)
	case ChoiceField:
		if _, ok := port.choose(text); !ok {
			return unknownChoice.With(text, strings.Join(port.Choices, ", "))
		}
	case PortsField:
		_, err := parsePorts(text)
		return err
	case GraphField:
		target := k.graphs[text]
		if target == nil {
			var hint reason.Hint
			if len(k.problems) < maxHinted {
				hint = suggestion(text, k.graphIDs)
			}
			return unknownGraph.With(text, hint)
		}
		if port.Profile != "" && target.Profile != port.Profile {
			return wrongProfile.With(reason.Graph(text), port.Profile.title())
		}
	}
	return nil
}

func (k *checker) wires(g *Graph, cards map[string]card) {
	used := map[socket]int{}
	flows, data := make([][]int, len(g.Nodes)), make([][]int, len(g.Nodes))
	for _, w := range g.Wires {
		if k.full() {
			return
		}
		out, in := k.wire(g, w, cards)
		if in == nil {
			continue
		}
		if end, ok := soleEnd(w, in); ok {
			if used[end]++; used[end] == 2 {
				k.report(g.ID, end.Node, end.Port, errCrowded(end, inFile))
			}
		}
		from, to := cards[w.From.Node], cards[w.To.Node]
		if out.Type == Flow {
			flows[from.index] = append(flows[from.index], to.index)
		} else if from.kind.Category != World && !slices.ContainsFunc(from.outputs, isFlow) {
			// A definition and an acting node have their outputs ready: reading one pulls no input.
			data[from.index] = append(data[from.index], to.index)
		}
	}
	name := func(i int) string { return g.Nodes[i].ID }
	for _, c := range cycles(data, "nodes", name) {
		k.report(g.ID, name(c.first), "", dataCycle.With(c.path))
	}
	for _, c := range cycles(flows, "nodes", name) {
		k.report(g.ID, name(c.first), "", flowCycle.With(c.path))
	}
}

// wire gives the ports of a sound wire, and nil for any other.
func (k *checker) wire(g *Graph, w Wire, cards map[string]card) (out, in *Port) {
	port := func(end socket, other Endpoint, ports []Port) *Port {
		c, ok := cards[end.Node]
		if !ok {
			k.report(g.ID, other.Node, other.Port, looseWire.With(inFile(w.source()), inFile(w.target()), end.Node))
			return nil
		}
		if c.kind == nil || k.callsNothing(g.Nodes[c.index]) {
			return nil // The node has its own problem, and its ports are unknown.
		}
		found, err := wirePort(end, ports, c.kind.Title, inFile)
		if err != nil {
			k.report(g.ID, end.Node, end.Port, err)
		}
		return found
	}
	out, in = port(w.source(), w.To, cards[w.From.Node].outputs), port(w.target(), w.From, cards[w.To.Node].inputs)
	if out == nil || in == nil {
		return nil, nil
	}
	if err := checkTypes(w, out, in, inFile); err != nil {
		k.report(g.ID, w.To.Node, w.To.Port, err)
		return nil, nil
	}
	return out, in
}

func (k *checker) recursion(p *Project) {
	index := make(map[string]int, len(p.Graphs))
	for i, g := range p.Graphs {
		index[g.ID] = i
	}
	calls := make([][]int, len(p.Graphs))
	for i, g := range p.Graphs {
		for _, n := range g.Nodes {
			if n.Type == callType && !k.callsNothing(n) {
				calls[i] = append(calls[i], index[n.Values[functionKey]])
			}
		}
	}
	for _, c := range cycles(calls, "graphs", func(i int) string { return p.Graphs[i].ID }) {
		caller := p.Graphs[c.last]
		for _, n := range caller.Nodes {
			if n.Type == callType && n.Values[functionKey] == p.Graphs[c.first].ID {
				k.report(caller.ID, n.ID, functionKey, callCycle.With(c.path))
			}
		}
	}
}
