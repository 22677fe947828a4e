package graph

import (
	"cmp"
	"fmt"
	"strings"

	"tickloom/graph/reason"
)

// A refusal is read by someone at the canvas, who never sees an id. So it calls
// each thing what the editor does, even one that has just been deleted.

// An address is how an edit names a graph, or a node, wire or frame in one.
type address struct{ kind, graph, id string }

// maxDeparted bounds how many deleted things a document remembers the titles of.
const maxDeparted = 10_000

func (at address) called(text string) reason.Thing {
	if at.kind == "graph" {
		return reason.Graph(at.graph).Called(text)
	}
	return reason.Thing{Kind: at.kind, Graph: at.graph, ID: at.id, Text: text}
}

func (s *sheet) title() reason.Thing {
	return reason.Graph(s.head.ID).Called(fmt.Sprintf("the graph %.80q", cmp.Or(s.head.Name, s.head.ID)))
}

// card points at a node, and calls it by its title.
func (b *batch) card(s *sheet, n *Node) reason.Thing {
	return reason.Node(s.head.ID, n.ID).Called(b.nodeTitle(n))
}

// nodeTitle is what heads a node's card.
func (b *batch) nodeTitle(n *Node) string {
	if function, ok := b.sheets.get(n.Values[functionKey]); ok && n.Type == callType && function.head.Name != "" {
		return fmt.Sprintf("%.80q", function.head.Name)
	}
	if name := strings.TrimSpace(n.Values[nameKey]); name != "" {
		return fmt.Sprintf("%.80q", name)
	}
	if t := b.typeOf(n); t != nil {
		return t.Title
	}
	return fmt.Sprintf("%.80q", n.Type)
}

func (b *batch) typeOf(n *Node) *NodeType {
	if b.catalogue == nil {
		return nil
	}
	return b.catalogue.Type(n.Type)
}

// A speller names one end of a wire in a message.
type speller func(end socket) reason.Thing

// inFile spells an end as the project's file does.
func inFile(end socket) reason.Thing { return reason.Port(end.Node, end.Port, end.output) }

// onCanvas spells the ends in a graph by their cards' titles and their ports' labels.
func (b *batch) onCanvas(s *sheet) speller {
	return func(end socket) reason.Thing {
		thing := inFile(end)
		thing.Graph = s.head.ID
		n, ok := s.nodes.get(end.Node)
		if !ok {
			return thing
		}
		label := end.Port // A function's own ports are labelled with their keys.
		if t := b.typeOf(n); t != nil {
			ports := t.Inputs
			if end.output {
				ports = t.Outputs
			}
			if port := findPort(ports, end.Port); port != nil {
				label = cmp.Or(port.Label, label)
			}
		}
		return thing.Called(b.nodeTitle(n) + " · " + label)
	}
}

// title names what is at an address, or what was there last. Failing that, the id is all there is to say.
func (b *batch) title(at address) string {
	if s, ok := b.sheets.get(at.graph); ok {
		if at.kind == "graph" {
			return s.title().Text
		}
		if n, ok := s.nodes.get(at.id); ok && at.kind == "node" {
			return "the node " + b.nodeTitle(n)
		}
		if w, ok := s.wires.get(at.id); ok && at.kind == "wire" {
			spell := b.onCanvas(s)
			return "the wire from " + spell(w.source()).Text + " to " + spell(w.target()).Text
		}
		if f, ok := s.frames.get(at.id); ok && at.kind == "frame" {
			return fmt.Sprintf("the frame %.80q", f.Title)
		}
	}
	return cmp.Or(b.departed[at], fmt.Sprintf("a %s with the id %.200q", at.kind, cmp.Or(at.id, at.graph)))
}

// addressOf is what an edit within a graph changes.
func addressOf(e Edit) address {
	switch e.Op {
	case opRemoveGraph, opRenameGraph:
		return address{"graph", e.Graph, ""}
	case opRemoveWire, opRouteWire:
		return address{"wire", e.Graph, e.ID}
	case opRemoveFrame, opSetFrame:
		return address{"frame", e.Graph, e.ID}
	default:
		return address{"node", e.Graph, e.ID}
	}
}

// remember notes the title of what an edit is about to remove.
func (b *batch) remember(e Edit) {
	if b.catalogue == nil {
		return
	}
	if len(b.departed) == maxDeparted {
		clear(b.departed)
	}
	b.departed[addressOf(e)] = b.title(addressOf(e))
}

// errGone refuses an edit whose target is not there.
func (b *batch) errGone(at address) error {
	place := "the project"
	if s, ok := b.sheets.get(at.graph); ok {
		place = s.title().Text
	}
	return conflict(targetGone.With(at.called(b.title(at)), place))
}

// errChanged refuses an edit whose target is not what it expects.
func (b *batch) errChanged(e Edit) error {
	if e.Op == opSetName || e.Op == opSetHorizon || e.Op == opSetScenarios {
		return conflict(settingsChanged.With())
	}
	if e.Op == opSetScenario || e.Op == opRemoveScenario {
		return conflict(scenarioChanged.With(e.ID))
	}
	return conflict(targetChanged.With(addressOf(e).called(b.title(addressOf(e)))))
}
