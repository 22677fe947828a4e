package sim

import (
	"context"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// A Survey works out the values of one world as they are at its start, for Tickloom's own exports.
type Survey struct{ s *Session }

// NewSurvey runs a project's flows up to its first tick. If they do not make the world of a script, it makes that itself.
func NewSurvey(ctx context.Context, program *Program, options Options, script int32) (*Survey, error) {
	s, err := NewSession(ctx, program, options)
	if err != nil {
		return nil, err
	}
	for done := false; !done; {
		done = s.SeekWithin(Position{}, 0)
	}
	if s.fault == nil && script != bytecode.IdleScript && !s.inWorld(script) {
		s.guard(func() { s.buildWorld(script) })
	}
	if s.fault != nil {
		return nil, s.fault
	}
	return &Survey{s}, context.Cause(ctx)
}

// Value works out a routine for a target, which may be [bytecode.None]. A yes or no is 1 or 0.
func (v *Survey) Value(code bytecode.Code, target bytecode.ThingID) (value num.Number, err error) {
	m := v.s.m
	err = v.try(func() {
		if frame := (vm.Frame{Target: target}); m.Code.Routines[code].Result.Type == bytecode.Bool {
			value = bytecode.Truth(m.TruthIn(frame, code)).Number()
		} else {
			value = m.NumberIn(frame, code)
		}
	})
	return value, err
}

// Parameter is a parameter's value.
func (v *Survey) Parameter(id bytecode.ThingID) num.Number {
	return v.s.m.Numbers[v.s.code.Things[id].Reg]
}

// Prices gives visit an item's price in each currency, level by level from the first, as if nothing else were bought.
// It stops at the item's max, after so many levels, or at the error that it returns.
func (v *Survey) Prices(id bytecode.ThingID, levels int, visit func(level int, currency string, price num.Number)) error {
	return v.try(func() { v.s.economy.Thing(id).EachPrice(levels, visit) })
}

// try does work with a budget of its own, and gives the fault that it meets.
func (v *Survey) try(work func()) (err error) {
	v.s.m.Renew(0, 0)
	if v.s.guard(func() { err = v.s.m.Try(work) }); v.s.fault != nil {
		return v.s.fault
	}
	return err
}
