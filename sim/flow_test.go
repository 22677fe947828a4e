package sim_test

import (
	"testing"

	"tickloom/sim"
)

func TestFlows(t *testing.T) {
	play(t, []scene{
		{"a wait holds the rest of a loop and a Sequence", `
			s: start
			seq: sequence
			r: repeat count=2.9
			wait: wait seconds=1
			turn: log message=turn
			after: log message=after
			third: log message=third
			s -> seq.first -> r.body -> wait -> turn
			r -> after
			seq.third -> third
			r.index -> turn.value`, 200, "log=turn0@60 turn1@120 after@120 third@120"},
		{"While reads its condition before each turn", counter + `
			s: start
			w: while condition=N < 5
			b: branch condition=N = 5
			yes: log message=yes
			no: log message=no
			s -> w.body -> add
			w -> b.true -> yes
			b.false -> no`, 1, "N=5; log=yes@0"},
		{"a node can be reached from inside a loop and from outside", counter + `
			s: start
			r: repeat count=3
			s -> r.body -> add
			r -> add`, 1, "N=4"},
		{"each flow keeps its own outputs, and others see the last", `
			s: start
			a: signal name=Go | value=1
			b: signal name=go | value=2
			on: onSignal name=GO
			wait: wait seconds=1
			own: log message=own
			e: every seconds=1.5
			last: log message=last
			s -> a -> b
			on -> wait -> own
			e -> last
			on.value -> own.value
			on.value -> last.value`, 100, "log=own1@60 own2@60 last2@90"},
		{"signals queue until the flow ends, and cross graphs", `
			on: onSignal name=A
			l: log message=world
			back: signal name=B
			on -> l -> back` + chain + `
			sig: signal name=A
			first: log message=first
			on: onSignal name=B
			last: log message=last
			begin -> sig -> first
			on -> last`, 1, "log=first@0 world@0 last@0"},
		{"a signal presses an action that allows it", counter + `
			e: every seconds=1
			sig: signal name=dig
			a: action name=Dig | requires=N < 3
			e -> sig
			a -> add`, 600, "N=3"},
		{"When fires as it turns true, or starts true", `
			w: when condition=time % 2 < 1
			l: log
			w -> l`, 300, "log=@0 @120 @240"},
		{"a milestone fires once", `m: milestone name=M | when=time % 2 >= 1
			l: log value=M.time
			m.reached -> l`, 400, "M=60; log=1@60"},
		{"conditions are gone through until none fires", counter + `
			m: milestone name=M | when=N > 0
			w: when condition=tick = 7
			w -> add`, 7, "M=7"},
		{"Wait Until goes on at once when it can", `
			s: start
			u: waitUntil condition=true
			a: log message=a
			s2: start
			b: log message=b
			s -> u -> a
			s2 -> b`, 1, "log=a@0 b@0"},
		{"a shared data node is drawn once a pull", `
			s: start
			r: random
			d: subtract
			f: formula formula=a - a + b
			r2: random
			rec: record name=D
			s -> rec
			r.value -> d.a
			r.value -> d.b
			r2.value -> f.a
			d.value -> f.b
			f.value -> rec.value`, 1, "D=0"},
		{"a wired branch not taken does not fault", `
			s: start
			bad: divide a=1 | b=0
			i: if a=false | c=7
			j: if a=true | c=0
			rec: record name=R
			s -> rec
			bad.value -> i.b
			i.value -> j.b
			j.value -> rec.value`, 1, "R=7"},
		{"a function keeps its arguments over a wait, for each call", `
			s: start
			c1: call function=f | x=2
			c2: call function=f
			l: log
			s -> c1 -> c2 -> l
			c1.y -> c2.x
			c2.y -> l.value
			function f
			in: input ports=x: any
			wait: wait seconds=1
			sq: formula formula=a * a
			out: output ports=y: any
			in -> wait -> out
			in.x -> sq.a
			sq.value -> out.y`, 200, "log=16@120"},
		{"a function with no flow is a data node, even in a rate", `
			gold: resource name=Gold
			c: call function=f | x=3
			i: income resource=Gold
			c.y -> i.rate
			function f
			in: input ports=x
			double: multiply b=2
			out: output ports=y
			in.x -> double.a
			double.value -> out.y`, 60, "Gold=6"},
		{"starting values are worked out in the order they need", `
			a: variable name=A | initial=Gold + B
			gold: resource name=Gold | initial=B * 2
			b: variable name=B | initial=P
			p: parameter name=P | value=Q + 1
			q: parameter name=Q | value=2`, 1, "A=9"},
		{"records take text and refs", mine + `
			s: start
			a: record name=A | value="won"
			u: upgrade name=Oven | currency=Gold
			b: record name=B | value=Oven
			s -> a -> b`, 1, "A=won; B=Oven"},
	})
}

