package vm

import (
	"errors"
	"testing"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// clockMachine has one routine, which gives fn(the tick, 10).
func clockMachine(t *testing.T, fn bytecode.Fn) *Machine {
	code := &bytecode.Program{
		Scripts: make([]bytecode.Script, 1), Sites: make([]bytecode.Site, 1), Numbers: []num.Number{1: num.FromInt(10), 3: {}},
		Routines: []bytecode.Routine{{}, {Result: bytecode.Operand{Type: bytecode.Number, Reg: 3}, Code: []bytecode.Instr{
			{Op: bytecode.Ticks, Type: bytecode.Number, A: 2}, {Op: bytecode.NumberCall, Fn: fn, Type: bytecode.Number, A: 3, B: 1, C: 2}, {Op: bytecode.End},
		}}},
	}
	m := New(t.Context(), code, Dice{}, CostsOf(code))
	m.Moving(bytecode.Ticks, func(in *bytecode.Instr) {
		m.Moves()
		m.Numbers[in.A] = num.FromInt(m.Tick)
	}, func(in *bytecode.Instr, through int64) bool {
		m.SetRange(in.A, bytecode.Interval{Lo: num.FromInt(m.Tick), Hi: num.FromInt(through)})
		return true
	})
	return m
}

func TestAnInputIsKeptForAsLongAsItIsProvenSteady(t *testing.T) {
	m := clockMachine(t, bytecode.Max)
	in := m.Input(1, bytecode.None)
	if got := in.Number().String(); got != "10" {
		t.Fatalf("max(10, tick) is %s on tick 0", got)
	}
	if quiet := m.Memos.QuietThrough(0, 1000); quiet != 10 {
		t.Fatalf("it is steady through tick %d, want 10", quiet)
	}
	m.Tick = 11
	m.Memos.PassTime(m.Tick)
	if got := in.Number().String(); got != "11" {
		t.Errorf("it is %s on tick 11", got)
	}
}

func TestTryGivesAFaultAndPutsTheFrameBack(t *testing.T) {
	m := clockMachine(t, bytecode.Div)
	in := m.Input(1, bytecode.None)
	if err := m.Try(func() { in.Number() }); !errors.Is(err, num.ErrDivisionByZero) || m.Frame.Memo != nil || in.Valid() {
		t.Errorf("10 / 0 gives %v, leaves the frame %+v, and is valid: %t", err, m.Frame, in.Valid())
	}
}
