package check

import (
	"slices"

	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// Acting is a place that a flow has come to.
type Acting struct{ Place }

// flows lays the acting nodes out as blocks of steps. Each is planned once, and
// runs on into the next where it can.
type flows struct {
	// next is the node that the block just planned runs on into.
	next  *member
	jumps []jump
	// loop is the For Each Unit whose body is being planned.
	loop *UnitLoop
}

type jump struct {
	label plan.Label
	to    *member
}

// planFlows plans what events lead to, and then, for their problems, the nodes that none does.
func (c *checker) planFlows() {
	c.markBodies()
	for _, events := range []bool{true, false} {
		c.idling = !events
		for _, m := range c.members {
			if m.acts() && (m.decl.Listen != nil) == events && !m.inBody {
				c.planChain(m)
			}
		}
		for ; len(c.jumps) > 0; c.jumps = c.jumps[1:] {
			j := c.jumps[0]
			c.planChain(j.to)
			c.planner.aim(j.label, j.to.start)
		}
	}
}

func (c *checker) planChain(m *member) {
	for first := true; m != nil; m, first = c.next, false {
		c.next = nil
		if m.start != 0 {
			if !first {
				c.planner.Do(bytecode.Jump, m.start)
			}
			return
		}
		m.start = c.planner.here()
		p := Acting{c.place(m)}
		if m.decl.Listen != nil {
			c.eachPlace(m, func(own Place) { c.plan.Starts[own.Site] = m.start })
			c.planner.site = m.site
		}
		p.Plan.Do(bytecode.Enter)
		m.decl.Act(p)
		p.Harvest()
	}
}

// wiredTo is the node that a flow output leads to, if any.
func (m *member) wiredTo(port string) *member {
	if wired := m.to[port]; len(wired) > 0 {
		return m.in.members[wired[0].card]
	}
	return nil
}

// Follow ends a node's steps by going on along a flow output.
func (p Acting) Follow(port string) { p.goTo(p.m.wiredTo(port)) }

// goTo ends a node's steps by going on to a node or, with none, by ending the flow.
func (p Acting) goTo(next *member) {
	if p.c.next = next; next == nil && p.scope.loop == nil {
		p.Plan.Do(bytecode.Return)
	}
}

// Aim points a jump along a flow output. With no wire it stays at the program's first Return.
func (p Acting) Aim(label plan.Label, port string) {
	if to, loop := p.m.wiredTo(port), p.scope.loop; loop != nil {
		loop.region.jumps[to] = append(loop.region.jumps[to], label)
	} else if to != nil {
		p.c.jumps = append(p.c.jumps, jump{label, to})
	}
}

// Fork ends a node's steps by going one of two ways.
func (p Acting) Fork(condition plan.Value, yes, no string) {
	p.Aim(p.Plan.Jump(bytecode.JumpUnless, condition.ID), no)
	p.Follow(yes)
}

// WorldIndex is the script of the World graph that an input names.
func (p Place) WorldIndex(key string) int32 {
	if i := slices.IndexFunc(p.c.worlds, func(in *instance) bool { return in.graph.ID == p.m.node.Values[key] }); i >= 0 {
		return p.c.worlds[i].script
	}
	return 0
}

// Give keeps the outcome of the step before as an output, if anything reads it.
func (p Acting) Give(port string) {
	p.Output(port, func() plan.Value { return p.Plan.Get(bytecode.Take, p.Program.Slots[p.Slot(port)].Type) })
}

// Output keeps a value as an output, if anything reads it.
func (p Acting) Output(port string, value plan.Lazy) {
	if p.Feeds(port) > 0 {
		p.Keep(p.Slot(port), value())
	}
}

// Slot is where the node keeps an output.
func (p Acting) Slot(port string) int32 { return p.c.slot(p.m, port) }
