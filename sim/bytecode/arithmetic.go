package bytecode

import (
	"math"

	"tickloom/sim/num"
)

// Move copies a value into a register of its type.
func (e *Emitter) Move(to, from Operand) {
	switch to.Type {
	case Number:
		e.Do(NumberMove, to.Reg, from.Reg)
	case Vec:
		e.Do(FixedMove, to.Reg, from.Reg)
		e.Do(FixedMove, to.Reg+1, from.Reg+1)
	default:
		e.Do(FixedMove, to.Reg, from.Reg)
	}
}

// Convert gives a value as another type. Converting to Invalid changes nothing.
func (e *Emitter) Convert(o Operand, to Type) Operand {
	switch {
	case o.Type == to || to == Invalid:
		return o
	case o.Type == Invalid:
		return Operand{Type: to}
	case to == Bool && (o.Type.Numeric() || o.Type == Ref):
		return e.Not(e.Compare(Equal, o, Operand{Type: o.Type}))
	case !o.Type.Numeric() || !to.Numeric():
		e.complain("this is %s, but %s is needed", o.Type, to)
		return Operand{Type: to}
	case to == Number && o.Constant:
		return e.Literal(e.Program.Fixeds[o.Reg].Number())
	case to == Number:
		return e.Get(ToNumber, Number, o.Reg)
	case o.Type == Bool:
		o.Type = Fixed
		return o
	}
	if value, fits := e.Program.Numbers[o.Reg].Fixed(); o.Constant && fits {
		return e.Constant(Fixed, value)
	}
	return e.Get(ToFixed, Fixed, o.Reg)
}

// common is the type in which an operation on these operands is done.
func common(operands ...Operand) Type {
	t := Number
	for _, o := range operands {
		switch {
		case o.Type == Fixed:
			t = Fixed
		case o.Type == Number && !o.Soft:
			return Number
		}
	}
	return t
}

// numeric reports whether all operands are numeric, and complains of one that is not.
func (e *Emitter) numeric(operands ...Operand) bool {
	for _, o := range operands {
		if !o.Type.Numeric() {
			if o.Type != Invalid {
				e.complain("this needs a number, but is given %s", o.Type)
			}
			return false
		}
	}
	return true
}

// Alike converts numeric operands to the type in which an operation on them all is done.
func (e *Emitter) Alike(operands ...Operand) []Operand {
	alike := make([]Operand, len(operands))
	if e.numeric(operands...) {
		t := common(operands...)
		for i, o := range operands {
			alike[i] = e.Convert(o, t)
		}
	}
	return alike
}

// Calculate applies a function to one operand, or to two or more from the left.
func (e *Emitter) Calculate(fn Fn, operands ...Operand) Operand {
	a, b := operands[0], operands[len(operands)-1]
	if (a.Type == Vec || b.Type == Vec) && a.Type != Invalid && b.Type != Invalid && fn.TakesVectors() {
		return e.calculateVec(fn, a, b)
	}
	operands = e.Alike(operands...)
	result := operands[0]
	if result.Type == Invalid {
		return result
	}
	if len(operands) == 1 {
		result = e.call(fn, result, result)
		result.Soft = fn == Neg && a.Soft
	}
	for _, o := range operands[1:] {
		result = e.call(fn, result, o)
	}
	return result
}

func (e *Emitter) call(fn Fn, a, b Operand) Operand {
	if a.Type == Number && a.Constant && b.Constant {
		if value, ok := fold(fn, e.Program.Numbers[a.Reg], e.Program.Numbers[b.Reg]); ok {
			folded := e.Literal(value)
			folded.Soft = false
			return folded
		}
	}
	result := e.Register(a.Type)
	e.CallInto(result, fn, a, b)
	return result
}

// fold works out a constant. One that faults is left for the run, which may never reach it.
func fold(fn Fn, a, b num.Number) (value num.Number, ok bool) {
	defer func() {
		if r := recover(); r != nil {
			if _, isFault := r.(num.Error); !isFault {
				panic(r)
			}
		}
	}()
	return fn.Number(a, b), true
}

// CallInto applies a function to operands of the result's own type.
func (e *Emitter) CallInto(result Operand, fn Fn, a, b Operand) {
	in := Instr{Op: fn.FixedOp(), Fn: fn, A: result.Reg, B: a.Reg, C: b.Reg}
	switch {
	case result.Type == Number:
		in.Op = NumberCall
	case fn == Mul && e.whole(b):
		in.Op, in.C = FixedScale, int32(e.Program.Fixeds[b.Reg]/num.One)
	case fn == Mul && e.whole(a):
		in.Op, in.B, in.C = FixedScale, b.Reg, int32(e.Program.Fixeds[a.Reg]/num.One)
	}
	e.emit(in)
}

// whole reports whether a fixed operand is a whole constant above zero.
func (e *Emitter) whole(o Operand) bool {
	value := e.Program.Fixeds[o.Reg]
	return o.Constant && value > 0 && value%num.One == 0 && value/num.One <= math.MaxInt32
}

// calculateVec adds, subtracts and negates vectors, and scales one by a number.
func (e *Emitter) calculateVec(fn Fn, a, b Operand) Operand {
	if fn == Mul && b.Type == Vec {
		a, b = b, a
	}
	scales := fn == Mul || fn == Div
	if a.Type != Vec || scales && !b.Type.Numeric() || !scales && b.Type != Vec {
		return e.complain("vectors can be added to vectors, and multiplied or divided by numbers; here are %s and %s", a.Type, b.Type)
	}
	if scales {
		b = e.Convert(b, Fixed)
	}
	result := e.Register(Vec)
	for i := range int32(2) {
		other := b
		if !scales {
			other = b.Part(i)
		}
		e.CallInto(result.Part(i), fn, a.Part(i), other)
	}
	return result
}

// Vec makes a vector of two numbers.
func (e *Emitter) Vec(x, y Operand) Operand {
	x, y = e.Convert(x, Fixed), e.Convert(y, Fixed)
	result := e.Register(Vec)
	e.Move(result.Part(0), x)
	e.Move(result.Part(1), y)
	return result
}
