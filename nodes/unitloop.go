package nodes

import (
	"slices"

	"tickloom/graph"
	"tickloom/sim/bytecode"
)

// maxBody bounds the registers of a loop's body, each of which takes some kilobytes on every core.
const maxBody = 20_000

// A unitLoop is a For Each Unit whose body is being compiled. The body becomes a routine
// of its own, with no waits and no stack of loops, so that whole batches can run it in step.
type unitLoop struct {
	bytecode.Loop
	head   *member
	layout *bytecode.Layout
	// members holds the nodes of its body, and spawns says whether one is a Spawn.
	members map[*member]bool
	spawns  bool
	locals  map[int32]bytecode.Operand
	region  *region
	// open holds the nodes whose inner flows are being compiled.
	open map[*member]bool
}

// A region is one flow within a body: the body itself, a step of a Sequence, or the body of a loop.
type region struct {
	// jumps holds those that lead to each node. The ones under nil lead to the region's end.
	jumps map[*member][]bytecode.Label
}

func (l *unitLoop) column(column int32, t bytecode.Type) bytecode.Operand {
	return bytecode.Operand{Type: t, Reg: l.Own + column}
}

func (l *unitLoop) unit() operand {
	if l.Kind == bytecode.None {
		return plain(l.column(bytecode.RefColumn, bytecode.Ref))
	}
	return operand{l.column(bytecode.RefColumn, bytecode.Ref), []bytecode.ThingID{l.Kind}}
}

// currentUnit compiles the name unit.
func (p place) currentUnit() operand {
	switch {
	case p.scope.loop != nil:
		return p.scope.loop.unit()
	case p.mayBeInLoop():
		return plain(p.Register(bytecode.Ref))
	}
	return p.problem("unit can be read only inside For Each Unit")
}

// mayBeInLoop is true of what is only being checked, since nothing runs it: it may be meant for a loop.
func (p place) mayBeInLoop() bool {
	root := p.m.in
	for root.parent() != nil {
		root = root.parent()
	}
	return p.c.checking || root.graph.Profile == graph.FunctionProfile
}

// onward lists the nodes that a flow can come to next from a node: in its own region, or also in inner ones.
func (m *member) onward(inner bool) (next []*member) {
	switch {
	case m.decl.id == "gameplay.call" && m.callee != nil && m.callee.entry != nil:
		return []*member{m.callee.entry}
	case m.decl.id == "gameplay.output" && m.in.caller != nil:
		m = m.in.caller
	}
	for _, port := range m.outputs {
		if wired := m.to[port.Key]; port.Type == graph.Flow && len(wired) > 0 && (inner || port.Key != "body" && m.decl.id != "gameplay.sequence") {
			next = append(next, m.in.members[wired[0].card])
		}
	}
	return next
}

// reach lists the nodes that a flow can come to from one, each before all that it leads to.
func reach(first *member, inner bool) (order []*member) {
	seen := map[*member]bool{nil: true}
	var visit func(m *member)
	visit = func(m *member) {
		if !seen[m] {
			seen[m] = true
			for _, next := range slices.Backward(m.onward(inner)) {
				visit(next)
			}
			order = append(order, m)
		}
	}
	visit(first)
	slices.Reverse(order)
	return order
}

// markBodies marks the nodes inside any For Each Unit, which need no code outside it unless a flow leads there too.
func (c *compiler) markBodies() {
	for _, m := range c.members {
		if m.decl.id == "gameplay.eachUnit" && !m.inBody {
			for _, inside := range reach(c.place(m).wiredTo("body"), true) {
				c.Grow()
				inside.inBody = true
			}
		}
	}
}

func (p place) eachUnit() {
	loop := &unitLoop{head: p.m, members: map[*member]bool{}, locals: map[int32]bytecode.Operand{}, open: map[*member]bool{}}
	loop.Kind, loop.layout, loop.Own = p.oneKind(), &bytecode.Layout{}, int32(len(p.Program.Fixeds))
	if loop.Kind != bytecode.None {
		loop.layout = p.Program.Things[loop.Kind].Layout
	}
	for range max(len(loop.layout.Defaults), int(bytecode.SelectedColumn+1)) {
		p.Register(bytecode.Fixed)
	}
	for _, m := range reach(p.wiredTo("body"), true) {
		loop.members[m], loop.spawns = true, loop.spawns || m.decl.id == "gameplay.spawn"
	}
	registers := len(p.Program.Fixeds) + len(p.Program.Numbers)
	inside := p
	p.c.loop, inside.scope.loop = loop, loop
	loop.Body = p.Routine(func() bytecode.Operand {
		p.Do(bytecode.Enter)
		passed := inside.passOver()
		inside.inner("body")
		for _, label := range passed {
			p.Land(label)
		}
		return bytecode.Operand{}
	})
	if p.c.loop = nil; len(p.Program.Fixeds)+len(p.Program.Numbers)-registers > maxBody {
		p.problem("this loop is too big: with its functions expanded, its body may work out at most 20,000 values")
	}
	p.Program.Loops = append(p.Program.Loops, loop.Loop)
	p.Do(bytecode.EachUnit, int32(len(p.Program.Loops)-1))
	p.follow("next")
}

