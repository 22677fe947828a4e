package sim

import (
	"tickloom/sim/bytecode"
)

// Sample gives a routine's value in a script's newly built world, or nothing if it faults.
func (s *Session) Sample(script, routine int32) (text string) {
	if s.fault != nil {
		return ""
	}
	s.guard(func() {
		// A fault in some other starting value need not spoil the preview.
		_ = s.try(func() { s.initialize(bytecode.IdleScript, nil) })
		if script != bytecode.IdleScript {
			_ = s.try(func() { s.build(script) })
		}
		result := s.evaluate(bytecode.Code(routine))
		text = s.format(result.Type, s.load(result.Type, result.Reg))
	})
	return text
}
