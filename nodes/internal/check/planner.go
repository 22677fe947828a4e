package check

import (
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A Planner writes down the values and steps of a plan, and holds them to the rules of types.
type Planner struct {
	plan *plan.Plan
	// site is the node that the next steps belong to.
	site bytecode.SiteID
	// mismatch is the latest mistake of types, until [Place.Harvest] gives it a place.
	mismatch error

	block
	size    int
	numbers map[string]int32
	fixeds  map[num.Fixed]int32
	// These index the lists of the program that have each name once.
	texts, records, fields map[string]int32
}

// A block is the list of steps being written: the flows', or a routine's.
type block struct {
	steps   []plan.Step
	routine bytecode.Code
	traits  bytecode.Traits
	// barred is the latest operation in it that may not stand inside For Each Unit.
	barred *bytecode.Operation
	// lack is that of the value being planned, or nil outside [Planner.Heeding].
	lack *plan.Value
}

func newPlanner() *Planner {
	return &Planner{
		plan: &plan.Plan{
			Program: &bytecode.Program{Things: make([]bytecode.Thing, 1)}, Routines: make([]plan.Routine, 1),
			Types: []bytecode.Type{bytecode.Fixed, bytecode.Fixed}, Numbers: map[int32]num.Number{}, Fixeds: map[int32]num.Fixed{},
			Starts: map[bytecode.SiteID]int32{}, Outputs: map[bytecode.SiteID]plan.Value{}, Parameters: map[bytecode.ThingID]plan.Value{},
		},
		block:   block{steps: []plan.Step{{Op: bytecode.Return}}},
		numbers: map[string]int32{"0": 0}, fixeds: map[num.Fixed]int32{0: 0},
		texts: map[string]int32{}, records: map[string]int32{}, fields: map[string]int32{},
	}
}

// grow counts one part toward [maxSize].
func (b *Planner) grow() {
	if b.size++; b.size > maxSize {
		panic(errTooBig)
	}
}

func (b *Planner) add(s plan.Step) {
	b.grow()
	if row := s.Op.Info(); s.Form == plan.Do {
		if b.traits |= row.Traits; !row.InLoop.Allowed() {
			b.barred = row
		}
	} else if s.Type == bytecode.Vec {
		b.grow() // it is done once for x and once for y
	}
	s.Site = b.site
	b.steps = append(b.steps, s)
}

// Do plans an operation with up to three operands, as the table of operations lists them. A value is given by its id.
func (b *Planner) Do(op bytecode.Op, operands ...int32) {
	var r [3]int32
	copy(r[:], operands)
	b.add(plan.Step{Op: op, A: r[0], B: r[1], C: r[2]})
}

// Get plans an operation that gives a new value, with up to two more operands.
func (b *Planner) Get(op bytecode.Op, t bytecode.Type, operands ...int32) plan.Value {
	var r [2]int32
	copy(r[:], operands)
	result := b.New(t)
	b.add(plan.Step{Op: op, Type: t, A: result.ID, B: r[0], C: r[1]})
	return result
}

// Put plans an operation that hands a value of any type to something.
func (b *Planner) Put(op bytecode.Op, to int32, value plan.Value) { b.Hand(op, to, value, 0) }

// Hand is [Planner.Put] with a third operand.
func (b *Planner) Hand(op bytecode.Op, to int32, value plan.Value, c int32) {
	b.add(plan.Step{Op: op, Type: value.Type, A: to, B: value.ID, C: c})
}

// New makes a value for steps to write.
func (b *Planner) New(t bytecode.Type) plan.Value {
	result := plan.Value{Type: t, ID: int32(len(b.plan.Types))}
	if b.plan.Types = append(b.plan.Types, t); t == bytecode.Vec {
		b.plan.Types = append(b.plan.Types, t)
	}
	return result
}

// Literal is a number as someone typed it.
func (b *Planner) Literal(n num.Number) plan.Value {
	key := n.String()
	id, known := b.numbers[key]
	if !known {
		id = b.New(bytecode.Number).ID
		b.plan.Numbers[id], b.numbers[key] = n, id
	}
	return plan.Value{Type: bytecode.Number, ID: id, Constant: true, Soft: true}
}

// Constant is a value of any type but a number or a vec.
func (b *Planner) Constant(t bytecode.Type, value num.Fixed) plan.Value {
	id, known := b.fixeds[value]
	if !known {
		id = b.New(bytecode.Fixed).ID
		b.plan.Fixeds[id], b.fixeds[value] = value, id
	}
	return plan.Value{Type: t, ID: id, Constant: true}
}

// Whole is a whole constant in fixed point.
func (b *Planner) Whole(n int32) plan.Value { return b.Constant(bytecode.Fixed, num.Fixed(n)*num.One) }

// Always is a constant yes or no.
func (b *Planner) Always(value bool) plan.Lazy {
	return func() plan.Value { return b.Constant(bytecode.Bool, bytecode.Truth(value)) }
}

// NumberOf gives a constant number's value.
func (b *Planner) NumberOf(v plan.Value) num.Number { return b.plan.Numbers[v.ID] }

// FixedOf gives the value of any other constant.
func (b *Planner) FixedOf(v plan.Value) num.Fixed { return b.plan.Fixeds[v.ID] }

// Text adds a text to the program, and gives its index.
func (b *Planner) Text(text string) int32 { return intern(b.texts, &b.plan.Program.Texts, text, text) }

// intern gives the index of what a key stands for in a list, to which it adds the item the first time.
func intern[T any](indexes map[string]int32, list *[]T, key string, item T) int32 {
	index, known := indexes[key]
	if !known {
		index = int32(len(*list))
		indexes[key], *list = index, append(*list, item)
	}
	return index
}

// Extra notes operands that do not fit in a step, and gives their index.
func (b *Planner) Extra(extra plan.Extra) int32 {
	b.plan.Extras = append(b.plan.Extras, extra)
	return int32(len(b.plan.Extras) - 1)
}

// here is the index of the next step.
func (b *Planner) here() int32 { return int32(len(b.steps)) }

// Jump plans a jump, with the operand B that it needs.
func (b *Planner) Jump(op bytecode.Op, condition int32) plan.Label {
	b.Do(op, 0, condition)
	return plan.Label(b.here() - 1)
}

// Land aims a jump at the next step.
func (b *Planner) Land(jump plan.Label) { b.aim(jump, b.here()) }

func (b *Planner) aim(jump plan.Label, target int32) { b.steps[jump].A = target }

// Routine plans a value apart from the steps around it.
func (b *Planner) Routine(value plan.Lazy) bytecode.Code {
	outer, code := b.block, bytecode.Code(len(b.plan.Routines))
	b.plan.Routines, b.block = append(b.plan.Routines, plan.Routine{}), block{routine: code}
	result := value()
	b.grow()
	b.plan.Routines[code] = plan.Routine{Steps: b.steps, Result: result, Traits: b.traits, Site: b.site}
	b.block = outer
	return code
}

// Planned gives a routine that is complete.
func (b *Planner) Planned(code bytecode.Code) plan.Routine { return b.plan.Routines[code] }

// pull gives the value of a routine that is run at most once a pull.
func (b *Planner) pull(code bytecode.Code) plan.Value {
	r := b.plan.Routines[code]
	if len(r.Steps) == 0 || r.Result.Type == bytecode.Invalid {
		return r.Result
	}
	b.Do(bytecode.Pull, 0, int32(code))
	b.traits |= r.Traits
	// A copy, since a derived value that is read later may pull the routine again for another target.
	result := b.New(r.Result.Type)
	b.Move(result, r.Result)
	return result
}

// Times plans turns that are counted in values, and that so must not wait.
func (b *Planner) Times(count plan.Value, turn func(index plan.Value)) {
	index, turns := b.New(bytecode.Fixed), b.New(bytecode.Fixed)
	b.Move(index, plan.Value{})
	b.Move(turns, b.Calculate(bytecode.Floor, count))
	top := b.here()
	done := b.Jump(bytecode.JumpUnless, b.Compare(bytecode.Less, index, turns).ID)
	turn(index)
	b.CallInto(index, bytecode.Add, index, b.Whole(1))
	b.Do(bytecode.Jump, top)
	b.Land(done)
}
