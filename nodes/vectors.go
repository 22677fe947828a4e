package nodes

import (
	"tickloom/graph"
	"tickloom/sim/bytecode"
)

// vectorFunctions are built from the arithmetic of vectors, in fixed point.
func vectorFunctions() []operation {
	fn := func(spelling, title, help string, gives graph.PortType, emit emitter, takes ...graph.PortType) operation {
		return operation{spelling: spelling, id: spelling, title: title, help: help, takes: takes, gives: gives, emit: emit}
	}
	v := graph.Vec
	return []operation{
		fn("distance", "Distance", "How far the point a is from the point b.", graph.Fixed, emitDistance, v, v),
		fn("dot", "Dot Product", "a.x * b.x + a.y * b.y.", graph.Fixed, emitDot, v, v),
		fn("normalize", "Normalize", "The vector a with a length of 1, or vec(0, 0) if it has none.", v, emitNormalize, v),
		fn("rotate", "Rotate", "The vector a, turned by b radians from x toward y.", v, emitRotate, v, graph.Fixed),
	}
}

func (p place) vector(arg bytecode.Lazy) bytecode.Operand { return p.Convert(arg(), bytecode.Vec) }

func (p place) length(v bytecode.Operand) bytecode.Operand {
	return p.Calculate(bytecode.Hypot, v.Part(0), v.Part(1))
}

// products compiles a*b + c*d, or with another function between the two.
func (p place) products(fn bytecode.Fn, a, b, c, d bytecode.Operand) bytecode.Operand {
	return p.Calculate(fn, p.Calculate(bytecode.Mul, a, b), p.Calculate(bytecode.Mul, c, d))
}

func emitDistance(p place, args []bytecode.Lazy) bytecode.Operand {
	return p.length(p.Calculate(bytecode.Sub, p.vector(args[0]), p.vector(args[1])))
}

func emitDot(p place, args []bytecode.Lazy) bytecode.Operand {
	a, b := p.vector(args[0]), p.vector(args[1])
	return p.products(bytecode.Add, a.Part(0), b.Part(0), a.Part(1), b.Part(1))
}

func emitNormalize(p place, args []bytecode.Lazy) bytecode.Operand {
	v := p.vector(args[0])
	// Only vec(0, 0) is shorter than the least fixed number.
	return p.Calculate(bytecode.Div, v, p.Calculate(bytecode.Max, p.length(v), p.Constant(bytecode.Fixed, 1)))
}

func emitRotate(p place, args []bytecode.Lazy) bytecode.Operand {
	v, angle := p.vector(args[0]), p.Convert(args[1](), bytecode.Fixed)
	sin, cos := p.Calculate(bytecode.Sin, angle), p.Calculate(bytecode.Cos, angle)
	return p.Vec(p.products(bytecode.Sub, v.Part(0), cos, v.Part(1), sin), p.products(bytecode.Add, v.Part(0), sin, v.Part(1), cos))
}
