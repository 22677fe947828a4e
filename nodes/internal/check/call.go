package check

import (
	"tickloom/graph"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// EnterFunction reads a call's arguments and goes on at the function's input.
func (p Acting) EnterFunction() {
	if p.m.callee == nil {
		return
	}
	p.pass(p.m.callee.entry)
	p.c.next = p.m.callee.entry
}

// LeaveFunction reads a function's results and goes on after its call.
func (p Acting) LeaveFunction() {
	call := p.m.in.caller
	if call == nil || !call.acts() {
		p.pass(nil)
		p.goTo(nil)
		return
	}
	p.pass(call)
	p.m = call
	p.Follow("next")
}

// pass keeps this node's data inputs as the outputs of the same keys on another.
// All are read before any is kept, since an input may read an earlier result.
func (p Acting) pass(to *member) {
	var slots []int32
	var values []plan.Value
	for _, port := range p.m.inputs {
		switch {
		case port.Type == "" || port.Type == graph.Flow:
		case to == nil || len(to.to[port.Key]) == 0:
			p.Plan.Routine(func() plan.Value { return p.passed(port.Key).Value })
		default:
			slot := p.c.slot(to, port.Key)
			value, lack := p.Plan.Heeding(func() plan.Value { return p.As(port.Key, p.Program.Slots[slot].Type) })
			if slots, values = append(slots, slot), append(values, value); lack.Type != bytecode.Invalid {
				slots, values, p.c.passesLacks = append(slots, p.c.lackSlot(to, port.Key)), append(values, lack), true
			}
		}
	}
	for i, slot := range slots {
		p.Keep(slot, values[i])
	}
}

// passed plans a function's argument or result, to its port's type if that is a definite one.
func (p Place) passed(key string) Operand {
	port := findPort(p.m.inputs, key)
	if port == nil {
		return Operand{}
	}
	if t, definite := portTypes[port.Type]; definite {
		return Plain(p.As(key, t))
	}
	return p.Input(key)
}

// giver is the node whose inputs are the outputs of a call or of a function's input.
func (m *member) giver() *member {
	if m.callee != nil {
		return m.callee.finish
	}
	if m.decl.Role == BeginsFunction {
		return m.in.caller
	}
	return nil
}

// passedType is the type of a function's port that takes any: that of the value passed.
func (c *checker) passedType(m *member, port string) bytecode.Type {
	t := bytecode.Number
	if giver := m.giver(); giver != nil {
		reader := c.planner.site
		code := c.planner.Routine(func() plan.Value { return c.place(giver).passed(port).Value })
		if result := c.plan.Routines[code].Result; result.Type != bytecode.Invalid {
			t = result.Type
		}
		c.planner.site = reader
	}
	return t
}

// PassThrough plans a data port of a function with no flow, or of its call.
func (p Place) PassThrough(port string) Operand {
	giver := p.m.giver()
	if giver == nil {
		return Plain(plan.Value{Type: portTypes[findPort(p.m.outputs, port).Type]})
	}
	other := p.c.place(giver)
	other.scope = p.scope
	return other.passed(port)
}
