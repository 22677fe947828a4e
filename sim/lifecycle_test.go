package sim_test

import (
	"errors"
	"testing"
	"time"

	"tickloom/sim"
)

const mine = `
	gold: resource name=Gold
	dig: income resource=Gold | rate=1
`

func TestLifeOfARun(t *testing.T) {
	play(t, []scene{
		{"the usual chain finishes", mine + chain + `
			delay: delay seconds=10
			end: endSimulation
			dispose: disposeWorld
			begin -> delay -> end -> dispose
			end.world -> dispose.world`, 0, "status=finished; ticks=600; Gold=10"},
		{"finishing just at the limit is finishing", mine + chain + `
			delay: delay seconds=10
			end: endSimulation
			begin -> delay -> end`, 600, "status=finished"},
		{"a limit stops it", mine, 90, "status=stopped; ticks=90; Gold=1.5"},
		{"a world that is never begun finishes at once", mine + `
			idle main
			start: start
			make: makeWorld worldGraph=w
			start -> make`, 0, "status=finished; ticks=0; Gold=0"},
		{"the world's On Start runs inside Make World, and its wait carries on", mine + `
			s: start
			a: change resource=Gold | amount=5
			wait: wait seconds=1
			b: log message=later
			s -> a -> wait -> b` + chain + `
			r: record name=Seen | value=Gold
			begin -> r`, 100, "Seen=5; log=later@60"},
		{"beginning again changes nothing", mine + chain + `
			fast: setPlayspeed speed=4
			again: beginSimulation
			host: constSimulationHost
			delay: delay seconds=1
			end: endSimulation
			begin -> fast -> again -> delay -> end
			make.world -> again.world
			host.host -> again.host`, 0, "ticks=240"},
		{"beginning after the end resumes at x1", mine + chain + `
			fast: setPlayspeed speed=4
			d1: delay seconds=1
			end: endSimulation
			d2: delay seconds=5
			again: beginSimulation
			d3: delay seconds=1
			stop: endSimulation
			begin -> fast -> d1 -> end -> d2 -> again -> d3 -> stop
			end.world -> again.world`, 0, "status=finished; ticks=300"},
		{"with no binding nothing hears a playspeed", mine + `
			idle main
			start: start
			fast: setPlayspeed speed=4
			make: makeWorld worldGraph=w
			begin: beginSimulation
			delay: delay seconds=1
			end: endSimulation
			start -> fast -> make -> begin -> delay -> end
			make.world -> begin.world`, 0, "ticks=60"},
		{"ending and disposing nothing is harmless", mine + `
			idle main
			start: start
			end: endSimulation
			dispose: disposeWorld
			start -> end -> dispose`, 0, "status=finished"},
		{"the host is none until a simulation begins", mine + `
			idle main
			start: start
			host: constSimulationHost
			make: makeWorld worldGraph=w
			begin: beginSimulation
			end: endSimulation
			start -> make -> begin -> end
			make.world -> begin.world
			host.host -> begin.host
			host.host -> end.host`, 0, "status=finished"},
		{"a second world binds the names anew, and the first one's waits are dropped", mine + `
			world rich
			gold: resource name=Gold | initial=1000` + chain + `
			seq: sequence
			wait: wait seconds=2
			late: log message=dropped
			d1: delay seconds=1
			end: endSimulation
			dispose: disposeWorld
			second: makeWorld worldGraph=rich
			again: beginSimulation
			r: record name=Seen | value=Gold
			other: start
			other -> wait -> late
			begin -> d1 -> end -> dispose -> second -> again -> r
			second.world -> again.world`, 600, "Seen=1000; ticks=600; log="},
		{"End Simulation waits for the tick's other steps", mine + `
			m: milestone name=M | when=tick >= 60` + chain + `
			wait: wait seconds=1
			end: endSimulation
			r: record name=Seen | value=M.reached
			begin -> wait -> end -> r`, 0, "status=finished; ticks=60; Seen=1"},
		{"an Idle condition on the world is false until there is one", mine + `
			idle main
			start: start
			delay: delay seconds=3
			make: makeWorld worldGraph=w
			begin: beginSimulation
			when: when condition=Gold >= 2
			end: endSimulation
			start -> delay -> make -> begin
			make.world -> begin.world
			when -> end`, 0, "status=finished; ticks=120"},
		{"Fast Forward runs at x0, to its condition", mine + chain + `
			pause: setPlayspeed speed=0
			ff: fastForward until=Gold >= 500 | seconds=1h
			r: record name=Reached
			end: endSimulation
			begin -> pause -> ff -> r -> end
			ff.reached -> r.value`, 0, "ticks=30000; Reached=true"},
		{"Fast Forward runs out, and takes no session time", mine + chain + `
			ff: fastForward until=Gold >= 500 | seconds=10
			r: record name=Reached
			other: start
			delay: delay seconds=1
			end: endSimulation
			begin -> ff -> r
			other -> delay -> end
			ff.reached -> r.value`, 0, "ticks=660; Reached=false"},
	})
}

func TestInvalidOperations(t *testing.T) {
	for _, c := range []struct{ name, sketch, want string }{
		{"a second world", "x: makeWorld worldGraph=w\nbegin -> x", "Dispose World"},
		{"disposing while bound", "x: disposeWorld\nbegin -> x", "End Simulation"},
		{"beginning a disposed world", "e: endSimulation\nd: disposeWorld\nx: beginSimulation\nbegin -> e -> d -> x\nmake.world -> x.world", "Make World"},
		{"disposing twice", "e: endSimulation\nd: disposeWorld\nx: disposeWorld\nbegin -> e -> d -> x\nmake.world -> x.world", "already"},
		{"reading a disposed world", "e: endSimulation\nd: disposeWorld\nx: record name=R | value=Gold\nbegin -> e -> d -> x", "disposed"},
		{"forwarding with no binding", "e: endSimulation\nx: fastForward seconds=1\nbegin -> e -> x", "Begin Simulation"},
		{"swapping the world", `e: endSimulation
			d: disposeWorld
			m: makeWorld worldGraph=w
			b: beginSimulation
			x: beginSimulation
			begin -> e -> d -> m -> b -> x
			m.world -> b.world
			make.world -> x.world`, "End Simulation"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := begin(t, mine+chain+c.sketch, sim.Options{})
			expect(t, s, "status=failed; fault=main/x@0; Gold=0; message="+c.want)
			if !errors.Is(s.State().Error, sim.ErrInvalidOperation) {
				t.Errorf("%v is not an invalid operation", s.State().Error)
			}
		})
	}
}

func TestAnotherHostIsRefused(t *testing.T) {
	for name, use := range map[string]func(*sim.Session){"begin": sim.BeginOnAnotherHost, "end": sim.EndOnAnotherHost} {
		s := begin(t, mine, sim.Options{})
		if use(s); !errors.Is(s.State().Error, sim.ErrInvalidOperation) {
			t.Errorf("%s gave %v", name, s.State().Error)
		}
	}
}

func TestDelayPassesWhilePaused(t *testing.T) {
	s := begin(t, mine+chain+`
		pause: setPlayspeed speed=0
		delay: delay seconds=0.25
		fast: setPlayspeed speed=4
		begin -> pause -> delay -> fast`, sim.Options{})
	advance(s, time.Second)
	expect(t, s, "ticks=180")
}
