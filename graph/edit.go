package graph

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"slices"

	"tickloom/graph/reason"
)

// An Op is a kind of edit: "addNode", "setValue" and so on. docs/reference/http.md lists them.
type Op string

const (
	opSetName        Op = "setName"
	opSetHorizon     Op = "setHorizon"
	opSetScenarios   Op = "setScenarios"
	opAddScenario    Op = "addScenario"
	opRemoveScenario Op = "removeScenario"
	opRenameScenario Op = "renameScenario"
	opSetScenario    Op = "setScenario"
	opAddGraph       Op = "addGraph"
	opRemoveGraph    Op = "removeGraph"
	opRenameGraph    Op = "renameGraph"
	opAddNode        Op = "addNode"
	opRemoveNode     Op = "removeNode"
	opMoveNode       Op = "moveNode"
	opSetValue       Op = "setValue"
	opSetTable       Op = "setTable"
	opSetCell        Op = "setCell"
	opAddWire        Op = "addWire"
	opRemoveWire     Op = "removeWire"
	opRouteWire      Op = "routeWire"
	opAddFrame       Op = "addFrame"
	opRemoveFrame    Op = "removeFrame"
	opSetFrame       Op = "setFrame"
	opRename         Op = "rename"
	opCollapse       Op = "collapse"
	opExpand         Op = "expand"
)

// An Edit is one small change, addressed by id. Its values have the form that
// they have in the project file.
type Edit struct {
	Op    Op     `json:"op"`
	Graph string `json:"graph,omitempty"`
	// ID names the node, wire, frame or scenario to change.
	ID     string `json:"id,omitempty"`
	Port   string `json:"port,omitempty"`
	Row    int    `json:"row,omitempty"`
	Column int    `json:"column,omitempty"`
	// Before names the item that an added one goes ahead of. Without it, that goes last.
	Before string `json:"before,omitempty"`
	// Value is what is added or set.
	Value json.RawMessage `json:"value,omitempty"`
	// Was, if given, is what the edit expects to replace or remove.
	Was json.RawMessage `json:"was,omitempty"`
}

// A Change is what a batch of edits did.
type Change struct {
	// Edits is the batch with every compound edit, such as a rename, expanded into primitive ones.
	Edits []Edit
	// Inverse takes the batch back, and is refused if what it touched has changed since.
	Inverse []Edit
}

// Apply's errors wrap one of these, or [ErrTooLarge], unless the edit is malformed.
var (
	// ErrConflict means that the edit's target is gone, or is not what the edit expected.
	ErrConflict = errors.New("conflict")
	// ErrForbidden means that the edit breaks a rule, such as a profile or a wire's type.
	ErrForbidden = errors.New("forbidden")
)

// A refusal is a [reason.Reason] that is also of a kind.
type refusal struct {
	error
	kind error
}

func (r refusal) Is(target error) bool { return target == r.kind }

func (r refusal) Unwrap() error { return r.error }

func conflict(cause error) error { return refusal{cause, ErrConflict} }

func forbid(cause error) error { return refusal{cause, ErrForbidden} }

func tooLarge(cause error) error { return refusal{cause, ErrTooLarge} }

// Apply makes a batch of edits, all or none. With a nil catalogue it takes only
// primitive edits and enforces no rule, which replays a [Change] made before.
func Apply(d *Document, c *Catalogue, edits []Edit) (Change, error) {
	b := &batch{Document: d, catalogue: c}
	err := b.all(edits)
	if err == nil && c != nil {
		err = d.checkLimits()
	}
	slices.Reverse(b.inverse)
	if err != nil {
		return Change{}, errors.Join(err, (&batch{Document: d}).all(b.inverse))
	}
	return Change{b.applied, b.inverse}, nil
}

// maxCompounds bounds the edits of a batch that each read a whole graph or project.
const maxCompounds = 100

// A batch is a document in the middle of an Apply.
type batch struct {
	*Document
	catalogue        *Catalogue
	applied, inverse []Edit
	compounds        int
	// numbered counts the numbers tried after each stem of a graph's name.
	numbered map[string]int
}

func (b *batch) all(edits []Edit) error {
	for _, e := range edits {
		if err := b.apply(e); err != nil {
			return err
		}
	}
	return nil
}

