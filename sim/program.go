// Package sim owns the deterministic machine that runs a compiled project.
//
// A run is a pure function of its program, parameters, seed and commands: the
// same four give the same state, bit for bit, on every platform, however time
// is sliced, skipped or stepped, watched or not, restored from a snapshot or not.
package sim

import (
	"sync"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/units"
	"tickloom/sim/internal/vm"
)

// A Program is a compiled project, from nodes.Compile. Any number of sessions may run it at once.
type Program struct {
	code *bytecode.Program
	// places holds the hash of each place that calls random.
	places []uint64
	costs  vm.Costs
	// kernels gives each loop's, which is linked when it first runs.
	kernels []func() *units.Kernel
}

// NewProgram makes a compiler's output ready to run. The code must not change afterwards.
func NewProgram(code *bytecode.Program) *Program {
	p := &Program{code: code, places: vm.HashPlaces(code), costs: vm.CostsOf(code)}
	for i := range code.Loops {
		p.kernels = append(p.kernels, sync.OnceValue(func() *units.Kernel { return units.Link(code, &code.Loops[i]) }))
	}
	return p
}

// Code is the program's bytecode, to be read and never changed.
func (p *Program) Code() *bytecode.Program { return p.code }

// Seats is the most seats that any of the project's worlds has.
func (p *Program) Seats() int { return int(p.code.Scripts[bytecode.IdleScript].Seats) }
