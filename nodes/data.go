package nodes

import (
	"slices"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/check"
	"tickloom/sim/bytecode"
)

// valueTypeNames are the types that a variable or a signal can hold.
var valueTypeNames = []string{"number", "fixed", "bool", "vec", "ref"}

// dataNodes hold and name values.
func dataNodes() []declaration {
	argument := func(key string) port {
		p := formulaPort(key, graph.Any, "", "The formula reads this as "+key+".")
		p.Label = key
		return p
	}
	return []declaration{{
		ID: "data.parameter", Title: "Parameter", Keywords: "constant setting tune slider", Kind: bytecode.Parameter,
		Help: "A number that the whole project can read, and that scenarios and sweeps can change.",
		Inputs: ports(name("What formulas call it.").required().starting("Parameter"), number("value", "0", "Its value unless another is given."),
			number("min", "", "The least it may be.").advanced(), number("max", "", "The most it may be.").advanced()),
		Outputs: ports(pin("value", graph.Number, "")),
		Define: func(p place) {
			p.Thing().Initial = setting(p, "value")
			p.Thing().Min, p.Thing().Max = setting(p, "min"), setting(p, "max")
			checkRange(p)
		},
	}, {
		ID: "data.variable", Title: "Variable", Keywords: "state counter flag", Kind: bytecode.Variable,
		Help: "A value that Set Variable can change. With a description, an icon or a section, players see it beside the resources.",
		Inputs: ports(name("What formulas call it.").required().starting("Variable"),
			choice("type", "What it holds.", valueTypeNames...),
			formulaPort("initial", graph.Any, "", "Its value at the start; without one, zero or none.").typedBy("type"), description, icon, heading, perSeat),
		Outputs: ports(pin("value", graph.Any, "").typedBy("type")),
		Declare: func(p place, _ bytecode.ThingID, thing *bytecode.Thing) { thing.Type = chosenType(p) },
		Define: func(p place) {
			p.Thing().Initial = p.Code("initial", p.Thing().Type)
			defineListing(p)
		},
	}, {
		ID: "data.formula", Title: "Formula", Keywords: "expression math calculate", Kind: bytecode.Formula,
		Help: "Works out a formula. With a name, other formulas can read it and factors can target it.",
		Inputs: ports(field("formula", graph.FormulaField, "Such as a * 2 + Gold.").reading("a", "b", "c", "d").required().starting("0"),
			argument("a"), argument("b"), argument("c").advanced(), argument("d").advanced(),
			name("What other formulas call it.").advanced(), perSeat),
		Outputs: ports(pin("value", graph.Any, "")),
		Value: func(p place, _ string) operand {
			return p.Boosted(p.Input("formula"))
		},
	}, {
		ID: "data.table", Title: "Table", Keywords: "spreadsheet csv grid rows", Role: check.HoldsRows,
		Help: "Rows from a spreadsheet. Wired to a definition, it makes one a row.",
		Inputs: ports(name("What formulas call the whole group.").starting("Table"),
			text(graph.MatchingKey, "The columns that fill inputs of another name, as in cost: BaseCost, rate: Income.").advanced()),
		Outputs: ports(pin("rows", graph.Rows, "")),
	}}
}

// checkRange reports a parameter whose own value is outside its min and max, where they are plain numbers.
func checkRange(p place) {
	value, err := formula.ParseNumber(p.Text("value"))
	for i, key := range []string{"min", "max"} {
		side := 2*i - 1
		limit, limitErr := formula.ParseNumber(p.Text(key))
		if err == nil && limitErr == nil && !p.Wired("value") && !p.Wired(key) && value.Cmp(limit) == side {
			p.At("value").Problem(parameterOutOfRange, value, key, limit)
		}
	}
}

var variableTypes = []bytecode.Type{bytecode.Number, bytecode.Fixed, bytecode.Bool, bytecode.Vec, bytecode.Ref}

// chosenType is the type that a variable or an On Signal has chosen.
func chosenType(p place) bytecode.Type {
	return variableTypes[slices.Index(valueTypeNames, p.Choice("type"))]
}

// setting is [check.Place.Code] for a parameter's input.
func setting(p place, key string) bytecode.Code {
	code := p.Code(key, bytecode.Number)
	if p.Plan.Planned(code).Traits != 0 {
		p.At(key).Problem(parameterNotConstant)
	}
	return code
}

var (
	parameterOutOfRange  = reason.Declare("parameter_out_of_range", "{value} is beyond this parameter's {bound} of {limit}")
	parameterNotConstant = reason.Declare("parameter_not_constant", "a parameter can be worked out only from numbers and other parameters")
)
