// Package plan owns what checking hands to emitting: a project whose names are
// resolved, whose values have types, and whose conversions are spelt out. It has
// no registers and no addresses, and nothing of the document.
package plan

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A Plan is a checked project.
type Plan struct {
	// Program has the lists that hold no register and no address: things, sites, scripts, slots and the like.
	Program *bytecode.Program
	// Types gives each id's type. A vec has two ids in a row, and the first two stand for zero, in any type.
	Types []bytecode.Type
	// Numbers and Fixeds give the constants, by id.
	Numbers map[int32]num.Number
	Fixeds  map[int32]num.Fixed
	// Flow holds the steps of every flow. It begins with a Return, where a jump that is never aimed leads.
	Flow []Step
	// Routines are indexed by [bytecode.Code].
	Routines []Routine
	Loops    []Loop
	Extras   []Extra
	Inputs   []Input
	// Starts gives the step at which an event's flow begins, and Outputs the value that a data node gives.
	Starts  map[bytecode.SiteID]int32
	Outputs map[bytecode.SiteID]Value
	// Parameters gives the value that stands for each parameter.
	Parameters map[bytecode.ThingID]Value
}

// A Value is something that a run works out, or a constant. The zero Value is
// that of a missing or mistaken input, and converts to any type's zero.
type Value struct {
	Type bytecode.Type
	ID   int32
	// Constant is true if no step writes it.
	Constant bool
	// Soft marks a literal or a parameter, which is fixed beside a fixed operand.
	Soft bool
}

// Part is a vector's x, for 0, or its y.
func (v Value) Part(i int32) Value { return Value{Type: bytecode.Fixed, ID: v.ID + i} }

// A Lazy plans the steps of a value when it is called.
type Lazy func() Value

// A Step is one thing to do. Its A, B and C are ids of values, indexes of steps in the same list, or plain numbers.
type Step struct {
	Form    Form
	Op      bytecode.Op
	Fn      bytecode.Fn
	Type    bytecode.Type
	A, B, C int32
	Site    bytecode.SiteID
}

// A Form is what kind of step it is.
type Form uint8

// The forms.
const (
	Do      Form = iota // Op, whose operands are as the table of operations says
	Copy                // A = B, of Type
	Convert             // A = B, from fixed to number or back, as Type
	Call                // A = Fn(B, C), all of Type, except that a vec is scaled by a fixed C
	Compare             // A = whether Fn(B, C), both of Type
	Blank               // nothing: it keeps a place for a step that may prove needless

	// A node that runs inner flows is planned the same way in a flow and in the body of a For Each Unit.

	Open    // begins the node's turns: B of them if Type is Number, else until one is refused
	TurnIf  // takes a turn if B, else goes to step A
	InOrder // each of the B inner flows that follow has one turn
	Again   // the turn is over: goes back to step A
)

// A Label is a step whose target is not known yet.
type Label int32

// A Routine works out one value, or is the body of a For Each Unit.
type Routine struct {
	Steps  []Step
	Result Value
	Traits bytecode.Traits
	Site   bytecode.SiteID
	IsBody bool
}

// A Loop is a [bytecode.Loop] in terms of values.
type Loop struct {
	Kind   bytecode.ThingID
	Body   bytecode.Code
	Own    int32
	Locals []Value
}

// An Extra is a [bytecode.Extra] in terms of values.
type Extra struct {
	Values []Value
	Kinds  []uint8
	Whose  bytecode.Whose
}

// An Input says that a node of a flow has the value of one of its ports, once the flow has come to a step.
type Input struct {
	Step  int32
	Port  string
	Value Value
}
