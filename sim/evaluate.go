package sim

import (
	"context"

	"tickloom/internal/bytecode"
)

// Evaluate gives a routine's value in a script's newly built world, or nothing
// if it faults. It is for package nodes alone.
func Evaluate(code *bytecode.Program, script int32, routine bytecode.Code) (text string) {
	s := newSession(context.Background(), NewProgram(code), Options{})
	s.guard(func() {
		s.setParameters(nil)
		// A fault in some other starting value need not spoil the preview.
		_ = s.try(func() { s.initialize(bytecode.IdleScript, nil) })
		if script != bytecode.IdleScript {
			_ = s.try(func() { s.build(script) })
		}
		result := s.evaluate(routine)
		text = s.format(result.Type, s.load(result.Type, result.Reg))
	})
	return text
}
