package nodes

import (
	"slices"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

var unitKinds = kinds{"a unit kind", []bytecode.Kind{bytecode.UnitKind}}

// arenaNodes define units, their arena and their owners.
func arenaNodes() []declaration {
	return []declaration{{
		id: "world.unitKind", title: "Unit Kind", keywords: "entity agent creature soldier", kind: bytecode.UnitKind,
		help: "A kind of unit. Each has an id, an owner, a pos and selected, and the fields that you list.",
		inputs: ports(name("What formulas call it.").required().starting("Soldier"),
			text("fields", "Such as hp = 100, home: vec, target: ref, busy: bool. A field with no type is a fixed number."),
			choice("shape", "How it is drawn.", "circle", "square", "triangle", "diamond"),
			choice("color", "Its owner's, or one of its own.", "owner", "gray", "red", "orange", "yellow", "green", "blue", "violet"),
			number("size", "8", "How wide it is drawn."),
			text("health", "The field that its health bar shows.").advanced(),
			number("fullHealth", "", "What fills the bar. Without it, the field's starting value.").advanced()),
		outputs: ports(pin("thing", graph.Ref, "This kind.")),
		define:  place.defineLook,
	}, {
		id: "world.arena", title: "Arena", keywords: "map field board area",
		help:   "The size of the ground that units are shown on, from vec(0, 0) at its top left. Without one, it is 1000 by 1000.",
		inputs: ports(number("width", "1000", ""), number("height", "1000", "")),
		define: func(p place) {
			p.checkAlone()
			p.script().Width, p.script().Height = p.bounded("width", aboveZero), p.bounded("height", aboveZero)
		},
	}, seatsNode()}
}

// unitField gives each name of a field one index, and so one type, in the whole project.
// That lets a formula read unit.target.hp without knowing the target's kind.
func (c *compiler) unitField(name string, t bytecode.Type) int32 {
	index, known := c.fieldIndex[formula.Fold(name)]
	if !known {
		index = int32(len(c.program.UnitFields))
		c.fieldIndex[formula.Fold(name)], c.program.UnitFields = index, append(c.program.UnitFields, bytecode.UnitField{Name: name, Type: t})
	}
	return index
}

// declareLayout makes a kind's columns.
func (p place) declareLayout(id bytecode.ThingID) *bytecode.Layout {
	layout := &bytecode.Layout{Ordinal: uint8(len(p.script().Kinds))}
	if p.script().Kinds = append(p.script().Kinds, id); len(p.script().Kinds) > bytecode.MaxKinds {
		p.problem("a world may have at most %d unit kinds", bytecode.MaxKinds)
	}
	layout.Add(p.c.unitField("id", bytecode.Fixed), 0)
	layout.Add(p.c.unitField("owner", bytecode.Fixed), 0)
	layout.Add(p.c.unitField("pos", bytecode.Vec), 0, 0)
	layout.Add(p.c.unitField("selected", bytecode.Bool), 0)
	p = p.at("fields")
	fields := formula.SplitFields(p.source.text)
	if len(fields) > formula.MaxFields {
		p.problem("a unit kind may list at most %d fields", formula.MaxFields)
		return layout
	}
	for _, field := range fields {
		p.declareField(layout, field)
	}
	return layout
}

func (p place) declareField(layout *bytecode.Layout, listed formula.UnitField) {
	name, start, t := listed.Name, listed.Start, bytecode.Fixed
	if i := slices.Index(valueTypeNames, formula.Fold(listed.Type)); i < 0 {
		p.problem("%q is not a type for the field %s; use fixed, bool, vec or ref", listed.Type, name)
	} else if variableTypes[i] != bytecode.Number {
		t = variableTypes[i]
	}
	if !formula.IsWord(name) {
		p.problem("%q cannot name a field; use one word, and part the fields with commas", name)
		return
	}
	field := p.c.unitField(name, t)
	switch other := p.Program.UnitFields[field].Type; {
	case layout.Column(field) >= 0:
		p.problem("this kind already has a field %s", name)
		return
	case other != t:
		p.problem("%s is %s here, but %s in another unit kind; one name has one type", name, t, other)
		t = other
	}
	defaults := make([]num.Fixed, 1, 2)
	if listed.Starts {
		number, err := formula.ParseNumber(start)
		value, fits := number.Fixed()
		if err != nil || !fits || !t.Numeric() {
			p.problem("%s cannot start as %q; give a plain number that fits fixed point, true or false, or use Set Field after Spawn", name, start)
		}
		if defaults[0] = value; t == bytecode.Bool {
			defaults[0] = bytecode.Truth(value != 0)
		}
	}
	if t == bytecode.Vec {
		defaults = append(defaults, 0)
	}
	layout.Add(field, defaults...)
}

func (p place) defineLook() {
	layout := p.thing().Layout
	layout.Shape, layout.Color = p.choice("shape"), p.choice("color")
	layout.Size, layout.FullHealth = p.bounded("size", aboveZero), p.bounded("fullHealth", aboveZero)
	if p.text("health") == "" {
		return
	}
	at := p.at("health")
	field, found := at.fieldOf([]bytecode.ThingID{p.scope.thing}, p.text("health"))
	switch {
	case !found:
	case field <= bytecode.SelectedField || p.Program.UnitFields[field].Type != bytecode.Fixed:
		at.problem("a health bar shows one of the numbers that this kind lists in its fields")
	case layout.FullHealth == 0 && layout.Defaults[layout.Column(field)] <= 0:
		at.problem("nothing says what fills the bar; give the field a starting value, as in hp = 100, or fill in Full health")
	default:
		layout.Health = field
	}
}

// fieldOf finds a field that one of some kinds has or, with none given, any kind. Else it reports a problem.
func (p place) fieldOf(among []bytecode.ThingID, name string) (field int32, found bool) {
	field, found = p.c.fieldIndex[formula.Fold(name)]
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
		p.problem("no unit kind has a field %q%s", name, hint)
	} else {
		p.problem("%s has no field %q%s", p.c.nameOf(among[0]), name, hint)
	}
	return 0, false
}

