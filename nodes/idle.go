package nodes

import (
	"strconv"

	"tickloom/graph"
	"tickloom/sim/bytecode"
)

// idleNodes make a world, run it and end it.
func idleNodes() []declaration {
	host := pin("host", graph.Host, "The simulation host. Without one, the bound host or a new one.")
	world := pin("world", graph.WorldRef, "The world, from Make World.")
	return []declaration{{
		id: "idle.makeWorld", title: "Make World", keywords: "create new",
		help:    "Builds a world from a World graph and runs its On Start flows.",
		inputs:  ports(flowIn, graphPort("worldGraph", graph.WorldProfile, "The World graph to build.")),
		outputs: ports(flowOut, world),
		act: func(p place) {
			p.Do(bytecode.MakeWorld, p.worldIndex("worldGraph"))
			p.give("world")
			p.follow("next")
		},
	}, {
		id: "idle.beginSimulation", title: "Begin Simulation", keywords: "start run resume",
		help:    "Starts the world ticking, at x1. After End Simulation it resumes the world.",
		inputs:  ports(flowIn, host, world.required()),
		outputs: ports(flowOut),
		act: func(p place) {
			p.Do(bytecode.BeginSimulation, p.as("host", bytecode.Handle).Reg, p.as("world", bytecode.Handle).Reg)
			p.follow("next")
		},
	}, {
		id: "idle.endSimulation", title: "End Simulation", keywords: "stop finish",
		help:    "Stops the world ticking, once the present tick is done.",
		inputs:  ports(flowIn, host),
		outputs: ports(flowOut, world),
		act: func(p place) {
			p.Suspend(bytecode.Hold)
			p.Do(bytecode.EndSimulation, p.as("host", bytecode.Handle).Reg)
			p.give("world")
			p.follow("next")
		},
	}, {
		id: "idle.disposeWorld", title: "Dispose World", keywords: "destroy remove",
		help:    "Throws the world away, so that another can be made. End the simulation first.",
		inputs:  ports(flowIn, world),
		outputs: ports(flowOut),
		act: func(p place) {
			p.Do(bytecode.DisposeWorld, p.as("world", bytecode.Handle).Reg)
			p.follow("next")
		},
	}, {
		id: "idle.setPlayspeed", title: "Set Playspeed", keywords: "pause faster",
		help:    "Sets how fast world time passes. At 0 the world is paused.",
		inputs:  ports(flowIn, choice("speed", "Ticks a second are 60 times this.", "0", "1", "2", "4").starting("1")),
		outputs: ports(flowOut),
		act: func(p place) {
			speed, _ := strconv.ParseInt(p.choice("speed"), 10, 32) // every choice is a number
			p.Do(bytecode.SetPlayspeed, int32(speed))
			p.follow("next")
		},
	}, {
		id: "idle.constSimulationHost", title: "Const Simulation Host",
		help:    "The run's simulation host, or none before the first Begin Simulation.",
		outputs: ports(pin("host", graph.Host, "")),
		value: func(p place, _ string) operand {
			return plain(p.Get(bytecode.Host, bytecode.Handle))
		},
	}, {
		id: "idle.delay", title: "Delay", keywords: "sleep timer real time",
		help:    "Pauses this flow for a span of session time, which passes at x0 too.",
		inputs:  ports(flowIn, number("seconds", "0", "How long, such as 30 or 10min.").starting("1")),
		outputs: ports(flowOut),
		act: func(p place) {
			p.Suspend(bytecode.Delay, p.as("seconds", bytecode.Number).Reg)
			p.follow("next")
		},
	}, {
		id: "idle.fastForward", title: "Fast Forward", keywords: "skip ahead jump offline",
		help: "Runs the world as fast as it can go, until a condition holds or a span has passed.",
		inputs: ports(flowIn,
			yesNo("until", "", "Stops as soon as this is true.").live(),
			number("seconds", "0", "The most world time to run, such as 7d.").starting("1h")),
		outputs: ports(flowOut, pin("reached", graph.Bool, "Whether the condition came true.")),
		act: func(p place) {
			p.waitOn("until")
			p.Suspend(bytecode.FastForward, p.as("seconds", bytecode.Number).Reg)
			p.give("reached")
			p.follow("next")
		},
	}}
}