func TestFaults(t *testing.T) {
	play(t, []scene{
		{"division by zero names the node that holds the formula", counter + `
			t: tick
			f: formula name=Ratio | formula=1 / (3 - tick)
			l: log value=Ratio
			t -> add -> l`, 10, "status=failed; fault=w/f@3; message=division by zero; N=3"},
		{"a rate's fault is on the tick that would use it", `
			gold: resource name=Gold
			i: income resource=Gold | rate=1 / (3 - tick)`, 10, "fault=w/i@4; ticks=3"},
		{"a condition's fault is met even while skipping", mine + "w: when condition=1 / (Gold - 100) > 1e9", 9000, "fault=w/w@6000"},
		{"fixed overflow", `
			x: variable name=X | type=fixed | initial=2
			t: tick
			set: set variable=X | value=X * 1000
			t -> set`, 10, "fault=w/set@4; message=overflow; X=2000000000"},
		{"growth without end overflows", `
			gold: resource name=Gold | initial=10
			i: income resource=Gold | rate=Gold * Gold * 60`, 100, "fault=w/i@53; message=overflow"},
		{"a failed Expect", "s: start\ne: expect condition=1 > 2 | message=too slow\ns -> e", 1, "fault=w/e@0; message=too slow"},
		{"a ref that holds nothing", "r: variable name=R | type=ref\ns: start\nl: log value=R.price\ns -> l", 1, "fault=w/l@0; message=holds nothing"},
		{"too many waiting flows", "e: every seconds=0.001\nw: wait seconds=1h\ne -> w", 1000, "fault=w/w@601; message=10,000"},
	})
}

func TestEndlessLoopsAreNamed(t *testing.T) {
	// Making worlds uses most of the budget up, which keeps these quick under the race detector.
	const spend = `
		idle main
		start: start
		r: repeat count=40000
		make: makeWorld worldGraph=w
		dispose: disposeWorld
		start -> r.body -> make -> dispose
	`
	for name, loop := range map[string]string{
		"While":                "x: while condition=true\nr -> x",
		"While around a loop":  "x: while condition=true\ni: repeat count=3\nr -> x.body -> i",
		"While around a Delay": "x: while condition=true\nd: delay\nr -> x.body -> d",
		"signals":              "on: onSignal name=S\nx: signal name=S\nr -> x\non -> x",
	} {
		t.Run(name, func(t *testing.T) {
			s := begin(t, "n: variable name=N"+spend+loop, sim.Options{})
			expect(t, s, "fault=main/x@0; message=endless loop")
		})
	}
}

func TestDrawsDependOnSeedAndPlaceAlone(t *testing.T) {
	const draws = `
		e: every seconds=1
		a: record name=A | value=random(5, 6)
		e -> a
	`
	run := func(text string, seed uint64) string {
		s := begin(t, text, sim.Options{Seed: seed})
		s.Run(sim.Limit{Ticks: 100})
		return read(s, "A")
	}
	first := run(draws, 1)
	if first < "5" || first >= "6" || first == run(draws, 2) {
		t.Errorf("seed 1 drew %s, and seed 2 %s", first, run(draws, 2))
	}
	if got := run("t: tick\nl: log value=random()\nt -> l"+draws, 1); got != first {
		t.Errorf("another node changed the draw from %s to %s", first, got)
	}
}