// isUnit reports whether a ref is known to be to a unit. Its things are then the kinds that it may be of.
func (p place) isUnit(o operand) bool {
	return len(o.things) > 0 && p.Program.Things[o.things[0]].Kind == bytecode.UnitKind && !o.Constant
}

// unitFieldOf compiles ref.name, unless that can only be a thing's field.
func (p place) unitFieldOf(base operand, name string) (o operand, handled bool) {
	field, known := p.c.fieldIndex[formula.Fold(name)]
	ofThings := slices.Index(bytecode.FieldNames, formula.Fold(name))
	switch {
	case p.isUnit(base) && (known || bytecode.Field(ofThings) != bytecode.Count):
		if field, known = p.fieldOf(base.things, name); !known {
			return operand{}, true
		}
	case len(base.things) > 0 || !known:
		return operand{}, false
	case ofThings >= 0 && p.Program.UnitFields[field].Type.Numeric():
		isThing := p.If(p.Convert(base.Operand, bytecode.Bool), func() bytecode.Operand {
			return p.Compare(bytecode.Less, bytecode.Operand{Type: bytecode.Fixed, Reg: base.Reg}, p.whole(1))
		}, p.always(false))
		return plain(p.If(isThing,
			func() bytecode.Operand { return p.readField(base, bytecode.Field(ofThings)) },
			func() bytecode.Operand { return p.readUnit(base.Operand, field) })), true
	}
	return plain(p.readUnit(base.Operand, field)), true
}

// readUnit compiles a field of a unit. The current unit's own are registers.
func (p place) readUnit(unit bytecode.Operand, field int32) bytecode.Operand {
	value, own := p.ownField(unit, field)
	if !own {
		value = p.Get(bytecode.UnitRead, value.Type, unit.Reg, field)
	}
	switch {
	case field == bytecode.IDField:
		return p.Calculate(bytecode.Floor, value)
	case field == bytecode.SelectedField && own && p.script().Seats > 1:
		// A flow that acts for a seat sees no other seat's selection, so no order can reach another's units.
		actor := p.actor(false)
		mine := func() bytecode.Operand { return p.owns(actor) }
		return emitAnd(p, []bytecode.Lazy{func() bytecode.Operand { return value }, func() bytecode.Operand {
			return p.If(p.Convert(actor, bytecode.Bool), mine, p.always(true))
		}})
	}
	return p.living(value)
}

// ownField gives a field's register, if the unit is the current one. Either way, it gives the field's type.
func (p place) ownField(unit bytecode.Operand, field int32) (register bytecode.Operand, own bool) {
	t, loop := p.Program.UnitFields[field].Type, p.scope.loop
	if loop == nil || unit.Reg != loop.Own || loop.layout.Column(field) < 0 {
		return bytecode.Operand{Type: t}, false
	}
	return loop.column(loop.layout.Column(field), t), true
}

// living makes a value that has been kept none, if it is a ref to a unit that has gone since.
func (p place) living(o bytecode.Operand) bytecode.Operand {
	if o.Type != bytecode.Ref || len(p.Program.UnitFields) == 0 {
		return o
	}
	return p.Get(bytecode.Living, bytecode.Ref, o.Reg)
}
