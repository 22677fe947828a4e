package bytecode

import (
	"math"

	"tickloom/sim/num"
)

// A Type is the type of a value.
type Type uint8

// The types. Invalid is that of a missing or mistaken value: it converts to
// any type's zero, so that one mistake makes one problem.
const (
	Invalid Type = iota
	Number
	Fixed
	Bool // 0 or num.One, so that it is also a Fixed
	Vec
	Ref
	Handle // a world or a host
	Text   // an index into Program.Texts
)

var typeNames = [...]string{"nothing", "a number", "a fixed number", "a yes/no value", "a vector", "a ref", "a world or host", "text"}

// String names the type, with its article.
func (t Type) String() string { return typeNames[t] }

// Numeric reports whether arithmetic works on the type.
func (t Type) Numeric() bool { return t == Number || t == Fixed || t == Bool }

// An Operand is a value in a register.
type Operand struct {
	Type Type
	Reg  int32
	// Constant is true if nothing writes the register.
	Constant bool
	// Soft marks a literal or a parameter, which is fixed beside a fixed operand.
	Soft bool
}

// Part is a vector's x, for 0, or its y.
func (o Operand) Part(i int32) Operand { return Operand{Type: Fixed, Reg: o.Reg + i} }

// UnsetFixed and UnsetNumber fill the registers that nothing has written yet.
const UnsetFixed = num.Fixed(math.MinInt64)

// UnsetNumber is explained at [UnsetFixed].
var UnsetNumber, _ = num.Parse("-7.654321e-8999999999999999")

// Truth is a yes/no value as a register holds it.
func Truth(b bool) num.Fixed {
	if b {
		return num.One
	}
	return 0
}
