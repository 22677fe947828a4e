package nodes

import (
	"tickloom/graph"
	"tickloom/sim/bytecode"
)

// enterFunction reads a call's arguments and goes on at the function's input.
func (p place) enterFunction() {
	if p.m.callee == nil {
		return
	}
	p.pass(p.m.callee.entry)
	p.c.next = p.m.callee.entry
}

// leaveFunction reads a function's results and goes on after its call.
func (p place) leaveFunction() {
	call := p.m.in.caller
	if call == nil || !call.acts() {
		p.pass(nil)
		p.goTo(nil)
		return
	}
	p.pass(call)
	p.m = call
	p.follow("next")
}

// pass keeps this node's data inputs as the outputs of the same keys on another.
// All are read before any is kept, since an input may read an earlier result.
func (p place) pass(to *member) {
	var slots []int32
	var values []bytecode.Operand
	for _, port := range p.m.inputs {
		switch {
		case port.Type == "" || port.Type == graph.Flow:
		case to == nil || len(to.to[port.Key]) == 0:
			p.Routine(func() bytecode.Operand { return p.passed(port.Key).Operand })
		default:
			slot := p.c.slot(to, port.Key)
			slots, values = append(slots, slot), append(values, p.as(port.Key, p.Program.Slots[slot].Type))
		}
	}
	for i, slot := range slots {
		p.keep(slot, values[i])
	}
}

// passed compiles a function's argument or result, to its port's type if that is a definite one.
func (p place) passed(key string) operand {
	port := findPort(p.m.inputs, key)
	if port == nil {
		return operand{}
	}
	if t, definite := portTypes[port.Type]; definite {
		return plain(p.as(key, t))
	}
	return p.input(key)
}

// giver is the node whose inputs are the outputs of a call or of a function's input.
func (m *member) giver() *member {
	if m.callee != nil {
		return m.callee.finish
	}
	if m.decl.id == "gameplay.input" {
		return m.in.caller
	}
	return nil
}

// passedType is the type of a function's port that takes any: that of the value passed.
func (c *compiler) passedType(m *member, port string) bytecode.Type {
	t := bytecode.Number
	if giver := m.giver(); giver != nil {
		reader := c.Site
		code := c.Routine(func() bytecode.Operand { return c.place(giver).passed(port).Operand })
		if result := c.program.Routines[code].Result; result.Type != bytecode.Invalid {
			t = result.Type
		}
		c.Site = reader
	}
	return t
}

// passThrough compiles a data port of a function with no flow, or of its call.
func (p place) passThrough(port string) operand {
	giver := p.m.giver()
	if giver == nil {
		return plain(bytecode.Operand{Type: portTypes[findPort(p.m.outputs, port).Type]})
	}
	other := p.c.place(giver)
	other.scope = p.scope
	return other.passed(port)
}
