package nodes

import (
	"slices"

	"tickloom/graph"
	"tickloom/sim/bytecode"
)

func fixed(key, fallback, help string) port { return formulaPort(key, graph.Fixed, fallback, help) }

// unitNodes make, change and remove units.
func unitNodes() []declaration {
	kind := things("kind", "A Unit Kind.").single().required()
	subject := formulaPort("unit", graph.Ref, "", "Which unit. Inside For Each Unit, the current one unless another is given.")
	fieldName := text("field", "The field's name, such as hp.").required()
	return []declaration{{
		id: "gameplay.spawn", title: "Spawn", keywords: "create unit add train",
		help: "Makes units. Inside For Each Unit they appear after the loop, with what Set Field has given them.",
		inputs: ports(flowIn, kind, formulaPort("pos", graph.Vec, "vec(0, 0)", "Where. It is read again for each unit.").starting("vec(0, 0)"),
			fixed("count", "1", "How many."),
			fixed("owner", "", "A seat, or 0 for nobody. Without one, the acting seat, else the first.").advanced()),
		outputs: ports(flowOut, pin("unit", graph.Ref, "The last one made.")),
		act:     place.spawn,
	}, {
		id: "gameplay.despawn", title: "Despawn", keywords: "kill remove destroy unit",
		help:    "Removes a unit. Refs to it become none.",
		inputs:  ports(flowIn, subject),
		outputs: ports(flowOut),
		act: func(p place) {
			p.Do(bytecode.Despawn, p.subject().Reg)
			p.follow("next")
		},
	}, {
		id: "gameplay.eachUnit", title: "For Each Unit", keywords: "loop all units behaviour",
		help: "Runs its body for all units of a kind at once. Each sees its own writes, and all else as it was when the loop began.",
		inputs: ports(flowIn, kind,
			choice("whose", "Whose units, as the acting seat sees it. Selected means its own that it has selected.",
				append(slices.Clone(bytecode.WhoseNames), "selected")...),
			yesNo("where", "true", "Only units for which this is true run.").reading("unit").advanced()),
		outputs: ports(flow("body", "Runs for each unit. Formulas read its fields as unit.hp."),
			pin("unit", graph.Ref, "The current unit.").advanced(), flow("next", "Runs once all writes are applied.")),
		act: place.eachUnit,
	}, {
		id: "gameplay.setField", title: "Set Field", keywords: "unit assign write",
		help:    "Stores a value in a unit's field. With none for the unit, it does nothing.",
		inputs:  ports(flowIn, fieldName, formulaPort("value", graph.Any, "", "The new value."), subject),
		outputs: ports(flowOut),
		act:     func(p place) { p.writeField(bytecode.UnitSet, "value") },
	}, {
		id: "gameplay.addToField", title: "Add To Field", keywords: "unit damage heal increase",
		help:    "Adds to a unit's field. What several units add to one unit all counts.",
		inputs:  ports(flowIn, fieldName, formulaPort("amount", graph.Quantity, "", "A number, or a vector for a vector.").starting("1"), subject),
		outputs: ports(flowOut),
		act:     func(p place) { p.writeField(bytecode.UnitAdd, "amount") },
	}, {
		id: "gameplay.moveToward", title: "Move Toward", keywords: "unit walk chase flee go",
		help: "Moves a unit one step in a straight line, and never past its target.",
		inputs: ports(flowIn, formulaPort("target", graph.Any, "", "A point, or a unit. With none, it stays where it is and has arrived.").required(),
			fixed("step", "0", "How far it goes this time. A negative step moves it away.").starting("1"), subject.advanced()),
		outputs: ports(flowOut, flow("arrived", "If it is wired, runs in place of Next when the unit is on its target.")),
		act:     place.moveToward,
	}}
}

