package graph

import (
	"encoding/json"
	"slices"
	"strings"

	"tickloom/graph/internal/align"
)

// node finds a node, or gives nil.
func (d *Document) node(graph, id string) (*sheet, *Node) {
	s, ok := d.sheets.get(graph)
	if !ok {
		return nil, nil
	}
	n, _ := s.nodes.get(id)
	return s, n
}

// home gives the graph that a node is in now. It keeps its id when it is collapsed into a function, or comes back out.
func (m *merge) home(graph, id string, twins []string) string {
	if _, n := m.node(graph, id); n != nil {
		return graph
	}
	if m.homes == nil {
		m.homes = map[string][]string{}
		for _, s := range m.sheets.items() {
			for _, n := range s.nodes.items() {
				if n.Type != inputType && n.Type != outputType {
					m.homes[n.ID] = append(m.homes[n.ID], s.head.ID)
				}
			}
		}
	}
	if len(m.homes[id]) > len(twins)+1 {
		return graph
	}
	twins = slices.Sorted(slices.Values(twins))
	found := slices.DeleteFunc(slices.Clone(m.homes[id]), func(g string) bool {
		_, twin := slices.BinarySearch(twins, g)
		return twin
	})
	if len(found) != 1 {
		return graph
	}
	return found[0]
}

// nodesOf lists the nodes that an edit needs in its graph.
func nodesOf(e Edit) []string {
	switch e.Op {
	case opSetValue, opSetTable, opSetCell, opRename, opRemoveNode, opExpand:
		return []string{e.ID}
	case opAddWire:
		if w, err := decode(e, e.Value, (*reader).wire); err == nil {
			return []string{w.From.Node, w.To.Node}
		}
	case opRemoveWire:
		if from, to, ok := strings.Cut(e.ID, ">"); ok {
			return []string{from[:max(0, strings.LastIndex(from, "."))], to[:max(0, strings.LastIndex(to, "."))]}
		}
	}
	return nil
}

// relocate aims an edit at the graph that all its nodes have moved to.
func (m *merge) relocate(p *Proposal) {
	if homes := slices.Compact(m.homesOf(*p)); len(homes) == 1 {
		p.Graph = homes[0]
	}
}

func (m *merge) homesOf(p Proposal) (homes []string) {
	for _, id := range nodesOf(p.Edit) {
		homes = append(homes, m.home(p.Graph, id, p.Seen.Twins))
	}
	return homes
}

// makeWay brings back the graph and the nodes that an edit needs, and takes away a wire that is in its way.
func (m *merge) makeWay(p Proposal) error {
	if p.Seen.Graph == nil {
		return nil
	}
	seen, err := decode(p.Edit, p.Seen.Graph, (*reader).wholeGraph)
	if err != nil {
		return err
	}
	nodes := seen.Nodes
	if seen.Nodes = nil; !m.sheets.has(p.Graph) {
		err = m.apply(Edit{Op: opAddGraph, Value: encode(seen)})
	}
	for _, old := range nodes {
		if _, n := m.node(m.home(p.Graph, old.ID, p.Seen.Twins), old.ID); n == nil && err == nil {
			err = m.apply(Edit{Op: opAddNode, Graph: p.Graph, Value: encode(old)})
		}
	}
	s, ok := m.sheets.get(p.Graph)
	if err != nil || !ok || p.Op != opAddWire {
		return err
	}
	w, err := decode(p.Edit, p.Value, (*reader).wire)
	if err != nil {
		return err
	}
	_, to, err := m.ends(s, w)
	if err != nil {
		return err
	}
	end, sole := soleEnd(w, to)
	for _, rival := range s.wiresAt(end.Node) {
		if sole && (rival.source() == end || rival.target() == end) {
			m.dropWire(s, rival)
		}
	}
	return nil
}

// collapseRest collapses those of the chosen nodes that are still there.
func (m *merge) collapseRest(e Edit) error {
	chosen, err := decode(e, e.Value, (*reader).selection)
	if err != nil {
		return err
	}
	rest := slices.DeleteFunc(chosen.nodes, func(id string) bool {
		_, n := m.node(e.Graph, id)
		return n == nil
	})
	if len(rest) > 0 {
		if e.Value, err = json.Marshal(map[string]any{"id": chosen.id, "name": chosen.name, "nodes": rest}); err != nil {
			return err
		}
	}
	m.homes = nil
	return m.apply(e)
}

// findCell aims an edit at the row and the column that its cell has moved to.
func (m *merge) findCell(p *Proposal, names renames) error {
	s, n := m.node(p.Graph, p.ID)
	seen, row := p.Seen.Rows, p.Seen.Row
	if n == nil || row < 0 || row >= len(seen) || p.Column < 0 || p.Column >= len(seen[row]) {
		return nil
	}
	if p.Row >= 0 && p.Row < len(n.Table) && slices.Equal(seen[0], n.Table[0]) && sameRows(seen[1:], n.Table, p.Row-row+1) {
		return nil
	}
	if err := m.search(); err != nil {
		return err
	}
	if followed, err := m.follow(s, &Node{ID: n.ID, Type: n.Type, Table: seen}, names); err == nil {
		seen = followed.Table
	}
	rows, columns := align.Tables(seen, n.Table)
	column := columns[p.Column]
	if p.Op == opRename {
		column = 0 // A rename finds its own.
	}
	if column == align.Gone || rows[row] == align.Gone && !m.Insist {
		return conflict(cellRemoved.With(m.card(s, n)))
	}
	if p.Row, p.Column = rows[row], column; p.Row != align.Gone {
		return nil
	}
	cells := make([]string, slices.Max(columns)+1)
	for from, to := range columns {
		if to != align.Gone && from < len(seen[row]) {
			cells[to] = seen[row][from]
		}
	}
	p.Row = len(n.Table)
	return m.apply(Edit{Op: opSetTable, Graph: p.Graph, ID: p.ID, Value: encode(append(slices.Clone(n.Table), cells))})
}

// sameRows reports whether a table has some rows from a place on.
func sameRows(rows, table [][]string, from int) bool {
	return from >= 0 && from+len(rows) <= len(table) && sameTable(rows, table[from:from+len(rows)])
}

func sameTable(a, b [][]string) bool { return slices.EqualFunc(a, b, slices.Equal) }

// setTable makes the changes that its maker made to the table that they saw.
func (m *merge) setTable(e Edit, names renames) error {
	s, n := m.node(e.Graph, e.ID)
	if n == nil {
		return m.apply(e)
	}
	read := func(value json.RawMessage) (seen, followed [][]string, err error) {
		if seen, err = decode(e, value, (*reader).table); err != nil {
			return nil, nil, err
		}
		now, err := m.follow(s, &Node{ID: n.ID, Type: n.Type, Table: seen}, names)
		return seen, now.Table, err
	}
	_, mine, err := read(e.Value)
	if err != nil {
		return err
	}
	// A table that is brought back has only its header.
	if revived := m.Insist && len(n.Table) < 2; e.Was != nil && !revived && !sameTable(mine, n.Table) {
		seen, base, err := read(e.Was)
		if err != nil {
			return err
		}
		if !sameTable(seen, n.Table) && !sameTable(base, n.Table) {
			if err := m.search(); err != nil {
				return err
			}
			if joined, ok := align.Join(base, mine, n.Table, MaxFileSize/len(`"", `), m.Insist); ok {
				mine = joined
			} else if !m.Insist {
				return m.errChanged(e)
			}
		}
	}
	if err := m.checkNewRows(s, n, mine); err != nil {
		return err
	}
	e.Value, e.Was = encode(mine), nil
	return m.apply(e)
}
