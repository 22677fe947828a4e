package nodes

import (
	"strconv"

	"tickloom/graph"
	"tickloom/nodes/internal/check"
	"tickloom/sim/bytecode"
)

// idleNodes make a world, run it and end it.
func idleNodes() []declaration {
	host := pin("host", graph.Host, "The simulation host. Without one, the bound host or a new one.")
	world := pin("world", graph.WorldRef, "The world, from Make World.")
	return []declaration{{
		ID: "idle.makeWorld", Title: "Make World", Keywords: "create new",
		Help:    "Builds a world from a World graph and runs its On Start flows.",
		Inputs:  ports(flowIn, graphPort("worldGraph", graph.WorldProfile, "The World graph to build.")),
		Outputs: ports(flowOut, world),
		Does:    bytecode.MakeWorld,
		Act: func(p acting) {
			p.Plan.Do(bytecode.MakeWorld, p.WorldIndex("worldGraph"))
			p.Give("world")
			p.Follow("next")
		},
	}, {
		ID: "idle.beginSimulation", Title: "Begin Simulation", Keywords: "start run resume",
		Help:    "Starts the world ticking, at x1. After End Simulation it resumes the world.",
		Inputs:  ports(flowIn, host, world.required()),
		Outputs: ports(flowOut),
		Does:    bytecode.BeginSimulation,
		Act: func(p acting) {
			p.Plan.Do(bytecode.BeginSimulation, p.As("host", bytecode.Handle).ID, p.As("world", bytecode.Handle).ID)
			p.Follow("next")
		},
	}, {
		ID: "idle.endSimulation", Title: "End Simulation", Keywords: "stop finish",
		Help:    "Stops the world ticking, once the present tick is done.",
		Inputs:  ports(flowIn, host),
		Outputs: ports(flowOut, world),
		Does:    bytecode.EndSimulation,
		Act: func(p acting) {
			p.Plan.Do(bytecode.Hold)
			p.Plan.Do(bytecode.EndSimulation, p.As("host", bytecode.Handle).ID)
			p.Give("world")
			p.Follow("next")
		},
	}, {
		ID: "idle.disposeWorld", Title: "Dispose World", Keywords: "destroy remove",
		Help:    "Throws the world away, so that another can be made. End the simulation first.",
		Inputs:  ports(flowIn, world),
		Outputs: ports(flowOut),
		Does:    bytecode.DisposeWorld,
		Act: func(p acting) {
			p.Plan.Do(bytecode.DisposeWorld, p.As("world", bytecode.Handle).ID)
			p.Follow("next")
		},
	}, {
		ID: "idle.setPlayspeed", Title: "Set Playspeed", Keywords: "pause faster",
		Help:    "Sets how fast world time passes. At 0 the world is paused.",
		Inputs:  ports(flowIn, choice("speed", "Ticks a second are 60 times this.", "0", "1", "2", "4").starting("1")),
		Outputs: ports(flowOut),
		Does:    bytecode.SetPlayspeed,
		Act: func(p acting) {
			speed, _ := strconv.ParseInt(p.Choice("speed"), 10, 32) // every choice is a number
			p.Plan.Do(bytecode.SetPlayspeed, int32(speed))
			p.Follow("next")
		},
	}, {
		ID: "idle.constSimulationHost", Title: "Const Simulation Host",
		Help:    "The run's simulation host, or none before the first Begin Simulation.",
		Outputs: ports(pin("host", graph.Host, "")),
		Value: func(p place, _ string) operand {
			return check.Plain(p.Plan.Get(bytecode.Host, bytecode.Handle))
		},
	}, {
		ID: "idle.delay", Title: "Delay", Keywords: "sleep timer real time",
		Help:    "Pauses this flow for a span of session time, which passes at x0 too.",
		Inputs:  ports(flowIn, number("seconds", "0", "How long, such as 30 or 10min.").starting("1")),
		Outputs: ports(flowOut),
		Does:    bytecode.Delay,
		Act: func(p acting) {
			p.Plan.Do(bytecode.Delay, p.As("seconds", bytecode.Number).ID)
			p.Follow("next")
		},
	}, {
		ID: "idle.fastForward", Title: "Fast Forward", Keywords: "skip ahead jump offline",
		Help: "Runs the world as fast as it can go, until a condition holds or a span has passed.",
		Inputs: ports(flowIn,
			yesNo("until", "", "Stops as soon as this is true.").live(),
			number("seconds", "0", "The most world time to run, such as 7d.").starting("1h")),
		Outputs: ports(flowOut, pin("reached", graph.Bool, "Whether the condition came true.")),
		Does:    bytecode.FastForward,
		Act: func(p acting) {
			waitOn(p.Place, "until")
			p.Plan.Do(bytecode.FastForward, p.As("seconds", bytecode.Number).ID)
			p.Give("reached")
			p.Follow("next")
		},
	}}
}
