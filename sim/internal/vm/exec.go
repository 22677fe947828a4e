package vm

import (
	"errors"
	"math/bits"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// ErrUnhandled is what the machine panics with at an operation that no package has given it a handler for.
var ErrUnhandled = errors.New("an operation has no handler")

// exec runs code until its routine ends, or its flow ends or waits. A flow's own code counts against the budget.
func (m *Machine) exec(code []bytecode.Instr, pc int32, inFlow bool) {
	f, n := m.Fixeds, m.Numbers
	for {
		in := &code[pc]
		pc++
	dispatch:
		switch in.Op {
		case bytecode.End:
			return
		case bytecode.FixedMove, bytecode.FixedAdd, bytecode.FixedSub, bytecode.FixedMul, bytecode.FixedMod,
			bytecode.FixedScale, bytecode.FixedCompare, bytecode.Not:
			var sound bool
			if pc, sound = execFixed(code, pc-1, f); !sound {
				m.callFixed(&code[pc], inFlow)
				pc++
			}
		case bytecode.FixedDiv, bytecode.FixedCall:
			m.callFixed(in, inFlow)
		case bytecode.Jump:
			pc = in.A
		case bytecode.JumpIf, bytecode.JumpUnless:
			if (f[in.B] != 0) == (in.Op == bytecode.JumpIf) {
				pc = in.A
			}
		case bytecode.NumberCall:
			if m.At = in.Site; in.Fn.DearOnNumbers() {
				m.charge(in.Fn.NumberCost(n[in.B], n[in.C]), inFlow)
			}
			n[in.A] = in.Fn.Number(n[in.B], n[in.C])
		case bytecode.NumberMove:
			m.At, n[in.A] = in.Site, n[in.B]
		case bytecode.NumberCompare:
			m.At, f[in.A] = in.Site, bytecode.Truth(in.Fn.Holds(n[in.B].Cmp(n[in.C])))
		case bytecode.ToFixed:
			m.At = in.Site
			f[in.A] = toFixed(n[in.B])
		case bytecode.ToNumber:
			m.At, n[in.A] = in.Site, f[in.B].Number()
		case bytecode.Pull:
			m.At = in.Site
			m.pull(bytecode.Code(in.B), inFlow)
		case bytecode.Cell, bytecode.CellOf:
			m.readCell(in, inFlow)
		case bytecode.Enter:
			m.newPull()
			m.At, m.Visited[in.Site] = in.Site, true
			if m.charge(m.costs.nodes[pc-1], true); m.Cost > MaxCost || m.Work > m.nextLook {
				m.look(in.Site)
			}
		case bytecode.Trap:
			m.At, in = in.Site, m.Trap(in.A)
			goto dispatch
		case bytecode.Take:
			m.At = in.Site
			m.Store(in.Type, in.A, &m.Result)
		case bytecode.Return:
			m.At = in.Site
			loops := m.Frame.Thread.Loops
			if len(loops) == 0 {
				return
			}
			pc = m.Code.Sites[loops[len(loops)-1].Site].Resume
		case bytecode.Open, bytecode.Turn, bytecode.TurnIf, bytecode.Step:
			m.At = in.Site
			pc = m.steer(in, pc)
		default:
			h := m.handlerOf(in)
			if h.do(in); h.bound == nil && m.Frame.Thread.Waiting {
				return
			}
		}
	}
}

func (m *Machine) handlerOf(in *bytecode.Instr) *handler {
	h := m.handlers[in.Op]
	if h == nil {
		panic(ErrUnhandled)
	}
	m.At = in.Site
	return h
}

// execFixed is the hot loop. It calls next to nothing, so that its state stays in processor
// registers. It stops at the first instruction that needs more or, and then is not sound, that faults.
func execFixed(code []bytecode.Instr, start int32, f []num.Fixed) (stop int32, sound bool) {
	for pc := int(start); ; pc++ {
		in := &code[pc]
		var result num.Fixed
		sound = true
		switch in.Op {
		case bytecode.FixedAdd:
			result, sound = f[in.B].Add(f[in.C])
		case bytecode.FixedScale:
			result, sound = scale(f[in.B], in.C)
		case bytecode.FixedMul:
			result, sound = f[in.B].Mul(f[in.C])
		case bytecode.FixedSub:
			result, sound = f[in.B].Sub(f[in.C])
		case bytecode.FixedMod:
			result, sound = f[in.B].Mod(f[in.C])
		case bytecode.FixedCompare:
			a, b := f[in.B], f[in.C]
			result = bytecode.Truth(a < b && in.Fn != bytecode.Equal || a == b && in.Fn != bytecode.Less)
		case bytecode.FixedMove:
			result = f[in.B]
		case bytecode.Not:
			result = bytecode.Truth(f[in.B] == 0)
		case bytecode.Jump:
			pc = int(in.A) - 1
			continue
		case bytecode.JumpIf, bytecode.JumpUnless:
			if (f[in.B] != 0) == (in.Op == bytecode.JumpIf) {
				pc = int(in.A) - 1
			}
			continue
		default:
			return int32(pc), true
		}
		if !sound {
			return int32(pc), false
		}
		f[in.A] = result
	}
}

// scale multiplies by a whole number above zero.
func scale(x num.Fixed, by int32) (num.Fixed, bool) {
	hi, lo := bits.Mul64(uint64(x), uint64(by))
	return num.Fixed(lo), int64(hi)-int64(x)>>63&int64(by) == int64(lo)>>63
}

// callFixed does a fixed operation that the hot loop leaves, and faults if it has no result.
func (m *Machine) callFixed(in *bytecode.Instr, inFlow bool) {
	a, b := m.Fixeds[in.B], num.Fixed(in.C)*num.One
	if in.Op != bytecode.FixedScale {
		b = m.Fixeds[in.C]
	}
	if in.Fn.DearInFixed() {
		m.charge(in.Fn.FixedCost(b), inFlow)
	}
	result, ok := in.Fn.Fixed(a, b)
	if !ok {
		m.At = in.Site
		FailFixed(in.Fn, a, b)
	}
	m.Fixeds[in.A] = result
}

func toFixed(n num.Number) num.Fixed {
	fixed, fits := n.Fixed()
	if !fits {
		failRange(n)
	}
	return fixed
}
