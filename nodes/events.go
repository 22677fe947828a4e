package nodes

import (
	"tickloom/graph"
	"tickloom/graph/reason"
	"tickloom/nodes/internal/check"
	"tickloom/sim/bytecode"
)

// eventNodes begin flows.
func eventNodes() []declaration {
	return []declaration{{
		ID: "gameplay.start", Title: "On Start", Keywords: "begin event",
		Help:    "Runs once, when the run starts or, in a World graph, when the world is made.",
		Inputs:  ports(perSeat),
		Outputs: ports(flowOut),
		Listen: func(p place, event bytecode.Event) {
			p.Script().Starts = append(p.Script().Starts, event)
		},
		Act: followNext,
	}, {
		ID: "gameplay.tick", Title: "On Tick", Keywords: "update frame event",
		Help:    "Runs on every tick, 60 times a second. It keeps the engine from skipping ahead.",
		Inputs:  ports(perSeat),
		Outputs: ports(flowOut),
		Listen: func(p place, event bytecode.Event) {
			if p.Feeds("next") > 0 {
				p.Script().Ticks = append(p.Script().Ticks, event)
			}
		},
		Act: followNext,
	}, {
		ID: "gameplay.every", Title: "Every", Keywords: "timer interval repeat event", Kind: bytecode.Timer,
		Help: "Runs again and again, each time a span of world time has passed.",
		Inputs: ports(number("seconds", "0", "The period, read again each time.").starting("1"),
			name("A name, so that a prestige layer can reset it.").advanced(), perSeat),
		Outputs: ports(flowOut, pin("thing", graph.Ref, "This timer, if it has a name.").advanced()),
		Listen: func(p place, event bytecode.Event) {
			event.Code = p.Code("seconds", bytecode.Number)
			p.Script().Timers = append(p.Script().Timers, event)
		},
		Act: followNext,
	}, {
		ID: "gameplay.when", Title: "When", Keywords: "condition trigger event",
		Help:    "Runs each time its condition turns true.",
		Inputs:  ports(yesNo("condition", "false", "Such as Gold >= 100.").live(), perSeat),
		Outputs: ports(flowOut),
		Listen: func(p place, event bytecode.Event) {
			event.Code = p.Steady("condition", bytecode.Bool)
			p.Script().Whens = append(p.Script().Whens, event)
		},
		Act: followNext,
	}, {
		ID: "gameplay.action", Title: "On Action", Keywords: "button click player input event",
		EverySeat: true,
		Help:      "A button for players. A Signal of the same name presses it too.",
		Inputs: ports(text("name", "The button's label.").required().starting("Click"),
			yesNo("requires", "true", "It can be pressed only while this is true.").live(),
			text("key", "A key that presses it.").advanced(),
			choice("takes", "Whether the player also picks a point in the arena.", "nothing", "point").advanced()),
		Outputs: ports(flowOut, pin("seat", graph.Number, "Who pressed it.").advanced(), pin("point", graph.Vec, "Where.").advanced()),
		Listen: func(p place, event bytecode.Event) {
			event.Code, event.Signal = p.Steady("requires", bytecode.Bool), p.Signal().Index
			action := bytecode.Action{Event: event, Name: p.Text("name"), Key: p.Text("key"), Point: p.Choice("takes") == "point"}
			if action.Point {
				p.Signal().Carries = bytecode.Vec
			}
			p.Script().Actions = append(p.Script().Actions, action)
		},
		Act: func(p acting) {
			p.Give("seat")
			p.Give("point")
			p.Follow("next")
		},
	}, {
		ID: "gameplay.onSignal", Title: "On Signal", Keywords: "listen message event",
		Help: "Runs when a Signal of this name is sent, from any graph.",
		Inputs: ports(text("name", "The signal's name.").required(),
			choice("type", "The type of the signal's value.", valueTypeNames...).advanced(), perSeat),
		Outputs: ports(flowOut, pin("value", graph.Any, "What the Signal sent.").typedBy("type")),
		Listen: func(p place, event bytecode.Event) {
			event.Signal = p.Signal().Index
			expectSignal(p, p.Signal())
			p.Script().Listeners = append(p.Script().Listeners, event)
		},
		Act: func(p acting) {
			p.Give("value")
			p.Follow("next")
		},
	}}
}

func followNext(p acting) { p.Follow("next") }

// expectSignal notes the type that an On Signal reads, if it reads one.
func expectSignal(p place, s *check.Signal) {
	if p.Feeds("value") == 0 {
		return
	}
	t := chosenType(p)
	if s.Carries != bytecode.Invalid && s.Carries != t {
		p.At("type").Problem(signalTypesDiffer, p.Text("name"), s.Carries)
	}
	s.Carries = t
}

var signalTypesDiffer = reason.Declare("signal_types_differ", "another On Signal {name:q} expects {type}; one signal carries one type")
