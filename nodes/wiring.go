package nodes

import (
	"slices"

	"tickloom/graph"
	"tickloom/sim/bytecode"
)

// flows lays the acting nodes out as blocks of code. Each is emitted once, and
// runs on into the next where it can.
type flows struct {
	// next is the node that the block just emitted runs on into.
	next  *member
	jumps []jump
	// loop is the For Each Unit whose body is being emitted.
	loop *unitLoop
}

type jump struct {
	label bytecode.Label
	to    *member
}

// emitFlows emits what events lead to, and then, for their problems, the nodes that none does.
func (c *compiler) emitFlows() {
	c.markBodies()
	for _, events := range []bool{true, false} {
		c.checking = !events
		for _, m := range c.members {
			if m.acts() && (m.decl.listen != nil) == events && !m.inBody {
				c.emitChain(m)
			}
		}
		for ; len(c.jumps) > 0; c.jumps = c.jumps[1:] {
			j := c.jumps[0]
			c.emitChain(j.to)
			c.Aim(j.label, j.to.address)
		}
	}
}

func (c *compiler) emitChain(m *member) {
	for first := true; m != nil; m, first = c.next, false {
		c.next = nil
		if m.address != 0 {
			if !first {
				c.Do(bytecode.Jump, m.address)
			}
			return
		}
		m.address = c.Here()
		p := c.place(m)
		if m.decl.listen != nil {
			c.eachPlace(m, func(own place) { p.Program.Sites[own.site].Resume = m.address })
			c.Site = m.site
		}
		p.Do(bytecode.Enter)
		m.decl.act(p)
		p.harvest()
	}
}

// wiredTo is the node that a flow output leads to, if any.
func (p place) wiredTo(port string) *member {
	if wired := p.m.to[port]; len(wired) > 0 {
		return p.m.in.members[wired[0].card]
	}
	return nil
}

// follow ends a node's code by going on along a flow output.
func (p place) follow(port string) { p.goTo(p.wiredTo(port)) }

// goTo ends a node's code by going on to a node or, with none, by ending the flow.
func (p place) goTo(next *member) {
	if p.c.next = next; next == nil && p.scope.loop == nil {
		p.Do(bytecode.Return)
	}
}

// leave jumps along a flow output.
func (p place) leave(port string) { p.aim(p.Jump(bytecode.Jump, 0), port) }

// aim points a jump along a flow output. With no wire it stays at the program's first Return.
func (p place) aim(label bytecode.Label, port string) {
	if to, loop := p.wiredTo(port), p.scope.loop; loop != nil {
		loop.region.jumps[to] = append(loop.region.jumps[to], label)
	} else if to != nil {
		p.c.jumps = append(p.c.jumps, jump{label, to})
	}
}

// fork ends a node's code by going one of two ways.
func (p place) fork(condition bytecode.Operand, yes, no string) {
	p.aim(p.Jump(bytecode.JumpUnless, condition.Reg), no)
	p.follow(yes)
}

func (p place) sequence(steps []graph.Port) {
	for len(steps) > 0 && p.feeds(steps[len(steps)-1].Key) == 0 {
		steps = steps[:len(steps)-1]
	}
	p.Open(bytecode.Operand{})
	p.Do(bytecode.Step, 0, int32(len(steps)))
	for _, step := range steps {
		p.leave(step.Key)
	}
}

// waitOn makes an input the condition that a flow waits for at this node.
func (p place) waitOn(key string) {
	until := p.steady(key, bytecode.Bool)
	p.Program.Sites[p.site].Until = until
}

// worldIndex is the script of the World graph that an input names.
func (p place) worldIndex(key string) int32 {
	if i := slices.IndexFunc(p.c.worlds, func(in *instance) bool { return in.graph.ID == p.m.node.Values[key] }); i >= 0 {
		return p.c.worlds[i].script
	}
	return 0
}
