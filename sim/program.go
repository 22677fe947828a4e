// Package sim owns the deterministic machine that runs a compiled project.
//
// A run is a pure function of its program, parameters, seed and commands: the
// same four give the same state, bit for bit, on every platform, however time
// is sliced, skipped or stepped, watched or not, restored from a snapshot or not.
package sim

import "tickloom/internal/bytecode"

// A Program is a compiled project, from nodes.Compile. Any number of sessions may run it at once.
type Program struct {
	code *bytecode.Program
}

// NewProgram wraps what the compiler made. It is for package nodes alone.
func NewProgram(code *bytecode.Program) *Program { return &Program{code} }
