package nodes

import (
	"tickloom/graph"
	"tickloom/graph/formula"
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
		id: "data.parameter", title: "Parameter", keywords: "constant setting tune slider", kind: bytecode.Parameter,
		help: "A number that the whole project can read, and that scenarios and sweeps can change.",
		inputs: ports(name("What formulas call it.").required().starting("Parameter"), number("value", "0", "Its value unless another is given."),
			number("min", "", "The least it may be.").advanced(), number("max", "", "The most it may be.").advanced()),
		outputs: ports(pin("value", graph.Number, "")),
		define: func(p place) {
			p.thing().Initial = p.setting("value")
			p.thing().Min, p.thing().Max = p.setting("min"), p.setting("max")
			p.checkRange()
		},
	}, {
		id: "data.variable", title: "Variable", keywords: "state counter flag", kind: bytecode.Variable,
		help: "A value that Set Variable can change.",
		inputs: ports(name("What formulas call it.").required().starting("Variable"),
			choice("type", "What it holds.", valueTypeNames...),
			formulaPort("initial", graph.Any, "", "Its value at the start; without one, zero or none.").typedBy("type"), perSeat),
		outputs: ports(pin("value", graph.Any, "").typedBy("type")),
		define: func(p place) {
			p.thing().Initial = p.code("initial", p.thing().Type)
		},
	}, {
		id: "data.formula", title: "Formula", keywords: "expression math calculate", kind: bytecode.Formula,
		help: "Works out a formula. With a name, other formulas can read it and factors can target it.",
		inputs: ports(field("formula", graph.FormulaField, "Such as a * 2 + Gold.").reading("a", "b", "c", "d").required().starting("0"),
			argument("a"), argument("b"), argument("c").advanced(), argument("d").advanced(),
			name("What other formulas call it.").advanced(), perSeat),
		outputs: ports(pin("value", graph.Any, "")),
		value: func(p place, _ string) operand {
			return p.boosted(p.input("formula"))
		},
	}, {
		id: "data.table", title: "Table", keywords: "spreadsheet csv grid rows",
		help:    "Rows from a spreadsheet. Wired to a definition, it makes one a row.",
		inputs:  ports(name("What formulas call the whole group.").starting("Table")),
		outputs: ports(pin("rows", graph.Rows, "")),
	}}
}

// groupNodes are the node forms of sum and count.
func groupNodes() []declaration {
	among := things("among", "Things, or a Table of them.").required()
	total := ports(pin("value", graph.Number, ""))
	return []declaration{{
		id: "data.sum", title: "Sum", keywords: "total group", function: "sum(group, value)",
		help:    "Adds a formula up over a group or a Table, as in sum(Buildings, item.owned), or for short sum(Buildings.owned).",
		inputs:  ports(among, number("each", "0", "What one item counts for.").reading("item").starting("item.owned")),
		outputs: total,
		value: func(p place, _ string) operand {
			return p.totalOver("among", func(member place) bytecode.Operand { return member.as("each", bytecode.Number) })
		},
	}, {
		id: "data.count", title: "Count", keywords: "how many group", function: "count(group, where)",
		help:    "Counts the members of a group or a Table: all, or those for which a condition is true.",
		inputs:  ports(among, yesNo("where", "true", "Which items count.").reading("item")),
		outputs: total,
		value: func(p place, _ string) operand {
			return p.totalOver("among", func(member place) bytecode.Operand { return member.as("where", bytecode.Bool) })
		},
	}}
}

// checkRange reports a parameter whose own value is outside its min and max, where they are plain numbers.
func (p place) checkRange() {
	value, err := formula.ParseNumber(p.text("value"))
	for i, key := range []string{"min", "max"} {
		side := 2*i - 1
		limit, limitErr := formula.ParseNumber(p.text(key))
		if err == nil && limitErr == nil && len(p.m.from["value"])+len(p.m.from[key]) == 0 && value.Cmp(limit) == side {
			p.at("value").problem("%s is beyond this parameter's %s of %s", value, key, limit)
		}
	}
}
