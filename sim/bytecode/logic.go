package bytecode

// Not negates a yes/no value.
func (e *Emitter) Not(o Operand) Operand { return e.Get(Not, Bool, o.Reg) }

// Compare compares two numbers or, for equality, two vectors or two refs.
func (e *Emitter) Compare(fn Fn, a, b Operand) Operand {
	op := FixedCompare
	switch {
	case fn == Equal && a.Type == Vec && b.Type == Vec:
		return e.If(e.Compare(Equal, a.Part(0), b.Part(0)),
			func() Operand { return e.Compare(Equal, a.Part(1), b.Part(1)) },
			func() Operand { return Operand{Type: Bool} })
	case fn == Equal && a.Type == b.Type && a.Type != Number:
	case !e.numeric(a, b):
		return Operand{Type: Bool}
	case common(a, b) == Fixed && e.fitsFixed(a) && e.fitsFixed(b):
		a, b = e.Convert(a, Fixed), e.Convert(b, Fixed)
	default:
		op, a, b = NumberCompare, e.Convert(a, Number), e.Convert(b, Number)
	}
	result := e.Register(Bool)
	e.emit(Instr{Op: op, Fn: fn, A: result.Reg, B: a.Reg, C: b.Reg})
	return result
}

// fitsFixed is false for a literal beyond fixed point, which can still be compared with.
func (e *Emitter) fitsFixed(o Operand) bool {
	if o.Type != Number || !o.Constant {
		return true
	}
	_, fits := e.Program.Numbers[o.Reg].Fixed()
	return fits
}

// If computes one of two values, by a yes/no condition.
func (e *Emitter) If(condition Operand, then, otherwise Lazy) Operand {
	skip := e.Jump(JumpUnless, condition.Reg)
	a := then()
	// The first value is converted further down, once the type of both is known.
	settle := e.Jump(Jump, 0)
	e.Land(skip)
	b := otherwise()
	t := a.Type
	switch {
	case a.Type == Invalid || b.Type == Invalid:
		t = Invalid
	case a.Type == b.Type:
	case a.Type.Numeric() && b.Type.Numeric():
		t = common(a, b)
	default:
		t = e.complain("one choice is %s and the other is %s", a.Type, b.Type).Type
	}
	if t == Invalid {
		e.Land(settle)
		return Operand{}
	}
	result := e.Register(t)
	e.Move(result, e.Convert(b, t))
	done := e.Jump(Jump, 0)
	e.Land(settle)
	e.Move(result, e.Convert(a, t))
	e.Land(done)
	return result
}
