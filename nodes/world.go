package nodes

import (
	"tickloom/graph"
	"tickloom/nodes/internal/check"
	"tickloom/sim/bytecode"
)

var tableRows = pin("rows", graph.Rows, "A Table. Each row makes one definition, and its columns fill the inputs of the same name.").advanced()

// worldNodes define an economy.
func worldNodes() []declaration {
	rows := tableRows
	thing := pin("thing", graph.Ref, "This definition, or with a Table the whole group.")
	named := name("What formulas and players call it.").required()
	currency := things("currency", "The resource that pays for it.").required()
	cost := number("cost", "0", "The first price. It may use n, the number bought.").reading("n").starting("10")
	growth := number("growth", "1", "Each purchase multiplies the price by this.")
	round := choice("round", "How the price is rounded.", bytecode.RoundingNames...).advanced()
	requires := yesNo("requires", "true", "It can be bought only while this is true.").live().advanced()
	stat := choice("stat", "What the factor multiplies.", bytecode.StatNames...)
	stack := choice("stack", "Factors that add are summed first: 1.2 and 1.3 make 1.5, which then multiplies the rest.", "multiply", "add").advanced().later()
	target := things("target", "Generators, upgrades, incomes or named formulas.")
	return []declaration{{
		ID: "world.resource", Title: "Resource", Keywords: "currency stock money gold", Kind: bytecode.Resource,
		Help: "A stock of something, which stays between zero and its cap.",
		Inputs: ports(named.starting("Resource"), number("initial", "0", "The amount at the start."),
			number("cap", "", "The most it can hold.").live(), description, icon, heading, rows, perSeat),
		Outputs: ports(thing),
		Derived: []check.Derived{{Field: bytecode.Cap, From: func(t *bytecode.Thing) []bytecode.Code { return []bytecode.Code{t.Cap} }}},
		Define: func(p place) {
			p.Thing().Initial = startingAmount(p, "initial")
			defineListing(p)
			p.Thing().Cap = limit(p, "cap")
		},
	}, {
		ID: "world.income", Title: "Income", Keywords: "drain upkeep source rate", Kind: bytecode.Income,
		Help: "Adds to a resource all the time. A negative rate drains it.",
		Inputs: ports(things("resource", "Where it goes.").required(), number("rate", "0", "The amount a second.").live().starting("1"),
			name("A name, so that an upgrade can target it.").advanced(), rows, perSeat),
		Outputs: ports(thing),
		Define: func(p place) {
			defineOutputs(p, "resource")
		},
	}, {
		ID: "world.generator", Title: "Generator", Keywords: "building producer converter factory", Kind: bytecode.Generator,
		Help: "Something to buy that produces, all the time or in cycles.",
		Inputs: ports(named.starting("Generator"), currency, cost, growth.starting("1.15"), round,
			number("owned", "0", "How many there are at the start.").advanced(),
			things("produces", "A resource, or another generator. Without it, its output is only for formulas to read."),
			number("rate", "0", "What each one makes a second, or a cycle.").live().starting("1"),
			number("cycle", "", "Seconds between payments. Without it, output is continuous.").advanced(),
			things("consumes", "A resource that it needs in order to work.").advanced(),
			number("use", "0", "What each one consumes a second, or a cycle.").live().advanced(),
			requires, refund, description, icon, heading, rows, perSeat),
		Outputs: ports(thing),
		Spends:  []string{"currency", "consumes"},
		Define: func(p place) {
			definePrice(p, nil)
			defineRefund(p)
			p.Thing().Initial = startingAmount(p, "owned")
			p.Thing().Cycle = bounded(p, "cycle", aboveZero)
			defineOutputs(p, "produces")
			p.Thing().Inputs = terms(p, "consumes", bounded(p.Respelt("use", asShare), "use", notNegative), bytecode.None)
		},
	}, {
		ID: "world.upgrade", Title: "Upgrade", Keywords: "research boost multiplier", Kind: bytecode.Upgrade,
		Help: "Something to buy that multiplies a stat of its targets, once a level.",
		Inputs: ports(named.starting("Upgrade"), currency, cost.reading("n", "target"), growth.advanced(), round,
			number("max", "1", "How many levels can be bought.").advanced(),
			requires.reading("target"), target, stat,
			number("factor", "1", "What one level multiplies the stat by.").live().reading("target").starting("2"), stack,
			description, icon, heading, rows, perSeat),
		Outputs: ports(thing),
		Spends:  []string{"currency"},
		Prepare: boostTargets,
		Define: func(p place) {
			targets := targetsOf(p)
			p = p.Targeting(targets)
			definePrice(p, targets)
			if p.Levels("cost") == 1 || p.FromCell("max") && !p.Limitless("max") {
				p.Thing().Max = limit(p, "max")
			}
			addFactor(p, targets, p.ThingID())
		},
	}, {
		ID: "world.modifier", Title: "Modifier", Keywords: "buff bonus multiplier",
		Help: "Multiplies a stat of its targets by a formula, all the time.",
		Inputs: ports(target.required(), stat, number("factor", "1", "What the stat is multiplied by.").live().reading("target"), stack,
			text("label", "What a rate's breakdown calls it.").advanced(), rows, perSeat),
		Prepare: boostTargets,
		Define: func(p place) {
			addFactor(p, targetsOf(p), bytecode.None)
		},
	}, {
		ID: "world.extra", Title: "Extra", Keywords: "cost input output byproduct second currency",
		Help: "Gives its targets a further currency, input, output or by-product.",
		Inputs: ports(things("target", "Generators or, for a cost, upgrades.").required(),
			choice("kind", "What to add. A byproduct is an output that is lost if it finds no room, and slows nothing.", "cost", "input", "output", "byproduct"),
			things("resource", "Which resource.").required(),
			number("amount", "0", "Counts as the target's cost, use or rate does.").live().reading("n", "target").starting("1"), rows, perSeat),
		Extend: defineExtra,
	}, {
		ID: "world.prestige", Title: "Prestige Layer", Keywords: "reset ascend rebirth", Kind: bytecode.Layer,
		Help: "A reset that gives a lasting reward.",
		Inputs: ports(named.starting("Ascend"), things("gives", "The resource that it rewards.").required(),
			number("gain", "0", "How much it would give now.").live(),
			things("resets", "What goes back to its starting state.").required(), rows, perSeat),
		Outputs: ports(thing),
		Derived: []check.Derived{{Field: bytecode.Gain, From: func(t *bytecode.Thing) []bytecode.Code { return []bytecode.Code{t.Gain} }}},
		Define: func(p place) {
			p.Thing().Gain = p.Steady("gain", bytecode.Number)
			p.Thing().Gives = p.Stocks("gives")
			p.Thing().Resets = p.Things("resets", bytecode.Resettable)
		},
	}, milestoneNode()}
}