// queryNodes look at units.
func queryNodes() []declaration {
	asking := ports(things("kind", "One Unit Kind, or several.").required(),
		choice("whose", "Whose units count. Those that nobody owns are no one's enemy.", bytecode.WhoseNames...),
		fixed("radius", "", "Only units within this distance count."),
		formulaPort("place", graph.Vec, "", "Where to look from. Inside For Each Unit, the current unit's pos.").advanced(),
		fixed("seat", "", "Whose side to take. Without one, the current unit's owner's or the acting seat's.").advanced())
	return []declaration{{
		id: "data.nearestUnit", title: "Nearest Unit", keywords: "closest find target neighbour",
		help:    "The nearest unit other than the current one, or none. Ties go to the lower id.",
		inputs:  asking,
		outputs: ports(pin("value", graph.Ref, "")),
		value: func(p place, _ string) operand {
			q, among := p.query()
			self := bytecode.Operand{}
			if p.scope.loop != nil {
				self = p.scope.loop.unit().Operand
			}
			q.Regs = append(append(q.Regs, p.circle()...), self.Reg)
			return operand{p.Get(bytecode.Nearest, bytecode.Ref, 0, p.Extra(q)), among}
		},
	}, {
		id: "data.countUnits", title: "Count Units", keywords: "how many population neighbours",
		help:    "How many units there are, the current one included: in all, or within a radius.",
		inputs:  asking,
		outputs: ports(pin("value", graph.Fixed, "")),
		value: func(p place, _ string) operand {
			q, _ := p.query()
			if !p.has("radius") {
				return plain(p.Get(bytecode.Population, bytecode.Fixed, 0, p.Extra(q)))
			}
			q.Regs = append(q.Regs, p.circle()...)
			return plain(p.Get(bytecode.Within, bytecode.Fixed, 0, p.Extra(q)))
		},
	}}
}

// kindsOf lists the kinds that the node names, which must be of one world.
func (p place) kindsOf() []bytecode.ThingID {
	among := p.things("kind", unitKinds)
	if slices.ContainsFunc(among, func(id bytecode.ThingID) bool {
		return p.Program.Things[id].Script != p.Program.Things[among[0]].Script
	}) {
		p.at("kind").problem("several World graphs have such a kind; use this node in the World graph itself")
		return among[:1]
	}
	return among
}

// oneKind is the single kind that the node names, or none after a problem.
func (p place) oneKind() bytecode.ThingID {
	among := p.kindsOf()
	if len(among) > 1 {
		p.at("kind").problem("this takes one unit kind; use a node for each")
	}
	if len(among) == 0 {
		return bytecode.None
	}
	return among[0]
}

func (p place) query() (q bytecode.Extra, among []bytecode.ThingID) {
	among, q.Whose = p.kindsOf(), bytecode.Whose(p.chosen("whose"))
	for _, id := range among {
		q.Kinds = append(q.Kinds, p.Program.Things[id].Layout.Ordinal)
	}
	var seat bytecode.Operand
	if p.has("seat") {
		seat = p.Get(bytecode.CheckSeat, bytecode.Fixed, p.as("seat", bytecode.Fixed).Reg, p.script().Seats)
	} else if q.Whose != bytecode.Anyone {
		seat = p.at("whose").seat(true)
	}
	q.Regs = []int32{seat.Reg}
	return q, among
}

// circle compiles a query's x, y and radius.
func (p place) circle() []int32 {
	var centre bytecode.Operand
	switch {
	case p.has("place"):
		centre = p.as("place", bytecode.Vec)
	case p.scope.loop != nil:
		centre = p.scope.loop.column(bytecode.XColumn, bytecode.Vec)
	case !p.mayBeInLoop():
		p.at("place").problem("outside For Each Unit, %s needs its place", p.m.decl.title)
	}
	radius := p.Constant(bytecode.Fixed, bytecode.Everywhere)
	if p.has("radius") {
		radius = p.as("radius", bytecode.Fixed)
	}
	return []int32{centre.Reg, centre.Reg + 1, radius.Reg}
}

// subject compiles the unit that a node acts on.
func (p place) subject() operand {
	at := p.at("unit")
	if !p.has("unit") {
		if p.scope.loop == nil && !p.mayBeInLoop() {
			return at.problem("outside For Each Unit, %s needs its unit", p.m.decl.title)
		}
		return p.currentUnit()
	}
	unit := p.raw("unit", false)
	if len(unit.things) > 0 && !p.isUnit(unit) {
		return at.problem("%s is %s, but a unit is needed here", p.c.nameOf(unit.things[0]), p.Program.Things[unit.things[0]].Kind)
	}
	unit.Operand = p.Convert(unit.Operand, bytecode.Ref)
	at.harvest()
	return unit
}

