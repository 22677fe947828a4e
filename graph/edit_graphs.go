package graph

import (
	"fmt"
	"strings"

	"tickloom/graph/formula"
)

// addGraph adds the graph empty, and then each of its items by an edit of its own.
func (b *batch) addGraph(e Edit) error {
	g, err := decode(e, e.Value, (*reader).wholeGraph)
	if err != nil {
		return err
	}
	if b.sheets.has(g.ID) {
		return conflict(graphIDTaken.With(g.ID))
	}
	if b.enforce(b.naming(g.ID, g.Name)) != nil {
		g.Name = b.freeGraphName(g.Name)
	}
	s := newSheet(g)
	if err := b.enforce(b.joining(s)); err != nil {
		return err
	}
	b.sheets.insert(g.ID, s, e.Before)
	b.size += weight(s.head)
	b.graphNames[formula.Fold(g.Name)]++
	b.record(Edit{Op: opAddGraph, Before: e.Before, Value: encode(s.head)}, Edit{Op: opRemoveGraph, Graph: g.ID, Was: encode(s.head)})
	b.tolerate(b.leaving(s))
	return b.all(additions(g))
}

// additions lists the edits that add the contents of g to the graph of the same id.
func additions(g *Graph) []Edit {
	var edits []Edit
	for _, f := range g.Frames {
		edits = append(edits, Edit{Op: opAddFrame, Graph: g.ID, Value: encode(f)})
	}
	for _, n := range g.Nodes {
		edits = append(edits, Edit{Op: opAddNode, Graph: g.ID, Value: encode(n)})
	}
	for _, w := range g.Wires {
		edits = append(edits, Edit{Op: opAddWire, Graph: g.ID, Value: encode(w)})
	}
	return edits
}

// removeGraph empties the graph, and then removes it.
func (b *batch) removeGraph(s *sheet, e Edit) error {
	g := s.snapshot()
	if err := expect(b, e, g, (*reader).wholeGraph); err != nil {
		return err
	}
	if err := b.enforce(b.leaving(s)); err != nil {
		return err
	}
	for _, w := range g.Wires {
		b.dropWire(s, w)
	}
	var edits []Edit
	for _, n := range g.Nodes {
		edits = append(edits, Edit{Op: opRemoveNode, Graph: g.ID, ID: n.ID})
	}
	for _, f := range g.Frames {
		edits = append(edits, Edit{Op: opRemoveFrame, Graph: g.ID, ID: f.ID})
	}
	if err := b.all(edits); err != nil {
		return err
	}
	b.remember(e)
	follower := b.sheets.remove(g.ID)
	b.size -= weight(s.head)
	b.releaseName(g.ID, g.Name)
	b.record(Edit{Op: opRemoveGraph, Graph: g.ID}, Edit{Op: opAddGraph, Before: follower, Value: encode(s.head)})
	b.tolerate(b.joining(s))
	return nil
}

func (b *batch) renameGraph(s *sheet, e Edit) error {
	before, old := weight(s.head), s.head.Name
	if err := swap(b, e, &s.head.Name, (*reader).name); err != nil {
		return err
	}
	b.size += weight(s.head) - before
	b.releaseName(s.head.ID, old)
	err := b.enforce(b.naming(s.head.ID, s.head.Name))
	b.graphNames[formula.Fold(s.head.Name)]++
	return err
}

// naming is the rule for giving a graph a name. A file may still hold two graphs of one name.
func (b *batch) naming(graph, name string) (exception, func() error) {
	folded := formula.Fold(name)
	return exception{op: opRenameGraph, graph: graph, id: folded}, func() error {
		if folded != "" && b.graphNames[folded] > 0 {
			return forbid(graphNameTaken.With(name))
		}
		return nil
	}
}

// releaseName notes that a graph no longer has a name.
func (b *batch) releaseName(graph, name string) {
	folded := formula.Fold(name)
	if b.graphNames[folded]--; b.graphNames[folded] == 0 {
		delete(b.graphNames, folded)
	}
	b.tolerate(b.naming(graph, name))
}

// freeGraphName numbers a name that is taken, as the editor does: Function 1 becomes Function 2.
func (b *batch) freeGraphName(name string) string {
	stem := strings.TrimSpace(strings.TrimRight(name, "0123456789"))
	if b.numbered == nil {
		b.numbered = map[string]int{}
	}
	for b.graphNames[formula.Fold(name)] > 0 {
		b.numbered[stem]++
		name = strings.TrimSpace(fmt.Sprintf("%s %d", stem, b.numbered[stem]+1))
	}
	return name
}

// joining is the rule for adding a graph.
func (b *batch) joining(s *sheet) (exception, func() error) {
	return exception{op: opAddGraph, graph: s.head.ID, id: string(s.head.Profile)}, func() error {
		if err := s.head.Profile.check(); err != nil {
			return forbid(err)
		}
		if s.head.Profile == IdleProfile && b.idleGraphs() > 0 {
			return forbid(secondIdleGraph.With())
		}
		return nil
	}
}

// leaving is the rule for removing a graph.
func (b *batch) leaving(s *sheet) (exception, func() error) {
	return exception{op: opRemoveGraph, graph: s.head.ID}, func() error {
		if s.head.Profile == IdleProfile && b.idleGraphs() == 1 {
			return forbid(idleGraphNeeded.With())
		}
		return nil
	}
}

func (d *Document) idleGraphs() (count int) {
	for _, s := range d.sheets.items() {
		if s.head.Profile == IdleProfile {
			count++
		}
	}
	return count
}
