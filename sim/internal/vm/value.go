package vm

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// A Value holds any type: a number, or what one or two fixed registers hold.
type Value struct {
	Number num.Number
	X, Y   num.Fixed
}

// A Typed is a value that knows its type, which is Invalid if there is no value.
type Typed struct {
	Type  bytecode.Type
	Value Value
}

// Load reads a register.
func (m *Machine) Load(t bytecode.Type, reg int32) Value {
	switch t {
	case bytecode.Number:
		return Value{Number: m.Numbers[reg]}
	case bytecode.Vec:
		return Value{X: m.Fixeds[reg], Y: m.Fixeds[reg+1]}
	default:
		return Value{X: m.Fixeds[reg]}
	}
}

// Store writes a register.
func (m *Machine) Store(t bytecode.Type, reg int32, v *Value) {
	switch t {
	case bytecode.Number:
		m.Numbers[reg] = v.Number
	case bytecode.Vec:
		m.Fixeds[reg], m.Fixeds[reg+1] = v.X, v.Y
	default:
		m.Fixeds[reg] = v.X
	}
}

// Last is what a register was last given, or nothing if no code has written it.
func (m *Machine) Last(o bytecode.Operand) Typed {
	if v := m.Load(o.Type, o.Reg); v.X != bytecode.UnsetFixed && v.Number.Cmp(bytecode.UnsetNumber) != 0 {
		return Typed{o.Type, v}
	}
	return Typed{}
}

// Sum adds two numbers, fixed numbers or vectors.
func Sum(t bytecode.Type, a, b Value) Value {
	if t == bytecode.Number {
		return Value{Number: a.Number.Add(b.Number)}
	}
	add := func(a, b num.Fixed) num.Fixed {
		sum, ok := a.Add(b)
		if !ok {
			FailFixed(bytecode.Add, a, b)
		}
		return sum
	}
	return Value{X: add(a.X, b.X), Y: add(a.Y, b.Y)}
}
