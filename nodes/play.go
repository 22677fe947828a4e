package nodes

import (
	"slices"

	"tickloom/graph"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// playNodes change the world and report on it.
func playNodes() []declaration {
	choosing := ports(things("among", "Generators, upgrades, recipes and loot with a price, or a Table of them.").required(),
		choice("by", "Which one wins. Ties go to the first.", bytecode.RankingNames...),
		number("score", "0", "With by set to score, the greatest wins.").reading("item").advanced(),
		number("goal", "", "With by set to payback, a formula to raise in place of the currency's rate, such as Dps.").live().advanced())
	where := yesNo("where", "true", "Only items for which this is true count.").reading("item").advanced()
	report := formulaPort("value", graph.Any, "0", `A formula, or text in "quotes".`)
	variable := things("variable", "Its name, or a wire from it.").typed(graph.Any).single().required()
	return []declaration{{
		ID: "gameplay.set", Title: "Set Variable", Keywords: "assign store",
		Help:    "Stores a value in a variable.",
		Inputs:  ports(flowIn, variable, formulaPort("value", graph.Any, "", "The new value.")),
		Outputs: ports(flowOut),
		Act:     func(p acting) { assign(p, bytecode.StoreAt, "value") },
	}, {
		ID: "gameplay.addToVariable", Title: "Add To Variable", Keywords: "increase increment count tally",
		Help:    "Adds to a variable. Inside For Each Unit, what every unit adds counts.",
		Inputs:  ports(flowIn, variable, formulaPort("amount", graph.Quantity, "", "A number, or a vector for a vector.").starting("1")),
		Outputs: ports(flowOut),
		Act:     func(p acting) { assign(p, bytecode.Increase, "amount") },
	}, {
		ID: "gameplay.change", Title: "Change Resource", Keywords: "add give spend take",
		Help:    "Adds to a resource, or with a negative amount takes from it.",
		Inputs:  ports(flowIn, things("resource", "Which resource.").required(), number("amount", "0", "").starting("1")),
		Outputs: ports(flowOut),
		Act: func(p acting) {
			amount := p.As("amount", bytecode.Number)
			p.EachRef("resource", bytecode.Stocked, func(ref plan.Value) { p.Plan.Do(bytecode.Change, ref.ID, amount.ID) })
			p.Follow("next")
		},
	}, {
		ID: "gameplay.pick", Title: "Pick", Keywords: "choose best cheapest",
		Help: "Chooses one item, of those that can be bought or of those that are owned.",
		Inputs: slices.Concat(ports(flowIn), choosing, ports(where,
			choice("from", "What is buyable is not locked, at its max, or priced above its currency's cap. What is owned may be any of these.", "buyable", "owned").advanced())),
		Outputs: ports(flowOut, pin("item", graph.Ref, "The one chosen."), flow("none", "Runs when there is nothing to choose.")),
		Does:    bytecode.Pick,
		Act: func(p acting) {
			p.Plan.Do(bytecode.Pick, picker(p.Place, false))
			p.Give("item")
			p.Fork(p.Plan.Convert(p.Plan.Get(bytecode.Take, bytecode.Ref), bytecode.Bool), "next", "none")
		},
	}, {
		ID: "gameplay.buy", Title: "Buy", Keywords: "purchase",
		Help: "Buys all of a count, or nothing.",
		Inputs: ports(flowIn, things("item", "A generator or an upgrade.").single().required(),
			number("count", "1", "How many, or max.").reading("max"),
			yesNo("saveUp", "false", "Waits until it can be bought.")),
		Outputs: ports(flowOut, pin("bought", graph.Number, "How many were bought."), flow("failed", "Runs when nothing was bought.")),
		Does:    bytecode.Buy,
		Act: func(p acting) {
			p.Plan.Do(bytecode.Buy, p.OneRef("item", bytecode.Buyable).ID, buyCount(p.Place), p.As("saveUp", bytecode.Bool).ID)
			forkOnResult(p, "bought")
		},
	}, {
		ID: "gameplay.autoBuy", Title: "Auto Buy", Keywords: "bot player strategy",
		Help: "A standing bot. It saves up for its pick, buys it and picks again.",
		Inputs: slices.Concat(choosing, ports(where.live(), yesNo("active", "true", "It plays only while this is true.").live(),
			yesNo("offline", "false", "Whether it also plays while the Player is away, as a game's own autobuyer does.").live().advanced(), perSeat)),
		Outputs: ports(flow("bought", "Runs after each purchase."), pin("item", graph.Ref, "What it bought.")),
		Listen: func(p place, event bytecode.Event) {
			event.Code = p.Steady("active", bytecode.Bool)
			p.Script().Bots = append(p.Script().Bots, bytecode.Bot{Event: event, Picker: picker(p, true), Offline: p.Steady("offline", bytecode.Bool), Followed: p.Feeds("bought") > 0})
		},
		Act: func(p acting) {
			p.Give("item")
			p.Follow("bought")
		},
	}, {
		ID: "gameplay.prestige", Title: "Prestige", Keywords: "reset ascend",
		Help:    "Takes a prestige layer's gain and resets what the layer resets.",
		Inputs:  ports(flowIn, things("layer", "Which layer.").required()),
		Outputs: ports(flowOut),
		Does:    bytecode.Prestige,
		Act: func(p acting) {
			p.EachRef("layer", bytecode.Prestigious, func(ref plan.Value) { p.Plan.Do(bytecode.Prestige, ref.ID) })
			p.Follow("next")
		},
	}, {
		ID: "gameplay.record", Title: "Record", Keywords: "result output measure",
		Help:    "Notes a result of the run, which is shown when it ends.",
		Inputs:  ports(flowIn, text("name", "The result's name.").required(), report),
		Outputs: ports(flowOut),
		Act: func(p acting) {
			record(p)
			p.Follow("next")
		},
	}, {
		ID: "gameplay.expect", Title: "Expect", Keywords: "assert check test",
		Help:    "Fails the run unless a condition is true, or if it reads the time of a milestone that is not reached.",
		Inputs:  ports(flowIn, yesNo("condition", "false", ""), text("message", "What the failure says.")),
		Outputs: ports(flowOut),
		Act: func(p acting) {
			condition, lack := p.Plan.Heeding(func() plan.Value { return p.As("condition", bytecode.Bool) })
			if lack.Type != bytecode.Invalid {
				sound := p.Plan.Jump(bytecode.JumpUnless, p.Plan.Convert(lack, bytecode.Bool).ID)
				p.Plan.Do(bytecode.FailUnreached, lack.ID, p.Plan.Text(expectation(p.Place)))
				p.Plan.Land(sound)
			}
			met := p.Plan.Jump(bytecode.JumpIf, condition.ID)
			p.Plan.Do(bytecode.Fail, p.Plan.Text(expectation(p.Place)))
			p.Plan.Land(met)
			p.Follow("next")
		},
	}, {
		ID: "gameplay.log", Title: "Log", Keywords: "print debug message",
		Help:    "Writes a line in the run's log.",
		Inputs:  ports(flowIn, text("message", ""), formulaPort("value", graph.Any, "", report.Help)),
		Outputs: ports(flowOut),
		Act: func(p acting) {
			p.Plan.Put(bytecode.Log, p.Plan.Text(p.Text("message")), p.Reported("value"))
			p.Follow("next")
		},
	}}
}

// assign plans a write of an input's value to each variable that the node names.
func assign(p acting, op bytecode.Op, key string) {
	p.Walk("variable", bytecode.Assignable, func(variable operand) {
		t := p.Program.Things[variable.Things[0]].Type
		if op == bytecode.Increase && (t == bytecode.Bool || t == bytecode.Ref) {
			p.At("variable").Problem(variableNotAddable, p.NameOf(variable.Things[0]), t)
		}
		if value := p.As(key, t); op == bytecode.StoreAt && variable.Constant {
			p.Plan.Put(bytecode.Store, int32(variable.Things[0]), value)
		} else {
			p.Plan.Put(op, variable.ID, value)
		}
	}, nil)
	p.Follow("next")
}

// record plans a Record. One that reads the time of a milestone that is not reached is left empty.
func record(p acting) {
	index := p.Plan.Record(p.Text("name"))
	value, lack := p.Plan.Heeding(func() plan.Value { return p.Reported("value") })
	p.Plan.Put(bytecode.Record, index, value)
	if lack.Type != bytecode.Invalid {
		sound := p.Plan.Jump(bytecode.JumpUnless, p.Plan.Convert(lack, bytecode.Bool).ID)
		p.Plan.Put(bytecode.Record, index, plan.Value{})
		p.Plan.Land(sound)
	}
}

// expectation is what a failed Expect says.
func expectation(p place) string {
	if message := p.Text("message"); message != "" {
		return "expectation failed: " + message
	}
	if !p.Wired("condition") {
		return "expectation failed: " + p.Text("condition")
	}
	return "expectation failed"
}

var variableNotAddable = reason.Declare("variable_not_addable", "{name} holds {type}, to which nothing can be added")
