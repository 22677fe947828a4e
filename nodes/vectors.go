package nodes

import (
	"tickloom/graph"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// vectorFunctions are built from the arithmetic of vectors, in fixed point.
func vectorFunctions() []operation {
	fn := func(spelling, title, help string, gives graph.PortType, apply meaning, takes ...graph.PortType) operation {
		return operation{spelling: spelling, id: spelling, title: title, help: help, takes: takes, gives: gives, apply: apply}
	}
	v := graph.Vec
	return []operation{
		fn("distance", "Distance", "How far the point a is from the point b.", graph.Fixed, applyDistance, v, v),
		fn("dot", "Dot Product", "a.x * b.x + a.y * b.y.", graph.Fixed, applyDot, v, v),
		fn("normalize", "Normalize", "The vector a with a length of 1, or vec(0, 0) if it has none.", v, applyNormalize, v),
		fn("rotate", "Rotate", "The vector a, turned by b radians from x toward y.", v, applyRotate, v, graph.Fixed),
	}
}

func vector(p place, arg plan.Lazy) plan.Value { return p.Plan.Convert(arg(), bytecode.Vec) }

func length(p place, v plan.Value) plan.Value {
	return p.Plan.Calculate(bytecode.Hypot, v.Part(0), v.Part(1))
}

// products plans a*b + c*d, or with another function between the two.
func products(p place, fn bytecode.Fn, a, b, c, d plan.Value) plan.Value {
	return p.Plan.Calculate(fn, p.Plan.Calculate(bytecode.Mul, a, b), p.Plan.Calculate(bytecode.Mul, c, d))
}

func applyDistance(p place, args []plan.Lazy) plan.Value {
	return length(p, p.Plan.Calculate(bytecode.Sub, vector(p, args[0]), vector(p, args[1])))
}

func applyDot(p place, args []plan.Lazy) plan.Value {
	a, b := vector(p, args[0]), vector(p, args[1])
	return products(p, bytecode.Add, a.Part(0), b.Part(0), a.Part(1), b.Part(1))
}

func applyNormalize(p place, args []plan.Lazy) plan.Value {
	v := vector(p, args[0])
	// Only vec(0, 0) is shorter than the least fixed number.
	return p.Plan.Calculate(bytecode.Div, v, p.Plan.Calculate(bytecode.Max, length(p, v), p.Plan.Constant(bytecode.Fixed, 1)))
}

func applyRotate(p place, args []plan.Lazy) plan.Value {
	v, angle := vector(p, args[0]), p.Plan.Convert(args[1](), bytecode.Fixed)
	sin, cos := p.Plan.Calculate(bytecode.Sin, angle), p.Plan.Calculate(bytecode.Cos, angle)
	return p.Plan.Vec(products(p, bytecode.Sub, v.Part(0), cos, v.Part(1), sin), products(p, bytecode.Add, v.Part(0), sin, v.Part(1), cos))
}
