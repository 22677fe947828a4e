package check

import (
	"slices"

	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// UnitField gives each name of a field one index, and so one type, in the whole project.
// That lets a formula read unit.target.hp without knowing the target's kind.
func (b *Planner) UnitField(name string, t bytecode.Type) int32 {
	return intern(b.fields, &b.plan.Program.UnitFields, formula.Fold(name), bytecode.UnitField{Name: name, Type: t})
}

// FieldOf finds a field that one of some kinds has or, with none given, any kind. Else it reports a problem.
func (p Place) FieldOf(among []bytecode.ThingID, name string) (field int32, found bool) {
	field, found = p.Plan.fields[formula.Fold(name)]
	has := func(field int32) bool {
		return len(among) == 0 || slices.ContainsFunc(among, func(id bytecode.ThingID) bool { return p.Program.Things[id].Layout.Column(field) >= 0 })
	}
	if found && has(field) {
		return field, true
	}
	hint := p.c.suggest(name, func() (names []string) {
		for i, f := range p.Program.UnitFields {
			if has(int32(i)) {
				names = append(names, f.Name)
			}
		}
		return names
	})
	if len(among) == 0 {
		p.Problem(unknownUnitField, name, hint)
	} else {
		p.Problem(kindLacksField, p.c.nameOf(among[0]), name, hint)
	}
	return 0, false
}

// IsUnit reports whether a ref is known to be to a unit. Its things are then the kinds that it may be of.
func (p Place) IsUnit(o Operand) bool {
	return len(o.Things) > 0 && p.Program.Things[o.Things[0]].Kind == bytecode.UnitKind && !o.Constant
}

// unitFieldOf plans ref.name, unless that can only be a thing's field.
func (p reader) unitFieldOf(base Operand, name string) (o Operand, handled bool) {
	field, known := p.Plan.fields[formula.Fold(name)]
	ofThings := slices.Index(bytecode.FieldNames, formula.Fold(name))
	switch {
	case p.IsUnit(base) && (known || bytecode.Field(ofThings) != bytecode.Count):
		if field, known = p.FieldOf(base.Things, name); !known {
			return Operand{}, true
		}
	case len(base.Things) > 0 || !known:
		return Operand{}, false
	case slices.Contains(ruling, formula.Fold(name)) && p.Program.UnitFields[field].Type.Numeric():
		isThing := p.Plan.If(p.Plan.Convert(base.Value, bytecode.Bool), func() plan.Value {
			return p.Plan.Compare(bytecode.Less, plan.Value{Type: bytecode.Fixed, ID: base.ID}, p.Plan.Whole(1))
		}, p.Plan.Always(false))
		return Plain(p.Plan.If(isThing,
			func() plan.Value { return p.readField(base, bytecode.Field(ofThings)) },
			func() plan.Value { return p.ReadUnit(base.Value, field) })), true
	}
	return Plain(p.ReadUnit(base.Value, field)), true
}

// ReadUnit plans a field of a unit. The current unit's own are at hand.
func (p Place) ReadUnit(unit plan.Value, field int32) plan.Value {
	value, own := p.OwnField(unit, field)
	if !own {
		value = p.Plan.Get(bytecode.UnitRead, value.Type, unit.ID, field)
	}
	switch {
	case field == bytecode.IDField:
		return p.Plan.Calculate(bytecode.Floor, value)
	case field == bytecode.SelectedField && own && p.Script().Seats > 1:
		// A flow that acts for a seat sees no other seat's selection, so no order can reach another's units.
		actor := p.Actor(false)
		mine := func() plan.Value { return p.Loop().OwnedBy(actor) }
		return p.Plan.If(value, func() plan.Value { return p.Plan.If(p.Plan.Convert(actor, bytecode.Bool), mine, p.Plan.Always(true)) }, p.Plan.Always(false))
	}
	return p.Plan.Living(value)
}

// OwnField gives the value that stands for a field, if the unit is the current one. Either way, it gives the field's type.
func (p Place) OwnField(unit plan.Value, field int32) (value plan.Value, own bool) {
	t, loop := p.Program.UnitFields[field].Type, p.scope.loop
	if loop == nil || unit.ID != loop.Own || loop.layout.Column(field) < 0 {
		return plan.Value{Type: t}, false
	}
	return loop.Column(loop.layout.Column(field), t), true
}

// Living makes a value that has been kept none, if it is a ref to a unit that has gone since.
func (b *Planner) Living(o plan.Value) plan.Value {
	if o.Type != bytecode.Ref || len(b.plan.Program.UnitFields) == 0 {
		return o
	}
	return b.Get(bytecode.Living, bytecode.Ref, o.ID)
}

var (
	unknownUnitField = reason.Declare("unknown_unit_field", "no unit kind has a field {field:q}{hint}")
	kindLacksField   = reason.Declare("kind_lacks_field", "{name} has no field {field:q}{hint}")
)
