package nodes

import (
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

func evaluate(args []plan.Lazy) []plan.Value {
	values := make([]plan.Value, len(args))
	for i, arg := range args {
		values[i] = arg()
	}
	return values
}

func calculate(fn bytecode.Fn) meaning {
	return func(p place, args []plan.Lazy) plan.Value { return p.Plan.Calculate(fn, evaluate(args)...) }
}

func compare(fn bytecode.Fn, negated bool) meaning {
	return func(p place, args []plan.Lazy) plan.Value {
		result := p.Plan.Compare(fn, args[0](), args[1]())
		if negated {
			return p.Plan.Not(result)
		}
		return result
	}
}

func truth(p place, arg plan.Lazy) plan.Lazy {
	return func() plan.Value { return p.Plan.Convert(arg(), bytecode.Bool) }
}

func applyAnd(p place, args []plan.Lazy) plan.Value {
	return p.Plan.If(truth(p, args[0])(), truth(p, args[1]), p.Plan.Always(false))
}

func applyOr(p place, args []plan.Lazy) plan.Value {
	return p.Plan.If(truth(p, args[0])(), p.Plan.Always(true), truth(p, args[1]))
}

func applyNot(p place, args []plan.Lazy) plan.Value { return p.Plan.Not(truth(p, args[0])()) }

func applyIf(p place, args []plan.Lazy) plan.Value {
	return p.Plan.If(truth(p, args[0])(), args[1], args[2])
}

func applyClamp(p place, args []plan.Lazy) plan.Value {
	v := p.Plan.Alike(evaluate(args)...)
	return p.Plan.Calculate(bytecode.Min, p.Plan.Calculate(bytecode.Max, v[0], v[1]), v[2])
}

func applyVec(p place, args []plan.Lazy) plan.Value { return p.Plan.Vec(args[0](), args[1]()) }

func applyLength(p place, args []plan.Lazy) plan.Value {
	return length(p, vector(p, args[0]))
}

func applyExists(p place, args []plan.Lazy) plan.Value {
	return p.Plan.Convert(p.Plan.Convert(args[0](), bytecode.Ref), bytecode.Bool)
}

func applyRandom(p place, args []plan.Lazy) plan.Value {
	bounds := p.Plan.Alike(evaluate(args)...)
	t := bytecode.Number
	if len(bounds) > 0 && bounds[0].Type == bytecode.Fixed {
		t = bytecode.Fixed
	}
	draw := p.Plan.Get(bytecode.Random, t, p.Draw())
	switch len(bounds) {
	case 0:
		return draw
	case 1:
		return p.Plan.Calculate(bytecode.Mul, draw, bounds[0])
	}
	width := p.Plan.Calculate(bytecode.Sub, bounds[1], bounds[0])
	return p.Plan.Calculate(bytecode.Add, bounds[0], p.Plan.Calculate(bytecode.Mul, draw, width))
}
