package nodes

import (
	"slices"
	"strconv"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

// arenaNodes define units, their arena and their owners.
func arenaNodes() []declaration {
	return []declaration{{
		ID: "world.unitKind", Title: "Unit Kind", Keywords: "entity agent creature soldier", Kind: bytecode.UnitKind,
		Help: "A kind of unit. Each has an id, an owner, a pos and selected, and the fields that you list.",
		Inputs: ports(name("What formulas call it.").required().starting("Soldier"),
			text("fields", "Such as hp = 100, home: vec, target: ref, busy: bool. A field with no type is a fixed number."),
			choice("shape", "How it is drawn.", "circle", "square", "triangle", "diamond"),
			choice("color", "Its owner's, or one of its own.", "owner", "gray", "red", "orange", "yellow", "green", "blue", "violet"),
			number("size", "8", "How wide it is drawn."),
			text("health", "The field that its health bar shows.").advanced(),
			number("fullHealth", "", "What fills the bar. Without it, the field's starting value.").advanced()),
		Outputs: ports(pin("thing", graph.Ref, "This kind.")),
		Declare: func(p place, id bytecode.ThingID, thing *bytecode.Thing) { thing.Layout = declareLayout(p, id) },
		Define:  defineLook,
	}, {
		ID: "world.arena", Title: "Arena", Keywords: "map field board area",
		Help:   "The size of the ground that units are shown on, from vec(0, 0) at its top left. Without one, it is 1000 by 1000.",
		Inputs: ports(number("width", "1000", ""), number("height", "1000", "")),
		Define: func(p place) {
			p.CheckAlone()
			p.Script().Width, p.Script().Height = bounded(p, "width", aboveZero), bounded(p, "height", aboveZero)
		},
	}, seatsNode()}
}

// declareLayout makes a kind's columns.
func declareLayout(p place, id bytecode.ThingID) *bytecode.Layout {
	layout := &bytecode.Layout{Ordinal: uint8(len(p.Script().Kinds))}
	if p.Script().Kinds = append(p.Script().Kinds, id); len(p.Script().Kinds) > bytecode.MaxKinds {
		p.Problem(tooManyUnitKinds, bytecode.MaxKinds)
	}
	layout.Add(p.Plan.UnitField("id", bytecode.Fixed), 0)
	layout.Add(p.Plan.UnitField("owner", bytecode.Fixed), 0)
	layout.Add(p.Plan.UnitField("pos", bytecode.Vec), 0, 0)
	layout.Add(p.Plan.UnitField("selected", bytecode.Bool), 0)
	p = p.At("fields")
	fields := formula.SplitFields(p.Written())
	if len(fields) > formula.MaxFields {
		p.Problem(tooManyUnitFields, formula.MaxFields)
		return layout
	}
	for _, field := range fields {
		declareField(p, layout, field)
	}
	return layout
}

func declareField(p place, layout *bytecode.Layout, listed formula.UnitField) {
	name, start, t := listed.Name, listed.Start, bytecode.Fixed
	if i := slices.Index(valueTypeNames, formula.Fold(listed.Type)); i < 0 {
		p.Problem(unknownFieldType, listed.Type, name)
	} else if variableTypes[i] != bytecode.Number {
		t = variableTypes[i]
	}
	if !formula.IsWord(name) {
		p.Problem(badFieldName, name)
		return
	}
	field := p.Plan.UnitField(name, t)
	switch other := p.Program.UnitFields[field].Type; {
	case layout.Column(field) >= 0:
		p.Problem(repeatedField, name)
		return
	case other != t:
		p.Problem(fieldTypesDiffer, name, t, other)
		t = other
	}
	defaults := make([]num.Fixed, 1, 2)
	if listed.Starts {
		number, err := formula.ParseNumber(start)
		value, fits := number.Fixed()
		if err != nil || !fits || !t.Numeric() {
			p.Problem(badFieldStart, name, start)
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

func defineLook(p place) {
	layout := p.Thing().Layout
	layout.Shape, layout.Color = p.Choice("shape"), p.Choice("color")
	layout.Size, layout.FullHealth = bounded(p, "size", aboveZero), bounded(p, "fullHealth", aboveZero)
	if p.Text("health") == "" {
		return
	}
	at := p.At("health")
	field, found := at.FieldOf([]bytecode.ThingID{p.ThingID()}, p.Text("health"))
	switch {
	case !found:
	case field <= bytecode.SelectedField || p.Program.UnitFields[field].Type != bytecode.Fixed:
		at.Problem(badHealthField)
	case layout.FullHealth == 0 && layout.Defaults[layout.Column(field)] <= 0:
		at.Problem(noFullHealth)
	default:
		layout.Health = field
	}
}

func seatsNode() declaration {
	var counts []string
	for count := range bytecode.MaxSeats {
		counts = append(counts, strconv.Itoa(count+1))
	}
	return declaration{
		ID: "world.seats", Title: "Seats", Keywords: "players multiplayer teams sides",
		Help:   "Lets several players share the world. What is marked Per seat exists once for each, and Gold[2] is seat 2's.",
		Inputs: ports(choice("count", "How many seats there are.", counts...).starting("2")),
		Seats: func(n *graph.Node) int32 {
			return int32(max(slices.Index(counts, strings.TrimSpace(n.Values["count"])), 0) + 1)
		},
		Define: place.CheckAlone,
	}
}

var (
	tooManyUnitKinds  = reason.Declare("too_many_unit_kinds", "a world may have at most {most} unit kinds")
	tooManyUnitFields = reason.Declare("too_many_unit_fields", "a unit kind may list at most {most} fields")
	unknownFieldType  = reason.Declare("unknown_field_type", "{type:q} is not a type for the field {field}; use fixed, bool, vec or ref")
	badFieldName      = reason.Declare("bad_field_name", "{field:q} cannot name a field; use one word, and part the fields with commas")
	repeatedField     = reason.Declare("repeated_field", "this kind already has a field {field}")
	fieldTypesDiffer  = reason.Declare("field_types_differ", "{field} is {type} here, but {other} in another unit kind; one name has one type")
	badFieldStart     = reason.Declare("bad_field_start", "{field} cannot start as {text:q}; give a plain number that fits fixed point, true or false, or use Set Field after Spawn")
	badHealthField    = reason.Declare("bad_health_field", "a health bar shows one of the numbers that this kind lists in its fields")
	noFullHealth      = reason.Declare("no_full_health", "nothing says what fills the bar; give the field a starting value, as in hp = 100, or fill in Full health")
)
