package nodes

import (
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/sim/bytecode"
)

// A place is a node being compiled. Declarations read their inputs and emit their code through it.
type place struct {
	*bytecode.Emitter
	c      *compiler
	m      *member
	site   bytecode.SiteID
	scope  scope
	source source
}

// A scope is what a formula can read besides the project's names. It passes
// up the wires, so a Formula node wired to a score can read item too.
type scope struct {
	// thing is the thing being defined.
	thing        bytecode.ThingID
	row          *row
	item, target *local
	// priced is true where n means something.
	priced bool
	// seat is whose things a name means: a seat, flowSeat or noSeat.
	seat int32
	loop *unitLoop
}

// A local is the name item or target.
type local struct {
	// things are those it may be, if they are known.
	things []bytecode.ThingID
	// op or else ref gives its value, unless it is always the first of things.
	op  bytecode.Op
	ref bytecode.Operand
}

// A source is the text being compiled, and the part of it that a problem would underline.
type source struct {
	port, text string
	cell       bool
	start, end int
	outline    *outline
}

// An operand is a value and, for a ref, the things that it may hold, if they are known.
type operand struct {
	bytecode.Operand
	things []bytecode.ThingID
}

func plain(o bytecode.Operand) operand { return operand{Operand: o} }

// place begins compiling a node.
func (c *compiler) place(m *member) place {
	c.Site = m.site
	p := place{Emitter: c.Emitter, c: c, m: m, site: m.site, scope: scope{loop: c.loop}}
	if len(m.things) > 0 {
		p.scope.thing = m.things[0]
	}
	return p
}

// eachPlace compiles a node once, or once for each row of its Table, and for each seat that has its own.
func (c *compiler) eachPlace(m *member, compile func(p place)) {
	if m.rows == nil {
		c.place(m).eachSeat(compile)
	}
	for i, r := range m.rows {
		p := c.place(m)
		c.Site, p.site, p.scope.row = r.site, r.site, r.row
		if i < len(m.things) {
			p.scope.thing = m.things[i]
		}
		p.eachSeat(compile)
	}
}

func (p place) script() *bytecode.Script { return &p.Program.Scripts[p.m.in.script] }

func (p place) thing() *bytecode.Thing { return &p.Program.Things[p.scope.thing] }

// feeds counts the wires that leave an output.
func (p place) feeds(key string) int { return len(p.m.to[key]) }

// at turns to an input's text: its cell, else the card's, else the port's default.
func (p place) at(key string) place {
	p.source = source{port: key}
	if row := p.scope.row; row != nil && len(p.m.rows) > 0 && p.m.rows[0].table == row.table {
		p.source.text = row.cell(key)
	}
	if p.source.cell = p.source.text != ""; !p.source.cell {
		p.source.text = p.m.node.Values[key]
	}
	if port := findPort(p.m.inputs, key); port != nil && strings.TrimSpace(p.source.text) == "" {
		p.source.text = port.Default
	}
	return p
}

func (p place) text(key string) string { return strings.TrimSpace(p.at(key).source.text) }

func (p place) has(key string) bool { return len(p.m.from[key]) > 0 || p.text(key) != "" }

// choice is a choice input's value, spelt as the declaration spells it.
func (p place) choice(key string) string {
	choices := findPort(p.m.inputs, key).Choices
	return choices[p.chosen(key)]
}

// chosen is the index of a choice input's value.
func (p place) chosen(key string) int {
	choices, text := findPort(p.m.inputs, key).Choices, p.text(key)
	i := slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, text) })
	if at := p.at(key); i < 0 && at.source.cell {
		at.problem("%q is not one of %s", text, strings.Join(choices, ", "))
	}
	return max(i, 0)
}

// raw compiles an input as it is given: a resource stays a ref.
func (p place) raw(key string, shared bool) operand {
	if wired := p.m.from[key]; len(wired) > 0 {
		return p.at(key).pull(p.m.in.members[wired[0].card], wired[0].port, shared)
	}
	if p = p.at(key); strings.TrimSpace(p.source.text) == "" {
		return operand{}
	}
	return p.formula()
}

// input compiles an input for the type of its port.
func (p place) input(key string) operand {
	port := findPort(p.m.inputs, key)
	if port == nil {
		return operand{}
	}
	result := p.at(key).valued(p.raw(key, false), port.Type)
	p.noteInput(key, result.Operand)
	return result
}

// as compiles an input to a type. A missing one is the type's zero.
func (p place) as(key string, t bytecode.Type) bytecode.Operand {
	wanted := graph.Number
	switch t {
	case bytecode.Ref:
		wanted = graph.Ref
	case bytecode.Invalid:
		wanted = graph.Any
	}
	at := p.at(key)
	result := p.Convert(at.valued(p.raw(key, false), wanted).Operand, t)
	at.harvest()
	p.noteInput(key, result)
	return result
}

// noteInput tells breakpoints where a node of a flow has an input that was just compiled.
func (p place) noteInput(key string, value bytecode.Operand) {
	if p.Current() == 0 && value.Type != bytecode.Invalid && p.has(key) && p.m.acts() {
		p.Program.Inputs = append(p.Program.Inputs, bytecode.Input{Address: p.Here(), Port: key, Value: value})
	}
}

// code compiles an input as a routine, or gives zero if it is missing.
func (p place) code(key string, t bytecode.Type) bytecode.Code {
	if !p.has(key) {
		return 0
	}
	code := p.Routine(func() bytecode.Operand { return p.as(key, t) })
	if len(p.c.edges[vertex{code: code}]) > 0 {
		p.c.origins[code] = p.at(key)
	}
	return code
}

// steady is [place.code] for an input that the engine reads whenever it likes, and that so must not draw.
func (p place) steady(key string, t bytecode.Type) bytecode.Code {
	code := p.code(key, t)
	if p.Program.Routines[code].Traits&bytecode.Draws != 0 {
		p.at(key).problem("random cannot be used here, where the value is read again and again; draw in a flow and keep the result in a variable")
	}
	return code
}

// setting is [place.code] for a parameter's input.
func (p place) setting(key string) bytecode.Code {
	code := p.code(key, bytecode.Number)
	if p.Program.Routines[code].Traits != 0 {
		p.at(key).problem("a parameter can be worked out only from numbers and other parameters")
	}
	return code
}

var portTypes = map[graph.PortType]bytecode.Type{
	graph.Number: bytecode.Number, graph.Fixed: bytecode.Fixed, graph.Bool: bytecode.Bool, graph.Vec: bytecode.Vec,
	graph.Ref: bytecode.Ref, graph.WorldRef: bytecode.Handle, graph.Host: bytecode.Handle,
}
