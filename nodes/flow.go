package nodes

import (
	"tickloom/graph"
	"tickloom/sim/bytecode"
)

// flowNodes steer and pause flows.
func flowNodes() []declaration {
	steps := ports(flow("first", ""), flow("second", ""), flow("third", ""), flow("fourth", "").advanced(),
		flow("fifth", "").advanced(), flow("sixth", "").advanced(), flow("seventh", "").advanced(), flow("eighth", "").advanced())
	body, after := flow("body", "Runs for each turn."), flow("next", "Runs after the last turn.")
	return []declaration{{
		id: "gameplay.branch", title: "Branch", keywords: "if else condition",
		help:    "Goes one way or the other.",
		inputs:  ports(flowIn, yesNo("condition", "false", "")),
		outputs: ports(flow("true", ""), flow("false", "")),
		act: func(p place) {
			p.fork(p.as("condition", bytecode.Bool), "true", "false")
		},
	}, {
		id: "gameplay.sequence", title: "Sequence", keywords: "then order",
		help:    "Runs its outputs one after the other. A wait in one holds the rest.",
		inputs:  ports(flowIn),
		outputs: steps,
		act: func(p place) {
			p.sequence(steps)
		},
	}, {
		id: "gameplay.repeat", title: "Repeat", keywords: "for loop times",
		help:    "Runs its body a number of times.",
		inputs:  ports(flowIn, number("count", "1", "How many turns.")),
		outputs: ports(body, pin("index", graph.Number, "The turn, from 0."), after),
		act: func(p place) {
			p.Open(p.as("count", bytecode.Number))
			done := p.Jump(bytecode.Turn, 0)
			p.give("index")
			p.leave("body")
			p.Land(done)
			p.follow("next")
		},
	}, {
		id: "gameplay.while", title: "While", keywords: "loop until",
		help:    "Runs its body for as long as a condition is true.",
		inputs:  ports(flowIn, yesNo("condition", "false", "Read before each turn.")),
		outputs: ports(body, after),
		act: func(p place) {
			p.Open(bytecode.Operand{})
			p.Do(bytecode.Enter)
			done := p.Jump(bytecode.TurnIf, p.as("condition", bytecode.Bool).Reg)
			p.leave("body")
			p.Land(done)
			p.follow("next")
		},
	}, {
		id: "gameplay.wait", title: "Wait", keywords: "sleep timer delay",
		help:    "Pauses this flow for a span of world time.",
		inputs:  ports(flowIn, number("seconds", "0", "How long. It lasts at least one tick.").starting("1")),
		outputs: ports(flowOut),
		act: func(p place) {
			p.Suspend(bytecode.Wait, p.as("seconds", bytecode.Number).Reg)
			p.follow("next")
		},
	}, {
		id: "gameplay.waitUntil", title: "Wait Until", keywords: "condition pause",
		help:    "Pauses this flow until a condition is true.",
		inputs:  ports(flowIn, yesNo("condition", "false", "Such as Gold >= 100.").live()),
		outputs: ports(flowOut),
		act: func(p place) {
			p.waitOn("condition")
			p.Suspend(bytecode.WaitUntil)
			p.follow("next")
		},
	}, {
		id: "gameplay.signal", title: "Signal", keywords: "send emit message press",
		help:    "Sends a signal to every On Signal and On Action of this name, once this flow ends or waits.",
		inputs:  ports(flowIn, text("name", "The signal's name.").required(), formulaPort("value", graph.Any, "", "Sent along with it.")),
		outputs: ports(flowOut),
		act: func(p place) {
			signal := p.signal()
			p.Hand(bytecode.Signal, signal, p.as("value", p.c.signals[signal].carries), p.seat(false).Reg)
			p.follow("next")
		},
	}}
}
