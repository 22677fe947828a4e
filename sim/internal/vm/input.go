package vm

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/memo"
	"tickloom/sim/num"
)

// Depend notes that the memo being worked out, if one is, reads a source.
func (m *Machine) Depend(src *memo.Source) {
	if reader := m.Frame.Memo; reader != nil {
		src.ReadBy(reader)
	}
}

// Moves notes that the memo being worked out, if one is, reads something that time changes.
func (m *Machine) Moves() {
	if reader := m.Frame.Memo; reader != nil {
		reader.Moving = true
	}
}

// Begin starts working a memo out, and gives the frame that End must restore.
func (m *Machine) Begin(of *memo.Memo) (outer Frame) {
	of.Open()
	m.Work += 24
	outer, m.Frame = m.Frame, Frame{Memo: of}
	return outer
}

// End completes a memo of the engine's own. If it has moved, no tick can be skipped for it.
func (m *Machine) End(of *memo.Memo, outer Frame) {
	if of.Moving {
		m.Memos.Watch(of, memo.Watch{Site: m.At})
	}
	of.Close()
	m.Frame = outer
}

// An Input is the memo of a live input's routine. It is how the rest of the engine reads a designer's formulas.
type Input struct {
	memo.Memo
	// Item, Target and Thread are what it is read for. Drop it when they change.
	Item, Target bytecode.ThingID
	Thread       *Thread
	// Hold, if it has one, stands for every value near the last that was read.
	Hold *Hold

	m       *Machine
	routine *bytecode.Routine
	code    bytecode.Code
	number  num.Number
	truth   bool
}

// Input makes the memo of a routine, which may be missing.
func (m *Machine) Input(code bytecode.Code, target bytecode.ThingID) Input {
	return Input{m: m, routine: &m.Code.Routines[code], code: code, Target: target}
}

// Reuse makes an input that has been in use another routine's. A fresh one in its place would pass for its own earlier self.
func (m *Machine) Reuse(in *Input, code bytecode.Code) {
	in.Drop()
	in.m, in.routine, in.code = m, &m.Code.Routines[code], code
}

// Code is its routine.
func (in *Input) Code() bytecode.Code { return in.code }

// Given reports whether there is a routine at all.
func (in *Input) Given() bool { return in.code != 0 }

// Constant reports whether it never changes.
func (in *Input) Constant() bool { return len(in.routine.Code) <= 1 }

// Number is the present value of a number input. A missing one is zero.
func (in *Input) Number() num.Number {
	if r := in.routine; len(r.Code) <= 1 {
		return in.m.Numbers[r.Result.Reg]
	}
	if !in.Valid() {
		in.refresh()
	}
	in.m.Depend(&in.Source)
	return in.number
}

// Truth is the present value of a yes/no input. A missing one is false.
func (in *Input) Truth() bool {
	if !in.Valid() {
		if r := in.routine; len(r.Code) <= 1 {
			return in.m.Fixeds[r.Result.Reg] != 0
		}
		in.refresh()
	}
	in.m.Depend(&in.Source)
	return in.truth
}

func (in *Input) frame() {
	f := &in.m.Frame
	f.Item, f.Target, f.Thread = in.Item, in.Target, in.Thread
	if in.Thread != nil {
		in.m.enter(in.Thread)
	}
}

func (in *Input) refresh() {
	m, r := in.m, in.routine
	at, outer := m.At, m.Begin(&in.Memo)
	in.Verdict = r.Result.Type == bytecode.Bool
	in.frame()
	switch {
	case r.Result.Type == bytecode.Number:
		if in.number = m.Number(in.code); in.Hold.covers(in.number) {
			in.number = in.Hold.value
		}
	case r.Traits&bytecode.ReadsWorld == 0:
		in.truth = m.Truth(in.code)
	default:
		// An Idle graph's condition on a world's names is false until there is such a world.
		in.truth = false
		m.IfBound(func() { in.truth = m.Truth(in.code) })
	}
	if in.Moving {
		m.Memos.Watch(&in.Memo, memo.Watch{Site: r.Site, Formula: in})
	}
	in.Close()
	m.Frame, m.At = outer, at
}
