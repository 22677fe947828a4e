package nodes

import (
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/nodes/internal/check"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// An operation is an operator or a function of formulas, and also a Data node.
type operation struct {
	// spelling is the operator, or the function's name.
	spelling        string
	id, title, help string
	takes           []graph.PortType
	gives           graph.PortType
	// defaults are the node's, where they are not zero.
	defaults []string
	// counts says how many arguments a formula may give, where not just as many as takes.
	counts   func(n int) bool
	operator bool
	apply    meaning
}

// A meaning is the Apply of a [check.Operation].
type meaning func(p place, args []plan.Lazy) plan.Value

func takes(t graph.PortType, count int) []graph.PortType {
	return slices.Repeat([]graph.PortType{t}, count)
}

func operators() []operation {
	op := func(spelling, id, title, help string, in graph.PortType, count int, out graph.PortType, apply meaning) operation {
		return operation{spelling: spelling, id: id, title: title, help: help, takes: takes(in, count), gives: out, operator: true, apply: apply}
	}
	q, n, b := graph.Quantity, graph.Number, graph.Bool
	return []operation{
		op("+", "add", "Add", "a + b.", q, 2, q, calculate(bytecode.Add)),
		op("-", "subtract", "Subtract", "a - b.", q, 2, q, calculate(bytecode.Sub)),
		op("*", "multiply", "Multiply", "a * b.", q, 2, q, calculate(bytecode.Mul)),
		op("/", "divide", "Divide", "a / b. Dividing by zero fails the run.", q, 2, q, calculate(bytecode.Div)),
		op("%", "modulo", "Modulo", "The remainder of a / b, with the sign of b.", n, 2, n, calculate(bytecode.Mod)),
		op("^", "power", "Power", "a to the power of b.", n, 2, n, calculate(bytecode.Pow)),
		op("neg", "negate", "Negate", "-a.", q, 1, q, calculate(bytecode.Neg)),
		op("=", "equal", "Equal", "Whether a = b.", graph.Any, 2, b, compare(bytecode.Equal, false)),
		op("!=", "notEqual", "Not Equal", "Whether a != b.", graph.Any, 2, b, compare(bytecode.Equal, true)),
		op("<", "less", "Less", "Whether a < b.", n, 2, b, compare(bytecode.Less, false)),
		op("<=", "lessOrEqual", "Less Or Equal", "Whether a <= b.", n, 2, b, compare(bytecode.LessOrEqual, false)),
		op(">", "greater", "Greater", "Whether a > b.", n, 2, b, compare(bytecode.LessOrEqual, true)),
		op(">=", "greaterOrEqual", "Greater Or Equal", "Whether a >= b.", n, 2, b, compare(bytecode.Less, true)),
		op("and", "and", "And", "Whether both are true. If a is false, b is not read.", b, 2, b, applyAnd),
		op("or", "or", "Or", "Whether either is true. If a is true, b is not read.", b, 2, b, applyOr),
		op("not", "not", "Not", "Whether a is false.", b, 1, b, applyNot),
	}
}

func functions() []operation {
	fn := func(spelling, title, help string, count int, apply meaning) operation {
		return operation{spelling: spelling, id: spelling, title: title, help: help, takes: takes(graph.Number, count), gives: graph.Number, apply: apply}
	}
	least := fn("min", "Min", "The least of its arguments.", 2, calculate(bytecode.Min))
	most := fn("max", "Max", "The greatest of its arguments.", 2, calculate(bytecode.Max))
	least.counts = func(n int) bool { return n >= 2 }
	most.counts = least.counts
	random := fn("random", "Random", "A seeded draw from a up to b. random() is from 0 up to 1, and random(a) from 0 up to a.", 2, applyRandom)
	random.counts, random.defaults = func(n int) bool { return n <= 2 }, []string{"0", "1"}
	choose := fn("if", "If", "b if a is true, else c. The other one is not read.", 3, applyIf)
	choose.takes, choose.gives = []graph.PortType{graph.Bool, graph.Any, graph.Any}, graph.Any
	vec := fn("vec", "Vector", "The vector with x = a and y = b. Read its parts as v.x and v.y.", 2, applyVec)
	vec.takes, vec.gives = takes(graph.Fixed, 2), graph.Vec
	length := fn("length", "Length", "The length of the vector a.", 1, applyLength)
	length.takes, length.gives = takes(graph.Vec, 1), graph.Fixed
	exists := fn("exists", "Exists", "Whether the ref a holds something.", 1, applyExists)
	exists.takes, exists.gives = takes(graph.Ref, 1), graph.Bool
	return append([]operation{
		least, most,
		fn("abs", "Abs", "a without its sign.", 1, calculate(bytecode.Abs)),
		fn("floor", "Floor", "a, rounded down.", 1, calculate(bytecode.Floor)),
		fn("ceil", "Ceil", "a, rounded up.", 1, calculate(bytecode.Ceil)),
		fn("round", "Round", "The whole number nearest to a. Halves go away from zero.", 1, calculate(bytecode.Round)),
		fn("sqrt", "Square Root", "The square root of a.", 1, calculate(bytecode.Sqrt)),
		fn("cbrt", "Cube Root", "The cube root of a.", 1, calculate(bytecode.Cbrt)),
		fn("ln", "Natural Log", "The logarithm of a to base e.", 1, calculate(bytecode.Ln)),
		fn("log10", "Log 10", "The logarithm of a to base 10.", 1, calculate(bytecode.Log10)),
		fn("log2", "Log 2", "The logarithm of a to base 2.", 1, calculate(bytecode.Log2)),
		fn("exp", "Exp", "e to the power of a.", 1, calculate(bytecode.Exp)),
		fn("clamp", "Clamp", "a, but at least b and at most c.", 3, applyClamp),
		choose, random,
		fn("sin", "Sine", "The sine of a, in radians.", 1, calculate(bytecode.Sin)),
		fn("cos", "Cosine", "The cosine of a, in radians.", 1, calculate(bytecode.Cos)),
		fn("atan2", "Atan2", "The angle, in radians, of the point with y = a and x = b.", 2, calculate(bytecode.Atan2)),
		exists, vec, length,
	}, vectorFunctions()...)
}

func operationNodes() []declaration {
	var list []declaration
	for _, op := range slices.Concat(operators(), functions()) {
		list = append(list, op.declaration())
	}
	return list
}

// signature is how a formula calls a function.
func (op operation) signature() string {
	return op.spelling + "(" + strings.Join(strings.Split(check.ArgumentKeys[:len(op.takes)], ""), ", ") + ")"
}

func (op operation) declaration() declaration {
	d := declaration{ID: "data." + op.id, Title: op.title, Help: op.help, Keywords: op.spelling, Outputs: ports(pin("value", op.gives, ""))}
	d.Operation = &check.Operation{Spelling: op.spelling, Operator: op.operator, Takes: op.takes, Counts: op.counts, Apply: op.apply}
	if !op.operator {
		d.Function = op.signature()
	}
	for i, t := range op.takes {
		key := check.ArgumentKeys[i : i+1]
		input := formulaPort(key, t, zeroText(t), "")
		input.Label = key
		if op.defaults != nil {
			input.Default = op.defaults[i]
		}
		d.Inputs = append(d.Inputs, graph.Port(input))
	}
	d.Value = func(p place, _ string) operand {
		args := make([]plan.Lazy, len(d.Inputs))
		for i, input := range d.Inputs {
			args[i] = func() plan.Value { return p.Input(input.Key).Value }
		}
		return check.Plain(op.apply(p, args))
	}
	return d
}

// zeroText is the formula for a type's zero.
func zeroText(t graph.PortType) string {
	switch t {
	case graph.Bool:
		return "false"
	case graph.Vec:
		return "vec(0, 0)"
	case graph.Ref:
		return "none"
	default:
		return "0"
	}
}
