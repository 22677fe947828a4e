package graph

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"tickloom/graph/reason"
)

// columnPitch is the distance from one card to the next, in a tidy row.
const columnPitch = 300

// A selection is the value of a collapse edit: the function to make, and of what.
type selection struct {
	id, name string
	nodes    []string
}

func (r *reader) selection() (s selection) {
	r.object("a selection", func(key string) {
		switch key {
		case "id":
			s.id = r.id()
		case "name":
			s.name = r.name()
		case "nodes":
			s.nodes = list(r, `"nodes"`, (*reader).id)
		default:
			r.unknown(key, "id", "name", "nodes")
		}
	})
	if s.id == "" || len(s.nodes) == 0 {
		r.fail(selectionIncomplete.With())
	}
	return s
}

// A cut is a selection on its way to becoming a function.
type cut struct {
	*batch
	sheet               *sheet
	inside              map[string]bool
	function            *Graph
	input, output, call *Node
	// outer holds the call's wires.
	outer []Wire
	// crossing names the port through which each output's value crosses the function's edge.
	crossing map[Endpoint]string
	// entry is where the flow goes in, and exit where it goes on afterwards.
	entry, exit *Endpoint
	// acting holds the selected nodes that are part of a flow.
	acting map[string]bool
}

// collapse moves nodes into a new function, and puts a call in their place.
func (b *batch) collapse(s *sheet, e Edit) error {
	chosen, err := decode(e, e.Value, (*reader).selection)
	if err != nil {
		return err
	}
	c := &cut{
		batch: b, sheet: s, inside: map[string]bool{}, acting: map[string]bool{}, crossing: map[Endpoint]string{},
		function: &Graph{ID: chosen.id, Name: chosen.name, Profile: FunctionProfile},
		call:     &Node{ID: e.ID, Type: callType, Values: map[string]string{functionKey: chosen.id}},
	}
	if err := c.takeNodes(chosen.nodes); err != nil {
		return err
	}
	if err := c.takeWires(); err != nil {
		return err
	}
	if err := c.closeFlow(); err != nil {
		return err
	}
	moved := c.function.Nodes
	c.function.Nodes = slices.Concat([]*Node{c.input}, moved, []*Node{c.output})
	c.function.Wires = distinct(c.function.Wires)
	edits := []Edit{
		{Op: opAddGraph, Value: encode(c.function)},
		{Op: opAddNode, Graph: e.Graph, Before: moved[0].ID, Value: encode(c.call)},
	}
	for _, n := range moved {
		edits = append(edits, Edit{Op: opRemoveNode, Graph: e.Graph, ID: n.ID})
	}
	if err := b.all(append(edits, additions(&Graph{ID: e.Graph, Wires: distinct(c.outer)})...)); err != nil {
		return err
	}
	if c.loopsBack(true) || c.loopsBack(false) {
		return forbid(selectionLoopsBack.With())
	}
	return nil
}

func (c *cut) takeNodes(ids []string) error {
	for _, id := range ids {
		n, err := find(c.batch, &c.sheet.nodes, Edit{Graph: c.sheet.head.ID, ID: id})
		if err != nil {
			return err
		}
		if err := c.catalogue.admit(FunctionProfile, n); err != nil {
			return forbid(err)
		}
		inputs, outputs := c.ports(c.catalogue, n)
		title, name := reason.Node(c.sheet.head.ID, id).Called(c.catalogue.Type(n.Type).Title), findPort(inputs, nameKey)
		switch {
		case n.Type == outputType || slices.ContainsFunc(outputs, isFlow) && !slices.ContainsFunc(inputs, isFlow):
			return forbid(selectionEndsFlow.With(title))
		case name != nil && name.Field == NameField && strings.TrimSpace(n.Values[nameKey]) != "":
			return forbid(selectionDeclaresName.With(title, n.Values[nameKey]))
		}
		c.inside[id] = true
		if slices.ContainsFunc(inputs, isFlow) {
			c.acting[id] = true
		}
	}
	c.function.Nodes = slices.DeleteFunc(c.sheet.nodes.items(), func(n *Node) bool { return !c.inside[n.ID] })
	c.input = &Node{ID: freeName("input", c.sheet.nodes.has), Type: inputType}
	c.output = &Node{ID: freeName("output", c.sheet.nodes.has), Type: outputType}
	if low, high, ok := bounds(c.function.Nodes); ok {
		c.call.Position = &low
		c.input.Position, c.output.Position = &Point{low[0] - columnPitch, low[1]}, &Point{high[0] + columnPitch, low[1]}
	}
	return nil
}

