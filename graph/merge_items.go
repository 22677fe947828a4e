package graph

import (
	"maps"
	"slices"
)

// isMade reports whether someone else has done what an edit is for.
func (m *merge) isMade(p Proposal) bool {
	s, ok := m.sheets.get(p.Graph)
	switch p.Op {
	case opRemoveGraph:
		return !ok
	case opRemoveNode:
		return !ok || !s.nodes.has(p.ID)
	case opRemoveFrame:
		return !ok || !s.frames.has(p.ID)
	case opRemoveWire:
		// A wire that has come to cross a function's edge lives on under other ids.
		return (!ok || !s.wires.has(p.ID)) && len(slices.Compact(m.homesOf(p))) < 2
	case opAddWire:
		w, err := decode(p.Edit, p.Value, (*reader).wire)
		return err == nil && ok && s.wires.has(w.ID())
	case opAddScenario:
		added, err := decode(p.Edit, p.Value, (*reader).scenario)
		return err == nil && len(added.Values) == 0 && slices.ContainsFunc(m.head.Scenarios, isNamed(added.Name))
	}
	return false
}

// add adds a node or a graph, whose texts have followed the renames.
func (m *merge) add(e Edit, names renames) error {
	if e.Op == opAddNode {
		n, err := decode(e, e.Value, (*reader).wholeNode)
		if s, ok := m.sheets.get(e.Graph); ok && err == nil {
			n, err = m.follow(s, n, names)
			e.Value = encode(n)
		}
		if err != nil {
			return err
		}
		return m.apply(e)
	}
	g, err := decode(e, e.Value, (*reader).wholeGraph)
	for i := 0; err == nil && i < len(g.Nodes); i++ {
		g.Nodes[i], err = m.follow(newSheet(g), g.Nodes[i], names)
	}
	if err != nil {
		return err
	}
	e.Value = encode(g)
	return m.apply(e)
}

// remove removes something, unless it holds a value that the edit's maker has not seen.
func (m *merge) remove(e Edit, names renames) error {
	if e.Op == opRemoveScenario {
		if e.ID = names.of(scenarioNames, e.ID); !slices.ContainsFunc(m.head.Scenarios, isNamed(e.ID)) {
			return nil
		}
	}
	if e.Op == opRemoveGraph {
		if err := m.search(); err != nil {
			return err
		}
	}
	if e.Was != nil {
		seen, err := m.wasSeen(e, names)
		if err != nil {
			return err
		}
		if !seen {
			return m.errChanged(e)
		}
	}
	e.Was = nil
	return m.apply(e)
}

func (m *merge) wasSeen(e Edit, names renames) (bool, error) {
	s, n := m.node(e.Graph, e.ID)
	switch e.Op {
	case opRemoveNode:
		was, err := decode(e, e.Was, (*reader).wholeNode)
		// An undo has removed its own wires by now, so any other is someone else's.
		wired := m.Whole && !m.Insist && len(s.attached[e.ID]) > 0
		return err == nil && !wired && m.covers(s, was, n, names), err
	case opRemoveFrame:
		was, err := decode(e, e.Was, (*reader).frame)
		now, _ := s.frames.get(e.ID)
		return was.Title == now.Title, err
	case opRemoveScenario:
		was, err := decode(e, e.Was, (*reader).scenario)
		now := m.head.Scenarios[slices.IndexFunc(m.head.Scenarios, isNamed(e.ID))]
		return !slices.ContainsFunc(slices.Collect(maps.Keys(now.Values)), func(key string) bool {
			return was.Values[key] != now.Values[key] && was.Values[names.before(key)] != now.Values[key]
		}), err
	case opRemoveGraph:
		was, err := decode(e, e.Was, (*reader).wholeGraph)
		return err == nil && m.coversGraph(s, was, names), err
	}
	return true, nil
}

// covers reports whether a node as it was seen has every value that it has now.
func (m *merge) covers(s *sheet, was, now *Node, names renames) bool {
	followed, _ := m.follow(s, was, names)
	for key, text := range now.Values {
		if text != was.Values[key] && text != followed.Values[key] {
			return false
		}
	}
	return sameTable(now.Table, was.Table) || sameTable(now.Table, followed.Table)
}

func (m *merge) coversGraph(s *sheet, was *Graph, names renames) bool {
	nodes, titles := map[string]*Node{}, map[string]bool{}
	for _, n := range was.Nodes {
		nodes[n.ID] = n
	}
	for _, f := range was.Frames {
		titles[f.Title] = true
	}
	return !slices.ContainsFunc(s.frames.items(), func(f Frame) bool { return !titles[f.Title] }) &&
		!slices.ContainsFunc(s.nodes.items(), func(n *Node) bool { return nodes[n.ID] == nil || !m.covers(s, nodes[n.ID], n, names) })
}
