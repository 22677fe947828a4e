package nodes

import (
	"tickloom/graph"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// groupNodes are the node forms of the functions that go over a group.
func groupNodes() []declaration {
	among := things("among", "Things, or a Table.").required()
	total := func(function, title, keywords, help string, fn bytecode.Fn) declaration {
		return declaration{
			ID: "data." + function, Title: title, Keywords: keywords, Function: function + "(group, value)", Help: help,
			Inputs:  ports(among, number("each", "0", "What one item counts for.").reading("item").starting("item.owned")),
			Outputs: ports(pin("value", graph.Number, "")),
			Value: func(p place, _ string) operand {
				return p.TotalOver("among", fn, func(member place) plan.Value { return member.As("each", bytecode.Number) })
			},
		}
	}
	return []declaration{
		total("sum", "Sum", "total group",
			"Adds a formula up over a group or a Table, as in sum(Buildings, item.owned), or for short sum(Buildings.owned).", bytecode.Add),
		total("product", "Product", "multiply group", "Multiplies a formula together over a group or a Table. With no members it is 1.", bytecode.Mul),
		total("least", "Least", "minimum lowest group", "The least that a formula is over a group or a Table. With no members it is 0.", bytecode.Min),
		total("greatest", "Greatest", "maximum highest group", "The most that a formula is over a group or a Table. With no members it is 0.", bytecode.Max),
		{
			ID: "data.count", Title: "Count", Keywords: "how many group", Function: "count(group, where)",
			Help:    "Counts the members of a group or a Table: all, or those for which a condition is true.",
			Inputs:  ports(among, yesNo("where", "true", "Which items count.").reading("item")),
			Outputs: ports(pin("value", graph.Number, "")),
			Value: func(p place, _ string) operand {
				return p.TotalOver("among", bytecode.Add, func(member place) plan.Value { return member.As("where", bytecode.Bool) })
			},
		},
		{
			ID: "data.lookup", Title: "Look Up", Keywords: "vlookup find threshold table row", Function: "lookup(group, where, value, otherwise)",
			Help: "The value of the last row that passes, as in lookup(Levels, row.xp <= Xp, row.level). If none does, it is otherwise, or without that the run fails.",
			Inputs: ports(among, yesNo("where", "true", "Which rows pass.").reading("item"),
				formulaPort("each", graph.Any, "0", "What a row gives.").reading("item"),
				formulaPort("otherwise", graph.Any, "", "What it gives if no row passes.").advanced()),
			Outputs: ports(pin("value", graph.Any, "")),
			Value:   func(p place, _ string) operand { return p.LookUp("among", "where", "each", "otherwise") },
		},
	}
}
