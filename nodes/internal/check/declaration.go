package check

import (
	"slices"

	"tickloom/graph"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// A Declaration is all there is to know about a node type: what the editor shows, and what the node means.
type Declaration struct {
	ID, Title, Help string
	Inputs, Outputs []graph.Port
	Keywords        string
	// Function is how a formula calls the node, if it can, and Operation what such a call means.
	Function  string
	Operation *Operation
	// Role is what the node is to the shape of a project, if anything.
	Role Role

	// Kind is the kind of thing that the node defines, if it does.
	Kind bytecode.Kind
	// Derived lists the fields of that thing which the engine works out from the node's formulas.
	Derived []Derived
	// Spends lists the inputs whose stocks are taken from. There a name means one seat's copy, and never all.
	Spends []string
	// EverySeat gives each seat its own copy of the node, without being asked.
	EverySeat bool
	// Seats says how many seats the node gives its world.
	Seats func(n *graph.Node) int32

	// Each of these five is called for all nodes before the next is, and once for each row and seat.

	// Declare fills in what formulas must know of a thing before they can read it.
	Declare func(p Place, id bytecode.ThingID, thing *bytecode.Thing)
	// Prepare notes what changes the meaning of other nodes.
	Prepare func(p Place)
	// Define describes a thing, or adds factors to others.
	Define func(p Place)
	// Extend adds to lists that other things have begun.
	Extend func(p Place)
	// Listen registers an event, whose flow Act then begins.
	Listen func(p Place, event bytecode.Event)

	// Act plans the node's part of a flow.
	Act func(p Acting)
	// Does is the operation that Act comes down to. Inside For Each Unit, a node is refused
	// before Act if the table of operations bars this one, and after Act if it bars any that was planned.
	Does bytecode.Op
	// Inner lists the flow outputs that come back to the node when they end.
	Inner []string
	// Value plans a data output.
	Value func(p Place, port string) Operand
}

// A Role is a part that a node plays before anything is checked, when functions and tables are expanded.
type Role uint8

// The roles.
const (
	CallsFunction Role = iota + 1
	BeginsFunction
	EndsFunction
	HoldsRows
)

// Derived says which of a thing's routines the engine runs to read one of its fields. That is how a cycle through the field is found.
type Derived struct {
	Field bytecode.Field
	From  func(thing *bytecode.Thing) []bytecode.Code
}

// An Operation is an operator or a function of formulas.
type Operation struct {
	// Spelling is the operator, or the function's name.
	Spelling string
	Operator bool
	Takes    []graph.PortType
	// Counts says how many arguments a formula may give, where not just as many as Takes.
	Counts func(n int) bool
	// Apply asks for each argument at most once, at the point where the argument is to be worked out.
	Apply func(p Place, args []plan.Lazy) plan.Value
}

// A Language is the node types that projects are checked against.
type Language struct {
	Catalogue *graph.Catalogue
	byID      map[string]*Declaration
	// bySpelling holds those that have an Operation, and functions names those that formulas call.
	bySpelling map[spelling]*Declaration
	functions  []string
	// borrowed holds the operations that have no node.
	borrowed map[spelling]*Operation
	derived  []bytecode.Field
}

type spelling struct {
	text     string
	operator bool
}

// NewLanguage indexes the declarations of a catalogue's types, and the operations that have no node.
func NewLanguage(catalogue *graph.Catalogue, declarations []*Declaration, borrowed []Operation) *Language {
	l := &Language{Catalogue: catalogue, byID: map[string]*Declaration{}, bySpelling: map[spelling]*Declaration{}, functions: slices.Clone(totals)}
	for _, d := range declarations {
		l.byID[d.ID] = d
		if op := d.Operation; op != nil {
			if l.bySpelling[spelling{op.Spelling, op.Operator}] = d; !op.Operator {
				l.functions = append(l.functions, op.Spelling)
			}
		}
		for _, derived := range d.Derived {
			if !slices.Contains(l.derived, derived.Field) {
				l.derived = append(l.derived, derived.Field)
			}
		}
	}
	l.borrowed = map[spelling]*Operation{}
	for i, op := range borrowed {
		if l.borrowed[spelling{op.Spelling, op.Operator}] = &borrowed[i]; !op.Operator {
			l.functions = append(l.functions, op.Spelling)
		}
	}
	return l
}
