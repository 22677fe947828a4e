package nodes

import (
	"tickloom/graph"
)

// eventNodes begin flows.
func eventNodes() []declaration {
	return []declaration{{
		id: "gameplay.start", title: "On Start", keywords: "begin event",
		help:    "Runs once, when the run starts or, in a World graph, when the world is made.",
		outputs: ports(flowOut),
	}, {
		id: "gameplay.tick", title: "On Tick", keywords: "update frame event",
		help:    "Runs on every tick, 60 times a second. It keeps the engine from skipping ahead.",
		outputs: ports(flowOut),
	}, {
		id: "gameplay.every", title: "Every", keywords: "timer interval repeat event",
		help:    "Runs again and again, each time a span of world time has passed.",
		inputs:  ports(number("seconds", "0", "The period, read again each time.").starting("1")),
		outputs: ports(flowOut),
	}, {
		id: "gameplay.when", title: "When", keywords: "condition trigger event",
		help:    "Runs each time its condition turns true.",
		inputs:  ports(yesNo("condition", "false", "Such as Gold >= 100.").live()),
		outputs: ports(flowOut),
	}, {
		id: "gameplay.action", title: "On Action", keywords: "button click player input event",
		help: "A button for players. A Signal of the same name presses it too.",
		inputs: ports(text("name", "The button's label.").required().starting("Click"),
			yesNo("requires", "true", "It can be pressed only while this is true.").live(),
			text("key", "A key that presses it.").advanced(),
			choice("takes", "Whether the player also picks a point in the arena.", "nothing", "point").advanced()),
		outputs: ports(flowOut, pin("seat", graph.Number, "Who pressed it.").advanced(), pin("point", graph.Vec, "Where.").advanced()),
	}, {
		id: "gameplay.onSignal", title: "On Signal", keywords: "listen message event",
		help: "Runs when a Signal of this name is sent, from any graph.",
		inputs: ports(text("name", "The signal's name.").required(),
			choice("type", "The type of the signal's value.", valueTypeNames...).advanced()),
		outputs: ports(flowOut, pin("value", graph.Any, "What the Signal sent.").typedBy("type")),
	}}
}
