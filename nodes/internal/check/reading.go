package check

import (
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

func (b *Planner) ref(thing bytecode.ThingID) Operand {
	return Operand{b.Constant(bytecode.Ref, num.Fixed(thing)), []bytecode.ThingID{thing}}
}

func (p reader) readBinding(name string, b binding) Operand {
	if b.thing == bytecode.None {
		return p.Problem(tableNotValue, name, formula.Quote(name))
	}
	return p.readThing(b.thing)
}

// readThing plans what a thing's name means: a value for those that hold one, else a ref.
func (p Place) readThing(id bytecode.ThingID) Operand { return p.readCopy(id, p.ownSeat) }

// readCopy is [Place.ReadThing] for a seat, which is planned only if each has its own.
func (p Place) readCopy(id bytecode.ThingID, seat plan.Lazy) Operand {
	switch thing := &p.Program.Things[id]; thing.Kind {
	case bytecode.Parameter:
		p.c.needs(vertex{thing: id})
		return Plain(plan.Value{Type: bytecode.Number, ID: p.c.plan.Parameters[id].ID, Soft: true})
	case bytecode.Variable:
		variable := p.copyOf(id, seat)
		for _, id := range variable.Things {
			p.c.needs(vertex{thing: id})
		}
		if !variable.Constant {
			return Plain(p.Plan.Living(p.Plan.Get(bytecode.LoadAt, thing.Type, variable.ID)))
		}
		return Plain(p.Plan.Living(p.Plan.Get(bytecode.Load, thing.Type, int32(variable.Things[0]))))
	case bytecode.Formula:
		return p.pull(p.c.owners[id], "value", true)
	default:
		return p.copyOf(id, seat)
	}
}

// valued reads a resource's amount where a value is wanted and not a ref.
func (p Place) valued(o Operand, wanted graph.PortType) Operand {
	if o.Type != bytecode.Ref || wanted == graph.Ref || len(o.Things) == 0 || p.IsUnit(o) {
		return o
	}
	first := &p.Program.Things[o.Things[0]]
	switch {
	case first.Kind.Is(bytecode.Counted):
		return Plain(p.readField(o, bytecode.Amount))
	case wanted == graph.Any || wanted == "":
		return o
	}
	return p.Problem(thingNotValue, first.Name, first.Kind, fieldList(first))
}

// fieldList spells out what can be read of a thing.
func fieldList(thing *bytecode.Thing) string {
	names := thing.Kind.FieldNames()
	for i, name := range names {
		names[i] = formula.Quote(thing.Name) + "." + name
	}
	return strings.Join(names, " or ")
}

// ruling holds the fields of things that beat a column or a unit's field of the same name. Any other yields
// to it, and the list is closed, so that a new field never changes what a project already means.
var ruling = []string{"amount", "rate", "earned", "lifetime", "owned", "bought", "price", "output", "gain", "count", "reached", "time"}

// field plans base.name.
func (p reader) field(base Operand, name string) Operand {
	folded := formula.Fold(name)
	switch {
	case base.Type == bytecode.Invalid:
		return base
	case base.Type == bytecode.Vec && (folded == "x" || folded == "y"):
		return Plain(base.Part(int32(folded[0] - 'x')))
	case base.Type != bytecode.Ref:
		return p.Problem(valueLacksField, base.Type, name)
	}
	if o, handled := p.unitFieldOf(base, name); handled {
		return o
	}
	field, isField := bytecode.FieldNamed(folded)
	things := base.Things
	if len(things) == 0 && !isField {
		things = p.inSight()
	}
	if o, handled := p.columnOf(base.Value, things, name); handled {
		return o
	}
	has := func(id bytecode.ThingID) bool { return slices.Contains(p.Program.Things[id].Kind.Fields(), field) }
	if len(base.Things) > 0 && !slices.ContainsFunc(base.Things, has) {
		thing := &p.Program.Things[base.Things[0]]
		hint := p.c.suggest(name, func() []string {
			if r := p.c.rowOf(base.Things[0]); r != nil {
				return append(thing.Kind.FieldNames(), r.table.table.header...)
			}
			return thing.Kind.FieldNames()
		})
		if hint == "" && len(thing.Kind.Fields()) > 0 {
			return fileProblem(p.Place, reason.Join(thingLacksField.With(thing.Name, thing.Kind, name, hint), reason.Phrase("; read {fields}", fieldList(thing))))
		}
		return p.Problem(thingLacksField, thing.Name, thing.Kind, name, hint)
	}
	if !isField {
		return p.Problem(unknownField, name, p.c.suggest(name, func() []string {
			names := slices.DeleteFunc(slices.Clone(bytecode.FieldNames), func(name string) bool { return name == "" })
			for _, f := range p.Program.UnitFields {
				names = append(names, f.Name)
			}
			return names
		}))
	}
	return Plain(p.readField(base, field))
}

func (p Place) readField(base Operand, field bytecode.Field) plan.Value {
	if len(base.Things) == 0 {
		p.c.needsAny(field, p.m.in.script)
	}
	for _, id := range base.Things {
		p.Plan.grow()
		p.c.needs(vertex{thing: id, aspect: p.c.aspectOf(field)})
	}
	value := p.Plan.Get(bytecode.Read, bytecode.Number, base.ID, int32(field))
	if field == bytecode.Time {
		p.Plan.heedTime(base.Value)
	}
	return value
}

var (
	tableNotValue   = reason.Declare("table_not_value", "{name} is a table; read a cell as in {spelt}[1].cost, add it up as in sum({spelt}.owned), or use count({spelt})")
	thingNotValue   = reason.Declare("thing_not_value", "{name} is {kind}, not a value; read {fields}")
	valueLacksField = reason.Declare("value_lacks_field", "{type} has no field {field:q}")
	thingLacksField = reason.Declare("thing_lacks_field", "{name} is {kind} and has no field {field:q}{hint}")
	unknownField    = reason.Declare("unknown_field", "nothing has a field {field:q}{hint}")
)
