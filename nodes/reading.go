package nodes

import (
	"fmt"
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

func (p place) ref(thing bytecode.ThingID) operand {
	return operand{p.Constant(bytecode.Ref, num.Fixed(thing)), []bytecode.ThingID{thing}}
}

func (p place) readBinding(name string, b binding) operand {
	if b.thing == bytecode.None {
		return p.problem("%s is a table; add it up as in sum(%s.owned), or use count(%[2]s)", name, formula.Quote(name))
	}
	return p.readThing(b.thing)
}

// readThing compiles what a thing's name means: a value for those that hold one, else a ref.
func (p place) readThing(id bytecode.ThingID) operand { return p.readCopy(id, p.ownSeat) }

// readCopy is [place.readThing] for a seat, which is compiled only if each has its own.
func (p place) readCopy(id bytecode.ThingID, seat bytecode.Lazy) operand {
	switch thing := &p.Program.Things[id]; thing.Kind {
	case bytecode.Parameter:
		p.c.needs(vertex{thing: id})
		return plain(bytecode.Operand{Type: bytecode.Number, Reg: thing.Reg, Soft: true})
	case bytecode.Variable:
		variable := p.copyOf(id, seat)
		for _, id := range variable.things {
			p.c.needs(vertex{thing: id})
		}
		if !variable.Constant {
			return plain(p.living(p.Get(bytecode.LoadAt, thing.Type, variable.Reg)))
		}
		return plain(p.living(p.Get(bytecode.Load, thing.Type, int32(variable.things[0]))))
	case bytecode.Formula:
		return p.pull(p.c.owners[id], "value", true)
	default:
		return p.copyOf(id, seat)
	}
}

// valued reads a resource's amount where a value is wanted and not a ref.
func (p place) valued(o operand, wanted graph.PortType) operand {
	if o.Type != bytecode.Ref || wanted == graph.Ref || len(o.things) == 0 || p.isUnit(o) {
		return o
	}
	first := &p.Program.Things[o.things[0]]
	switch {
	case first.Kind == bytecode.Resource:
		return p.field(o, "amount")
	case wanted == graph.Any || wanted == "":
		return o
	}
	return p.problem("%s is %s, not a value; read %s", first.Name, first.Kind, fieldList(first))
}

// fieldList spells out what can be read of a thing.
func fieldList(thing *bytecode.Thing) string {
	names := thing.Kind.FieldNames()
	for i, name := range names {
		names[i] = formula.Quote(thing.Name) + "." + name
	}
	return strings.Join(names, " or ")
}

// field compiles base.name.
func (p place) field(base operand, name string) operand {
	folded := formula.Fold(name)
	switch {
	case base.Type == bytecode.Invalid:
		return base
	case base.Type == bytecode.Vec && (folded == "x" || folded == "y"):
		return plain(base.Part(int32(folded[0] - 'x')))
	case base.Type != bytecode.Ref:
		return p.problem("%s has no field %q", base.Type, name)
	}
	if o, handled := p.unitFieldOf(base, name); handled {
		return o
	}
	field, isField := bytecode.FieldNamed(folded)
	has := func(id bytecode.ThingID) bool { return slices.Contains(p.Program.Things[id].Kind.Fields(), field) }
	if len(base.things) > 0 && !slices.ContainsFunc(base.things, has) {
		thing := &p.Program.Things[base.things[0]]
		hint := p.c.suggest(name, thing.Kind.FieldNames)
		if hint == "" && len(thing.Kind.Fields()) > 0 {
			hint = "; read " + fieldList(thing)
		}
		return p.problem("%s is %s and has no field %q%s", thing.Name, thing.Kind, name, hint)
	}
	if !isField {
		return p.problem("nothing has a field %q%s", name, p.c.suggest(name, func() []string {
			names := slices.DeleteFunc(slices.Clone(bytecode.FieldNames), func(name string) bool { return name == "" })
			for _, f := range p.Program.UnitFields {
				names = append(names, f.Name)
			}
			return names
		}))
	}
	return plain(p.readField(base, field))
}

func (p place) readField(base operand, field bytecode.Field) bytecode.Operand {
	if len(base.things) == 0 {
		p.c.needsAny(field, p.m.in.script)
	}
	for _, id := range base.things {
		p.Grow()
		p.c.needs(aspectOf(id, field))
	}
	return p.Get(bytecode.Read, bytecode.Number, base.Reg, int32(field))
}

// describe names a node in a message.
func describe(program *bytecode.Program, m *member) string {
	if len(m.things) == 1 && program.Things[m.things[0]].Name != "" {
		return formula.Quote(program.Things[m.things[0]].Name)
	}
	return fmt.Sprintf("node %q", m.node.ID)
}
