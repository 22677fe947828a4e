package nodes

import (
	"tickloom/graph"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// flowNodes steer and pause flows.
func flowNodes() []declaration {
	steps := ports(flow("first", ""), flow("second", ""), flow("third", ""), flow("fourth", "").advanced(),
		flow("fifth", "").advanced(), flow("sixth", "").advanced(), flow("seventh", "").advanced(), flow("eighth", "").advanced())
	var order []string
	for _, step := range steps {
		order = append(order, step.Key)
	}
	body, after := flow("body", "Runs for each turn."), flow("next", "Runs after the last turn.")
	return []declaration{{
		ID: "gameplay.branch", Title: "Branch", Keywords: "if else condition",
		Help:    "Goes one way or the other.",
		Inputs:  ports(flowIn, yesNo("condition", "false", "")),
		Outputs: ports(flow("true", ""), flow("false", "")),
		Act: func(p acting) {
			p.Fork(p.As("condition", bytecode.Bool), "true", "false")
		},
	}, {
		ID: "gameplay.sequence", Title: "Sequence", Keywords: "then order",
		Help:    "Runs its outputs one after the other. A wait in one holds the rest.",
		Inputs:  ports(flowIn),
		Outputs: steps,
		Inner:   order,
		Act: func(p acting) {
			used := order
			for len(used) > 0 && p.Feeds(used[len(used)-1]) == 0 {
				used = used[:len(used)-1]
			}
			p.InOrder(used)
		},
	}, {
		ID: "gameplay.repeat", Title: "Repeat", Keywords: "for loop times",
		Help:    "Runs its body a number of times.",
		Inputs:  ports(flowIn, number("count", "1", "How many turns.")),
		Outputs: ports(body, pin("index", graph.Number, "The turn, from 0."), after),
		Inner:   []string{"body"},
		Act: func(p acting) {
			p.Turns("count", func(index plan.Lazy) {
				p.Output("index", index)
				p.Run("body")
			})
			p.Follow("next")
		},
	}, {
		ID: "gameplay.forEach", Title: "For Each", Keywords: "loop group table rows every item",
		Help:    "Runs its body once for each member of a group, or each row of a Table, in order.",
		Inputs:  ports(flowIn, things("among", "Things, or a Table.").required()),
		Outputs: ports(body, pin("item", graph.Ref, "This turn's thing."), pin("row", graph.Number, "Its number, from 1."), after),
		Inner:   []string{"body"},
		Act: func(p acting) {
			p.EachMember("among", "item", "row", func() { p.Run("body") })
			p.Follow("next")
		},
	}, {
		ID: "gameplay.while", Title: "While", Keywords: "loop until",
		Help:    "Runs its body for as long as a condition is true.",
		Inputs:  ports(flowIn, yesNo("condition", "false", "Read before each turn.")),
		Outputs: ports(body, after),
		Inner:   []string{"body"},
		Act: func(p acting) {
			p.While(func() plan.Value { return p.As("condition", bytecode.Bool) }, func() { p.Run("body") })
			p.Follow("next")
		},
	}, {
		ID: "gameplay.wait", Title: "Wait", Keywords: "sleep timer delay",
		Help:    "Pauses this flow for a span of world time.",
		Inputs:  ports(flowIn, number("seconds", "0", "How long. It lasts at least one tick.").starting("1")),
		Outputs: ports(flowOut),
		Does:    bytecode.Wait,
		Act: func(p acting) {
			p.Plan.Do(bytecode.Wait, p.As("seconds", bytecode.Number).ID)
			p.Follow("next")
		},
	}, {
		ID: "gameplay.waitUntil", Title: "Wait Until", Keywords: "condition pause",
		Help:    "Pauses this flow until a condition is true.",
		Inputs:  ports(flowIn, yesNo("condition", "false", "Such as Gold >= 100.").live()),
		Outputs: ports(flowOut),
		Does:    bytecode.WaitUntil,
		Act: func(p acting) {
			waitOn(p.Place, "condition")
			p.Plan.Do(bytecode.WaitUntil)
			p.Follow("next")
		},
	}, {
		ID: "gameplay.signal", Title: "Signal", Keywords: "send emit message press",
		Help:    "Sends a signal to every On Signal and On Action of this name, once this flow ends or waits.",
		Inputs:  ports(flowIn, text("name", "The signal's name.").required(), formulaPort("value", graph.Any, "", "Sent along with it.")),
		Outputs: ports(flowOut),
		Act: func(p acting) {
			signal := p.Signal()
			p.Plan.Hand(bytecode.Signal, signal.Index, p.As("value", signal.Carries), p.Seat(false).ID)
			p.Follow("next")
		},
	}}
}

// waitOn makes an input the condition that a flow waits for at this node.
func waitOn(p place, key string) {
	until := p.Steady(key, bytecode.Bool)
	p.Program.Sites[p.Site].Until = until
}
