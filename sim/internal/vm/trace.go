package vm

import (
	"slices"

	"tickloom/sim/bytecode"
)

// Trace runs a number routine over a run of steps on the present tick, in the present frame, and reports whether it
// can bound the result. A handler says what counts the steps, through [Machine.SetCurve].
func (m *Machine) Trace(code bytecode.Code) (curve bytecode.Curve, bounded bool) {
	if m.highs == nil {
		m.highs = slices.Clone(m.Numbers)
	}
	if m.forms == nil {
		m.forms = make([]bytecode.Form, len(m.Numbers))
	}
	r := &m.Code.Routines[code]
	if len(r.Code) <= 1 {
		return bytecode.Flat(m.Numbers[r.Result.Reg]), true
	}
	m.newPull()
	m.Work += 4 * int64(len(r.Code))
	m.Frame.Tracing = true
	bounded = m.execSpan(r.Code, m.Tick)
	m.Frame.Tracing = false
	return m.curve(r.Result.Reg), bounded
}

func (m *Machine) curve(reg int32) bytecode.Curve {
	return bytecode.Curve{Interval: m.Range(reg), Form: m.forms[reg]}
}

// SetCurve is [Machine.SetRange] within a trace.
func (m *Machine) SetCurve(reg int32, c bytecode.Curve) {
	m.SetRange(reg, c.Interval)
	m.forms[reg] = c.Form
}
