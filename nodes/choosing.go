package nodes

import (
	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// buyCount plans a Buy's count.
func buyCount(p place) int32 {
	if !p.Wired("count") && formula.Fold(p.Text("count")) == "max" {
		return bytecode.Most
	}
	return p.As("count", bytecode.Number).ID
}

// picker plans the inputs that Pick and Auto Buy share. A standing bot reads them again and again.
func picker(p place, standing bool) int32 {
	picker := bytecode.Picker{By: bytecode.Ranking(p.Chosen("by")), Owned: !standing && p.Choice("from") == "owned"}
	var offered []bytecode.ThingID
	picker.Among = p.Plan.Routine(func() plan.Value {
		offered = p.EachRef("among", bytecode.Buyable, func(ref plan.Value) { p.Plan.Do(bytecode.Offer, ref.ID) })
		return plan.Value{}
	})
	if p.Has("goal") {
		picker.Goal = p.Steady("goal", bytecode.Number)
	}
	p = p.Judging(offered)
	picker.Score = p.Code("score", bytecode.Number)
	if !standing {
		picker.Where = p.Code("where", bytecode.Bool)
	} else if picker.Where = p.Steady("where", bytecode.Bool); p.Plan.Planned(picker.Among).Traits&bytecode.Draws != 0 {
		p.At("among").Problem(botItemsDrawn)
	}
	p.Program.Pickers = append(p.Program.Pickers, picker)
	return int32(len(p.Program.Pickers) - 1)
}

var botItemsDrawn = reason.Declare("bot_items_drawn", "a bot's items cannot be drawn at random; use random in its score")
