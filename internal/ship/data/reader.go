package data

import (
	"maps"

	"tickloom/graph/formula"
	"tickloom/sim"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A reader turns routines back into formulas. Reading the compiled form, and not what was typed,
// sees through wires, functions, named formulas, parameters and a table's rows alike.
type reader struct {
	code *bytecode.Program
	// parameters has each one's value, by its register.
	parameters map[int32]num.Number
	// target is what the routine is read for, pulled has the results so far, and steps bounds the work.
	target bytecode.ThingID
	pulled map[bytecode.Code]*term
	steps  int
}

const mostSteps = 5000

func newReader(code *bytecode.Program, survey *sim.Survey) *reader {
	r := &reader{code: code, parameters: map[int32]num.Number{}}
	for _, id := range code.Parameters {
		r.parameters[code.Things[id].Reg] = survey.Parameter(id)
	}
	return r
}

// read gives a routine's formula, which is unknown if a constant part of it has no value. With no routine it is zero.
func (r *reader) read(code bytecode.Code, target bytecode.ThingID) (t *term) {
	if code == 0 {
		return &term{}
	}
	defer func() {
		if cause := recover(); cause != nil {
			if _, arithmetic := cause.(num.Error); !arithmetic {
				panic(cause)
			}
			t = unknown
		}
	}()
	r.target, r.pulled, r.steps = target, map[bytecode.Code]*term{}, 0
	return r.pull(code)
}

type register struct {
	number bool
	index  int32
}

// A cursor is one way through a routine, with what it has written on the way.
type cursor struct {
	code    []bytecode.Instr
	at      int32
	written map[register]*term
}

func (r *reader) pull(code bytecode.Code) *term {
	if r.pulled[code] == nil {
		routine := &r.code.Routines[code]
		c := &cursor{code: routine.Code, written: map[register]*term{}}
		for int(c.at) < len(c.code) {
			r.step(c)
		}
		if r.pulled[code] = r.get(c, routine.Result.Type, routine.Result.Reg); r.steps > mostSteps {
			r.pulled[code] = unknown
		}
	}
	return r.pulled[code]
}

func (r *reader) get(c *cursor, t bytecode.Type, index int32) *term {
	if written := c.written[register{t == bytecode.Number, index}]; written != nil {
		return written
	}
	if t == bytecode.Number {
		if value, is := r.parameters[index]; is {
			return &term{value: value}
		}
		if value := r.code.Numbers[index]; value.Cmp(bytecode.UnsetNumber) != 0 {
			return &term{value: value}
		}
	} else if value := r.code.Fixeds[index]; value != bytecode.UnsetFixed {
		if value > 0 && int64(value) < int64(len(r.code.Things)) {
			return r.ref(bytecode.ThingID(value))
		}
		return &term{value: value.Number(), yesNo: value == 0 || value == num.One}
	}
	return unknown
}

func (r *reader) ref(id bytecode.ThingID) *term {
	return &term{text: formula.Quote(r.code.Things[id].Name), thing: id}
}

func (r *reader) step(c *cursor) {
	in := &c.code[c.at]
	c.at++
	switch r.steps++; {
	case in.Op == bytecode.End || r.steps > mostSteps:
		c.at = int32(len(c.code))
	case in.Op == bytecode.Jump:
		c.at = in.A
	case in.Op.IsJump():
		r.fork(c, in)
	case in.Op == bytecode.Pull:
		result := r.code.Routines[in.B].Result
		c.written[register{result.Type == bytecode.Number, result.Reg}] = r.pull(bytecode.Code(in.B))
	default:
		if _, writes := r.code.Operands(in); len(writes) > 0 {
			c.written[register{writes[0].Type == bytecode.Number, writes[0].Reg}] = r.result(c, in)
		}
	}
}

// fork follows both ways from a jump until they meet. A routine only ever jumps forward.
func (r *reader) fork(c *cursor, in *bytecode.Instr) {
	condition := r.get(c, bytecode.Bool, in.B)
	if condition.constant() {
		if condition.value.IsZero() == (in.Op == bytecode.JumpUnless) {
			c.at = in.A
		}
		return
	}
	yes, no := c, &cursor{c.code, in.A, maps.Clone(c.written)}
	if in.Op == bytecode.JumpIf {
		yes, no = no, yes
	}
	for yes.at != no.at {
		if yes.at < no.at {
			r.step(yes)
		} else {
			r.step(no)
		}
	}
	both := maps.Clone(yes.written)
	for reg, other := range no.written {
		if both[reg] == nil {
			both[reg] = other
		} else {
			both[reg] = choice(condition, both[reg], other)
		}
	}
	c.written = both
}

func (r *reader) result(c *cursor, in *bytecode.Instr) *term {
	number := func(index int32) *term { return r.get(c, bytecode.Number, index) }
	fixed := func(index int32) *term { return r.get(c, bytecode.Fixed, index) }
	switch op := in.Op; {
	case op == bytecode.NumberMove, op == bytecode.ToFixed:
		return number(in.B)
	case op == bytecode.FixedMove:
		return fixed(in.B)
	case op == bytecode.ToNumber && fixed(in.B).constant():
		return &term{value: fixed(in.B).value}
	case op == bytecode.ToNumber:
		return fixed(in.B)
	case op == bytecode.Not:
		return not(fixed(in.B))
	case op == bytecode.NumberCall && in.Fn == bytecode.Div && number(in.B).text == "tick" && number(in.C).String() == "60":
		return &term{text: "time"}
	case op == bytecode.NumberCall, op == bytecode.NumberCompare:
		return call(in.Fn, number(in.B), number(in.C))
	case op == bytecode.FixedScale:
		return call(bytecode.Mul, fixed(in.B), &term{value: num.FromInt(int64(in.C))})
	case op.Info().C == bytecode.ReadsF && op.Class() == bytecode.Pure:
		return call(in.Fn, fixed(in.B), fixed(in.C))
	case op == bytecode.Read:
		return r.field(fixed(in.B), bytecode.Field(in.C))
	case op == bytecode.Cell, op == bytecode.CellOf:
		return r.cell(c, in)
	}
	return r.name(in)
}

// name is the result of an instruction that reads no register.
func (r *reader) name(in *bytecode.Instr) *term {
	switch in.Op {
	case bytecode.Load:
		return &term{text: r.ref(bytecode.ThingID(in.B)).text, yesNo: in.Type == bytecode.Bool}
	case bytecode.Seated:
		return r.ref(bytecode.ThingID(in.C))
	case bytecode.Target:
		return r.ref(r.target)
	case bytecode.Ticks:
		return &term{text: "tick"}
	case bytecode.Nth:
		return &term{text: "n"}
	case bytecode.Misses:
		return &term{text: "misses"}
	case bytecode.Random:
		return &term{text: "random()"}
	}
	return unknown
}

func (r *reader) field(of *term, field bytecode.Field) *term {
	name := bytecode.FieldNames[field]
	switch {
	case of.thing == bytecode.None:
		return unknown
	case field == bytecode.Amount:
		return &term{text: of.text}
	case field == bytecode.Boost:
		name = "effects"
	}
	return &term{text: of.text + "." + name, yesNo: field == bytecode.Reached || field == bytecode.Online || field == bytecode.Affordable}
}

// cell is a table's cell or, where the row is not known, a choice among a column's as spreadsheets write it.
func (r *reader) cell(c *cursor, in *bytecode.Instr) *term {
	column := &r.code.Columns[in.C]
	if in.Op == bytecode.CellOf {
		if row, found := column.Of[r.get(c, bytecode.Ref, in.B).thing]; found {
			return r.pull(column.Cells[row])
		}
		return unknown
	}
	row := r.get(c, bytecode.Number, in.B)
	if n, whole := row.value.Int64(); row.constant() && whole && n >= 1 && n <= int64(len(column.Cells)) {
		return r.pull(column.Cells[n-1])
	}
	chosen := &term{op: "choose", args: []*term{row}}
	for _, cell := range column.Cells {
		chosen.args = append(chosen.args, r.pull(cell))
	}
	return chosen
}