func (p place) spawn() {
	kind, slot := p.oneKind(), int32(-1)
	if p.feeds("unit") > 0 {
		slot = p.c.slot(p.m, "unit")
	}
	one := func() {
		owner := p.Calculate(bytecode.Max, p.seat(false), p.whole(1))
		if p.has("owner") {
			owner = p.as("owner", bytecode.Fixed)
		} else if p.scope.loop != nil {
			owner = p.seat(false)
		}
		pos := p.as("pos", bytecode.Vec)
		p.Do(bytecode.Spawn, int32(kind), slot, p.Extra(bytecode.Extra{Regs: []int32{owner.Reg, pos.Reg, pos.Reg + 1}}))
		if slot >= 0 && p.scope.loop != nil {
			p.keep(slot, p.Constant(bytecode.Ref, bytecode.Unborn(slot)))
		}
	}
	if len(p.m.from["count"]) == 0 && p.text("count") == "1" {
		one()
	} else {
		p.times(p.as("count", bytecode.Fixed), func(bytecode.Operand) {
			p.Do(bytecode.Enter)
			one()
		})
	}
	p.follow("next")
}

func (p place) writeField(op bytecode.Op, key string) {
	defer p.follow("next")
	unit, at := p.subject(), p.at("field")
	field, found := int32(0), false
	if p.text("field") != "" {
		field, found = at.fieldOf(unit.things, p.text("field"))
	}
	if !found {
		p.input(key)
		return
	}
	t := p.Program.UnitFields[field].Type
	switch {
	case field == bytecode.IDField:
		at.problem("a unit's id never changes")
	case op == bytecode.UnitAdd && (t == bytecode.Bool || t == bytecode.Ref || field == bytecode.OwnerField):
		at.problem("nothing can be added to %s; use Set Field", p.text("field"))
	}
	value := p.as(key, t)
	if field == bytecode.OwnerField {
		value = p.Get(bytecode.CheckSeat, bytecode.Fixed, value.Reg, p.script().Seats)
	}
	switch register, own := p.ownField(unit.Operand, field); {
	case !own:
		p.Hand(op, unit.Reg, value, field)
	case op == bytecode.UnitSet && p.scope.loop.spawns:
		p.Move(register, p.living(value))
	case op == bytecode.UnitSet:
		p.Move(register, value)
	case t == bytecode.Vec:
		p.Move(register, p.Calculate(bytecode.Add, register, value))
	default:
		p.CallInto(register, bytecode.Add, register, value)
	}
}

func (p place) moveToward() {
	unit := p.subject().Operand
	if len(p.Program.UnitFields) == 0 {
		p.problem("no world has units to move; add a Unit Kind")
		return
	}
	from, target := p.readUnit(unit, bytecode.PosField), p.input("target").Operand
	if other := target; other.Type == bytecode.Ref {
		target = p.If(p.Convert(other, bytecode.Bool),
			func() bytecode.Operand { return p.readUnit(other, bytecode.PosField) }, func() bytecode.Operand { return from })
	}
	target = p.Convert(target, bytecode.Vec)
	p.at("target").harvest()
	way := bytecode.Extra{Regs: []int32{from.Reg, from.Reg + 1, target.Reg, target.Reg + 1, p.as("step", bytecode.Fixed).Reg}}
	to, own := p.ownField(unit, bytecode.PosField)
	if !own {
		to = p.Register(bytecode.Vec)
	}
	arrived := p.Register(bytecode.Bool)
	if p.Do(bytecode.Toward, to.Reg, arrived.Reg, p.Extra(way)); !own {
		p.Hand(bytecode.UnitSet, unit.Reg, to, bytecode.PosField)
	}
	if p.feeds("arrived") > 0 {
		p.aim(p.Jump(bytecode.JumpIf, arrived.Reg), "arrived")
	}
	p.follow("next")
}
