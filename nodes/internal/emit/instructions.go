package emit

import (
	"math"

	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// code turns steps into instructions. It also gives the address of each step, and of their end.
func (e *emitter) code(steps []plan.Step, inBody bool) (code []bytecode.Instr, addresses []int32) {
	code, addresses = make([]bytecode.Instr, 0, len(steps)+1), make([]int32, len(steps)+1)
	for i, s := range steps {
		code = e.choose(code, s, inBody)
		addresses[i+1] = int32(len(code))
	}
	resolve := func(role bytecode.Role, operand int32) int32 {
		switch {
		case role == bytecode.Address:
			return addresses[operand]
		case role.IsRegister() && operand != bytecode.Most:
			return e.registers[operand]
		}
		return operand
	}
	for pc := range code {
		in, row := &code[pc], code[pc].Op.Info()
		in.A, in.B, in.C = resolve(row.A, in.A), resolve(row.B, in.B), resolve(row.C, in.C)
	}
	return code, addresses
}

// turns gives the instruction for each part of a node's turns. A flow counts them on its stack of loops, and
// an inner flow comes back by itself. A body has no stack: its inner flows stand in line, and it jumps.
var turns = map[plan.Form]struct{ flow, body []bytecode.Op }{
	plan.Open:    {flow: []bytecode.Op{bytecode.Open}},
	plan.TurnIf:  {flow: []bytecode.Op{bytecode.TurnIf}, body: []bytecode.Op{bytecode.JumpUnless}},
	plan.InOrder: {flow: []bytecode.Op{bytecode.Step}},
	plan.Again:   {body: []bytecode.Op{bytecode.Jump}},
}

// choose appends a step's instructions, whose operands are still the plan's.
func (e *emitter) choose(code []bytecode.Instr, s plan.Step, inBody bool) []bytecode.Instr {
	if s.Type == bytecode.Vec && (s.Form == plan.Copy || s.Form == plan.Call) {
		x, y := parts(s)
		return e.choose(e.choose(code, x, inBody), y, inBody)
	}
	in := bytecode.Instr{Op: s.Op, Fn: s.Fn, A: s.A, B: s.B, C: s.C, Site: s.Site}
	inBank := func(fixed, number bytecode.Op) bytecode.Op {
		if s.Type == bytecode.Number {
			return number
		}
		return fixed
	}
	switch s.Form {
	case plan.Do:
		in.Type = s.Type
	case plan.Blank:
		return code
	case plan.Copy:
		in.Op = inBank(bytecode.FixedMove, bytecode.NumberMove)
	case plan.Convert:
		in.Op, in.Type = inBank(bytecode.ToFixed, bytecode.ToNumber), s.Type
	case plan.Compare:
		in.Op = inBank(bytecode.FixedCompare, bytecode.NumberCompare)
	case plan.Call:
		in.Op = inBank(s.Fn.FixedOp(), bytecode.NumberCall)
		e.scale(&in)
	default:
		ops := turns[s.Form].flow
		if inBody {
			ops = turns[s.Form].body
		}
		for _, op := range ops {
			in.Op, in.Type = op, s.Type
			code = append(code, in)
		}
		return code
	}
	return append(code, in)
}

// parts divides a step on a vector into one for x and one for y.
func parts(s plan.Step) (x, y plan.Step) {
	s.Type = bytecode.Fixed
	y = s
	y.A, y.B = s.A+1, s.B+1
	if s.Form == plan.Call && s.Fn != bytecode.Mul && s.Fn != bytecode.Div {
		y.C++
	}
	return s, y
}

// scale makes a fixed product cheaper, if one side is a whole constant above zero.
func (e *emitter) scale(in *bytecode.Instr) {
	if in.Op != bytecode.FixedMul {
		return
	}
	for _, sides := range [][2]int32{{in.B, in.C}, {in.C, in.B}} {
		if by := e.plan.Fixeds[sides[1]]; by > 0 && by%num.One == 0 && by/num.One <= math.MaxInt32 {
			in.Op, in.B, in.C = bytecode.FixedScale, sides[0], int32(by/num.One)
			return
		}
	}
}
