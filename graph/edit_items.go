package graph

import (
	"fmt"
	"maps"
	"slices"
)

// find gives the item that an edit addresses.
func find[T any](items *ordered[T], e Edit, kind string) (T, error) {
	item, ok := items.get(e.ID)
	if !ok {
		return item, conflict("%s %q is not in graph %q; it may have been deleted", kind, e.ID, e.Graph)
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
		return conflict("graph %q already has a node with the id %q", e.Graph, n.ID)
	}
	if len(s.attached[n.ID]) > 0 {
		return conflict("a loose wire in graph %q names the id %q; remove that wire first", e.Graph, n.ID)
	}
	if err := b.enforce(b.admission(s, n)); err != nil {
		return err
	}
	insert(b, &s.nodes, e, n.ID, n, opRemoveNode)
	b.nodes++
	return nil
}

// admission is the rule for adding a node.
func (b *batch) admission(s *sheet, n *Node) (exception, func() error) {
	return exception{opAddNode, s.head.ID, n.ID, n.Type}, func() error {
		if err := b.catalogue.admit(s.head.Profile, n); err != nil {
			return forbid("%w", err)
		}
		return nil
	}
}

func (b *batch) removeNode(s *sheet, e Edit) error {
	n, err := find(&s.nodes, e, "node")
	if err == nil {
		err = expect(e, n, (*reader).wholeNode)
	}
	if err != nil {
		return err
	}
	for _, w := range s.wiresAt(n.ID) {
		if e.Was != nil {
			return errChanged(e) // An undo has removed its own wires by now, so this one is someone else's.
		}
		b.dropWire(s, w)
	}
	extract(b, &s.nodes, e, n, opAddNode)
	b.nodes--
	b.tolerate(b.admission(s, n))
	return nil
}

// changeNode replaces a node by a copy with one part changed.
func (b *batch) changeNode(s *sheet, e Edit) error {
	old, err := find(&s.nodes, e, "node")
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
			return conflict("the table of node %q has no cell at row %d, column %d", e.ID, e.Row, e.Column)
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
			return fmt.Errorf(`%s needs a "port"`, e.Op)
		}
		value := n.stored(e.Port)
		err = swap(b, e, &value, (*reader).value)
		n.Values, n.extraValues = maps.Clone(n.Values), maps.Clone(n.extraValues)
		n.store(e.Port, value)
	}
	if err == nil {
		exchange(b, &s.nodes, e.ID, old, &n)
	}
	return err
}

func (b *batch) addWire(s *sheet, e Edit) error {
	w, err := decode(e, e.Value, (*reader).wire)
	if err != nil {
		return err
	}
	if s.wires.has(w.ID()) {
		return conflict("%s is already wired to %s", w.From, w.To)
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
		if err := checkTypes(w, from, to); err != nil {
			return forbid("%w", err)
		}
		if end, ok := soleEnd(w, to); ok && s.load[end] > 0 {
			return forbid("%w", errCrowded(end))
		}
		return nil
	}
}

// ends finds the two ports of a wire.
func (b *batch) ends(s *sheet, w Wire) (from, to *Port, err error) {
	port := func(end Endpoint, side string) (*Port, error) {
		n, err := find(&s.nodes, Edit{Graph: s.head.ID, ID: end.Node}, "node")
		if err != nil {
			return nil, err
		}
		ports, outputs := b.ports(b.catalogue, n)
		if side == "output" {
			ports = outputs
		}
		found, err := wirePort(end, ports, side)
		if err != nil {
			return nil, forbid("%w", err)
		}
		return found, nil
	}
	if from, err = port(w.From, "output"); err == nil {
		to, err = port(w.To, "input")
	}
	return from, to, err
}

func (b *batch) removeWire(s *sheet, e Edit) error {
	w, err := find(&s.wires, e, "wire")
	if err == nil {
		err = expect(e, w, (*reader).wire)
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
	old, err := find(&s.wires, e, "wire")
	if err != nil {
		return err
	}
	w := old
	if err = swap(b, e, &w.Via, (*reader).route); err == nil {
		exchange(b, &s.wires, e.ID, old, w)
	}
	return err
}

func (b *batch) addFrame(s *sheet, e Edit) error {
	f, err := decode(e, e.Value, (*reader).frame)
	if err != nil {
		return err
	}
	if s.frames.has(f.ID) {
		return conflict("graph %q already has a frame with the id %q", e.Graph, f.ID)
	}
	insert(b, &s.frames, e, f.ID, f, opRemoveFrame)
	return nil
}

func (b *batch) removeFrame(s *sheet, e Edit) error {
	f, err := find(&s.frames, e, "frame")
	if err == nil {
		err = expect(e, f, (*reader).frame)
	}
	if err == nil {
		extract(b, &s.frames, e, f, opAddFrame)
	}
	return err
}

func (b *batch) setFrame(s *sheet, e Edit) error {
	old, err := find(&s.frames, e, "frame")
	if err != nil {
		return err
	}
	f := old
	err = swap(b, e, &f, func(r *reader) Frame {
		next := r.frame()
		if next.ID != e.ID {
			r.fail("a frame's id cannot change")
		}
		return next
	})
	if err == nil {
		exchange(b, &s.frames, e.ID, old, f)
	}
	return err
}
