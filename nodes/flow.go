package nodes

import (
	"tickloom/graph"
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
	}, {
		id: "gameplay.sequence", title: "Sequence", keywords: "then order",
		help:    "Runs its outputs one after the other. A wait in one holds the rest.",
		inputs:  ports(flowIn),
		outputs: steps,
	}, {
		id: "gameplay.repeat", title: "Repeat", keywords: "for loop times",
		help:    "Runs its body a number of times.",
		inputs:  ports(flowIn, number("count", "1", "How many turns.")),
		outputs: ports(body, pin("index", graph.Number, "The turn, from 0."), after),
	}, {
		id: "gameplay.while", title: "While", keywords: "loop until",
		help:    "Runs its body for as long as a condition is true.",
		inputs:  ports(flowIn, yesNo("condition", "false", "Read before each turn.")),
		outputs: ports(body, after),
	}, {
		id: "gameplay.wait", title: "Wait", keywords: "sleep timer delay",
		help:    "Pauses this flow for a span of world time.",
		inputs:  ports(flowIn, number("seconds", "0", "How long. It lasts at least one tick.").starting("1")),
		outputs: ports(flowOut),
	}, {
		id: "gameplay.waitUntil", title: "Wait Until", keywords: "condition pause",
		help:    "Pauses this flow until a condition is true.",
		inputs:  ports(flowIn, yesNo("condition", "false", "Such as Gold >= 100.").live()),
		outputs: ports(flowOut),
	}, {
		id: "gameplay.signal", title: "Signal", keywords: "send emit message press",
		help:    "Sends a signal to every On Signal and On Action of this name, once this flow ends or waits.",
		inputs:  ports(flowIn, text("name", "The signal's name.").required(), formulaPort("value", graph.Any, "", "Sent along with it.")),
		outputs: ports(flowOut),
	}}
}