func (c *cut) takeWires() error {
	for _, w := range c.sheet.wires.items() {
		leaves, enters := c.inside[w.From.Node], c.inside[w.To.Node]
		if leaves && enters {
			c.function.Wires = append(c.function.Wires, w)
		}
		if leaves == enters {
			continue
		}
		from, to, err := c.ends(c.sheet, w)
		if err != nil {
			return err
		}
		inPort, outPort, end := flowOut, flowIn, &c.exit
		if enters {
			inPort, outPort, end = flowIn, flowOut, &c.entry
		}
		switch {
		case from.Type != Flow:
			if inPort, err = c.cross(w, from, to); err != nil {
				return err
			}
			outPort = inPort
		case *end != nil && **end != w.To:
			return forbid(selectionHasTwoWays.With(
				c.onCanvas(c.sheet)(socket{**end, false}), c.onCanvas(c.sheet)(w.target())))
		default:
			*end = &w.To
		}
		if enters {
			c.join(w.From, Endpoint{c.call.ID, inPort}, Endpoint{c.input.ID, outPort}, w.To)
		} else {
			c.join(Endpoint{c.call.ID, inPort}, w.To, w.From, Endpoint{c.output.ID, outPort})
		}
	}
	return nil
}

// join adds the two halves of a wire that crosses the function's edge.
func (c *cut) join(outerFrom, outerTo, innerFrom, innerTo Endpoint) {
	c.outer = append(c.outer, Wire{From: outerFrom, To: outerTo})
	c.function.Wires = append(c.function.Wires, Wire{From: innerFrom, To: innerTo})
}

// cross gives the function's port for a data wire, adding one for an output not seen before.
func (c *cut) cross(w Wire, from, to *Port) (string, error) {
	if key, ok := c.crossing[w.From]; ok {
		return key, nil
	}
	if !slices.Contains(functionPortTypes, from.Type) {
		return "", forbid(selectionCutsWire.With(from.Type))
	}
	n, word := c.output, from.Key
	if c.inside[w.To.Node] {
		n, word = c.input, to.Key
	} else if len(c.acting) > 0 && !c.acting[w.From.Node] {
		// It is now worked out whenever it is read, and would then be only when the call ends.
		source, _ := c.sheet.nodes.get(w.From.Node)
		return "", forbid(selectionDelaysRead.With(c.card(c.sheet, source)))
	}
	ports := listed(n)
	word = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, word)
	if len(ports) == maxPortCount {
		return "", forbid(selectionTooWide.With(maxPortCount))
	}
	key := freeName(word, func(key string) bool { return checkPort(Port{Key: key, Type: Number}, ports) != nil })
	n.store(portsKey, strings.TrimPrefix(fmt.Sprintf("%s, %s: %s", n.Values[portsKey], key, from.Type), ", "))
	c.crossing[w.From] = key
	return key, nil
}

// closeFlow wires the function's flow at an end where no flow crossed the selection's edge.
func (c *cut) closeFlow() error {
	var heads, tails []Endpoint
	for _, n := range c.function.Nodes {
		inputs, outputs := c.ports(c.catalogue, n)
		if in := (Endpoint{n.ID, flowIn}); findPort(inputs, flowIn) != nil && c.sheet.load[socket{in, false}] == 0 {
			heads = append(heads, in)
		}
		if next := (Endpoint{n.ID, flowOut}); findPort(outputs, flowOut) != nil && c.sheet.load[socket{next, true}] == 0 {
			tails = append(tails, next)
		}
	}
	if c.entry == nil && len(heads) > 1 {
		return forbid(selectionHasFlows.With())
	}
	if c.entry == nil && len(heads) == 1 {
		c.function.Wires = append(c.function.Wires, Wire{From: Endpoint{c.input.ID, flowOut}, To: heads[0]})
	}
	if c.exit == nil && len(tails) == 1 {
		c.function.Wires = append(c.function.Wires, Wire{From: tails[0], To: Endpoint{c.output.ID, flowIn}})
	}
	return nil
}

// loopsBack reports whether flow wires, or else data wires, lead from the call back to it.
func (c *cut) loopsBack(flow bool) bool {
	seen := map[string]bool{}
	for queue := []string{c.call.ID}; len(queue) > 0; queue = queue[1:] {
		for _, w := range c.sheet.wiresAt(queue[0]) {
			if w.From.Node != queue[0] || seen[w.To.Node] {
				continue
			}
			if from, _, err := c.ends(c.sheet, w); err == nil && isFlow(*from) == flow {
				seen[w.To.Node], queue = true, append(queue, w.To.Node)
			}
		}
	}
	return seen[c.call.ID]
}

// freeName gives word, with a number after it if that is needed to make it free.
func freeName(word string, taken func(string) bool) string {
	name := word
	for i := 2; taken(name); i++ {
		name = fmt.Sprintf("%s%d", word, i)
	}
	return name
}

// bounds gives the corners of the box around the nodes' positions, if any has one.
func bounds(nodes []*Node) (low, high Point, ok bool) {
	low, high = Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}
	for _, n := range nodes {
		if p := n.Position; p != nil {
			low, high, ok = Point{min(low[0], p[0]), min(low[1], p[1])}, Point{max(high[0], p[0]), max(high[1], p[1])}, true
		}
	}
	return low, high, ok
}
