package nodes

import (
	"fmt"
	"slices"

	"tickloom/sim/bytecode"
)

func evaluate(args []bytecode.Lazy) []bytecode.Operand {
	values := make([]bytecode.Operand, len(args))
	for i, arg := range args {
		values[i] = arg()
	}
	return values
}

func calculate(fn bytecode.Fn) emitter {
	return func(p place, args []bytecode.Lazy) bytecode.Operand { return p.Calculate(fn, evaluate(args)...) }
}

func compare(fn bytecode.Fn, negated bool) emitter {
	return func(p place, args []bytecode.Lazy) bytecode.Operand {
		result := p.Compare(fn, args[0](), args[1]())
		if negated {
			return p.Not(result)
		}
		return result
	}
}

func (p place) truth(arg bytecode.Lazy) bytecode.Lazy {
	return func() bytecode.Operand { return p.Convert(arg(), bytecode.Bool) }
}

func (p place) always(value bool) bytecode.Lazy {
	return func() bytecode.Operand { return p.Constant(bytecode.Bool, bytecode.Truth(value)) }
}

func emitAnd(p place, args []bytecode.Lazy) bytecode.Operand {
	return p.If(p.truth(args[0])(), p.truth(args[1]), p.always(false))
}

func emitOr(p place, args []bytecode.Lazy) bytecode.Operand {
	return p.If(p.truth(args[0])(), p.always(true), p.truth(args[1]))
}

func emitNot(p place, args []bytecode.Lazy) bytecode.Operand { return p.Not(p.truth(args[0])()) }

func emitIf(p place, args []bytecode.Lazy) bytecode.Operand {
	return p.If(p.truth(args[0])(), args[1], args[2])
}

func emitClamp(p place, args []bytecode.Lazy) bytecode.Operand {
	v := p.Alike(evaluate(args)...)
	return p.Calculate(bytecode.Min, p.Calculate(bytecode.Max, v[0], v[1]), v[2])
}

func emitVec(p place, args []bytecode.Lazy) bytecode.Operand { return p.Vec(args[0](), args[1]()) }

func emitLength(p place, args []bytecode.Lazy) bytecode.Operand {
	return p.length(p.vector(args[0]))
}

func emitExists(p place, args []bytecode.Lazy) bytecode.Operand {
	return p.Convert(p.Convert(args[0](), bytecode.Ref), bytecode.Bool)
}

func emitRandom(p place, args []bytecode.Lazy) bytecode.Operand {
	bounds := p.Alike(evaluate(args)...)
	t := bytecode.Number
	if len(bounds) > 0 && bounds[0].Type == bytecode.Fixed {
		t = bytecode.Fixed
	}
	draw := p.Get(bytecode.Random, t, p.draw())
	switch len(bounds) {
	case 0:
		return draw
	case 1:
		return p.Calculate(bytecode.Mul, draw, bounds[0])
	}
	width := p.Calculate(bytecode.Sub, bounds[1], bounds[0])
	return p.Calculate(bytecode.Add, bounds[0], p.Calculate(bytecode.Mul, draw, width))
}

// draw names this call of random by its node, its port and its turn among the
// formula's calls, so that no edit elsewhere changes what it draws.
func (p place) draw() int32 {
	key := p.Program.Sites[p.site].Key
	if o := p.source.outline; o != nil {
		key += fmt.Sprintf(".%s.%d", p.source.port, slices.Index(o.draws, p.source.start))
	}
	index, known := p.c.drawIndex[key]
	if !known {
		index = int32(len(p.Program.Draws))
		p.c.drawIndex[key], p.Program.Draws = index, append(p.Program.Draws, key)
	}
	return index
}
