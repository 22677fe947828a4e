package bytecode

// An Instr is one instruction. The table of operations says what A, B and C are.
type Instr struct {
	Op      Op
	Fn      Fn
	Type    Type
	A, B, C int32
	Site    SiteID
}

// A Class says where an operation may stand, and what it takes to run it.
type Class uint8

// The classes. The zero Class is that of no operation.
const (
	// Pure operations need only the code and the fixed bank.
	Pure Class = iota + 1
	// Computes marks the rest of what a routine may hold.
	Computes
	// Acts marks what only flows and the bodies of loops may hold.
	Acts
)

// A Role is what one of an instruction's A, B and C is.
type Role uint8

// The roles. F and N are the two banks, and V is the bank of the instruction's Type.
const (
	Unused Role = iota + 1
	ReadsF
	ReadsN
	ReadsV
	ReadsNOrMost
	WritesF
	WritesN
	WritesV
	WritesVec
	// Whole is a number that stands for itself.
	Whole
	Address
	// The rest index a list of the program. The instruction reads an [Extra]'s registers.
	RoutineIndex
	ThingIndex
	TextIndex
	ScriptIndex
	FieldIndex
	UnitFieldIndex
	SlotIndex
	DrawIndex
	SignalIndex
	RecordIndex
	PickerIndex
	LoopIndex
	ColumnIndex
	ExtraIndex
)

// Most stands in a Buy for the count "max".
const Most = -1

// A LoopRule says how an operation is done inside For Each Unit, or why it cannot be.
type LoopRule uint8

// The rules. The zero LoopRule allows nothing.
const (
	// Shareable operations are done lane by lane, or once if all units give the same operands.
	Shareable LoopRule = iota + 1
	// Hosted is Shareable for an operation that only the session can do.
	Hosted
	// EachLane operations are done for every unit that comes to them.
	EachLane
	// Deferred operations are noted, and done by the session after the loop.
	Deferred

	// Waits would hold up a whole batch.
	Waits
	// Nests is a loop over units itself.
	Nests
	// AfterLoop has an outcome that depends on the order of the units.
	AfterLoop
	// FlowOnly needs a flow's own stack, slots or result. A body keeps those in registers.
	FlowOnly
)

// Allowed reports whether the operation may stand inside For Each Unit.
func (r LoopRule) Allowed() bool {
	return r == Shareable || r == Hosted || r == EachLane || r == Deferred
}

// An Operation is one row of the table of operations.
type Operation struct {
	Name    string
	Class   Class
	A, B, C Role
	InLoop  LoopRule
	// Weight is how many simple steps more it costs a unit.
	Weight uint8
	// Traits is what using it makes of a routine.
	Traits Traits
	// UsesFn is true if the instruction's Fn says what it works out.
	UsesFn bool
	// Suspends is true if a flow may wait at it.
	Suspends bool
}

// Info is the operation's row, to be read and never changed.
func (op Op) Info() *Operation { return &operations[op] }

// Class is the operation's class.
func (op Op) Class() Class { return operations[op].Class }

// IsJump reports whether the operation does nothing but choose the next instruction.
func (op Op) IsJump() bool { return operations[op].Class == Pure && operations[op].A == Address }

// String is the operation's name.
func (op Op) String() string { return operations[op].Name }

// Operands lists the registers that an instruction reads and writes, in the order A, B, C, and a vec's one by one.
func (p *Program) Operands(in *Instr) (reads, writes []Operand) {
	for role, value := range in.roles {
		switch t, written := role.register(in, value); {
		case role == ExtraIndex:
			for _, reg := range p.Extras[value].Regs {
				reads = appendParts(reads, Fixed, reg)
			}
		case t == Invalid:
		case written:
			writes = appendParts(writes, t, value)
		default:
			reads = appendParts(reads, t, value)
		}
	}
	return reads, writes
}

func (in *Instr) roles(yield func(Role, int32) bool) {
	info := in.Op.Info()
	_ = yield(info.A, in.A) && yield(info.B, in.B) && yield(info.C, in.C)
}

// register gives the type of the register that an operand names, or Invalid if it names none.
func (r Role) register(in *Instr, value int32) (t Type, written bool) {
	written = r == WritesF || r == WritesN || r == WritesV || r == WritesVec
	switch typed := r == ReadsV || r == WritesV; {
	case r == ReadsN, r == WritesN, r == ReadsNOrMost && value != Most, typed && in.Type == Number:
		return Number, written
	case r == WritesVec, typed && in.Type == Vec:
		return Vec, written
	case r == ReadsF, r == WritesF, typed:
		return Fixed, written
	}
	return Invalid, false
}

func appendParts(list []Operand, t Type, reg int32) []Operand {
	if o := (Operand{Type: t, Reg: reg}); t == Vec {
		return append(list, o.Part(0), o.Part(1))
	}
	return append(list, Operand{Type: t, Reg: reg})
}
