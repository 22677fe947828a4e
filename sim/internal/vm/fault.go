package vm

import (
	"errors"
	"fmt"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// ErrInvalidOperation is the cause of a fault from using worlds, hosts and bindings out of order.
var ErrInvalidOperation = errors.New("invalid operation")

// Inside the engine a fault is a panic with a failure or a [num.Error], which
// the session turns into the run's fault at the site that the machine is at. That
// keeps error checks out of every line of arithmetic.
type failure struct{ error }

// unbound is the failure of reading a name that the present world, if there is one, does not have.
type unbound struct{ error }

// Cancelled is the panic that ends a run whose context has ended.
type Cancelled struct{}

// Fail faults, with a cause as [fmt.Errorf] makes it.
func Fail(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

// FailUnbound faults for want of a name, unless that is within [Machine.IfBound].
func FailUnbound(name, why string) {
	panic(unbound{fmt.Errorf("%w: %s is needed, but %s", ErrInvalidOperation, name, why)})
}

// FailFixed finds out why a fixed operation has no result: numbers have none either, or it overflowed.
func FailFixed(fn bytecode.Fn, a, b num.Fixed) {
	if fn != bytecode.Hypot {
		failRange(fn.Number(a.Number(), b.Number()))
	}
	Fail("overflow: a fixed number must stay between -2147483648 and 2147483648")
}

func failRange(n num.Number) {
	Fail("overflow: %s does not fit a fixed number, which must stay between -2147483648 and 2147483648", n)
}

// CauseOf is the fault that a recovered panic stands for, or nil if it is none.
func CauseOf(recovered any) error {
	switch r := recovered.(type) {
	case failure:
		return r.error
	case unbound:
		return r.error
	case num.Error:
		return r
	}
	return nil
}

// Try does work that only reads, and gives the fault that it would cause.
func (m *Machine) Try(work func()) (err error) {
	defer func(outer Frame, at bytecode.SiteID) {
		if recovered := recover(); recovered != nil {
			if err = CauseOf(recovered); err == nil {
				panic(recovered)
			}
			m.Frame, m.At = outer, at
		}
	}(m.Frame, m.At)
	work()
	return nil
}

// IfBound does work unless it reads a name that no world has given a meaning.
func (m *Machine) IfBound(work func()) {
	defer func(outer Frame) {
		if recovered := recover(); recovered != nil {
			if _, isUnbound := recovered.(unbound); !isUnbound {
				panic(recovered)
			}
			m.Frame = outer
		}
	}(m.Frame)
	work()
}
