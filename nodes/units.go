package nodes

import (
	"slices"

	"tickloom/graph"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

func fixed(key, fallback, help string) port { return formulaPort(key, graph.Fixed, fallback, help) }

// unitNodes make, change and remove units.
func unitNodes() []declaration {
	kind := things("kind", "A Unit Kind.").single().required()
	whom := formulaPort("unit", graph.Ref, "", "Which unit. Inside For Each Unit, the current one unless another is given.")
	fieldName := text("field", "The field's name, such as hp.").required()
	return []declaration{{
		ID: "gameplay.spawn", Title: "Spawn", Keywords: "create unit add train",
		Help: "Makes units. Inside For Each Unit they appear after the loop, with what Set Field has given them.",
		Inputs: ports(flowIn, kind, formulaPort("pos", graph.Vec, "vec(0, 0)", "Where. It is read again for each unit.").starting("vec(0, 0)"),
			fixed("count", "1", "How many."),
			fixed("owner", "", "A seat, or 0 for nobody. Without one, the acting seat, else the first.").advanced()),
		Outputs: ports(flowOut, pin("unit", graph.Ref, "The last one made.")),
		Does:    bytecode.Spawn,
		Act:     spawn,
	}, {
		ID: "gameplay.despawn", Title: "Despawn", Keywords: "kill remove destroy unit",
		Help:    "Removes a unit. Refs to it become none.",
		Inputs:  ports(flowIn, whom),
		Outputs: ports(flowOut),
		Act: func(p acting) {
			p.Plan.Do(bytecode.Despawn, subject(p.Place).ID)
			p.Follow("next")
		},
	}, {
		ID: "gameplay.eachUnit", Title: "For Each Unit", Keywords: "loop all units behaviour",
		Help: "Runs its body for all units of a kind at once. Each sees its own writes, and all else as it was when the loop began.",
		Inputs: ports(flowIn, kind,
			choice("whose", "Whose units, as the acting seat sees it. Selected means its own that it has selected.",
				append(slices.Clone(bytecode.WhoseNames), "selected")...),
			yesNo("where", "true", "Only units for which this is true run.").reading("unit").advanced()),
		Outputs: ports(flow("body", "Runs for each unit. Formulas read its fields as unit.hp."),
			pin("unit", graph.Ref, "The current unit.").advanced(), flow("next", "Runs once all writes are applied.")),
		Does:  bytecode.EachUnit,
		Inner: []string{"body"},
		Act: func(p acting) {
			p.EachUnit(oneKind(p.Place), "body", passOver)
			p.Follow("next")
		},
	}, {
		ID: "gameplay.setField", Title: "Set Field", Keywords: "unit assign write",
		Help:    "Stores a value in a unit's field. With none for the unit, it does nothing.",
		Inputs:  ports(flowIn, fieldName, formulaPort("value", graph.Any, "", "The new value."), whom),
		Outputs: ports(flowOut),
		Act:     func(p acting) { writeField(p, bytecode.UnitSet, "value") },
	}, {
		ID: "gameplay.addToField", Title: "Add To Field", Keywords: "unit damage heal increase",
		Help:    "Adds to a unit's field. What several units add to one unit all counts.",
		Inputs:  ports(flowIn, fieldName, formulaPort("amount", graph.Quantity, "", "A number, or a vector for a vector.").starting("1"), whom),
		Outputs: ports(flowOut),
		Act:     func(p acting) { writeField(p, bytecode.UnitAdd, "amount") },
	}, {
		ID: "gameplay.moveToward", Title: "Move Toward", Keywords: "unit walk chase flee go",
		Help: "Moves a unit one step in a straight line, and never past its target.",
		Inputs: ports(flowIn, formulaPort("target", graph.Any, "", "A point, or a unit. With none, it stays where it is and has arrived.").required(),
			fixed("step", "0", "How far it goes this time. A negative step moves it away.").starting("1"), whom.advanced()),
		Outputs: ports(flowOut, flow("arrived", "If it is wired, runs in place of Next when the unit is on its target.")),
		Act:     moveToward,
	}}
}

// kindsOf lists the kinds that the node names, which must be of one world.
func kindsOf(p place) []bytecode.ThingID {
	among := p.Things("kind", bytecode.Spawnable)
	if slices.ContainsFunc(among, func(id bytecode.ThingID) bool {
		return p.Program.Things[id].Script != p.Program.Things[among[0]].Script
	}) {
		p.At("kind").Problem(kindInSeveralWorlds)
		return among[:1]
	}
	return among
}

// oneKind is the single kind that the node names, or none after a problem.
func oneKind(p place) bytecode.ThingID {
	among := kindsOf(p)
	if len(among) > 1 {
		p.At("kind").Problem(severalUnitKinds)
	}
	if len(among) == 0 {
		return bytecode.None
	}
	return among[0]
}

// subject plans the unit that a node acts on.
func subject(p place) operand {
	at := p.At("unit")
	if !p.Has("unit") {
		if p.Loop() == nil && !p.MayBeInLoop() {
			return at.Problem(unitNeeded, p.Node.Title)
		}
		return p.CurrentUnit()
	}
	unit := p.Raw("unit", false)
	if len(unit.Things) > 0 && !p.IsUnit(unit) {
		return at.Problem(notAUnit, p.NameOf(unit.Things[0]), p.Program.Things[unit.Things[0]].Kind)
	}
	unit.Value = p.Plan.Convert(unit.Value, bytecode.Ref)
	at.Harvest()
	return unit
}

func spawn(p acting) {
	kind, slot := oneKind(p.Place), int32(-1)
	if p.Feeds("unit") > 0 {
		slot = p.Slot("unit")
	}
	one := func() {
		owner := p.Plan.Calculate(bytecode.Max, p.Seat(false), p.Plan.Whole(1))
		if p.Has("owner") {
			owner = p.As("owner", bytecode.Fixed)
		} else if p.Loop() != nil {
			owner = p.Seat(false)
		}
		pos := p.As("pos", bytecode.Vec)
		p.Plan.Do(bytecode.Spawn, int32(kind), slot, p.Plan.Extra(plan.Extra{Values: []plan.Value{owner, pos.Part(0), pos.Part(1)}}))
		if slot >= 0 && p.Loop() != nil {
			p.Keep(slot, p.Plan.Constant(bytecode.Ref, bytecode.Unborn(slot)))
		}
	}
	if !p.Wired("count") && p.Text("count") == "1" {
		one()
	} else {
		p.Plan.Times(p.As("count", bytecode.Fixed), func(plan.Value) {
			p.Plan.Do(bytecode.Enter)
			one()
		})
	}
	p.Follow("next")
}

func writeField(p acting, op bytecode.Op, key string) {
	defer p.Follow("next")
	unit, at := subject(p.Place), p.At("field")
	field, found := int32(0), false
	if p.Text("field") != "" {
		field, found = at.FieldOf(unit.Things, p.Text("field"))
	}
	if !found {
		p.Input(key)
		return
	}
	t := p.Program.UnitFields[field].Type
	switch {
	case field == bytecode.IDField:
		at.Problem(unitIDFixed)
	case op == bytecode.UnitAdd && (t == bytecode.Bool || t == bytecode.Ref || field == bytecode.OwnerField):
		at.Problem(fieldNotAddable, p.Text("field"))
	}
	value := p.As(key, t)
	if field == bytecode.OwnerField {
		value = p.Plan.Get(bytecode.CheckSeat, bytecode.Fixed, value.ID, p.Script().Seats)
	}
	switch kept, own := p.OwnField(unit.Value, field); {
	case !own:
		p.Plan.Hand(op, unit.ID, value, field)
	case op == bytecode.UnitSet && p.Loop().Spawns:
		p.Plan.Move(kept, p.Plan.Living(value))
	case op == bytecode.UnitSet:
		p.Plan.Move(kept, value)
	case t == bytecode.Vec:
		p.Plan.Move(kept, p.Plan.Calculate(bytecode.Add, kept, value))
	default:
		p.Plan.CallInto(kept, bytecode.Add, kept, value)
	}
}

func moveToward(p acting) {
	unit := subject(p.Place).Value
	if len(p.Program.UnitFields) == 0 {
		p.Problem(noUnitsToMove)
		return
	}
	from, target := p.ReadUnit(unit, bytecode.PosField), p.Input("target").Value
	if other := target; other.Type == bytecode.Ref {
		target = p.Plan.If(p.Plan.Convert(other, bytecode.Bool),
			func() plan.Value { return p.ReadUnit(other, bytecode.PosField) }, func() plan.Value { return from })
	}
	target = p.Plan.Convert(target, bytecode.Vec)
	p.At("target").Harvest()
	way := plan.Extra{Values: []plan.Value{from.Part(0), from.Part(1), target.Part(0), target.Part(1), p.As("step", bytecode.Fixed)}}
	to, own := p.OwnField(unit, bytecode.PosField)
	if !own {
		to = p.Plan.New(bytecode.Vec)
	}
	arrived := p.Plan.New(bytecode.Bool)
	if p.Plan.Do(bytecode.Toward, to.ID, arrived.ID, p.Plan.Extra(way)); !own {
		p.Plan.Hand(bytecode.UnitSet, unit.ID, to, bytecode.PosField)
	}
	if p.Feeds("arrived") > 0 {
		p.Aim(p.Plan.Jump(bytecode.JumpIf, arrived.ID), "arrived")
	}
	p.Follow("next")
}

// passOver plans the jumps of the units that a loop leaves out.
func passOver(p place) (jumps []plan.Label) {
	unless := func(condition plan.Value) { jumps = append(jumps, p.Plan.Jump(bytecode.JumpUnless, condition.ID)) }
	switch loop := p.Loop(); p.Choice("whose") {
	case "selected":
		unless(loop.Column(bytecode.SelectedColumn, bytecode.Bool))
		fallthrough
	case "mine":
		unless(loop.OwnedBy(p.Actor(true)))
	case "enemy":
		unless(p.Plan.Not(loop.OwnedBy(p.Plan.Whole(0))))
		unless(p.Plan.Not(loop.OwnedBy(p.Actor(true))))
	}
	if where := p.As("where", bytecode.Bool); !where.Constant || p.Plan.FixedOf(where) == 0 {
		unless(where)
	}
	return jumps
}

var (
	kindInSeveralWorlds = reason.Declare("kind_in_several_worlds", "several World graphs have such a kind; use this node in the World graph itself")
	severalUnitKinds    = reason.Declare("several_unit_kinds", "this takes one unit kind; use a node for each")
	unitNeeded          = reason.Declare("unit_needed", "outside For Each Unit, {title} needs its unit")
	notAUnit            = reason.Declare("not_a_unit", "{name} is {kind}, but a unit is needed here")
	unitIDFixed         = reason.Declare("unit_id_fixed", "a unit's id never changes")
	fieldNotAddable     = reason.Declare("field_not_addable", "nothing can be added to {field}; use Set Field")
	noUnitsToMove       = reason.Declare("no_units_to_move", "no world has units to move; add a Unit Kind")
)
