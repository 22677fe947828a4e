package nodes

import (
	"tickloom/graph"
	"tickloom/nodes/internal/check"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// borrowed lists the functions and operators of spreadsheets and of code, each with the meaning that it has there.
// They have no nodes. Any of our own functions can also be called as Math.name, unless that is listed here.
func borrowed() []check.Operation {
	fn := func(spelling string, least, most int, apply meaning) check.Operation {
		return check.Operation{Spelling: spelling, Takes: takes(graph.Number, 1), Counts: func(n int) bool { return n >= least && n <= most }, Apply: apply}
	}
	logic := func(spelling string, operator bool, apply meaning) check.Operation {
		return check.Operation{Spelling: spelling, Operator: operator, Takes: takes(graph.Any, 1), Counts: func(n int) bool { return n > 0 }, Apply: apply}
	}
	const many = 1 << 30
	floor, ceil := rounding(bytecode.Floor), rounding(bytecode.Ceil)
	outward, inward := bySign(floor, ceil), bySign(ceil, floor)
	return []check.Operation{
		logic("and", false, all(applyAnd)), logic("or", false, all(applyOr)), logic("&&", true, applyCodeAnd), logic("||", true, applyCodeOr),
		fn("pow", 2, 2, calculate(bytecode.Pow)), fn("power", 2, 2, calculate(bytecode.Pow)),
		fn("mod", 2, 2, calculate(bytecode.Mod)), fn("int", 1, 1, calculate(bytecode.Floor)),
		fn("round", 2, 2, toPlaces(rounding(bytecode.Round))), fn("roundup", 1, 2, toPlaces(outward)),
		fn("rounddown", 1, 2, toPlaces(inward)), fn("trunc", 1, 2, toPlaces(inward)), fn("truncate", 1, 1, toPlaces(inward)),
		fn("ceiling", 1, 2, toMultiple(ceil)), fn("floor", 2, 2, toMultiple(floor)),
		fn("log", 2, 2, applyLog), fn("sign", 1, 1, applySign), fn("tan", 1, 1, applyTan), fn("hypot", 1, many, applyHypot),
		fn("math.log", 1, 2, applyLog), fn("math.round", 1, 1, toPlaces(halfUp)), fn("math.roundeven", 1, 2, toPlaces(halfEven)),
	}
}

// A rounder makes a number whole.
type rounder func(p place, x plan.Value) plan.Value

func literal(p place, n int64) plan.Value { return p.Plan.Literal(num.FromInt(n)) }

func rounding(fn bytecode.Fn) rounder {
	return func(p place, x plan.Value) plan.Value { return p.Plan.Calculate(fn, x) }
}

func bySign(negative, positive rounder) rounder {
	return func(p place, x plan.Value) plan.Value {
		return p.Plan.If(p.Plan.Compare(bytecode.Less, x, literal(p, 0)),
			func() plan.Value { return negative(p, x) }, func() plan.Value { return positive(p, x) })
	}
}

func half(p place) plan.Value { return p.Plan.Literal(num.FromInt(1).Div(num.FromInt(2))) }

// halfUp rounds as JavaScript does: -2.5 goes to -2.
func halfUp(p place, x plan.Value) plan.Value {
	return p.Plan.Calculate(bytecode.Floor, p.Plan.Calculate(bytecode.Add, x, half(p)))
}

// halfEven rounds as C# does: 2.5 goes to 2, and 3.5 to 4.
func halfEven(p place, x plan.Value) plan.Value {
	b, up := p.Plan, halfUp(p, x)
	return b.If(b.Compare(bytecode.Equal, b.Calculate(bytecode.Sub, up, x), half(p)),
		func() plan.Value { return b.Calculate(bytecode.Sub, up, b.Calculate(bytecode.Mod, up, literal(p, 2))) }, func() plan.Value { return up })
}

// toPlaces rounds to as many decimal places as a second argument says, or to none.
func toPlaces(round rounder) meaning {
	return func(p place, args []plan.Lazy) plan.Value {
		b, v := p.Plan, evaluate(args)
		if len(v) == 1 {
			return round(p, v[0])
		}
		scale := b.Calculate(bytecode.Pow, literal(p, 10), b.Convert(b.Calculate(bytecode.Floor, v[1]), bytecode.Number))
		return b.Calculate(bytecode.Div, round(p, b.Calculate(bytecode.Mul, v[0], scale)), scale)
	}
}

// toMultiple rounds to a multiple of a second argument, or of 1.
func toMultiple(round rounder) meaning {
	return func(p place, args []plan.Lazy) plan.Value {
		v := evaluate(args)
		if len(v) == 1 {
			return round(p, v[0])
		}
		return p.Plan.Calculate(bytecode.Mul, round(p, p.Plan.Calculate(bytecode.Div, v[0], v[1])), v[1])
	}
}

// applyLog is the logarithm to a base, or else the natural one.
func applyLog(p place, args []plan.Lazy) plan.Value {
	b, v := p.Plan, evaluate(args)
	if len(v) == 1 {
		return b.Calculate(bytecode.Ln, v[0])
	}
	log := func(x plan.Value) plan.Value { return b.Calculate(bytecode.Log10, b.Convert(x, bytecode.Number)) }
	// A quotient's last digits are noise, which would make log(243, 3) fall short of 5.
	places := b.Calculate(bytecode.Pow, literal(p, 10), literal(p, 28))
	return b.Calculate(bytecode.Div, b.Calculate(bytecode.Round, b.Calculate(bytecode.Mul, b.Calculate(bytecode.Div, log(v[0]), log(v[1])), places)), places)
}

func applySign(p place, args []plan.Lazy) plan.Value {
	x, zero := args[0](), literal(p, 0)
	return p.Plan.Calculate(bytecode.Sub, p.Plan.Compare(bytecode.Less, zero, x), p.Plan.Compare(bytecode.Less, x, zero))
}

func applyTan(p place, args []plan.Lazy) plan.Value {
	x := args[0]()
	return p.Plan.Calculate(bytecode.Div, p.Plan.Calculate(bytecode.Sin, x), p.Plan.Calculate(bytecode.Cos, x))
}

func applyHypot(p place, args []plan.Lazy) plan.Value {
	sum := literal(p, 0)
	for _, x := range evaluate(args) {
		sum = p.Plan.Calculate(bytecode.Add, sum, p.Plan.Calculate(bytecode.Mul, x, x))
	}
	return p.Plan.Calculate(bytecode.Sqrt, sum)
}

// all joins any number of conditions by and, or by or.
func all(join meaning) meaning {
	return func(p place, args []plan.Lazy) plan.Value {
		result := truth(p, args[0])()
		for _, next := range args[1:] {
			result = join(p, []plan.Lazy{func() plan.Value { return result }, next})
		}
		return result
	}
}

// operandOf is a number as it is, and anything else as a yes or no.
func operandOf(p place, arg plan.Lazy) plan.Lazy {
	return func() plan.Value {
		x := arg()
		if x.Type.Numeric() {
			return x
		}
		return p.Plan.Convert(x, bytecode.Bool)
	}
}

// applyCodeAnd gives the operand that decides, as JavaScript does, and likewise the next: Level || 1 is Level unless that is 0.
func applyCodeAnd(p place, args []plan.Lazy) plan.Value {
	return p.Plan.If(truth(p, args[0])(), operandOf(p, args[1]), p.Plan.Always(false))
}

func applyCodeOr(p place, args []plan.Lazy) plan.Value {
	first := operandOf(p, args[0])()
	return p.Plan.If(p.Plan.Convert(first, bytecode.Bool), func() plan.Value { return first }, operandOf(p, args[1]))
}
