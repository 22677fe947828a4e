// Package formula owns the syntax of formulas and names: it parses them, compares names and rewrites them.
// What a name or a function means is the compiler's business.
package formula

import (
	"tickloom/graph/reason"
	"tickloom/sim/num"
)

// The limits of one formula. A level is a bracket, a call, a sign, a not or a power; a long flat sum has none.
const (
	MaxLength = 10_000
	MaxDepth  = 200
)

// MathPrefix begins the Text of a call such as Math.pow(2, 5), however its library is spelt.
const MathPrefix = "math."

// Kind says what an Expr is.
type Kind uint8

// The kinds of Expr.
const (
	Literal  Kind = iota // Value, with any suffix or unit applied
	Bool                 // Value is 0 or 1
	Name                 // Text, as typed but without brackets
	Field                // the field Text, as typed, of Args[0]
	Index                // Args[0][Args[1]]
	Call                 // the function Text, folded, of Args; a ? b : c is a call of if
	Operator             // Text is one of + - * / % ^ = != < <= > >= and or not neg && ||
)

// Expr is a formula or a part of one.
type Expr struct {
	Kind       Kind
	Start, End int // in bytes
	Text       string
	Value      num.Number
	Args       []*Expr
}

// Error is a mistake in a formula, and the bytes to underline.
type Error struct {
	Start, End int
	reason.Reason
}

func (e *Error) Unwrap() error { return e.Reason }

func errorAt(start, end int, kind reason.Kind, values ...any) *Error {
	return &Error{start, end, kind.With(values...)}
}
