package bytecode

import (
	"errors"
	"fmt"

	"tickloom/sim/num"
)

// MaxSize limits a program, with its tables and functions expanded. Each
// instruction, site and part of a formula counts as one.
const MaxSize = 4_000_000

// ErrTooBig is what an emitter panics with past [MaxSize].
var ErrTooBig = errors.New("the project is too big: with tables and functions expanded, its program may have at most 4,000,000 parts")

// An Emitter writes a program.
type Emitter struct {
	Program *Program
	// Site is the node that the next instructions belong to.
	Site SiteID
	// Complaint is the latest mistake of types, for the compiler to place.
	Complaint string

	code    []Instr
	routine Code
	traits  Traits
	size    int
	numbers map[string]int32
	fixeds  map[num.Fixed]int32
	texts   map[string]int32
}

// NewEmitter begins an empty program. The first two fixed registers and the
// first number register hold zero.
func NewEmitter() *Emitter {
	return &Emitter{
		Program: &Program{Routines: make([]Routine, 1), Things: make([]Thing, 1), Fixeds: make([]num.Fixed, 2), Numbers: make([]num.Number, 1)},
		code:    []Instr{{Op: Return}},
		numbers: map[string]int32{"0": 0}, fixeds: map[num.Fixed]int32{0: 0}, texts: map[string]int32{},
	}
}

// Finish completes the flows' code, and weighs each node by its instructions.
func (e *Emitter) Finish() {
	next := len(e.code)
	for pc := next - 1; pc >= 0; pc-- {
		if e.code[pc].Op == Enter {
			e.code[pc].B, next = int32(next-pc), pc
		}
	}
	e.Program.Flow = e.code
}

// Grow counts one part toward [MaxSize].
func (e *Emitter) Grow() {
	if e.size++; e.size > MaxSize {
		panic(ErrTooBig)
	}
}

func (e *Emitter) complain(format string, args ...any) Operand {
	e.Complaint = fmt.Sprintf(format, args...)
	return Operand{}
}

func (e *Emitter) emit(in Instr) {
	e.Grow()
	in.Site = e.Site
	e.traits |= in.Op.Info().Traits
	e.code = append(e.code, in)
}

// Do emits an instruction with up to three operands.
func (e *Emitter) Do(op Op, operands ...int32) {
	var r [3]int32
	copy(r[:], operands)
	e.emit(Instr{Op: op, A: r[0], B: r[1], C: r[2]})
}

// Get emits an instruction that writes a new register, with up to two more operands.
func (e *Emitter) Get(op Op, t Type, operands ...int32) Operand {
	var r [2]int32
	copy(r[:], operands)
	result := e.Register(t)
	e.emit(Instr{Op: op, Type: t, A: result.Reg, B: r[0], C: r[1]})
	return result
}

// Put emits an instruction that hands a value of any type to something.
func (e *Emitter) Put(op Op, index int32, value Operand) {
	e.emit(Instr{Op: op, Type: value.Type, A: index, B: value.Reg})
}

// Register allots a register.
func (e *Emitter) Register(t Type) Operand {
	p := e.Program
	if t == Number {
		p.Numbers = append(p.Numbers, UnsetNumber)
		return Operand{Type: t, Reg: int32(len(p.Numbers) - 1)}
	}
	result := Operand{Type: t, Reg: int32(len(p.Fixeds))}
	p.Fixeds = append(p.Fixeds, UnsetFixed)
	if t == Vec {
		p.Fixeds = append(p.Fixeds, UnsetFixed)
	}
	return result
}

// Literal is a number as someone typed it.
func (e *Emitter) Literal(n num.Number) Operand {
	key := n.String()
	reg, known := e.numbers[key]
	if !known {
		reg = e.Register(Number).Reg
		e.Program.Numbers[reg], e.numbers[key] = n, reg
	}
	return Operand{Type: Number, Reg: reg, Constant: true, Soft: true}
}

// Constant is a value of a type that takes one fixed register.
func (e *Emitter) Constant(t Type, value num.Fixed) Operand {
	reg, known := e.fixeds[value]
	if !known {
		reg = e.Register(Fixed).Reg
		e.Program.Fixeds[reg], e.fixeds[value] = value, reg
	}
	return Operand{Type: t, Reg: reg, Constant: true}
}

// Text adds a text to the program, and gives its index.
func (e *Emitter) Text(text string) int32 {
	index, known := e.texts[text]
	if !known {
		index = int32(len(e.Program.Texts))
		e.Program.Texts, e.texts[text] = append(e.Program.Texts, text), index
	}
	return index
}

// Here is the address of the next instruction.
func (e *Emitter) Here() int32 { return int32(len(e.code)) }

// A Label is a jump whose target is not known yet.
type Label int32

// Jump emits a jump, with the operand B that it needs.
func (e *Emitter) Jump(op Op, b int32) Label {
	e.Do(op, 0, b)
	return Label(e.Here() - 1)
}

// Land aims a jump at the next instruction.
func (e *Emitter) Land(jump Label) { e.Aim(jump, e.Here()) }

// Aim sets a jump's target.
func (e *Emitter) Aim(jump Label, target int32) { e.code[jump].A = target }

// Suspend emits the one instruction of a node at which its flow may wait.
func (e *Emitter) Suspend(op Op, operands ...int32) {
	e.Do(op, operands...)
	e.resumeHere(op)
}

// Open begins a node's loop: of count turns, or with no count until it is closed.
func (e *Emitter) Open(count Operand) {
	e.Put(Open, 0, count)
	e.resumeHere(Open)
}

func (e *Emitter) resumeHere(op Op) {
	site := &e.Program.Sites[e.Site]
	site.Resume, site.Waits = e.Here(), op
}

// Routine compiles a value apart from the code around it.
func (e *Emitter) Routine(value Lazy) Code {
	code, routine, traits := e.code, e.routine, e.traits
	index := Code(len(e.Program.Routines))
	e.Program.Routines = append(e.Program.Routines, Routine{})
	e.code, e.routine, e.traits = nil, index, 0
	result := value()
	e.Do(End)
	e.Program.Routines[index] = Routine{Code: e.code, Result: result, Traits: e.traits, Site: e.Site}
	e.code, e.routine, e.traits = code, routine, traits
	return index
}

// Current is the routine being written, or zero for flows.
func (e *Emitter) Current() Code { return e.routine }

// Pull gives the value of a routine that is run at most once a pull.
func (e *Emitter) Pull(code Code) Operand {
	r := e.Program.Routines[code]
	if len(r.Code) == 1 || r.Result.Type == Invalid {
		return r.Result
	}
	e.Do(Pull, 0, int32(code))
	e.traits |= r.Traits
	// A copy, since a derived value that is read later may pull the routine again for another target.
	result := e.Register(r.Result.Type)
	e.Move(result, r.Result)
	return result
}
