package nodes

import (
	"slices"

	"tickloom/graph"
	"tickloom/sim/bytecode"
)

// playNodes change the world and report on it.
func playNodes() []declaration {
	choosing := ports(things("among", "Generators and upgrades, or a Table of them.").required(),
		choice("by", "Which one wins. Ties go to the first.", bytecode.RankingNames...),
		number("score", "0", "With by set to score, the greatest wins.").reading("item").advanced())
	where := yesNo("where", "true", "Only items for which this is true count.").reading("item").advanced()
	report := formulaPort("value", graph.Any, "0", `A formula, or text in "quotes".`)
	variable := things("variable", "Its name, or a wire from it.").typed(graph.Any).single().required()
	return []declaration{{
		id: "gameplay.set", title: "Set Variable", keywords: "assign store",
		help:    "Stores a value in a variable.",
		inputs:  ports(flowIn, variable, formulaPort("value", graph.Any, "", "The new value.")),
		outputs: ports(flowOut),
		act:     func(p place) { p.assign(bytecode.StoreAt, "value") },
	}, {
		id: "gameplay.addToVariable", title: "Add To Variable", keywords: "increase increment count tally",
		help:    "Adds to a variable. Inside For Each Unit, what every unit adds counts.",
		inputs:  ports(flowIn, variable, formulaPort("amount", graph.Quantity, "", "A number, or a vector for a vector.").starting("1")),
		outputs: ports(flowOut),
		act:     func(p place) { p.assign(bytecode.Increase, "amount") },
	}, {
		id: "gameplay.change", title: "Change Resource", keywords: "add give spend take",
		help:    "Adds to a resource, or with a negative amount takes from it.",
		inputs:  ports(flowIn, things("resource", "Which resource.").required(), number("amount", "0", "").starting("1")),
		outputs: ports(flowOut),
		act: func(p place) {
			amount := p.as("amount", bytecode.Number)
			p.eachRef("resource", stocks, func(ref bytecode.Operand) { p.Do(bytecode.Change, ref.Reg, amount.Reg) })
			p.follow("next")
		},
	}, {
		id: "gameplay.pick", title: "Pick", keywords: "choose best cheapest",
		help:    "Chooses one item, leaving out those that are locked, at their max, or priced above their currency's cap.",
		inputs:  slices.Concat(ports(flowIn), choosing, ports(where)),
		outputs: ports(flowOut, pin("item", graph.Ref, "The one chosen."), flow("none", "Runs when there is nothing to choose.")),
		act: func(p place) {
			p.Do(bytecode.Pick, p.picker())
			p.give("item")
			p.fork(p.Convert(p.Get(bytecode.Take, bytecode.Ref), bytecode.Bool), "next", "none")
		},
	}, {
		id: "gameplay.buy", title: "Buy", keywords: "purchase",
		help: "Buys all of a count, or nothing.",
		inputs: ports(flowIn, things("item", "A generator or an upgrade.").single().required(),
			number("count", "1", "How many, or max.").reading("max"),
			yesNo("saveUp", "false", "Waits until it can be bought.")),
		outputs: ports(flowOut, pin("bought", graph.Number, "How many were bought."), flow("failed", "Runs when nothing was bought.")),
		act: func(p place) {
			p.Suspend(bytecode.Buy, p.oneRef("item", items).Reg, p.buyCount(), p.as("saveUp", bytecode.Bool).Reg)
			p.give("bought")
			p.fork(p.Convert(p.Get(bytecode.Take, bytecode.Number), bytecode.Bool), "next", "failed")
		},
	}, {
		id: "gameplay.autoBuy", title: "Auto Buy", keywords: "bot player strategy",
		help:    "A standing bot. It saves up for its pick, buys it and picks again.",
		inputs:  slices.Concat(choosing, ports(where.live(), yesNo("active", "true", "It plays only while this is true.").live(), perSeat)),
		outputs: ports(flow("bought", "Runs after each purchase."), pin("item", graph.Ref, "What it bought.")),
		listen: func(p place, event bytecode.Event) {
			event.Code = p.steady("active", bytecode.Bool)
			p.script().Bots = append(p.script().Bots, bytecode.Bot{Event: event, Picker: p.picker()})
		},
		act: func(p place) {
			p.give("item")
			p.follow("bought")
		},
	}, {
		id: "gameplay.prestige", title: "Prestige", keywords: "reset ascend",
		help:    "Takes a prestige layer's gain and resets what the layer resets.",
		inputs:  ports(flowIn, things("layer", "Which layer.").required()),
		outputs: ports(flowOut),
		act: func(p place) {
			p.eachRef("layer", layers, func(ref bytecode.Operand) { p.Do(bytecode.Prestige, ref.Reg) })
			p.follow("next")
		},
	}, {
		id: "gameplay.record", title: "Record", keywords: "result output measure",
		help:    "Notes a result of the run, which is shown when it ends.",
		inputs:  ports(flowIn, text("name", "The result's name.").required(), report),
		outputs: ports(flowOut),
		act: func(p place) {
			p.Put(bytecode.Record, p.c.record(p.text("name")), p.reported("value"))
			p.follow("next")
		},
	}, {
		id: "gameplay.expect", title: "Expect", keywords: "assert check test",
		help:    "Fails the run unless a condition is true.",
		inputs:  ports(flowIn, yesNo("condition", "false", ""), text("message", "What the failure says.")),
		outputs: ports(flowOut),
		act: func(p place) {
			met := p.Jump(bytecode.JumpIf, p.as("condition", bytecode.Bool).Reg)
			p.Do(bytecode.Fail, p.Text(p.expectation()))
			p.Land(met)
			p.follow("next")
		},
	}, {
		id: "gameplay.log", title: "Log", keywords: "print debug message",
		help:    "Writes a line in the run's log.",
		inputs:  ports(flowIn, text("message", ""), formulaPort("value", graph.Any, "", report.Help)),
		outputs: ports(flowOut),
		act: func(p place) {
			p.Put(bytecode.Log, p.Text(p.text("message")), p.reported("value"))
			p.follow("next")
		},
	}}
}
