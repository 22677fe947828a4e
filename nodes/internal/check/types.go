package check

import (
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

func (b *Planner) complain(kind reason.Kind, values ...any) plan.Value {
	b.mismatch = kind.With(values...)
	return plan.Value{}
}

// Move copies a value into another of its type.
func (b *Planner) Move(to, from plan.Value) {
	b.add(plan.Step{Form: plan.Copy, Type: to.Type, A: to.ID, B: from.ID})
}

// CallInto applies a function to operands of the result's own type.
func (b *Planner) CallInto(result plan.Value, fn bytecode.Fn, x, y plan.Value) {
	b.add(plan.Step{Form: plan.Call, Fn: fn, Type: result.Type, A: result.ID, B: x.ID, C: y.ID})
}

func (b *Planner) convert(o plan.Value, to bytecode.Type) plan.Value {
	result := b.New(to)
	b.add(plan.Step{Form: plan.Convert, Type: to, A: result.ID, B: o.ID})
	return result
}

// Convert gives a value as another type. Converting to Invalid changes nothing.
func (b *Planner) Convert(o plan.Value, to bytecode.Type) plan.Value {
	switch {
	case o.Type == to || to == bytecode.Invalid:
		return o
	case o.Type == bytecode.Invalid:
		return plan.Value{Type: to}
	case to == bytecode.Bool && (o.Type.Numeric() || o.Type == bytecode.Ref):
		return b.Not(b.Compare(bytecode.Equal, o, plan.Value{Type: o.Type}))
	case !o.Type.Numeric() || !to.Numeric():
		b.complain(wrongType, o.Type, to)
		return plan.Value{Type: to}
	case to == bytecode.Number && o.Constant:
		return b.Literal(b.FixedOf(o).Number())
	case to == bytecode.Number:
		return b.convert(o, to)
	case o.Type == bytecode.Bool:
		o.Type = bytecode.Fixed
		return o
	}
	if value, fits := b.NumberOf(o).Fixed(); o.Constant && fits {
		return b.Constant(bytecode.Fixed, value)
	}
	return b.convert(o, to)
}

// common is the type in which an operation on these operands is done.
func common(operands ...plan.Value) bytecode.Type {
	t := bytecode.Number
	for _, o := range operands {
		switch {
		case o.Type == bytecode.Fixed:
			t = bytecode.Fixed
		case o.Type == bytecode.Number && !o.Soft:
			return bytecode.Number
		}
	}
	return t
}

// numeric reports whether all operands are numeric, and complains of one that is not.
func (b *Planner) numeric(operands ...plan.Value) bool {
	for _, o := range operands {
		if !o.Type.Numeric() {
			if o.Type != bytecode.Invalid {
				b.complain(numberNeeded, o.Type)
			}
			return false
		}
	}
	return true
}

// Alike converts numeric operands to the type in which an operation on them all is done.
func (b *Planner) Alike(operands ...plan.Value) []plan.Value {
	alike := make([]plan.Value, len(operands))
	if b.numeric(operands...) {
		t := common(operands...)
		for i, o := range operands {
			alike[i] = b.Convert(o, t)
		}
	}
	return alike
}

// Calculate applies a function to one operand, or to two or more from the left.
func (b *Planner) Calculate(fn bytecode.Fn, operands ...plan.Value) plan.Value {
	x, y := operands[0], operands[len(operands)-1]
	if (x.Type == bytecode.Vec || y.Type == bytecode.Vec) && x.Type != bytecode.Invalid && y.Type != bytecode.Invalid && fn.TakesVectors() {
		return b.calculateVec(fn, x, y)
	}
	operands = b.Alike(operands...)
	result := operands[0]
	if result.Type == bytecode.Invalid {
		return result
	}
	if len(operands) == 1 {
		result = b.call(fn, result, result)
		result.Soft = fn == bytecode.Neg && x.Soft
	}
	for _, o := range operands[1:] {
		result = b.call(fn, result, o)
	}
	return result
}

func (b *Planner) call(fn bytecode.Fn, x, y plan.Value) plan.Value {
	if x.Type == bytecode.Number && x.Constant && y.Constant {
		if value, ok := fold(fn, b.NumberOf(x), b.NumberOf(y)); ok {
			folded := b.Literal(value)
			folded.Soft = false
			return folded
		}
	}
	result := b.New(x.Type)
	b.CallInto(result, fn, x, y)
	return result
}

// fold works out a constant. One that faults is left for the run, which may never reach it.
func fold(fn bytecode.Fn, x, y num.Number) (value num.Number, ok bool) {
	defer func() {
		if r := recover(); r != nil {
			if _, isFault := r.(num.Error); !isFault {
				panic(r)
			}
		}
	}()
	return fn.Number(x, y), true
}

// calculateVec adds, subtracts and negates vectors, and scales one by a number.
func (b *Planner) calculateVec(fn bytecode.Fn, x, y plan.Value) plan.Value {
	if fn == bytecode.Mul && y.Type == bytecode.Vec {
		x, y = y, x
	}
	scales := fn == bytecode.Mul || fn == bytecode.Div
	if x.Type != bytecode.Vec || scales && !y.Type.Numeric() || !scales && y.Type != bytecode.Vec {
		return b.complain(badVectorArithmetic, x.Type, y.Type)
	}
	if scales {
		y = b.Convert(y, bytecode.Fixed)
	}
	result := b.New(bytecode.Vec)
	b.CallInto(result, fn, x, y)
	return result
}

// Vec makes a vector of two numbers.
func (b *Planner) Vec(x, y plan.Value) plan.Value {
	x, y = b.Convert(x, bytecode.Fixed), b.Convert(y, bytecode.Fixed)
	result := b.New(bytecode.Vec)
	b.Move(result.Part(0), x)
	b.Move(result.Part(1), y)
	return result
}

// Not negates a yes/no value.
func (b *Planner) Not(o plan.Value) plan.Value { return b.Get(bytecode.Not, bytecode.Bool, o.ID) }

// Compare compares two numbers or, for equality, two vectors or two refs.
func (b *Planner) Compare(fn bytecode.Fn, x, y plan.Value) plan.Value {
	switch {
	case fn == bytecode.Equal && x.Type == bytecode.Vec && y.Type == bytecode.Vec:
		return b.If(b.Compare(bytecode.Equal, x.Part(0), y.Part(0)),
			func() plan.Value { return b.Compare(bytecode.Equal, x.Part(1), y.Part(1)) },
			func() plan.Value { return plan.Value{Type: bytecode.Bool} })
	case fn == bytecode.Equal && x.Type == y.Type && x.Type != bytecode.Number:
	case !b.numeric(x, y):
		return plan.Value{Type: bytecode.Bool}
	case common(x, y) == bytecode.Fixed && b.fitsFixed(x) && b.fitsFixed(y):
		x, y = b.Convert(x, bytecode.Fixed), b.Convert(y, bytecode.Fixed)
	default:
		x, y = b.Convert(x, bytecode.Number), b.Convert(y, bytecode.Number)
	}
	result := b.New(bytecode.Bool)
	b.add(plan.Step{Form: plan.Compare, Fn: fn, Type: x.Type, A: result.ID, B: x.ID, C: y.ID})
	return result
}

// fitsFixed is false for a literal beyond fixed point, which can still be compared with.
func (b *Planner) fitsFixed(o plan.Value) bool {
	if o.Type != bytecode.Number || !o.Constant {
		return true
	}
	_, fits := b.NumberOf(o).Fixed()
	return fits
}

// If computes one of two values, by a yes/no condition.
func (b *Planner) If(condition plan.Value, then, otherwise plan.Lazy) plan.Value {
	skip := b.Jump(bytecode.JumpUnless, condition.ID)
	x := then()
	// The first value is converted further down, once the type of both is known.
	settle := b.Jump(bytecode.Jump, 0)
	b.Land(skip)
	y := otherwise()
	t := x.Type
	switch {
	case x.Type == bytecode.Invalid || y.Type == bytecode.Invalid:
		t = bytecode.Invalid
	case x.Type == y.Type:
	case x.Type.Numeric() && y.Type.Numeric():
		t = common(x, y)
	default:
		t = b.complain(choiceTypesDiffer, x.Type, y.Type).Type
	}
	if t == bytecode.Invalid {
		b.Land(settle)
		return plan.Value{}
	}
	result := b.New(t)
	b.Move(result, b.Convert(y, t))
	done := b.Jump(bytecode.Jump, 0)
	b.Land(settle)
	b.Move(result, b.Convert(x, t))
	b.Land(done)
	return result
}

var (
	wrongType           = reason.Declare("wrong_type", "this is {type}, but {wanted} is needed")
	numberNeeded        = reason.Declare("number_needed", "this needs a number, but is given {type}")
	badVectorArithmetic = reason.Declare("bad_vector_arithmetic", "vectors can be added to vectors, and multiplied or divided by numbers; here are {left} and {right}")
	choiceTypesDiffer   = reason.Declare("choice_types_differ", "one choice is {first} and the other is {second}")
)
