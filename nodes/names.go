package nodes

import (
	"fmt"
	"slices"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/sim/bytecode"
)

// A namespace holds the names of one instance, or the project's parameters.
type namespace struct {
	byName map[string]binding
	names  []string
}

// A binding is what a name means: a thing or, with none, a Table.
type binding struct {
	m     *member
	thing bytecode.ThingID
}

// things lists the thing, or the table's whole group.
func (b binding) things() []bytecode.ThingID {
	if b.thing == bytecode.None {
		return b.m.table.things()
	}
	return []bytecode.ThingID{b.thing}
}

var variableTypes = []bytecode.Type{bytecode.Number, bytecode.Fixed, bytecode.Bool, bytecode.Vec, bytecode.Ref}

// chosenType is the type that a variable or an On Signal has chosen.
func (p place) chosenType() bytecode.Type {
	return variableTypes[slices.Index(valueTypeNames, p.choice("type"))]
}

// declareAll makes the things and gives them their names, the parameters first.
func (c *compiler) declareAll() {
	firstCall := map[*graph.Node]*member{}
	for _, m := range c.members {
		if m.decl.kind != bytecode.Parameter {
			continue
		}
		if first := firstCall[m.node]; first != nil {
			m.things, m.repeated = first.things, true
			continue
		}
		firstCall[m.node] = m
		c.place(m).declare()
	}
	for _, m := range c.members {
		if m.table != nil || m.decl.kind != 0 && m.decl.kind != bytecode.Parameter {
			c.eachPlace(m, place.declare)
		}
	}
}

func (p place) declare() {
	kind, name := p.m.decl.kind, p.text("name")
	if kind == bytecode.Formula && name == "" {
		return
	}
	b, space, seat := binding{m: p.m}, &p.m.in.names, max(p.scope.seat, 0)
	if kind != 0 {
		b.thing = bytecode.ThingID(len(p.Program.Things))
		thing := bytecode.Thing{Kind: kind, Name: name, Site: p.site, Seat: seat, Script: p.m.in.script, Local: p.m.in.graph.Profile == graph.FunctionProfile}
		switch kind {
		case bytecode.Variable:
			thing.Type = p.chosenType()
		case bytecode.UnitKind:
			thing.Layout = p.declareLayout(b.thing)
		case bytecode.Parameter:
			thing.Reg, thing.Script, thing.Local, space = p.Register(bytecode.Number).Reg, bytecode.IdleScript, false, &p.c.parameters
		}
		p.Program.Things, p.c.owners = append(p.Program.Things, thing), append(p.c.owners, p.m)
		if seat <= 1 {
			p.m.things = append(p.m.things, b.thing)
		}
		if kind != bytecode.Parameter {
			p.script().Things = append(p.script().Things, b.thing)
		}
	}
	if name != "" && seat <= 1 {
		p.at("name").bind(space, name, b)
	}
}

func (p place) bind(space *namespace, name string, b binding) {
	if err := formula.ValidName(name); err != nil {
		p.problem("%v", err)
	}
	folded := formula.Fold(name)
	rivals := []*namespace{space, &p.c.parameters}
	if p.m.in == p.c.idle {
		for _, world := range p.c.worlds {
			rivals = append(rivals, &world.names)
		}
	}
	for _, rival := range rivals {
		if other, taken := rival.byName[folded]; taken {
			p.problem("the name %q is already taken, by %s; choose another", name, p.c.holderOf(other))
			return
		}
	}
	if space.byName == nil {
		space.byName = map[string]binding{}
	}
	space.byName[folded], space.names = b, append(space.names, name)
}

// holderOf says where a name is declared.
func (c *compiler) holderOf(b binding) string {
	holder := fmt.Sprintf("node %q in graph %q", b.m.node.ID, b.m.in.graph.ID)
	if b.m.rows != nil {
		return fmt.Sprintf("row %d of %s", c.program.Sites[c.program.Things[b.thing].Site].Row, holder)
	}
	return holder
}

// lookUp finds a name: its one binding, or from outside the worlds one for each world that has it.
func (p place) lookUp(name string) (found []binding, inWorlds bool) {
	folded := formula.Fold(name)
	for in := p.m.in; in != nil; in = in.parent() {
		if b, ok := in.names.byName[folded]; ok {
			return []binding{b}, false
		}
	}
	if b, ok := p.c.parameters.byName[folded]; ok {
		return []binding{b}, false
	}
	if !p.m.in.outside {
		return nil, false
	}
	// A function that nothing calls may be meant for the Idle graph or for any world.
	if idle := p.c.idle; idle != nil && p.m.in.script != bytecode.IdleScript {
		if b, ok := idle.names.byName[folded]; ok {
			return []binding{b}, false
		}
	}
	for _, world := range p.c.worlds {
		if b, ok := world.names.byName[folded]; ok {
			found = append(found, b)
		}
	}
	return found, true
}

func (p place) known(name string) bool {
	found, _ := p.lookUp(name)
	return len(found) > 0
}

// bound compiles a use of a name. From outside the worlds, the use is compiled
// for each world that has the name, and the run takes the made world's.
func (p place) bound(name string, use func(b binding) operand) operand {
	found, inWorlds := p.lookUp(name)
	if len(found) == 0 {
		return p.unknown(name)
	}
	if !inWorlds {
		return use(found[0])
	}
	var possible []bytecode.ThingID
	var from func(rest []binding) bytecode.Operand
	from = func(rest []binding) bytecode.Operand {
		script := rest[0].m.in.script
		first := func() bytecode.Operand {
			o := use(rest[0])
			possible = append(possible, o.things...)
			return o.Operand
		}
		if len(rest) == 1 {
			p.Do(bytecode.NeedWorld, script, p.Text(name))
			return first()
		}
		return p.If(p.Get(bytecode.InWorld, bytecode.Bool, script), first, func() bytecode.Operand { return from(rest[1:]) })
	}
	result := from(found)
	if p.Complaint != "" {
		p.Complaint = ""
		return p.problem("%q has different types in different World graphs", name)
	}
	return operand{result, possible}
}

func (p place) unknown(name string) operand {
	return p.problem("nothing is named %q%s", name, p.c.suggest(name, func() []string {
		names := slices.Clone(p.c.parameters.names)
		for in := p.m.in; in != nil; in = in.parent() {
			names = append(names, in.names.names...)
		}
		for _, world := range p.c.worlds {
			if p.m.in.outside {
				names = append(names, world.names.names...)
			}
		}
		return append(names, "time", "tick", "unit", "seat", "seats", "hasPlayer")
	}))
}
