package check

import (
	"slices"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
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

// declareAll makes the things and gives them their names, the parameters first.
func (c *checker) declareAll() {
	firstCall := map[*graph.Node]*member{}
	for _, m := range c.members {
		if m.decl.Kind != bytecode.Parameter {
			continue
		}
		if first := firstCall[m.node]; first != nil {
			m.things, m.repeated = first.things, true
			continue
		}
		firstCall[m.node] = m
		declare(c.place(m))
	}
	for _, m := range c.members {
		if m.table != nil || m.decl.Kind != 0 && m.decl.Kind != bytecode.Parameter {
			c.eachPlace(m, declare)
		}
	}
}

func declare(p Place) {
	kind, name := p.Node.Kind, p.Text("name")
	if (kind == bytecode.Formula || kind == bytecode.Timer) && name == "" {
		return
	}
	b, space, seat := binding{m: p.m}, &p.m.in.names, max(p.scope.seat, 0)
	if kind != 0 {
		b.thing = bytecode.ThingID(len(p.Program.Things))
		thing := bytecode.Thing{Kind: kind, Name: name, Site: p.Site, Seat: seat, Script: p.m.in.script, Local: p.m.in.graph.Profile == graph.FunctionProfile}
		if p.Node.Declare != nil {
			p.Node.Declare(p, b.thing, &thing)
		}
		if kind == bytecode.Parameter {
			p.c.plan.Parameters[b.thing] = p.Plan.New(bytecode.Number)
			thing.Script, thing.Local, space = bytecode.IdleScript, false, &p.c.parameters
		}
		p.Program.Things, p.c.owners = append(p.Program.Things, thing), append(p.c.owners, p.m)
		if seat <= 1 {
			p.m.things = append(p.m.things, b.thing)
		}
		if kind != bytecode.Parameter {
			p.Script().Things = append(p.Script().Things, b.thing)
		}
	}
	if name != "" && seat <= 1 {
		space.bind(p.At("name"), name, b)
	}
}

func (space *namespace) bind(p Place, name string, b binding) {
	if err := formula.ValidName(name); err != nil {
		p.Object(err)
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
			fileProblem(p, p.c.nameTakenBy(name, other))
			return
		}
	}
	if space.byName == nil {
		space.byName = map[string]binding{}
	}
	space.byName[folded], space.names = b, append(space.names, name)
}

// nameTakenBy says where a name is declared already.
func (c *checker) nameTakenBy(name string, b binding) error {
	holder := reason.Node(b.m.in.graph.ID, b.m.node.ID)
	if b.m.rows != nil {
		return nameTakenByRow.With(name, c.program.Sites[c.program.Things[b.thing].Site].Row, holder)
	}
	return nameTaken.With(name, holder)
}

// lookUp finds a name: its one binding, or from outside the worlds one for each world that has it.
func (c *checker) lookUp(from *instance, name string) (found []binding, inWorlds bool) {
	folded := formula.Fold(name)
	for in := from; in != nil; in = in.parent() {
		if b, ok := in.names.byName[folded]; ok {
			return []binding{b}, false
		}
	}
	if b, ok := c.parameters.byName[folded]; ok {
		return []binding{b}, false
	}
	if !from.outside {
		return nil, false
	}
	// A function that nothing calls may be meant for the Idle graph or for any world.
	if idle := c.idle; idle != nil && from.script != bytecode.IdleScript {
		if b, ok := idle.names.byName[folded]; ok {
			return []binding{b}, false
		}
	}
	for _, world := range c.worlds {
		if b, ok := world.names.byName[folded]; ok {
			found = append(found, b)
		}
	}
	return found, true
}

func (p Place) known(name string) bool {
	found, _ := p.c.lookUp(p.m.in, name)
	return len(found) > 0
}

// bound plans a use of a name. From outside the worlds, the use is planned
// for each world that has the name, and the run takes the made world's.
func (p Place) bound(name string, use func(b binding) Operand) Operand {
	found, inWorlds := p.c.lookUp(p.m.in, name)
	if len(found) == 0 {
		return unknown(p, name)
	}
	if !inWorlds {
		return use(found[0])
	}
	var possible []bytecode.ThingID
	var from func(rest []binding) plan.Value
	from = func(rest []binding) plan.Value {
		script := rest[0].m.in.script
		first := func() plan.Value {
			o := use(rest[0])
			possible = append(possible, o.Things...)
			return o.Value
		}
		if len(rest) == 1 {
			p.Plan.Do(bytecode.NeedWorld, script, p.Plan.Text(name))
			return first()
		}
		return p.Plan.If(p.Plan.Get(bytecode.InWorld, bytecode.Bool, script), first, func() plan.Value { return from(rest[1:]) })
	}
	result := from(found)
	if p.Plan.mismatch != nil {
		p.Plan.mismatch = nil
		return p.Problem(worldTypesDiffer, name)
	}
	return Operand{result, possible}
}

func unknown(p Place, name string) Operand {
	return p.Problem(unknownName, name, p.c.suggest(name, func() []string {
		names := slices.Clone(p.c.parameters.names)
		for in := p.m.in; in != nil; in = in.parent() {
			names = append(names, in.names.names...)
		}
		for _, world := range p.c.worlds {
			if p.m.in.outside {
				names = append(names, world.names.names...)
			}
		}
		if table := p.source.rowsOf; table != nil {
			for _, r := range table.table.rows {
				names = append(names, r.input("name"))
			}
		}
		return append(names, "time", "tick", "unit", "seat", "seats", "hasPlayer")
	}))
}

var (
	nameTaken        = reason.Declare("name_taken", "the name {name:q} is already taken, by {node}; choose another")
	nameTakenByRow   = reason.Declare("name_taken_by_row", "the name {name:q} is already taken, by row {row} of {node}; choose another")
	worldTypesDiffer = reason.Declare("world_types_differ", "{name:q} has different types in different World graphs")
	unknownName      = reason.Declare("unknown_name", "nothing is named {name:q}{hint}")
)
