package vm

import (
	"tickloom/sim/bytecode"
)

// cellOf finds the routine that a Cell or a CellOf asks for.
func (m *Machine) cellOf(in *bytecode.Instr) bytecode.Code {
	column := &m.Code.Columns[in.C]
	if m.At = in.Site; in.Op == bytecode.Cell {
		asked := m.Numbers[in.B].Settled()
		row, whole := asked.Int64()
		if !whole || row < 1 || row > int64(len(column.Cells)) {
			Fail("the table %s has no row %s; its rows are 1 to %d", column.Table, asked, len(column.Cells))
		}
		return column.Cells[row-1]
	}
	ref := m.Fixeds[in.B]
	if ref <= 0 {
		Fail("this ref holds nothing; test it with exists() first")
	}
	if bytecode.IsUnit(ref) {
		Fail("this ref holds a unit, which has no field %q", column.Title)
	}
	row, found := column.Of[bytecode.ThingID(ref)]
	if !found {
		Fail("%s has no field or column %q", m.Code.Things[ref].Name, column.Title)
	}
	return column.Cells[row]
}

func (m *Machine) readCell(in *bytecode.Instr, inFlow bool) {
	value := m.Load(in.Type, m.pull(m.cellOf(in), inFlow).Reg)
	m.Store(in.Type, in.A, &value)
}

// boundCell reads a cell over a span, through which the row must stay the same.
func (m *Machine) boundCell(in *bytecode.Instr, through int64) bool {
	if in.Op == bytecode.Cell && !m.Range(in.B).Single() {
		return false
	}
	code := m.cellOf(in)
	if !m.PullSpan(code, through) {
		return false
	}
	switch from := m.Code.Routines[code].Result.Reg; {
	case in.Type != bytecode.Number:
		value := m.Load(in.Type, from)
		m.Store(in.Type, in.A, &value)
	case m.Frame.Tracing:
		m.SetCurve(in.A, m.curve(from))
	default:
		m.SetRange(in.A, m.Range(from))
	}
	return true
}
