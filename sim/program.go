// Package sim owns the deterministic machine that runs a compiled project.
//
// A run is a pure function of its program, parameters, seed and commands: the
// same four give the same state, bit for bit, on every platform, however time
// is sliced, skipped or stepped, watched or not, restored from a snapshot or not.
package sim

import (
	"sync"

	"github.com/zeebo/xxh3"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/units"
)

// A Program is a compiled project, from nodes.Compile. Any number of sessions may run it at once.
type Program struct {
	code *bytecode.Program
	// drawSeeds holds the hash of each place that calls random.
	drawSeeds []uint64
	// kernels gives each loop's, which is linked when it first runs.
	kernels []func() *units.Kernel
}

// NewProgram makes a compiler's output ready to run. The code must not change afterwards.
func NewProgram(code *bytecode.Program) *Program {
	p := &Program{code: code}
	for _, key := range code.Draws {
		p.drawSeeds = append(p.drawSeeds, xxh3.HashString(key))
	}
	for i := range code.Loops {
		p.kernels = append(p.kernels, sync.OnceValue(func() *units.Kernel { return units.Link(code, &code.Loops[i]) }))
	}
	return p
}

// Code is the program's bytecode, to be read and never changed.
func (p *Program) Code() *bytecode.Program { return p.code }
