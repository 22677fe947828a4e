package nodes

import (
	"tickloom/graph"
	"tickloom/sim/bytecode"
)

// worldNodes define an economy.
func worldNodes() []declaration {
	rows := pin("rows", graph.Rows, "A Table. Each row makes one definition, and its columns fill the inputs of the same name.").advanced()
	thing := pin("thing", graph.Ref, "This definition, or with a Table the whole group.")
	named := name("What formulas and players call it.").required()
	currency := things("currency", "The resource that pays for it.").required()
	cost := number("cost", "0", "The first price. It may use n, the number bought.").reading("n").starting("10")
	growth := number("growth", "1", "Each purchase multiplies the price by this.")
	round := choice("round", "How the price is rounded.", bytecode.RoundingNames...).advanced()
	requires := yesNo("requires", "true", "It can be bought only while this is true.").live().advanced()
	stat := choice("stat", "What the factor multiplies.", bytecode.StatNames...)
	target := things("target", "Generators, upgrades, incomes or named formulas.")
	return []declaration{{
		id: "world.resource", title: "Resource", keywords: "currency stock money gold", kind: bytecode.Resource,
		help: "A stock of something, which stays between zero and its cap.",
		inputs: ports(named.starting("Resource"), number("initial", "0", "The amount at the start."),
			number("cap", "", "The most it can hold.").live(), rows, perSeat),
		outputs: ports(thing),
		define: func(p place) {
			p.thing().Initial = p.startingAmount("initial")
			p.thing().Cap = p.bounded("cap", notNegative)
		},
	}, {
		id: "world.income", title: "Income", keywords: "drain upkeep source rate", kind: bytecode.Income,
		help: "Adds to a resource all the time. A negative rate drains it.",
		inputs: ports(things("resource", "Where it goes.").required(), number("rate", "0", "The amount a second.").live().starting("1"),
			name("A name, so that an upgrade can target it.").advanced(), rows, perSeat),
		outputs: ports(thing),
		define: func(p place) {
			p.defineOutputs("resource")
		},
	}, {
		id: "world.generator", title: "Generator", keywords: "building producer converter factory", kind: bytecode.Generator,
		help: "Something to buy that produces, all the time or in cycles.",
		inputs: ports(named.starting("Generator"), currency, cost, growth.starting("1.15"), round,
			number("owned", "0", "How many there are at the start.").advanced(),
			things("produces", "A resource, or another generator.").required(),
			number("rate", "0", "What each one makes a second, or a cycle.").live().starting("1"),
			number("cycle", "", "Seconds between payments. Without it, output is continuous.").advanced(),
			things("consumes", "A resource that it needs in order to work.").advanced(),
			number("use", "0", "What each one consumes a second, or a cycle.").live().advanced(),
			requires, rows, perSeat),
		outputs: ports(thing),
		define: func(p place) {
			p.definePrice()
			p.thing().Initial = p.startingAmount("owned")
			p.thing().Cycle = p.bounded("cycle", aboveZero)
			p.defineOutputs("produces")
			p.thing().Inputs = p.terms("consumes", p.bounded("use", notNegative), bytecode.None)
		},
	}, {
		id: "world.upgrade", title: "Upgrade", keywords: "research boost multiplier", kind: bytecode.Upgrade,
		help: "Something to buy that multiplies a stat of its targets, once a level.",
		inputs: ports(named.starting("Upgrade"), currency, cost.reading("n", "target"), growth.advanced(), round,
			number("max", "1", "How many levels can be bought.").advanced(),
			requires.reading("target"), target, stat,
			number("factor", "1", "What one level multiplies the stat by.").live().reading("target").starting("2"), rows, perSeat),
		outputs: ports(thing),
		define: func(p place) {
			p = p.targeting()
			p.definePrice()
			p.thing().Max = p.bounded("max", notNegative)
			p.addFactor(p.scope.thing)
		},
	}, {
		id: "world.modifier", title: "Modifier", keywords: "buff bonus multiplier",
		help: "Multiplies a stat of its targets by a formula, all the time.",
		inputs: ports(target.required(), stat, number("factor", "1", "What the stat is multiplied by.").live().reading("target"),
			text("label", "What a rate's breakdown calls it.").advanced(), rows, perSeat),
		define: func(p place) {
			p.targeting().addFactor(bytecode.None)
		},
	}, {
		id: "world.extra", title: "Extra", keywords: "cost input output byproduct second currency",
		help: "Gives its targets a further currency, input or output.",
		inputs: ports(things("target", "Generators or, for a cost, upgrades.").required(),
			choice("kind", "What to add.", "cost", "input", "output"),
			things("resource", "Which resource.").required(),
			number("amount", "0", "Counts as the target's cost, use or rate does.").live().reading("n", "target").starting("1"), rows, perSeat),
		define: func(p place) {
			p.targeting().defineExtra()
		},
	}, {
		id: "world.prestige", title: "Prestige Layer", keywords: "reset ascend rebirth", kind: bytecode.Layer,
		help: "A reset that gives a lasting reward.",
		inputs: ports(named.starting("Ascend"), things("gives", "The resource that it rewards.").required(),
			number("gain", "0", "How much it would give now.").live(),
			things("resets", "What goes back to its starting state.").required(), rows, perSeat),
		outputs: ports(thing),
		define: func(p place) {
			p.thing().Gain = p.steady("gain", bytecode.Number)
			p.thing().Gives = p.stocks("gives")
			p.thing().Resets = p.things("resets", resettable)
		},
	}, {
		id: "world.milestone", title: "Milestone", keywords: "goal achievement", kind: bytecode.Milestone,
		help:    "A goal. The run notes when it is first reached.",
		inputs:  ports(named.starting("Milestone"), yesNo("when", "false", "It is reached when this is first true.").live(), rows, perSeat),
		outputs: ports(flow("reached", "Runs once, when it is reached."), thing),
		listen: func(p place, event bytecode.Event) {
			event.Thing, event.Code = p.scope.thing, p.steady("when", bytecode.Bool)
			p.script().Milestones = append(p.script().Milestones, event)
		},
		act: func(p place) {
			p.follow("reached")
		},
	}}
}
