package check

import (
	"tickloom/graph"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// A scope is what a formula can read besides the project's names. It passes
// up the wires, so a Formula node wired to a score can read item too.
type scope struct {
	// thing is the thing being defined.
	thing        bytecode.ThingID
	row          *row
	item, target *local
	// priced is true where n means something.
	priced bool
	// drawing is true where misses does.
	drawing bool
	// seat is whose things a name means: a seat, flowSeat or noSeat.
	seat int32
	loop *UnitLoop
}

// A local is the name item or target.
type local struct {
	// things are those it may be, if they are known.
	things []bytecode.ThingID
	// op or else ref gives its value, unless it is always the first of things or, with ownSeat, the reader's copy of that.
	op      bytecode.Op
	ref     plan.Value
	ownSeat bool
	// offered are the things that a picker judges, if it names them all. Only their columns go by it.
	offered []bytecode.ThingID
}

// with puts a member of a group in scope, as item.
func (p Place) with(member Operand) Place {
	p.scope.item = &local{things: member.Things, ref: member.Value}
	return p
}

// Priced lets formulas read n, the number bought.
func (p Place) Priced() Place {
	p.scope.priced = true
	return p
}

// Judging lets formulas read item, as the one that a picker is judging.
func (p Place) Judging(offered []bytecode.ThingID) Place {
	p.scope.item = &local{op: bytecode.Item, offered: offered}
	return p
}

// Targeting lets formulas read target, as whichever of these is being worked out. With none, it changes nothing.
func (p Place) Targeting(targets []bytecode.ThingID) Place {
	if len(targets) > 0 {
		p.scope.target = &local{things: targets, op: bytecode.Target}
	}
	return p
}

// TargetingFirst lets formulas read target, as always the first of these.
func (p Place) TargetingFirst(targets []bytecode.ThingID) Place {
	if len(targets) > 0 {
		p.scope.target = &local{things: targets[:1]}
	}
	return p
}

// Loop is the For Each Unit that the node is inside, or nil.
func (p Place) Loop() *UnitLoop { return p.scope.loop }

// MayBeInLoop is true of what is only being checked, since nothing runs it: it may be meant for a loop.
func (p Place) MayBeInLoop() bool {
	root := p.m.in
	for root.parent() != nil {
		root = root.parent()
	}
	return p.c.idling || root.graph.Profile == graph.FunctionProfile
}

// CurrentUnit plans the name unit.
func (p Place) CurrentUnit() Operand {
	switch {
	case p.scope.loop != nil:
		return p.scope.loop.Unit()
	case p.MayBeInLoop():
		return Plain(p.Plan.New(bytecode.Ref))
	}
	return p.Problem(unitOutsideLoop)
}

var unitOutsideLoop = reason.Declare("unit_outside_loop", "unit can be read only inside For Each Unit")
