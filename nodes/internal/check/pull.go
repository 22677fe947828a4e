package check

import (
	"slices"

	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// sharing remembers the data nodes that are being planned, and those planned as routines of their own.
type sharing struct {
	pulling map[output]bool
	reading map[cellKey]bool
	shared  map[sharedKey]sharedValue
	// columns holds those that are read by a row's number. One that is being planned is nil.
	columns map[sharedKey]*choice
	// depth counts the data nodes and parts of formulas that are under way.
	depth int
}

type output struct {
	m    *member
	port string
}

type cellKey struct {
	row    *row
	column string
}

type sharedKey struct {
	output
	scope scope
}

type sharedValue struct {
	code   bytecode.Code
	things []bytecode.ThingID
	lack   plan.Value
}

func newSharing() sharing {
	return sharing{pulling: map[output]bool{}, reading: map[cellKey]bool{}, shared: map[sharedKey]sharedValue{}, columns: map[sharedKey]*choice{}}
}

// pull plans a node's data output. A node with one reader is inlined there.
// One with more becomes a routine that runs at most once a pull, so each is
// planned once, and a branch not taken still computes nothing.
func (p Place) pull(from *member, port string, shared bool) Operand {
	from.pulled = true
	switch {
	case from.decl.Kind != 0 && from.decl.Kind != bytecode.Formula:
		if len(from.things) != 1 {
			return p.Problem(groupNotThing, from.mention(), len(from.things))
		}
		return p.readThing(from.things[0])
	case from.acts():
		return p.recall(from, port)
	case from.decl.Value == nil:
		return Operand{}
	}
	out, inner := output{from, port}, scopeFor(from, p.scope)
	if p.c.pulling[out] {
		// A cycle of wires alone is among the problems of structure.
		if p.c.unsafe = true; len(from.things) > 0 || !p.c.malformed {
			p.Problem(dependsOnItself, p.c.describe(from))
		}
		return Operand{}
	}
	_, planned := p.c.shared[sharedKey{out, inner}]
	switch {
	case planned:
	case p.c.depth > inlineDepth:
		p.c.planUpward(sharedKey{out, inner})
	case !shared && len(from.things) == 0 && len(from.to[port]) < 2:
		return p.c.planValue(out, inner)
	}
	return p.share(out, inner, func() Operand { return p.c.planValue(out, inner) })
}

// share plans a value once for each scope, as a routine, and pulls it.
func (p Place) share(out output, in scope, value func() Operand) Operand {
	return p.use(p.c.routineFor(sharedKey{out, in}, value))
}

func (p Place) use(shared sharedValue) Operand {
	p.c.needs(vertex{code: shared.code})
	result := p.Plan.pull(shared.code)
	p.Plan.inherit(shared.lack)
	return Operand{result, shared.things}
}

func (c *checker) planValue(out output, in scope) Operand {
	c.pulling[out], out.m.pulled = true, true
	reader := c.planner.site
	p := c.place(out.m)
	in.thing = p.scope.thing
	p.scope = in
	p.Plan.grow()
	c.descend()
	result := out.m.decl.Value(p, out.port)
	c.depth--
	p.Harvest()
	if out.port == "value" {
		c.plan.Outputs[p.Site] = result.Value
	}
	c.planner.site = reader
	delete(c.pulling, out)
	return result
}

// slot is where an acting node keeps an output.
func (c *checker) slot(m *member, port string) int32 {
	if slot, known := m.slots[port]; known {
		return slot
	}
	if m.slots == nil {
		m.slots = map[string]int32{}
	}
	slot := int32(len(c.program.Slots))
	m.slots[port] = slot
	c.program.Slots = append(c.program.Slots, bytecode.Slot{Site: m.site, Port: port, Type: bytecode.Number})
	t, fixed := portTypes[findPort(m.outputs, port).Type]
	if !fixed {
		t = c.passedType(m, port)
	}
	c.program.Slots[slot].Type = t
	return slot
}

// Boost notes that factors target some things, before any formula reads them.
func (p Place) Boost(targets []bytecode.ThingID) {
	for _, id := range targets {
		p.c.boosted[id] = true
	}
}

// Boosted multiplies a named formula by the factors that target it.
func (p Place) Boosted(value Operand) Operand {
	if p.scope.thing == bytecode.None || !slices.ContainsFunc(p.c.copiesOf(p.scope.thing), func(id bytecode.ThingID) bool { return p.c.boosted[id] }) {
		return value
	}
	return Plain(p.Plan.Calculate(bytecode.Mul, value.Value, p.readField(p.copyOf(p.scope.thing, p.ownSeat), bytecode.Boost)))
}

func (c *checker) routineFor(key sharedKey, value func() Operand) sharedValue {
	shared, known := c.shared[key]
	if !known {
		shared = c.routineOf(value)
		c.shared[key] = shared
	}
	return shared
}

func (c *checker) routineOf(value func() Operand) (shared sharedValue) {
	shared.code = c.planner.Routine(func() (result plan.Value) {
		result, shared.lack = c.planner.Heeding(func() plan.Value {
			o := value()
			shared.things = o.Things
			return o.Value
		})
		return result
	})
	return shared
}

var (
	groupNotThing   = reason.Declare("group_not_thing", "{node} defines a group of {count}, and one thing is needed here")
	dependsOnItself = reason.Declare("depends_on_itself", "this depends on itself, through {name}")
)
