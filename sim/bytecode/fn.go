package bytecode

import "tickloom/sim/num"

// An Fn is a mathematical function or a comparison. Its number means nothing.
type Fn uint8

// The functions.
const (
	Add Fn = iota
	Sub
	Mul
	Div
	Mod
	Pow
	Min
	Max
	Atan2
	Hypot
	Neg
	Abs
	Floor
	Ceil
	Round
	Sqrt
	Cbrt
	Ln
	Log10
	Log2
	Exp
	Sin
	Cos
	Less
	LessOrEqual
	Equal
	fnCount
)

// functions is the table of functions. Each states its shape, which is what lets a run skip ahead over it.
var functions = [fnCount]function{
	Add:   binary("add", num.Number.Add, num.Fixed.Add, monotone).as(FixedAdd).onVectors(),
	Sub:   binary("sub", num.Number.Sub, num.Fixed.Sub, monotone).as(FixedSub).onVectors(),
	Mul:   binary("mul", num.Number.Mul, num.Fixed.Mul, monotone).as(FixedMul).onVectors(),
	Div:   binary("div", num.Number.Div, num.Fixed.Div, monotoneIf(divisorIsClearOfZero)).as(FixedDiv).onVectors(),
	Mod:   binary("mod", modOf, num.Fixed.Mod, monotoneIf(staysInOnePeriod)).as(FixedMod),
	Pow:   binary("pow", num.Number.Pow, num.Fixed.Pow, monotoneIf(baseKeepsItsSign)),
	Min:   binary("min", Lesser, func(a, b num.Fixed) (num.Fixed, bool) { return min(a, b), true }, monotone),
	Max:   binary("max", Greater, func(a, b num.Fixed) (num.Fixed, bool) { return max(a, b), true }, monotone),
	Atan2: binary("atan2", num.Atan2, func(a, b num.Fixed) (num.Fixed, bool) { return num.FixedAtan2(a, b), true }, notBounded),
	Hypot: binary("hypot", nil, num.Hypot, notBounded),
	Neg:   unary("neg", num.Number.Neg, num.Fixed.Neg, monotone).onVectors(),
	Abs:   unary("abs", num.Number.Abs, num.Fixed.Abs, monotoneEachSideOfZero),
	Floor: unary("floor", FloorOf, func(a num.Fixed) (num.Fixed, bool) { return a.Floor(), true }, monotone),
	Ceil:  unary("ceil", CeilOf, num.Fixed.Ceil, monotone),
	Round: unary("round", RoundOf, num.Fixed.Round, monotone),
	Sqrt:  unary("sqrt", num.Number.Sqrt, num.Fixed.Sqrt, monotone),
	Cbrt:  unary("cbrt", num.Number.Cbrt, num.Fixed.Cbrt, monotone),
	Ln:    unary("ln", num.Number.Ln, num.Fixed.Ln, monotone),
	Log10: unary("log10", num.Number.Log10, num.Fixed.Log10, monotone),
	Log2:  unary("log2", num.Number.Log2, num.Fixed.Log2, monotone),
	Exp:   unary("exp", num.Number.Exp, num.Fixed.Exp, monotone),
	Sin:   unary("sin", num.Number.Sin, func(a num.Fixed) (num.Fixed, bool) { return a.Sin(), true }, notBounded),
	Cos:   unary("cos", num.Number.Cos, func(a num.Fixed) (num.Fixed, bool) { return a.Cos(), true }, notBounded),

	Less:        comparison("less"),
	LessOrEqual: comparison("lessOrEqual"),
	Equal:       comparison("equal"),
}

// A function is one row of the table. It has the implementations of its arity.
type function struct {
	name    string
	arity   int
	shape   shape
	op      Op
	vectors bool
	number1 func(a num.Number) num.Number
	number2 func(a, b num.Number) num.Number
	fixed1  func(a num.Fixed) (num.Fixed, bool)
	fixed2  func(a, b num.Fixed) (num.Fixed, bool)
}

func unary(name string, number func(a num.Number) num.Number, fixed func(a num.Fixed) (num.Fixed, bool), s shape) function {
	return function{name: name, arity: 1, shape: s, op: FixedCall, number1: number, fixed1: fixed}
}

func binary(name string, number func(a, b num.Number) num.Number, fixed func(a, b num.Fixed) (num.Fixed, bool), s shape) function {
	return function{name: name, arity: 2, shape: s, op: FixedCall, number2: number, fixed2: fixed}
}

// comparison makes a row that [Fn.Holds] implements.
func comparison(name string) function {
	return function{name: name, arity: 2, shape: notBounded, op: FixedCompare}
}

func (f function) as(op Op) function { f.op = op; return f }

func (f function) onVectors() function { f.vectors = true; return f }

func (f *function) number(a, b num.Number) num.Number {
	if f.arity == 1 {
		return f.number1(a)
	}
	return f.number2(a, b)
}

// String is the function's name.
func (fn Fn) String() string { return functions[fn].name }

// Arity is how many arguments the function reads.
func (fn Fn) Arity() int { return functions[fn].arity }

// FixedOp is the operation that applies the function in fixed point.
func (fn Fn) FixedOp() Op { return functions[fn].op }

// TakesVectors reports whether the function works on each part of a vector.
func (fn Fn) TakesVectors() bool { return functions[fn].vectors }

// TakesNumbers reports whether [Fn.Number] may be called.
func (fn Fn) TakesNumbers() bool { return functions[fn].number1 != nil || functions[fn].number2 != nil }

// Number applies the function to numbers. It panics with a [num.Error] where there is no result.
func (fn Fn) Number(a, b num.Number) num.Number { return functions[fn].number(a, b) }

// Fixed applies the function in fixed point, and reports whether there is a result.
func (fn Fn) Fixed(a, b num.Fixed) (num.Fixed, bool) {
	f := &functions[fn]
	if f.arity == 1 {
		return f.fixed1(a)
	}
	return f.fixed2(a, b)
}

// Holds gives a comparison's outcome from the order of its operands: -1, 0 or 1.
func (fn Fn) Holds(order int) bool {
	return order < 0 && fn != Equal || order == 0 && fn != Less
}

// FloorOf rounds a result down. An error in its last few digits does not tip it, and likewise for the next two.
func FloorOf(a num.Number) num.Number { return a.Settled().Floor() }

// CeilOf rounds a result up.
func CeilOf(a num.Number) num.Number { return a.Settled().Ceil() }

// RoundOf rounds a result to the nearest whole number.
func RoundOf(a num.Number) num.Number { return a.SettledHalves().Round() }

// modOf is a remainder, which wraps round as a floor would.
func modOf(a, b num.Number) num.Number { return a.Settled().Mod(b.Settled()) }

// Lesser is the lesser of two numbers.
func Lesser(a, b num.Number) num.Number {
	if b.Cmp(a) < 0 {
		return b
	}
	return a
}

// Greater is the greater of two numbers.
func Greater(a, b num.Number) num.Number {
	if b.Cmp(a) > 0 {
		return b
	}
	return a
}
