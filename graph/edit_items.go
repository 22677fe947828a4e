package graph

import (
	"maps"
	"slices"
)

// find gives the item that an edit addresses.
func find[T any](b *batch, items *ordered[T], e Edit) (T, error) {
	item, ok := items.get(e.ID)
	if !ok {
		return item, b.errGone(addressOf(e))
	}
	return item, nil
}

// insert makes and records an edit that adds a node, wire or frame.
func insert[T any](b *batch, items *ordered[T], e Edit, id string, item T, inverse Op) {
	items.insert(id, item, e.Before)
	b.size += weight(item)
	value := encode(item)
	b.record(Edit{Op: e.Op, Graph: e.Graph, Before: e.Before, Value: value}, Edit{Op: inverse, Graph: e.Graph, ID: id, Was: value})
}

// extract makes and records an edit that removes a node, wire or frame.
func extract[T any](b *batch, items *ordered[T], e Edit, item T, inverse Op) {
	b.remember(e)
	follower := items.remove(e.ID)
	b.size -= weight(item)
	b.record(Edit{Op: e.Op, Graph: e.Graph, ID: e.ID}, Edit{Op: inverse, Graph: e.Graph, Before: follower, Value: encode(item)})
}

func exchange[T any](b *batch, items *ordered[T], id string, old, next T) {
	items.replace(id, next)
	b.size += weight(next) - weight(old)
}

func (b *batch) addNode(s *sheet, e Edit) error {
	n, err := decode(e, e.Value, (*reader).wholeNode)
	if err != nil {
		return err
	}
	if s.nodes.has(n.ID) {
		return conflict(nodeIDTaken.With(s.title(), n.ID))
	}
	if len(s.attached[n.ID]) > 0 {
		return conflict(idOfLooseWire.With(s.title(), n.ID))
	}
	if err := b.enforce(b.admission(s, n)); err != nil {
		return err
	}
	insert(b, &s.nodes, e, n.ID, n, opRemoveNode)
	b.nodes++
	s.changed(n)
	return nil
}

// admission is the rule for adding a node.
func (b *batch) admission(s *sheet, n *Node) (exception, func() error) {
	return exception{opAddNode, s.head.ID, n.ID, n.Type}, func() error {
		if err := b.catalogue.admit(s.head.Profile, n); err != nil {
			return forbid(err)
		}
		return nil
	}
}

func (b *batch) removeNode(s *sheet, e Edit) error {
	n, err := find(b, &s.nodes, e)
	if err == nil {
		err = expect(b, e, n, (*reader).wholeNode)
	}
	if err != nil {
		return err
	}
	for _, w := range s.wiresAt(n.ID) {
		if e.Was != nil {
			return b.errChanged(e) // An undo has removed its own wires by now, so this one is someone else's.
		}
		b.dropWire(s, w)
	}
	extract(b, &s.nodes, e, n, opAddNode)
	b.nodes--
	s.changed(n)
	b.tolerate(b.admission(s, n))
	return nil
}

// changeNode replaces a node by a copy with one part changed.
func (b *batch) changeNode(s *sheet, e Edit) error {
	old, err := find(b, &s.nodes, e)
	if err != nil {
		return err
	}
	n := *old
	switch e.Op {
	case opMoveNode:
		err = swap(b, e, &n.Position, (*reader).point)
	case opSetTable:
		err = swap(b, e, &n.Table, (*reader).table)
	case opSetCell:
		if e.Row < 0 || e.Row >= len(n.Table) || e.Column < 0 || e.Column >= len(n.Table[e.Row]) {
			return conflict(cellGone.With(b.card(s, old), e.Row, e.Column))
		}
		cells := slices.Clone(n.Table[e.Row])
		if err = swap(b, e, &cells[e.Column], (*reader).cell); err == nil {
			// Weighing the row alone spares encoding the whole table.
			b.size += weight(cells) - weight(n.Table[e.Row])
			n.Table = slices.Clone(n.Table)
			n.Table[e.Row] = cells
			s.nodes.replace(e.ID, &n)
		}
		return err
	default:
		if e.Port == "" {
			return editNeedsPort.With(e.Op)
		}
		value := n.stored(e.Port)
		err = swap(b, e, &value, (*reader).value)
		n.Values, n.extraValues = maps.Clone(n.Values), maps.Clone(n.extraValues)
		n.store(e.Port, value)
	}
	if err != nil {
		return err
	}
	before, after := *old, n
	if e.Op != opSetTable {
		before.Table, after.Table = nil, nil // Moving a card must not cost what its table does.
	}
	b.size += weight(&after) - weight(&before)
	s.nodes.replace(e.ID, &n)
	s.changed(&n)
	return nil
}

func (b *batch) addWire(s *sheet, e Edit) error {
	w, err := decode(e, e.Value, (*reader).wire)
	if err != nil {
		return err
	}
	if s.wires.has(w.ID()) {
		return conflict(alreadyWired.With(b.onCanvas(s)(w.source()), b.onCanvas(s)(w.target())))
	}
	if err := b.enforce(b.wiring(s, w)); err != nil {
		return err
	}
	insert(b, &s.wires, e, w.ID(), w, opRemoveWire)
	s.attach(w)
	return nil
}

// wiring is the rule for adding a wire.
func (b *batch) wiring(s *sheet, w Wire) (exception, func() error) {
	return exception{op: opAddWire, graph: s.head.ID, id: w.ID()}, func() error {
		from, to, err := b.ends(s, w)
		if err != nil {
			return err
		}
		if err := checkTypes(w, from, to, b.onCanvas(s)); err != nil {
			return forbid(err)
		}
		if end, ok := soleEnd(w, to); ok && s.load[end] > 0 {
			return forbid(errCrowded(end, b.onCanvas(s)))
		}
		return nil
	}
}

// ends finds the two ports of a wire.
func (b *batch) ends(s *sheet, w Wire) (from, to *Port, err error) {
	port := func(end socket) (*Port, error) {
		n, err := find(b, &s.nodes, Edit{Graph: s.head.ID, ID: end.Node})
		if err != nil {
			return nil, err
		}
		ports, outputs := b.ports(b.catalogue, n)
		if end.output {
			ports = outputs
		}
		found, err := wirePort(end, ports, b.nodeTitle(n), b.onCanvas(s))
		if err != nil {
			return nil, forbid(err)
		}
		return found, nil
	}
	if from, err = port(w.source()); err == nil {
		to, err = port(w.target())
	}
	return from, to, err
}

func (b *batch) removeWire(s *sheet, e Edit) error {
	w, err := find(b, &s.wires, e)
	if err == nil {
		err = expect(b, e, w, (*reader).wire)
	}
	if err == nil {
		b.dropWire(s, w)
	}
	return err
}

func (b *batch) dropWire(s *sheet, w Wire) {
	extract(b, &s.wires, Edit{Op: opRemoveWire, Graph: s.head.ID, ID: w.ID()}, w, opAddWire)
	s.detach(w)
	b.tolerate(b.wiring(s, w))
}

func (b *batch) routeWire(s *sheet, e Edit) error {
	old, err := find(b, &s.wires, e)
	if err != nil {
		return err
	}
	w := old
	if err = swap(b, e, &w.Via, (*reader).route); err == nil {
		exchange(b, &s.wires, e.ID, old, w)
	}
	return err
}
