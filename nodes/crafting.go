package nodes

import (
	"slices"

	"tickloom/graph"
	"tickloom/graph/reason"
	"tickloom/sim/bytecode"
)

// wareNodes define what is paid for with a list of amounts, and gives another.
func wareNodes() []declaration {
	named := name("What formulas and players call it.").required()
	gives := "Resources, generators or levels of upgrades, as in Plank: 2, Xp: 5."
	return []declaration{{
		ID: "world.recipe", Title: "Recipe", Keywords: "craft research build timer queue", Kind: bytecode.Recipe,
		Help: "Turns some things into others when it is crafted, at once or after a time.",
		Inputs: ports(named.starting("Recipe"),
			amounts("takes", "What one craft pays when it is ordered, as in Wood: 3, Stone: 2 * Level. It may use n, the number ordered.").reading("n"),
			amounts("gives", gives),
			number("seconds", "", "How long one craft takes, read as it begins. Without it, crafts are instant."),
			number("slots", "1", "How many crafts can be under way. The rest wait.").live().advanced(),
			number("max", "", "How many can be ordered in all.").advanced(),
			yesNo("requires", "true", "It can be ordered only while this is true.").live().advanced(), description, icon, heading,
			pin("rows", graph.Rows, "A Table. Each row makes one recipe, and its columns fill the inputs of the same name.").advanced(), perSeat),
		Outputs: ports(pin("thing", graph.Ref, "This recipe, or with a Table the whole group.")),
		Spends:  []string{"takes"},
		Define:  defineRecipe,
	}, {
		ID: "world.loot", Title: "Loot", Keywords: "gacha drop chest banner pity random", Kind: bytecode.Loot,
		Help: "A table to draw from by weight, with pity.",
		Inputs: ports(named.starting("Loot"),
			pin("rows", graph.Rows, "A Table of what can be drawn, with the columns name, weight, gives, amount and pity.").required().entries(),
			number("weight", "1", "A row's share of the draws. It may use misses, the draws since the row last came.").reading("misses").advanced(),
			amounts("gives", gives).advanced(),
			number("amount", "1", "Multiplies what the row gives. It may use random.").advanced(),
			number("pity", "", "The row is certain on this draw since it last came.").advanced(),
			amounts("takes", "What one draw costs, as in Gems: 160. With it, players and bots can draw too.").reading("n"),
			yesNo("requires", "true", "It can be drawn from only while this is true.").live().advanced(), description, icon, heading, perSeat),
		Outputs: ports(pin("thing", graph.Ref, "This loot.")),
		Spends:  []string{"takes"},
		Define:  defineLoot,
	}}
}

func craftingNodes() []declaration {
	count := number("count", "1", "How many, or max.").reading("max")
	return []declaration{{
		ID: "gameplay.craft", Title: "Craft", Keywords: "make research build recipe",
		Help: "Pays for all of a count of crafts and queues them, or does nothing.",
		Inputs: ports(flowIn, things("recipe", "Which recipe.").single().required(), count,
			yesNo("saveUp", "false", "Waits until they can be paid for.")),
		Outputs: ports(flowOut, pin("ordered", graph.Number, "How many were ordered."), flow("failed", "Runs when none was ordered.")),
		Does:    bytecode.Buy,
		Act: func(p acting) {
			p.Plan.Do(bytecode.Buy, p.OneRef("recipe", bytecode.Craftable).ID, buyCount(p.Place), p.As("saveUp", bytecode.Bool).ID)
			forkOnResult(p, "ordered")
		},
	}, {
		ID: "gameplay.draw", Title: "Draw", Keywords: "roll pull gacha loot open",
		Help:    "Draws from a loot, and gives what comes. If the loot has a price, it pays for all of a count or draws nothing.",
		Inputs:  ports(flowIn, things("loot", "Which loot.").single().required(), count),
		Outputs: ports(flowOut, pin("row", graph.Number, "The number of the last row drawn, from 1."), flow("failed", "Runs when nothing was drawn.")),
		Does:    bytecode.Draw,
		Act: func(p acting) {
			p.Plan.Do(bytecode.Draw, p.OneRef("loot", bytecode.Drawable).ID, buyCount(p.Place))
			forkOnResult(p, "row")
		},
	}}
}

func quantity(p place, key string) bytecode.Code { return bounded(p, key, notNegative) }

// defineTakes plans a price that is a list of amounts.
func defineTakes(p place) {
	t := p.Thing()
	t.Costs, t.Growth, t.Requires = p.Amounts("takes", bytecode.Stocked, cost), p.Constant(1), p.Steady("requires", bytecode.Bool)
	defineListing(p)
}

func defineRecipe(p place) {
	defineTakes(p)
	t := p.Thing()
	t.Yields = p.Amounts("gives", bytecode.Givable, quantity)
	t.Seconds, t.Slots, t.Max = quantity(p, "seconds"), quantity(p, "slots"), limit(p, "max")
	if len(t.Costs) > 0 {
		return
	}
	if t.Seconds == 0 && t.Max == 0 && !p.Has("takes") {
		p.At("takes").Problem(recipeEndless)
	}
	// A price is always in something, so one of nothing is none of what the recipe gives, or of any stock of its world.
	candidates := slices.Clone(p.Script().Things)
	for _, term := range t.Yields {
		candidates = slices.Insert(candidates, 0, term.Stock)
	}
	if i := slices.IndexFunc(candidates, func(id bytecode.ThingID) bool { return p.Program.Things[id].Kind.Is(bytecode.Stocked) }); i >= 0 {
		t.Costs = []bytecode.Term{{Stock: candidates[i], Amount: p.Constant(0)}}
	} else {
		p.At("takes").Problem(recipeHasNoStock)
	}
}

func defineLoot(p place) {
	defineTakes(p)
	t, drawable := p.Thing(), false
	p.EachEntry(func(p place) {
		drop := bytecode.Drop{
			Name: p.Text("gives"), Site: p.Site, Weight: quantity(p.Drawing(), "weight"), Pity: quantity(p, "pity"),
			Yields: p.Amounts("gives", bytecode.Givable, startingAmount), Amount: startingAmount(p, "amount"),
		}
		if p.FromCell("name") {
			drop.Name = p.Text("name")
		}
		weight := p.Plan.Planned(drop.Weight).Result
		drawable = drawable || !weight.Constant || !p.Plan.NumberOf(weight).IsZero()
		t.Drops = append(t.Drops, drop)
	})
	if !drawable && p.Wired("rows") {
		p.At("rows").Problem(lootWeightless)
	}
}

var (
	recipeEndless    = reason.Declare("recipe_endless", "this recipe takes nothing, so it could be crafted for ever; give it something to take, seconds or a max")
	recipeHasNoStock = reason.Declare("recipe_has_no_stock", "a recipe needs a resource or a generator to take")
	lootWeightless   = reason.Declare("loot_weightless", "nothing can be drawn; give at least one row a weight above zero")
)
