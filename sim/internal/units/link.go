package units

import (
	"fmt"
	"slices"

	"tickloom/sim/bytecode"
)

// A Kernel is a loop's body, made ready to run over batches. Sessions share it and never change it.
//
// Each register that differs from unit to unit becomes an array with a lane for each unit of
// a batch. What is the same for all units, or for all of one seat, is hoisted: the session's
// own machine works it out before the loop, and a fault there counts only if a unit comes to it.
type Kernel struct {
	*bytecode.Loop
	program *bytecode.Program
	layout  *bytecode.Layout
	// blocks begins with the body, and goes on with the routines that it pulls.
	blocks  [][]step
	hoisted []hoist
	// inputs are the hoisted values and constants that steps read, and locals the arrays that begin as zero.
	inputs []input
	locals []array
	// fixeds and numbers count the arrays. The first fixed ones are the table's own columns.
	fixeds, numbers, labels int32
	// draws lists the places that call random, and sites the acting nodes.
	draws   []int32
	sites   []bytecode.SiteID
	queries []*bytecode.Extra
	polls   []poll
	// written marks the columns that a unit may write of itself, and peeked those that it may read of others.
	written, peeked         []bool
	followsRefs, hasEffects bool
	hoistCost               int64
	// weight is about how many simple steps one unit takes.
	weight int
}

// An array is the lanes of a register.
type array struct {
	bytecode.Operand
	index int32
}

type input struct {
	array
	bySeat bool
}

type hoist struct {
	*bytecode.Instr
	bySeat bool
}

// A step is an instruction for all the lanes that come to it.
type step struct {
	*bytecode.Instr
	op            bytecode.Op
	reads, writes []array
	// owns lists the table's own columns among writes.
	owns []int32
	// index is of a label, a block, a hoist, an input, a draw, a poll or a site, as op requires.
	index int32
	// cost is for each lane. A dear step costs more, by its operands.
	cost int64
	dear bool
}

// The operations that only steps have.
const (
	opLabel   = bytecode.OpCount + iota // takes in the lanes that have jumped here
	opAgain                             // goes back to step index
	opArrive                            // is a Toward and the JumpIf on its arrival
	opCheck                             // faults where a hoisted instruction has
	opGather                            // gives each lane its owner's value of an input
	opAnswer                            // gives each lane its answer to a poll
	opRecount                           // corrects a count of units for each lane's own writes
	opHost                              // has the session work out each lane
	opEffect                            // notes a write, to be applied after the loop
)

// How widely a register's value is shared.
const (
	byAll = iota
	bySeat
	byUnit
)

type register struct {
	number bool
	reg    int32
}

func registerOf(o bytecode.Operand) register { return register{o.Type == bytecode.Number, o.Reg} }

type linker struct {
	*Kernel
	scope   map[register]int
	assigns map[register]int
	arrays  map[register]int32
	inputAt map[register]int32
	blockOf map[bytecode.Code]int32
}

// Link makes a loop's kernel.
func Link(program *bytecode.Program, loop *bytecode.Loop) *Kernel {
	layout := program.Things[loop.Kind].Layout
	columns := int32(len(layout.Defaults))
	k := &Kernel{Loop: loop, program: program, layout: layout, fixeds: columns, written: make([]bool, columns), peeked: make([]bool, columns)}
	l := linker{k, map[register]int{}, map[register]int{}, map[register]int32{}, map[register]int32{}, map[bytecode.Code]int32{}}
	l.survey(loop.Body, map[bytecode.Code]bool{})
	for column := range columns {
		own := register{reg: loop.Own + column}
		l.scope[own], l.arrays[own] = byUnit, column
		k.written[column] = k.written[column] || l.assigns[own] > 0
	}
	if !k.written[bytecode.OwnerColumn] {
		l.scope[register{reg: loop.Own + bytecode.OwnerColumn}] = bySeat
	}
	for _, local := range loop.Locals {
		parts := []bytecode.Operand{local}
		if local.Type == bytecode.Vec {
			parts = []bytecode.Operand{local.Part(0), local.Part(1)}
		}
		for _, part := range parts {
			l.scope[registerOf(part)] = byUnit
			k.locals = append(k.locals, l.array(part))
		}
	}
	l.block(loop.Body)
	l.findPolls()
	return k
}

// survey counts the assignments to each register, and notes the columns that are reached through refs.
func (l linker) survey(code bytecode.Code, seen map[bytecode.Code]bool) {
	seen[code] = true
	for i := range l.program.Routines[code].Code {
		in := &l.program.Routines[code].Code[i]
		_, writes := l.program.Operands(in)
		for _, o := range writes {
			if l.assigns[registerOf(o)]++; l.assigns[registerOf(o)] > 1 {
				l.scope[registerOf(o)] = byUnit
			}
		}
		switch in.Op {
		case bytecode.Pull:
			if !seen[bytecode.Code(in.B)] {
				l.survey(bytecode.Code(in.B), seen)
			}
		case bytecode.UnitRead:
			l.mark(l.peeked, in)
		case bytecode.UnitSet, bytecode.UnitAdd:
			l.mark(l.written, in)
			l.hasEffects = true
		}
	}
}

func (l linker) mark(columns []bool, in *bytecode.Instr) {
	if column := l.layout.Column(in.C); column >= 0 {
		if columns[column] = true; in.Type == bytecode.Vec {
			columns[column+1] = true
		}
	}
}

