package graph

import (
	"cmp"
	"maps"
	"slices"
)

const (
	formulaType = "data.formula"
	formulaKey  = "formula"
	valueKey    = "value"
)

// An inlining is a function's body on its way into the graph of a call.
type inlining struct {
	*batch
	sheet         *sheet
	call          *Node
	input, output *Node
	// copies holds the body's nodes as they will be added, by their ids in the function.
	copies map[string]*Node
	taken  map[string]bool
	// unfed lists the inputs that read each port at which the call has no wire.
	unfed map[string][]Endpoint
	// far holds the other ends of the call's wires.
	far   map[socket][]Endpoint
	added Graph
	edits []Edit
}

// expand replaces a call by a copy of its function's nodes. The function stays.
func (b *batch) expand(s *sheet, e Edit) error {
	call, err := find(b, &s.nodes, e)
	if err != nil {
		return err
	}
	function, ok := b.sheets.get(call.Values[functionKey])
	if call.Type != callType || !ok || function == s {
		return forbid(notACall.With(b.card(s, call)))
	}
	body := function.snapshot()
	ends := signatureOf(body)
	if ends == nil || ends.input == nil || ends.output == nil {
		return forbid(notAFunction.With(function.title()))
	}
	in := &inlining{
		batch: b, sheet: s, call: call, input: ends.input, output: ends.output,
		copies: map[string]*Node{}, taken: map[string]bool{}, unfed: map[string][]Endpoint{}, added: Graph{ID: e.Graph},
		far: map[socket][]Endpoint{},
	}
	for _, w := range s.wiresAt(call.ID) {
		in.far[w.source()], in.far[w.target()] = append(in.far[w.source()], w.To), append(in.far[w.target()], w.From)
	}
	shift := in.copyNodes(body)
	for _, w := range body.Wires {
		in.copyWire(w, shift)
	}
	for _, port := range listed(ends.input) {
		in.fill(in.unfed[port.Key], cmp.Or(call.Values[port.Key], port.Default))
	}
	for _, port := range listed(ends.output) {
		if function.load[socket{Endpoint{ends.output.ID, port.Key}, false}] == 0 {
			in.fill(in.beyond(port.Key, true), cmp.Or(ends.output.Values[port.Key], port.Default))
		}
	}
	edits := additions(&Graph{ID: e.Graph, Nodes: in.added.Nodes})
	for i := range edits {
		edits[i].Before = call.ID
	}
	return b.all(slices.Concat(
		edits, []Edit{{Op: opRemoveNode, Graph: e.Graph, ID: call.ID}}, in.edits,
		additions(&Graph{ID: e.Graph, Wires: distinct(in.added.Wires)}),
	))
}

// copyNodes copies the body to where the call is, and gives the distance moved.
func (in *inlining) copyNodes(body *Graph) (shift Point) {
	nodes := slices.DeleteFunc(body.Nodes, func(n *Node) bool { return n.Type == inputType || n.Type == outputType })
	if low, _, ok := bounds(nodes); ok && in.call.Position != nil {
		shift = Point{in.call.Position[0] - low[0], in.call.Position[1] - low[1]}
	}
	for _, n := range nodes {
		c := *n
		c.Values, c.extraValues = maps.Clone(n.Values), maps.Clone(n.extraValues)
		if n.Position != nil {
			c.Position = &Point{n.Position[0] + shift[0], n.Position[1] + shift[1]}
		}
		in.copies[n.ID] = in.add(&c)
	}
	return shift
}

// add gives a node an id that is free, and lists it.
func (in *inlining) add(n *Node) *Node {
	n.ID = freeName(n.ID, func(id string) bool { return in.taken[id] || in.sheet.nodes.has(id) })
	in.taken[n.ID], in.added.Nodes = true, append(in.added.Nodes, n)
	return n
}

func (in *inlining) copyWire(w Wire, shift Point) {
	var sources, targets []Endpoint
	if n := in.copies[w.To.Node]; n != nil {
		targets = []Endpoint{{n.ID, w.To.Port}}
	} else if w.To.Node == in.output.ID {
		targets = in.beyond(callPort(w.To.Port, flowIn, flowOut), true)
	}
	if n := in.copies[w.From.Node]; n != nil {
		sources = []Endpoint{{n.ID, w.From.Port}}
	} else if w.From.Node == in.input.ID {
		sources = in.beyond(callPort(w.From.Port, flowOut, flowIn), false)
		if len(sources) == 0 {
			in.unfed[w.From.Port] = append(in.unfed[w.From.Port], targets...)
		}
	}
	var via []Point
	for _, p := range w.Via {
		via = append(via, Point{p[0] + shift[0], p[1] + shift[1]})
	}
	for _, from := range sources {
		for _, to := range targets {
			in.added.Wires = append(in.added.Wires, Wire{from, to, via})
		}
	}
}

// callPort gives the call's port for a port of the input or output node.
func callPort(key, flow, callFlow string) string {
	if key == flow {
		return callFlow
	}
	return key
}

// beyond lists the far ends of the wires at one of the call's ports.
func (in *inlining) beyond(port string, output bool) []Endpoint {
	return in.far[socket{Endpoint{in.call.ID, port}, output}]
}

// fill hands a typed value on to inputs. One input with a field takes the text.
// Others share a Formula node, so that the value is still worked out once.
func (in *inlining) fill(targets []Endpoint, text string) {
	if text == "" || len(targets) == 0 {
		return
	}
	if len(targets) == 1 && in.takesFormula(targets[0]) {
		in.edits = append(in.edits, Edit{Op: opSetValue, Graph: in.added.ID, ID: targets[0].Node, Port: targets[0].Port, Value: encode(text)})
		return
	}
	n := in.add(&Node{ID: formulaKey, Type: formulaType, Values: map[string]string{formulaKey: text}})
	for _, to := range targets {
		in.added.Wires = append(in.added.Wires, Wire{From: Endpoint{n.ID, valueKey}, To: to})
	}
}

func (in *inlining) takesFormula(end Endpoint) bool {
	n, ok := in.sheet.nodes.get(end.Node)
	if !ok {
		i := slices.IndexFunc(in.added.Nodes, func(n *Node) bool { return n.ID == end.Node })
		if i < 0 {
			return false
		}
		n = in.added.Nodes[i]
	}
	inputs, _ := in.ports(in.catalogue, n)
	port := findPort(inputs, end.Port)
	return port != nil && port.Field == FormulaField
}