// owns compiles whether a seat owns the current unit.
func (p place) owns(seat bytecode.Operand) bytecode.Operand {
	return p.Compare(bytecode.Equal, p.scope.loop.column(bytecode.OwnerColumn, bytecode.Fixed), seat)
}

// passOver emits the jumps of the units that a loop leaves out.
func (p place) passOver() (jumps []bytecode.Label) {
	unless := func(condition bytecode.Operand) { jumps = append(jumps, p.Jump(bytecode.JumpUnless, condition.Reg)) }
	switch loop := p.scope.loop; p.choice("whose") {
	case "selected":
		unless(loop.column(bytecode.SelectedColumn, bytecode.Bool))
		fallthrough
	case "mine":
		unless(p.owns(p.actor(true)))
	case "enemy":
		unless(p.Not(p.owns(p.whole(0))))
		unless(p.Not(p.owns(p.actor(true))))
	}
	if where := p.as("where", bytecode.Bool); !where.Constant || p.Program.Fixeds[where.Reg] == 0 {
		unless(where)
	}
	return jumps
}

// inner emits, in place, the flow that leaves by an output.
func (p place) inner(port string) {
	c, loop := p.c, p.scope.loop
	if loop.open[p.m] {
		return // a cycle of flow wires is among the problems of structure
	}
	outer, here := loop.region, &region{jumps: map[*member][]bytecode.Label{}}
	loop.region, loop.open[p.m] = here, true
	for _, m := range append(reach(p.wiredTo(port), false), nil) {
		for _, label := range here.jumps[m] {
			c.Land(label)
		}
		if c.next = nil; m != nil {
			step := c.place(m)
			step.Do(bytecode.Enter)
			step.actInBody()
			step.harvest()
			here.jumps[c.next] = append(here.jumps[c.next], c.Jump(bytecode.Jump, 0))
		}
	}
	loop.region, loop.open[p.m], c.Site = outer, false, p.site
}

// actInBody emits a node's step of a body.
func (p place) actInBody() {
	title := p.m.decl.title
	switch p.m.decl.id {
	case "gameplay.sequence":
		for _, port := range p.m.outputs {
			p.inner(port.Key)
		}
		return
	case "gameplay.repeat":
		p.times(p.as("count", bytecode.Fixed), func(index bytecode.Operand) {
			if p.feeds("index") > 0 {
				p.keep(p.c.slot(p.m, "index"), p.Convert(index, bytecode.Number))
			}
			p.inner("body")
		})
	case "gameplay.while":
		top := p.Here()
		p.Do(bytecode.Enter)
		done := p.Jump(bytecode.JumpUnless, p.as("condition", bytecode.Bool).Reg)
		p.inner("body")
		p.Do(bytecode.Jump, top)
		p.Land(done)
	case "gameplay.wait", "gameplay.waitUntil", "idle.delay", "idle.fastForward":
		p.problem("%s cannot be inside For Each Unit, where nothing may wait; count down a field, or wait after the loop", title)
	case "gameplay.eachUnit":
		p.problem("one For Each Unit cannot be inside another; look at other units with Nearest Unit or Count Units")
	case "gameplay.buy", "gameplay.pick", "gameplay.prestige", "idle.makeWorld", "idle.beginSimulation",
		"idle.endSimulation", "idle.disposeWorld", "idle.setPlayspeed":
		p.problem("%s cannot be inside For Each Unit; do it after the loop, or send a Signal", title)
	default:
		p.m.decl.act(p)
		return
	}
	p.follow("next")
}

// times emits a loop that keeps its count in registers, and so must not wait.
func (p place) times(count bytecode.Operand, turn func(index bytecode.Operand)) {
	index, turns := p.Register(bytecode.Fixed), p.Register(bytecode.Fixed)
	p.Move(index, bytecode.Operand{})
	p.Move(turns, p.Calculate(bytecode.Floor, count))
	top := p.Here()
	done := p.Jump(bytecode.JumpUnless, p.Compare(bytecode.Less, index, turns).Reg)
	turn(index)
	p.CallInto(index, bytecode.Add, index, p.whole(1))
	p.Do(bytecode.Jump, top)
	p.Land(done)
}

// local is the register in which each unit has its own value of a slot.
func (l *unitLoop) local(p place, slot int32) bytecode.Operand {
	register, known := l.locals[slot]
	if !known {
		register = p.Register(p.Program.Slots[slot].Type)
		l.locals[slot], l.Locals = register, append(l.Locals, register)
	}
	return register
}

// keep keeps an acting node's output.
func (p place) keep(slot int32, value bytecode.Operand) {
	if loop := p.scope.loop; loop != nil {
		p.Move(loop.local(p, slot), value)
	} else {
		p.Put(bytecode.Keep, slot, value)
	}
}

// recall compiles a read of an acting node's output.
func (p place) recall(from *member, port string) operand {
	loop := p.scope.loop
	if loop != nil && from == loop.head {
		return loop.unit()
	}
	slot := p.c.slot(from, port)
	t := p.Program.Slots[slot].Type
	if loop == nil || !loop.members[from] {
		return plain(p.living(p.Get(bytecode.Recall, t, slot)))
	}
	value := p.Register(t)
	p.Move(value, loop.local(p, slot))
	return plain(value)
}
