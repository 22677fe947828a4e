package nodes

import (
	"regexp"
	"slices"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/sim/bytecode"
)

func milestoneNode() declaration {
	return declaration{
		ID: "world.milestone", Title: "Milestone", Keywords: "goal achievement target pacing", Kind: bytecode.Milestone,
		Help: "A goal. The run notes when it is first reached.",
		Inputs: ports(name("What formulas and players call it.").required().starting("Milestone"),
			yesNo("when", "false", "It is reached when this is first true.").live(),
			number("target", "", "When you want it to fall, such as 20min or 3d. It changes no run: the forecast shows it, and Fit aims for it.").advanced().later(),
			choice("clock", "Whether the target is in world time, or in time that the Player has played.", "world", "played").advanced().later(),
			tableRows, perSeat),
		Outputs: ports(flow("reached", "Runs once, when it is reached."), pin("thing", graph.Ref, "This definition, or with a Table the whole group.")),
		Listen: func(p place, event bytecode.Event) {
			event.Thing, event.Code = p.ThingID(), p.Steady("when", bytecode.Bool)
			p.Script().Milestones = append(p.Script().Milestones, event)
			defineTarget(p)
		},
		Act: func(p acting) {
			p.Follow("reached")
		},
	}
}

var timeLiteral = regexp.MustCompile(`\d(s|min|h|d)\b`)

// defineTarget follows the condition, which may have read a column of that name as something else: Gold >= row.target.
func defineTarget(p place) {
	p.YieldUnless("target", func(cell string, read bool) bool {
		e, err := formula.Parse(cell)
		_, isTime := formula.ParseDuration(cell)
		return err == nil && (isTime || timeLiteral.MatchString(cell) || !read && p.Reckons(e))
	})
	code := p.Aside("target", bytecode.Number)
	if code == 0 {
		return
	}
	if p.Plan.Planned(code).Traits != 0 {
		p.At("target").Object(targetNotConstant.With())
		return
	}
	if seconds, known := constant(p, code); known && seconds.Sign() <= 0 {
		p.At("target").Object(inputNotAboveZero.With("target", seconds))
	}
	played := p.Choice("clock") == "played"
	isPlayer := func(id bytecode.ThingID) bool { return p.Program.Things[id].Kind == bytecode.Player }
	if played && !slices.ContainsFunc(p.Script().Things, isPlayer) {
		p.At("clock").Object(playedWithoutPlayer.With())
	}
	p.Thing().Target, p.Thing().TargetPlayed = code, played
}

var (
	targetNotConstant   = reason.Declare("target_not_constant", "a target can be worked out only from numbers and parameters")
	playedWithoutPlayer = reason.Declare("played_without_player", "time played is counted by a Player node, and this world has none; add one, or set the clock to world")
)