func (l linker) array(o bytecode.Operand) array {
	index, known := l.arrays[registerOf(o)]
	if !known {
		count := &l.fixeds
		if o.Type == bytecode.Number {
			count = &l.numbers
		}
		index, l.arrays[registerOf(o)] = *count, *count
		*count++
	}
	return array{o, index}
}

// block links a routine once, and gives its index.
func (l linker) block(code bytecode.Code) int32 {
	if index, known := l.blockOf[code]; known {
		return index
	}
	index, instrs := int32(len(l.blocks)), l.program.Routines[code].Code
	l.blockOf[code], l.blocks = index, append(l.blocks, nil)
	labels, starts := map[int32]int32{}, make([]int32, len(instrs))
	var steps []step
	for pc := range instrs {
		in := &instrs[pc]
		if label, landed := labels[int32(pc)]; landed {
			steps = append(steps, step{Instr: in, op: opLabel, index: label})
		}
		starts[pc] = int32(len(steps))
		switch {
		case in.Op == bytecode.End, in.Op == bytecode.Jump && in.A == int32(pc+1):
		case in.Op == bytecode.Jump && in.A <= int32(pc):
			steps = append(steps, step{Instr: in, op: opAgain, index: starts[in.A]})
		case in.Op.IsJump():
			if _, known := labels[in.A]; !known {
				labels[in.A] = l.labels
				l.labels++
			}
			if last := len(steps) - 1; in.Op == bytecode.JumpIf && last >= 0 && steps[last].op == bytecode.Toward && steps[last].B == in.B {
				steps[last].op, steps[last].index = opArrive, labels[in.A]
				continue
			}
			steps = l.lanes(steps, step{Instr: in, op: in.Op, index: labels[in.A]})
		default:
			steps = l.recount(l.instruction(steps, in), in)
		}
	}
	price(steps)
	l.blocks[index] = steps
	l.weight += len(steps)
	return index
}

func (l linker) instruction(steps []step, in *bytecode.Instr) []step {
	reads, writes := l.program.Operands(in)
	scope := byAll
	for _, o := range slices.Concat(reads, writes) {
		scope = max(scope, l.scope[registerOf(o)])
	}
	if column := l.layout.Column(max(in.C, 0)); in.Op == bytecode.UnitRead && column >= 0 && l.written[column] {
		scope = byUnit // a unit that the ref leads to sees its own writes
	}
	st, info := step{Instr: in, op: in.Op}, in.Op.Info()
	switch rule := info.InLoop; {
	case !rule.Allowed():
		panic(fmt.Errorf("%s cannot stand in a loop over units", in.Op))
	case rule == bytecode.Deferred:
		st.op, l.hasEffects = opEffect, true
	case rule != bytecode.EachLane && scope < byUnit:
		for _, o := range writes {
			l.scope[registerOf(o)] = scope
		}
		l.hoisted, l.hoistCost = append(l.hoisted, hoist{in, scope == bySeat}), l.hoistCost+4*in.Cost()
		return append(steps, step{Instr: in, op: opCheck, index: int32(len(l.hoisted) - 1)})
	case rule == bytecode.Hosted:
		st.op = opHost
	}
	l.weight += int(info.Weight)
	switch in.Op {
	case bytecode.Enter:
		st.index, l.sites = int32(len(l.sites)), append(l.sites, in.Site)
	case bytecode.Pull:
		st.index = l.block(bytecode.Code(in.B))
	case bytecode.Random:
		if !slices.Contains(l.draws, in.B) {
			l.draws = append(l.draws, in.B)
		}
		st.index = int32(slices.Index(l.draws, in.B))
	case bytecode.Nearest, bytecode.Within:
		l.queries = append(l.queries, &l.program.Extras[in.C])
	case bytecode.Living, bytecode.UnitRead:
		l.followsRefs = true
	}
	return l.lanes(steps, st)
}

// lanes gives a step its arrays, and adds it after the steps that gather them.
func (l linker) lanes(steps []step, st step) []step {
	reads, writes := l.program.Operands(st.Instr)
	steps = l.gather(steps, &st, reads)
	for _, o := range writes {
		a := l.array(o)
		l.scope[registerOf(o)], st.writes = byUnit, append(st.writes, a)
		if l.isOwn(a) {
			st.owns = append(st.owns, a.index)
		}
	}
	return append(steps, st)
}

// gather gives a step the arrays that it reads, and adds the steps that fill those that go by seat.
func (l linker) gather(steps []step, st *step, reads []bytecode.Operand) []step {
	for _, o := range reads {
		r, a := registerOf(o), l.array(o)
		st.reads = append(st.reads, a)
		if l.scope[r] == byUnit || l.isOwn(a) {
			continue
		}
		if _, known := l.inputAt[r]; !known {
			l.inputAt[r], l.inputs = int32(len(l.inputs)), append(l.inputs, input{a, l.scope[r] == bySeat})
		}
		if l.scope[r] == bySeat {
			steps = append(steps, step{Instr: st.Instr, op: opGather, writes: []array{a}, index: l.inputAt[r]})
		}
	}
	return steps
}

func (l linker) isOwn(a array) bool {
	return a.Type != bytecode.Number && int(a.index) < len(l.written)
}
