package bytecode

import "tickloom/sim/num"

// An Fn is a mathematical function or a comparison.
type Fn uint8

// The functions. Those from Neg to Cos take one argument.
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
)

var numberFns = [...]func(a, b num.Number) num.Number{
	Add: num.Number.Add, Sub: num.Number.Sub, Mul: num.Number.Mul, Div: num.Number.Div,
	Mod: num.Number.Mod, Pow: num.Number.Pow, Min: Lesser, Max: Greater, Atan2: num.Atan2,
}

var unaryNumberFns = [...]func(a num.Number) num.Number{
	Neg: num.Number.Neg, Abs: num.Number.Abs, Floor: num.Number.Floor, Ceil: num.Number.Ceil, Round: num.Number.Round,
	Sqrt: num.Number.Sqrt, Cbrt: num.Number.Cbrt, Ln: num.Number.Ln, Log10: num.Number.Log10, Log2: num.Number.Log2,
	Exp: num.Number.Exp, Sin: num.Number.Sin, Cos: num.Number.Cos,
}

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

// Number applies the function to numbers. It panics with a [num.Error] where there is no result.
func (fn Fn) Number(a, b num.Number) num.Number {
	if fn >= Neg {
		return unaryNumberFns[fn](a)
	}
	return numberFns[fn](a, b)
}

var fixedFns = [...]func(a, b num.Fixed) (num.Fixed, bool){
	Add: num.Fixed.Add, Sub: num.Fixed.Sub, Mul: num.Fixed.Mul, Div: num.Fixed.Div,
	Mod: num.Fixed.Mod, Pow: num.Fixed.Pow, Hypot: num.Hypot,
	Min:   func(a, b num.Fixed) (num.Fixed, bool) { return min(a, b), true },
	Max:   func(a, b num.Fixed) (num.Fixed, bool) { return max(a, b), true },
	Atan2: func(a, b num.Fixed) (num.Fixed, bool) { return num.FixedAtan2(a, b), true },
}

var unaryFixedFns = [...]func(a num.Fixed) (num.Fixed, bool){
	Neg: num.Fixed.Neg, Abs: num.Fixed.Abs, Ceil: num.Fixed.Ceil, Round: num.Fixed.Round,
	Sqrt: num.Fixed.Sqrt, Cbrt: num.Fixed.Cbrt, Ln: num.Fixed.Ln, Log10: num.Fixed.Log10, Log2: num.Fixed.Log2, Exp: num.Fixed.Exp,
	Floor: func(a num.Fixed) (num.Fixed, bool) { return a.Floor(), true },
	Sin:   func(a num.Fixed) (num.Fixed, bool) { return a.Sin(), true },
	Cos:   func(a num.Fixed) (num.Fixed, bool) { return a.Cos(), true },
}

// Fixed applies the function in fixed point, and reports whether there is a result.
func (fn Fn) Fixed(a, b num.Fixed) (num.Fixed, bool) {
	if fn >= Neg {
		return unaryFixedFns[fn](a)
	}
	return fixedFns[fn](a, b)
}

// Holds gives a comparison's outcome from the order of its operands: -1, 0 or 1.
func (fn Fn) Holds(order int) bool {
	return order < 0 && fn != Equal || order == 0 && fn != Less
}
