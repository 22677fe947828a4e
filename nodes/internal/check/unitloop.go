package check

import (
	"slices"

	"tickloom/graph"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// maxBody bounds the values of a loop's body, each of which takes some kilobytes on every core.
const maxBody = 20_000

// A UnitLoop is a For Each Unit whose body is being planned. The body becomes a routine
// of its own, with no waits and no stack of loops, so that whole batches can run it in step.
type UnitLoop struct {
	plan.Loop
	planner *Planner
	head    *member
	layout  *bytecode.Layout
	// members holds the nodes of its body, and Spawns says whether one is a Spawn.
	members map[*member]bool
	Spawns  bool
	locals  map[int32]plan.Value
	region  *region
	// open holds the nodes whose inner flows are being planned.
	open map[*member]bool
}

// A region is one flow within a body: the body itself, a step of a Sequence, or the body of a loop.
type region struct {
	// jumps holds those that lead to each node. The ones under nil lead to the region's end.
	jumps map[*member][]plan.Label
}

// Column is one of the current unit's columns.
func (l *UnitLoop) Column(column int32, t bytecode.Type) plan.Value {
	return plan.Value{Type: t, ID: l.Own + column}
}

// OwnedBy plans whether a seat owns the current unit.
func (l *UnitLoop) OwnedBy(seat plan.Value) plan.Value {
	return l.planner.Compare(bytecode.Equal, l.Column(bytecode.OwnerColumn, bytecode.Fixed), seat)
}

// Unit is the current unit.
func (l *UnitLoop) Unit() Operand {
	if l.Kind == bytecode.None {
		return Plain(l.Column(bytecode.RefColumn, bytecode.Ref))
	}
	return Operand{l.Column(bytecode.RefColumn, bytecode.Ref), []bytecode.ThingID{l.Kind}}
}

// onward lists the nodes that a flow can come to next from a node: in its own region, or also in inner ones.
func (m *member) onward(inner bool) (next []*member) {
	switch {
	case m.decl.Role == CallsFunction && m.callee != nil && m.callee.entry != nil:
		return []*member{m.callee.entry}
	case m.decl.Role == EndsFunction && m.in.caller != nil:
		m = m.in.caller
	}
	for _, port := range m.outputs {
		if wired := m.to[port.Key]; port.Type == graph.Flow && len(wired) > 0 && (inner || !slices.Contains(m.decl.Inner, port.Key)) {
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
func (c *checker) markBodies() {
	for _, m := range c.members {
		if m.decl.Does == bytecode.EachUnit && !m.inBody {
			for _, inside := range reach(m.wiredTo(m.decl.Inner[0]), true) {
				c.planner.grow()
				inside.inBody = true
			}
		}
	}
}

// EachUnit plans the flow of an Inner output for all units of a kind at once, less those that leave by the jumps of passOver.
func (p Acting) EachUnit(kind bytecode.ThingID, port string, passOver func(inside Place) []plan.Label) {
	loop := &UnitLoop{planner: p.Plan, head: p.m, members: map[*member]bool{}, locals: map[int32]plan.Value{}, open: map[*member]bool{}}
	loop.Kind, loop.layout, loop.Own = kind, &bytecode.Layout{}, int32(len(p.c.plan.Types))
	if kind != bytecode.None {
		loop.layout = p.Program.Things[kind].Layout
	}
	for range max(len(loop.layout.Defaults), int(bytecode.SelectedColumn+1)) {
		p.Plan.New(bytecode.Fixed)
	}
	for _, m := range reach(p.m.wiredTo(port), true) {
		loop.members[m], loop.Spawns = true, loop.Spawns || m.decl.Does == bytecode.Spawn
	}
	values := len(p.c.plan.Types)
	inside := p
	p.c.loop, inside.scope.loop = loop, loop
	loop.Body = p.Plan.Routine(func() plan.Value {
		p.Plan.Do(bytecode.Enter)
		passed := passOver(inside.Place)
		inside.inLine(port)
		for _, label := range passed {
			p.Plan.Land(label)
		}
		return plan.Value{}
	})
	p.c.plan.Routines[loop.Body].IsBody = true
	if p.c.loop = nil; len(p.c.plan.Types)-values > maxBody {
		p.Problem(loopTooBig)
	}
	p.c.plan.Loops = append(p.c.plan.Loops, loop.Loop)
	p.Plan.Do(bytecode.EachUnit, int32(len(p.c.plan.Loops)-1))
}

// actInBody plans a node's part of a body, as far as the table of operations allows it.
func actInBody(p Acting) {
	row := p.Node.Does.Info()
	if row.InLoop.Allowed() {
		outer := p.Plan.barred
		p.Plan.barred = nil
		p.Node.Act(p)
		row, p.Plan.barred = p.Plan.barred, outer
	}
	switch {
	case row == nil:
	case row.InLoop == bytecode.Waits:
		p.Problem(waitInLoop, p.Node.Title)
	case row.InLoop == bytecode.Nests:
		p.Problem(loopInLoop)
	default:
		p.Problem(barredInLoop, p.Node.Title)
	}
}

// inLine plans, in place, the flow that leaves by an output.
func (p Acting) inLine(port string) {
	c, loop := p.c, p.scope.loop
	if loop.open[p.m] {
		return // a cycle of flow wires is among the problems of structure
	}
	outer, here := loop.region, &region{jumps: map[*member][]plan.Label{}}
	loop.region, loop.open[p.m] = here, true
	for _, m := range append(reach(p.m.wiredTo(port), false), nil) {
		for _, label := range here.jumps[m] {
			c.planner.Land(label)
		}
		if c.next = nil; m != nil {
			step := Acting{c.place(m)}
			c.planner.Do(bytecode.Enter)
			actInBody(step)
			step.Harvest()
			here.jumps[c.next] = append(here.jumps[c.next], c.planner.Jump(bytecode.Jump, 0))
		}
	}
	loop.region, loop.open[p.m], c.planner.site = outer, false, p.Site
}

// local is the value in which each unit has its own copy of a slot.
func (l *UnitLoop) local(slot int32) plan.Value {
	own, known := l.locals[slot]
	if !known {
		own = l.planner.New(l.planner.plan.Program.Slots[slot].Type)
		l.locals[slot], l.Locals = own, append(l.Locals, own)
	}
	return own
}

// Keep keeps an acting node's output.
func (p Acting) Keep(slot int32, value plan.Value) {
	if loop := p.scope.loop; loop != nil {
		p.Plan.Move(loop.local(slot), value)
	} else {
		p.Plan.Put(bytecode.Keep, slot, value)
	}
}

// recall plans a read of an acting node's output.
func (p Place) recall(from *member, port string) Operand {
	if loop := p.scope.loop; loop != nil && from == loop.head {
		return loop.Unit()
	}
	value := p.recallSlot(from, p.c.slot(from, port))
	if p.inheritPassed(from, port); value.Type == bytecode.Ref {
		return Operand{value, from.holds}
	}
	return Plain(value)
}

func (p Place) recallSlot(from *member, slot int32) plan.Value {
	loop, t := p.scope.loop, p.Program.Slots[slot].Type
	if loop == nil || !loop.members[from] {
		return p.Plan.Living(p.Plan.Get(bytecode.Recall, t, slot))
	}
	value := p.Plan.New(t)
	p.Plan.Move(value, loop.local(slot))
	return value
}

var (
	loopTooBig   = reason.Declare("loop_too_big", "this loop is too big: with its functions expanded, its body may work out at most 20,000 values")
	waitInLoop   = reason.Declare("wait_in_loop", "{title} cannot be inside For Each Unit, where nothing may wait; count down a field, or wait after the loop")
	loopInLoop   = reason.Declare("loop_in_loop", "one For Each Unit cannot be inside another; look at other units with Nearest Unit or Count Units")
	barredInLoop = reason.Declare("barred_in_loop", "{title} cannot be inside For Each Unit; do it after the loop, or send a Signal")
)
