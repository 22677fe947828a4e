package nodes

import (
	"tickloom/graph"
	"tickloom/sim/bytecode"
)

// eventNodes begin flows.
func eventNodes() []declaration {
	return []declaration{{
		id: "gameplay.start", title: "On Start", keywords: "begin event",
		help:    "Runs once, when the run starts or, in a World graph, when the world is made.",
		inputs:  ports(perSeat),
		outputs: ports(flowOut),
		listen: func(p place, event bytecode.Event) {
			p.script().Starts = append(p.script().Starts, event)
		},
		act: followNext,
	}, {
		id: "gameplay.tick", title: "On Tick", keywords: "update frame event",
		help:    "Runs on every tick, 60 times a second. It keeps the engine from skipping ahead.",
		inputs:  ports(perSeat),
		outputs: ports(flowOut),
		listen: func(p place, event bytecode.Event) {
			if p.feeds("next") > 0 {
				p.script().Ticks = append(p.script().Ticks, event)
			}
		},
		act: followNext,
	}, {
		id: "gameplay.every", title: "Every", keywords: "timer interval repeat event",
		help:    "Runs again and again, each time a span of world time has passed.",
		inputs:  ports(number("seconds", "0", "The period, read again each time.").starting("1"), perSeat),
		outputs: ports(flowOut),
		listen: func(p place, event bytecode.Event) {
			event.Code = p.code("seconds", bytecode.Number)
			p.script().Timers = append(p.script().Timers, event)
		},
		act: followNext,
	}, {
		id: "gameplay.when", title: "When", keywords: "condition trigger event",
		help:    "Runs each time its condition turns true.",
		inputs:  ports(yesNo("condition", "false", "Such as Gold >= 100.").live(), perSeat),
		outputs: ports(flowOut),
		listen: func(p place, event bytecode.Event) {
			event.Code = p.steady("condition", bytecode.Bool)
			p.script().Whens = append(p.script().Whens, event)
		},
		act: followNext,
	}, {
		id: "gameplay.action", title: "On Action", keywords: "button click player input event",
		help: "A button for players. A Signal of the same name presses it too.",
		inputs: ports(text("name", "The button's label.").required().starting("Click"),
			yesNo("requires", "true", "It can be pressed only while this is true.").live(),
			text("key", "A key that presses it.").advanced(),
			choice("takes", "Whether the player also picks a point in the arena.", "nothing", "point").advanced()),
		outputs: ports(flowOut, pin("seat", graph.Number, "Who pressed it.").advanced(), pin("point", graph.Vec, "Where.").advanced()),
		listen: func(p place, event bytecode.Event) {
			event.Code, event.Signal = p.steady("requires", bytecode.Bool), p.signal()
			action := bytecode.Action{Event: event, Name: p.text("name"), Key: p.text("key"), Point: p.choice("takes") == "point"}
			if action.Point {
				p.c.signals[event.Signal].carries = bytecode.Vec
			}
			p.script().Actions = append(p.script().Actions, action)
		},
		act: func(p place) {
			p.give("seat")
			p.give("point")
			p.follow("next")
		},
	}, {
		id: "gameplay.onSignal", title: "On Signal", keywords: "listen message event",
		help: "Runs when a Signal of this name is sent, from any graph.",
		inputs: ports(text("name", "The signal's name.").required(),
			choice("type", "The type of the signal's value.", valueTypeNames...).advanced(), perSeat),
		outputs: ports(flowOut, pin("value", graph.Any, "What the Signal sent.").typedBy("type")),
		listen: func(p place, event bytecode.Event) {
			event.Signal = p.signal()
			p.expectSignal(event.Signal)
			p.script().Listeners = append(p.script().Listeners, event)
		},
		act: func(p place) {
			p.give("value")
			p.follow("next")
		},
	}}
}

func followNext(p place) { p.follow("next") }
