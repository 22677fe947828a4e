package vm

import (
	"slices"

	"tickloom/sim/bytecode"
)

// A routine can be run over a span of ticks: each number is then a range, from
// its register to the same one of highs. Rounding is monotone, so the ranges
// hold every value that stepping would compute. All else stays exact, and the
// run gives up where a comparison could go either way.

// SteadyThrough reports whether the input is sure to keep its value on every tick up to one.
func (in *Input) SteadyThrough(tick int64) bool {
	span, bounded := in.Bounds(tick)
	return bounded && (in.routine.Result.Type != bytecode.Number || span.Single())
}

// Bounds is all that a number input can be on the ticks up to one, if that can be told.
func (in *Input) Bounds(tick int64) (span bytecode.Interval, bounded bool) {
	m, r := in.m, in.routine
	if m.highs == nil {
		m.highs = slices.Clone(m.Numbers)
	}
	outer := m.Frame
	m.Frame = Frame{}
	m.newPull()
	in.frame()
	m.Work += 2 * int64(len(r.Code))
	// A fault within the span must be met by stepping, on its own tick.
	_ = m.Try(func() {
		if bounded = m.execSpan(r.Code, tick); bounded && r.Result.Type == bytecode.Number {
			if span = m.Range(r.Result.Reg); in.Hold.covers(span.Lo) && in.Hold.covers(span.Hi) {
				span = bytecode.Flat(in.Hold.value).Interval
			}
		}
	})
	m.Frame = outer
	return span, bounded
}

// execSpan runs a routine over the ticks up to one, and reports whether it can bound the result.
func (m *Machine) execSpan(code []bytecode.Instr, through int64) bool {
	for pc := int32(0); ; pc++ {
		var sound bool
		pc, sound = execFixed(code, pc, m.Fixeds)
		if in := &code[pc]; in.Op == bytecode.End {
			return true
		} else if !sound || !m.bound(in, through) {
			return false
		}
	}
}

// bound does one instruction over a span.
func (m *Machine) bound(in *bytecode.Instr, through int64) bool {
	if m.Frame.Tracing {
		switch in.Op {
		case bytecode.NumberMove:
			m.SetCurve(in.A, m.curve(in.B))
			return true
		case bytecode.NumberCall:
			result, bounded := in.Fn.Follow(m.curve(in.B), m.curve(in.C))
			m.SetCurve(in.A, result)
			return bounded
		}
	}
	lo, hi := m.Numbers, m.highs
	switch in.Op {
	case bytecode.FixedDiv, bytecode.FixedCall:
		m.callFixed(in, false)
	case bytecode.NumberMove:
		lo[in.A], hi[in.A] = lo[in.B], hi[in.B]
	case bytecode.NumberCall:
		if in.Fn.DearOnNumbers() {
			m.charge(2*in.Fn.NumberCost(hi[in.B], hi[in.C]), false)
		}
		result, bounded := in.Fn.Bound(m.Range(in.B), m.Range(in.C))
		m.SetRange(in.A, result)
		return bounded
	case bytecode.NumberCompare:
		least, most := lo[in.B].Cmp(hi[in.C]), hi[in.B].Cmp(lo[in.C])
		m.Fixeds[in.A] = bytecode.Truth(in.Fn.Holds(least))
		return least == most || in.Fn != bytecode.Equal && in.Fn.Holds(least) == in.Fn.Holds(most)
	case bytecode.ToFixed:
		m.Fixeds[in.A] = toFixed(lo[in.B])
		return toFixed(hi[in.B]) == m.Fixeds[in.A]
	case bytecode.ToNumber:
		lo[in.A] = m.Fixeds[in.B].Number()
		hi[in.A] = lo[in.A]
	case bytecode.Pull:
		return m.PullSpan(bytecode.Code(in.B), through)
	case bytecode.Cell, bytecode.CellOf:
		return m.boundCell(in, through)
	default:
		return m.handlerOf(in).bound(in, through)
	}
	return true
}

// PullSpan is [Machine.Pull] over the ticks up to one. It reports whether it can bound the result.
func (m *Machine) PullSpan(code bytecode.Code, through int64) (bounded bool) {
	if m.pulled[code] == m.Frame.pull {
		return true
	}
	r := &m.Code.Routines[code]
	m.Work += int64(len(r.Code))
	bounded = m.execSpan(r.Code, through)
	m.pulled[code] = m.Frame.pull
	return bounded
}

// Range is all that a number register can hold over the span that is being run.
func (m *Machine) Range(reg int32) bytecode.Interval {
	return bytecode.Interval{Lo: m.Numbers[reg], Hi: m.highs[reg]}
}

// SetRange is the opposite of [Machine.Range].
func (m *Machine) SetRange(reg int32, r bytecode.Interval) { m.Numbers[reg], m.highs[reg] = r.Lo, r.Hi }
