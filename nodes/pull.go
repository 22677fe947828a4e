package nodes

import (
	"slices"

	"tickloom/sim/bytecode"
)

// sharing remembers the data nodes that are being compiled, and those compiled as routines of their own.
type sharing struct {
	pulling map[output]bool
	reading map[cellKey]bool
	shared  map[sharedKey]sharedValue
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
}

func newSharing() sharing {
	return sharing{pulling: map[output]bool{}, reading: map[cellKey]bool{}, shared: map[sharedKey]sharedValue{}}
}

// pull compiles a node's data output. A node with one reader is inlined there.
// One with more becomes a routine that runs at most once a pull, so each is
// compiled once, and a branch not taken still computes nothing.
func (p place) pull(from *member, port string, shared bool) operand {
	from.pulled = true
	switch {
	case from.decl.kind != 0 && from.decl.kind != bytecode.Formula:
		if len(from.things) != 1 {
			return p.problem("node %q defines a group of %d, and one thing is needed here", from.node.ID, len(from.things))
		}
		return p.readThing(from.things[0])
	case from.acts():
		return p.recall(from, port)
	case from.decl.value == nil:
		return operand{}
	}
	out, inner := output{from, port}, scopeFor(from, p.scope)
	if p.c.pulling[out] {
		// A cycle of wires alone is among the problems of structure.
		if p.c.unsafe = true; len(from.things) > 0 || !p.c.malformed {
			p.problem("this depends on itself, through %s", describe(p.Program, from))
		}
		return operand{}
	}
	_, compiled := p.c.shared[sharedKey{out, inner}]
	switch {
	case compiled:
	case p.c.depth > inlineDepth:
		p.c.compileUpward(sharedKey{out, inner})
	case !shared && len(from.things) == 0 && len(from.to[port]) < 2:
		return p.c.emitValue(out, inner)
	}
	return p.share(out, inner, func() operand { return p.c.emitValue(out, inner) })
}

// share compiles a value once for each scope, as a routine, and pulls it.
func (p place) share(out output, in scope, emit func() operand) operand {
	value := p.c.routineFor(sharedKey{out, in}, emit)
	p.c.needs(vertex{code: value.code})
	return operand{p.Pull(value.code), value.things}
}

func (c *compiler) routineFor(key sharedKey, emit func() operand) sharedValue {
	value, known := c.shared[key]
	if !known {
		value.code = c.Routine(func() bytecode.Operand {
			o := emit()
			value.things = o.things
			return o.Operand
		})
		c.shared[key] = value
	}
	return value
}

func (c *compiler) emitValue(out output, in scope) operand {
	c.pulling[out], out.m.pulled = true, true
	reader := c.Site
	p := c.place(out.m)
	in.thing = p.scope.thing
	p.scope = in
	p.Grow()
	c.descend()
	result := out.m.decl.value(p, out.port)
	c.depth--
	p.harvest()
	if out.port == "value" {
		c.program.Sites[p.site].Value = result.Operand
	}
	c.Site = reader
	delete(c.pulling, out)
	return result
}

// slot is where an acting node keeps an output.
func (c *compiler) slot(m *member, port string) int32 {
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

// give keeps the result of the instruction before as an output, if anything reads it.
func (p place) give(port string) {
	if p.feeds(port) > 0 {
		slot := p.c.slot(p.m, port)
		p.Put(bytecode.Keep, slot, p.Get(bytecode.Take, p.Program.Slots[slot].Type))
	}
}

// boosted multiplies a named formula by the factors that target it.
func (p place) boosted(value operand) operand {
	if p.scope.thing == bytecode.None || !slices.ContainsFunc(p.c.copiesOf(p.scope.thing), func(id bytecode.ThingID) bool { return p.c.boosted[id] }) {
		return value
	}
	return plain(p.Calculate(bytecode.Mul, value.Operand, p.readField(p.copyOf(p.scope.thing, p.ownSeat), bytecode.Boost)))
}
