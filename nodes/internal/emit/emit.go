// Package emit owns the last stage of compiling: it gives a plan's values their
// registers, and turns its steps into instructions. It cannot fail, and knows
// nothing of graphs, nodes or problems.
package emit

import (
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

type emitter struct {
	plan    *plan.Plan
	program *bytecode.Program
	// registers is indexed by a value's id.
	registers []int32
}

// Program completes a plan's program.
func Program(p *plan.Plan) *bytecode.Program {
	e := &emitter{plan: p, program: p.Program}
	e.allot()
	e.flows()
	e.routines()
	e.lists()
	return e.program
}

// allot gives each value a register of its own. The first two fixed registers and the first number register hold zero.
func (e *emitter) allot() {
	fixeds, numbers := make([]num.Fixed, 2), make([]num.Number, 1)
	e.registers = append(make([]int32, 0, len(e.plan.Types)), 0, 1)
	for id := int32(2); int(id) < len(e.plan.Types); id++ {
		if e.plan.Types[id] == bytecode.Number {
			e.registers, numbers = append(e.registers, int32(len(numbers))), append(numbers, start(e.plan.Numbers, id, bytecode.UnsetNumber))
		} else {
			e.registers, fixeds = append(e.registers, int32(len(fixeds))), append(fixeds, start(e.plan.Fixeds, id, bytecode.UnsetFixed))
		}
	}
	e.program.Fixeds, e.program.Numbers = fixeds, numbers
}

func start[T any](constants map[int32]T, id int32, unset T) T {
	if value, constant := constants[id]; constant {
		return value
	}
	return unset
}

func (e *emitter) operand(v plan.Value) bytecode.Operand {
	return bytecode.Operand{Type: v.Type, Reg: e.registers[v.ID], Constant: v.Constant, Soft: v.Soft}
}

// flows emits the flows, with the addresses at which they begin, go on and show their inputs.
func (e *emitter) flows() {
	code, addresses := e.code(e.plan.Flow, false)
	for site := range e.program.Sites {
		e.program.Sites[site].Resume = addresses[e.plan.Starts[bytecode.SiteID(site)]]
	}
	next := len(code)
	for pc := next - 1; pc >= 0; pc-- {
		switch in := &code[pc]; {
		case in.Op == bytecode.Enter: // a node weighs as much as its instructions
			in.B, next = int32(next-pc), pc
		case in.Op == bytecode.Open || in.Op.Info().Suspends:
			site := &e.program.Sites[in.Site]
			site.Resume, site.Waits = int32(pc+1), in.Op
		}
	}
	for _, input := range e.plan.Inputs {
		e.program.Inputs = append(e.program.Inputs, bytecode.Input{Address: addresses[input.Step], Port: input.Port, Value: e.operand(input.Value)})
	}
	e.program.Flow = code
}

func (e *emitter) routines() {
	e.program.Routines = make([]bytecode.Routine, 1, len(e.plan.Routines))
	for _, r := range e.plan.Routines[1:] {
		code, _ := e.code(r.Steps, r.IsBody)
		code = append(code, bytecode.Instr{Op: bytecode.End, Site: r.Site})
		e.program.Routines = append(e.program.Routines, bytecode.Routine{Code: code, Result: e.operand(r.Result), Traits: r.Traits, Site: r.Site})
	}
}

// lists fills in the registers that the program names outside its code.
func (e *emitter) lists() {
	p := e.program
	for site := range p.Sites {
		p.Sites[site].Value = e.operand(e.plan.Outputs[bytecode.SiteID(site)])
	}
	for id := range p.Things {
		p.Things[id].Reg = e.registers[e.plan.Parameters[bytecode.ThingID(id)].ID]
	}
	for _, planned := range e.plan.Loops {
		loop := bytecode.Loop{Kind: planned.Kind, Body: planned.Body, Own: e.registers[planned.Own]}
		for _, local := range planned.Locals {
			loop.Locals = append(loop.Locals, e.operand(local))
		}
		p.Loops = append(p.Loops, loop)
	}
	for _, planned := range e.plan.Extras {
		extra := bytecode.Extra{Kinds: planned.Kinds, Whose: planned.Whose}
		for _, value := range planned.Values {
			extra.Regs = append(extra.Regs, e.registers[value.ID])
		}
		p.Extras = append(p.Extras, extra)
	}
}
