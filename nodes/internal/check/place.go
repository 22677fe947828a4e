package check

import (
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// A Place is a node being checked. Declarations read their inputs and plan their steps through it.
type Place struct {
	Plan    *Planner
	Program *bytecode.Program
	Node    *Declaration
	Site    bytecode.SiteID

	c      *checker
	m      *member
	scope  scope
	source source
	// uncelled is an input that its column does not fill.
	uncelled string
	// aside is an input that changes no run.
	aside   string
	excerpt excerpt
}

// A source is the text being planned, and the part of it that a problem would underline.
type source struct {
	port, text string
	cell       bool
	start, end int
	outline    *outline
	// rowsOf is the Table whose brackets the part stands in, if any.
	rowsOf *member
}

// An Operand is a value and, for a ref, the things that it may hold, if they are known.
type Operand struct {
	plan.Value
	Things []bytecode.ThingID
}

// Plain is a value of which no more is known.
func Plain(o plan.Value) Operand { return Operand{Value: o} }

// place begins checking a node.
func (c *checker) place(m *member) Place {
	c.planner.site = m.site
	p := Place{Plan: c.planner, Program: c.program, Node: m.decl, Site: m.site, c: c, m: m, scope: scope{loop: c.loop}}
	if len(m.things) > 0 {
		p.scope.thing = m.things[0]
	}
	return p
}

// eachPlace plans a node once, or once for each row of its Table, and for each seat that has its own.
func (c *checker) eachPlace(m *member, do func(p Place)) {
	if m.rows == nil {
		eachSeat(c.place(m), do)
	}
	for i, r := range m.rows {
		p := c.place(m)
		c.planner.site, p.Site, p.scope.row = r.site, r.site, r.row
		if i < len(m.things) {
			p.scope.thing = m.things[i]
		}
		eachSeat(p, do)
	}
}

// Script is the script that the node belongs to.
func (p Place) Script() *bytecode.Script { return &p.Program.Scripts[p.m.in.script] }

// Thing is the thing being defined.
func (p Place) Thing() *bytecode.Thing { return &p.Program.Things[p.scope.thing] }

// ThingID is the thing being defined, if there is one.
func (p Place) ThingID() bytecode.ThingID { return p.scope.thing }

// Written is the text that the place has turned to, as it stands.
func (p Place) Written() string { return p.source.text }

// Wired reports whether an input has a wire.
func (p Place) Wired(key string) bool { return len(p.m.from[key]) > 0 }

// Feeds counts the wires that leave an output.
func (p Place) Feeds(key string) int { return len(p.m.to[key]) }

// At turns to an input's text: its cell, else the card's, else the port's default.
func (p Place) At(key string) Place {
	p.source = source{port: key}
	if row := p.scope.row; row != nil && len(p.m.rows) > 0 && p.m.rows[0].table == row.table && key != p.uncelled && !slices.Contains(p.m.yielded, key) {
		p.source.text = row.input(key)
	}
	if p.source.cell = p.source.text != ""; !p.source.cell {
		p.source.text = p.m.node.Values[key]
	}
	if p.excerpt.key == key {
		p.source.text = p.excerpt.text
	}
	if port := findPort(p.m.inputs, key); port != nil && strings.TrimSpace(p.source.text) == "" {
		p.source.text = port.Default
	}
	return p
}

// Text is an input's text, without the spaces around it.
func (p Place) Text(key string) string { return strings.TrimSpace(p.At(key).source.text) }

// Has reports whether an input has a wire or a text.
func (p Place) Has(key string) bool { return p.Wired(key) || p.Text(key) != "" }

// Choice is a choice input's value, spelt as the declaration spells it.
func (p Place) Choice(key string) string {
	choices := findPort(p.m.inputs, key).Choices
	return choices[p.Chosen(key)]
}

// Chosen is the index of a choice input's value.
func (p Place) Chosen(key string) int {
	port, text := findPort(p.m.inputs, key), p.Text(key)
	i := slices.IndexFunc(port.Choices, func(c string) bool { return strings.EqualFold(c, text) })
	if at := p.At(key); i < 0 && at.source.cell {
		if why := unknownCellChoice.With(text, strings.Join(port.Choices, ", ")); port.Later {
			at.Object(why) // its first choice is what runs did before it came
		} else {
			fileProblem(at, why)
		}
	}
	return max(i, 0)
}

// Raw plans an input as it is given: a resource stays a ref.
func (p Place) Raw(key string, shared bool) Operand {
	if wired := p.m.from[key]; len(wired) > 0 {
		return p.At(key).pull(p.m.in.members[wired[0].card], wired[0].port, shared)
	}
	if p = p.At(key); strings.TrimSpace(p.source.text) == "" {
		return Operand{}
	}
	return reader{p}.formula()
}

// Input plans an input for the type of its port.
func (p Place) Input(key string) Operand {
	port := findPort(p.m.inputs, key)
	if port == nil {
		return Operand{}
	}
	result := p.At(key).valued(p.Raw(key, false), port.Type)
	p.noteInput(key, result.Value)
	return result
}

// As plans an input to a type. A missing one is the type's zero.
func (p Place) As(key string, t bytecode.Type) plan.Value {
	wanted := graph.Number
	switch t {
	case bytecode.Ref:
		wanted = graph.Ref
	case bytecode.Invalid:
		wanted = graph.Any
	}
	at := p.At(key)
	result := p.Plan.Convert(at.valued(p.Raw(key, false), wanted).Value, t)
	at.Harvest()
	p.noteInput(key, result)
	return result
}

// noteInput tells breakpoints where a node of a flow has an input that was just planned.
func (p Place) noteInput(key string, value plan.Value) {
	if p.Plan.routine == 0 && value.Type != bytecode.Invalid && p.Has(key) && p.m.acts() {
		p.c.plan.Inputs = append(p.c.plan.Inputs, plan.Input{Step: p.Plan.here(), Port: key, Value: value})
	}
}

// Code plans an input as a routine, or gives zero if it is missing.
func (p Place) Code(key string, t bytecode.Type) bytecode.Code {
	if !p.Has(key) {
		return 0
	}
	code := p.Plan.Routine(func() plan.Value { return p.As(key, t) })
	if len(p.c.edges[vertex{code: code}]) > 0 {
		p.c.origins[code] = p.At(key)
	}
	return code
}

// Steady is [Place.Code] for an input that the engine reads whenever it likes, and that so must not draw.
func (p Place) Steady(key string, t bytecode.Type) bytecode.Code {
	code := p.Code(key, t)
	if p.Plan.Planned(code).Traits&bytecode.Draws != 0 {
		p.At(key).Problem(randomInLiveInput)
	}
	return code
}

var portTypes = map[graph.PortType]bytecode.Type{
	graph.Number: bytecode.Number, graph.Fixed: bytecode.Fixed, graph.Bool: bytecode.Bool, graph.Vec: bytecode.Vec,
	graph.Ref: bytecode.Ref, graph.WorldRef: bytecode.Handle, graph.Host: bytecode.Handle,
}

var (
	unknownCellChoice = reason.Declare("unknown_cell_choice", "{text:q} is not one of {choices}")
	randomInLiveInput = reason.Declare("random_in_live_input", "random cannot be used here, where the value is read again and again; draw in a flow and keep the result in a variable")
)