func (b *batch) apply(e Edit) error {
	switch e.Op {
	case opSetName:
		return setHead(b, e, &b.head.Name, (*reader).name)
	case opSetHorizon:
		return setHead(b, e, &b.head.Horizon, (*reader).name)
	case opSetScenarios:
		return setHead(b, e, &b.head.Scenarios, (*reader).scenarios)
	case opAddScenario, opRemoveScenario, opRenameScenario, opSetScenario:
		return b.changeScenario(e)
	case opAddGraph:
		return b.addGraph(e)
	}
	if e.Op == opRename || e.Op == opCollapse || e.Op == opExpand {
		// Each may double the project, so the limits cannot wait for the batch's end.
		if err := b.checkLimits(); err != nil {
			return err
		}
		if b.compounds++; b.compounds > maxCompounds {
			return tooLarge(tooManyCompounds.With(maxCompounds))
		}
	}
	edit := b.graphEdit(e.Op)
	if edit == nil {
		return unknownEdit.With(e.Op)
	}
	s, ok := b.sheets.get(e.Graph)
	if !ok {
		return b.errGone(address{"graph", e.Graph, ""})
	}
	return edit(s, e)
}

// graphEdit finds the method for an edit within one graph.
func (b *batch) graphEdit(op Op) func(*sheet, Edit) error {
	switch op {
	case opRemoveGraph:
		return b.removeGraph
	case opRenameGraph:
		return b.renameGraph
	case opAddNode:
		return b.addNode
	case opRemoveNode:
		return b.removeNode
	case opMoveNode, opSetValue, opSetTable, opSetCell:
		return b.changeNode
	case opAddWire:
		return b.addWire
	case opRemoveWire:
		return b.removeWire
	case opRouteWire:
		return b.routeWire
	case opAddFrame:
		return b.addFrame
	case opRemoveFrame:
		return b.removeFrame
	case opSetFrame:
		return b.setFrame
	}
	if b.catalogue == nil {
		return nil
	}
	return map[Op]func(*sheet, Edit) error{opRename: b.rename, opCollapse: b.collapse, opExpand: b.expand}[op]
}

// record notes a primitive edit that has been made.
func (b *batch) record(applied, inverse Edit) {
	b.applied, b.inverse = append(b.applied, applied), append(b.inverse, inverse)
}

// enforce refuses the edit x if it breaks the rule, unless it puts back what was there.
func (b *batch) enforce(x exception, rule func() error) error {
	if b.catalogue == nil || b.tolerated[x] {
		return nil
	}
	return rule()
}

// tolerate lets x, the inverse of the edit just made, break the rule.
func (b *batch) tolerate(x exception, rule func() error) {
	if b.catalogue != nil && rule() != nil {
		b.tolerated[x] = true
	}
}

// decode reads an edit's value as the file's reader would.
func decode[T any](e Edit, value json.RawMessage, read func(*reader) T) (item T, err error) {
	if value == nil {
		return item, editNeedsValue.With(e.Op)
	}
	r := newReader(value)
	if item = read(r); r.err != nil {
		return item, reason.Join(reason.Phrase("{op}: ", e.Op), reason.Of(r.err.cause))
	}
	return item, nil
}

// expect checks that what an edit replaces is what it expects.
func expect[T any](b *batch, e Edit, current T, read func(*reader) T) error {
	if e.Was == nil {
		return nil
	}
	was, err := decode(e, e.Was, read)
	if err == nil && !sameJSON(encode(was), encode(current)) {
		return b.errChanged(e)
	}
	return err
}

// sameJSON ignores the order of keys and the spelling of numbers, which a browser does not keep.
func sameJSON(a, b []byte) bool {
	var x, y any
	return bytes.Equal(a, b) || json.Unmarshal(a, &x) == nil && json.Unmarshal(b, &y) == nil && reflect.DeepEqual(x, y)
}

// swap makes and records an edit that replaces one value.
func swap[T any](b *batch, e Edit, value *T, read func(*reader) T) error {
	next, err := decode(e, e.Value, read)
	if err == nil {
		err = expect(b, e, *value, read)
	}
	if err != nil {
		return err
	}
	e.Value, e.Was, e.Before = encode(next), nil, ""
	inverse := e
	inverse.Value, inverse.Was = encode(*value), e.Value
	b.record(e, inverse)
	*value = next
	return nil
}

func setHead[T any](b *batch, e Edit, field *T, read func(*reader) T) error {
	before := weight(&b.head)
	err := swap(b, e, field, read)
	b.size += weight(&b.head) - before
	return err
}
