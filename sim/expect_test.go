package sim_test

import (
	"strings"
	"testing"
	"time"

	"tickloom/sim"
)

func TestUncheckedExpects(t *testing.T) {
	const parts = "s: start\nlong: wait seconds=1d\nshort: wait seconds=1\nx: expect condition=true\ny: expect condition=true\n"
	const loops = parts + "seq: sequence\nif: branch condition=false\n"
	ending := chain + "ff: fastForward seconds=10\nend: endSimulation\ndrop: disposeWorld\nbegin -> ff -> end -> drop\n"
	const checker = "\nfunction f\nin: input\nz: expect condition=true\nout: output\nin -> z -> out"
	const sleeper = "\nfunction f\nin: input\nz: wait seconds=1d\nout: output\nin -> z -> out"
	for name, c := range map[string]struct{ sketch, want string }{
		"behind a Wait":              {parts + "s -> x -> long -> y", "y"},
		"checked":                    {parts + "s -> short -> x", ""},
		"on no flow":                 {parts + "s -> long", ""},
		"behind a Wait Until":        {parts + "u: waitUntil condition=time > 1d\ns -> u -> x -> y", "x y"},
		"behind a purchase":          {parts + "g: resource name=Gold\nf: generator name=F | cost=5 | currency=Gold | produces=Gold\nb: buy item=F | saveUp=true\ns -> b -> x", "x"},
		"behind an event":            {parts + "w: when condition=time > 1d\nw -> x\ns -> long", ""},
		"on both ways of a branch":   {loops + "s -> long -> if.true -> x\nif.false -> y", "x y"},
		"on a way not taken":         {loops + "s -> if.true -> x\nif.false -> long", ""},
		"in a later step":            {loops + "s -> seq.first -> long\nseq.third -> y", "y"},
		"in an earlier step":         {loops + "s -> seq.first -> if.true -> x\nseq.second -> long", ""},
		"in a Sequence ahead":        {loops + "s -> long -> seq.first -> x\nseq.second -> y", "x y"},
		"in the next turn":           {loops + "r: repeat count=2\ns -> r.body -> if.true -> x\nif.false -> long\nr -> y", "x y"},
		"not after the last turn":    {loops + "r: repeat count=1\ns -> r.body -> if.true -> x\nif.false -> long\nr -> y", "y"},
		"checked in an earlier turn": {parts + "w: while condition=true\ns -> w.body -> short -> x", ""},
		"after nested loops":         {loops + "w: while condition=true\ns -> seq.first -> w.body -> short\nseq.second -> x", "x"},
		"in a function":              {parts + "c: call function=f\ns -> long -> c" + checker, "z"},
		"in a second call":           {parts + "c: call function=f\nd: call function=f\ns -> c -> long -> d" + checker, "z"},
		"after a call that waits":    {parts + "c: call function=f\ns -> c -> x" + sleeper, "x"},
		"behind signals": {parts + "a: signal name=A\nona: onSignal name=A\nb: signal name=B\nonb: action name=B\nonc: onSignal name=C\n" +
			"s -> long -> a\nona -> b\nonb -> x\nonc -> y", "x"},
		"in a loop over units":    {parts + "k: unitKind name=Ant\ne: eachUnit kind=Ant\ns -> long -> e.body -> x", "x"},
		"in a world disposed":     {parts + "s -> long -> x" + ending, "x"},
		"in a world not yet made": {parts + "s -> x\nidle main\ns: start\nd: delay seconds=1d\nm: makeWorld worldGraph=w\ns -> d -> m", "x"},
		"with no world":           {"idle main\n" + parts + "s -> short -> x", "x"},
		"behind a Fast Forward":   {"world w" + chain + "w: wait\nff: fastForward seconds=1d\nx: expect\nbegin -> w -> ff -> x", "x"},
		"in a run that failed":    {parts + "t: start\nno: expect\ns -> long -> x\nt -> no", ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := begin(t, c.sketch, sim.Options{})
			inspect(s) // which clears the list of visits
			s.Run(sim.Limit{Ticks: 3600, For: time.Hour})
			var nodes []string
			for _, fault := range s.Unchecked() {
				nodes = append(nodes, fault.Node)
			}
			if got := strings.Join(nodes, " "); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

const goals = `
	soon: milestone name=Soon | when=time >= 1
	never: milestone name=Never | when=time >= 1d
	late: formula name=Late | formula=Never.time + 1
	s: start
	w: wait seconds=2
	s -> w
`

func TestTheTimeOfAnUnreachedMilestone(t *testing.T) {
	const fails, passes = "fault=w/x@120; message=the milestone Never, which has not been reached", "status=stopped"
	expects := func(condition string) string { return goals + "x: expect condition=" + condition + "\nw -> x" }
	// The function takes two times, waits, checks one and gives the other back.
	const function = `
		function f
		in: input ports=checked: number, given: number
		nap: wait seconds=0
		less: formula formula=a < 60
		x: expect
		out: output ports=back: number
		in -> nap -> x -> out
		in.checked -> less.a
		less.value -> x.condition
		in.given -> out.back`
	const ants = goals + "k: unitKind name=Ant\nborn: spawn kind=Ant\neach: eachUnit kind=Ant\nw -> born -> each.body -> x\n"
	play(t, []scene{
		{"less", expects("Never.time < 60"), 200, fails},
		{"more", expects("Never.time > 60"), 200, fails},
		{"beside one that is reached", expects("Never.time < Soon.time"), 200, fails},
		{"through a named formula", expects("Late < 60"), 200, fails},
		{"reached", expects("Soon.time = 1"), 200, passes},
		{"guarded", expects("not Never.reached or Late < 60"), 200, passes},
		{"by way of a variable", goals + "v: variable name=V\nset: set variable=V | value=Late\nx: expect condition=V = 1\nw -> set -> x", 200, passes},
		{"by way of a rate", expects("Gold.rate = 1") + "\ng: resource name=Gold\ni: income resource=Gold | rate=Late", 200, passes},
		{"in a loop over units", ants + "x: expect condition=Late < 60", 200, fails},
		{"reached, in a loop over units", ants + "x: expect condition=Soon.time = 1", 200, passes},
		{
			"through a function with no flow",
			goals + "c: call function=f | t=Never.time\nx: expect\nc.ok -> x.condition\nw -> x\nfunction f\nin: input ports=t: number\n" +
				"less: formula formula=a < 60\nout: output ports=ok: bool\nin.t -> less.a\nless.value -> out.ok",
			200, fails,
		},
		{"as an argument", goals + "c: call function=f | checked=Late | given=Late\nw -> c" + function, 200, "fault=f/x@121; message=Never"},
		{
			"as a result, read by a flow that stands earlier",
			"then: when condition=time >= 3\nr: record name=R\nthen -> r\nc.back -> r.value" + goals + "c: call function=f | checked=Soon.time | given=Late\nw -> c" + function,
			200, "status=stopped; R=",
		},
		{
			"recorded",
			goals + "a: record name=A | value=Late\nb: record name=B | value=Soon.time\nc: record name=C | value=if(Never.reached, Never.time, -1)\nw -> a -> b -> c",
			200, "A=; B=1; C=-1",
		},
		{"recorded again once reached", goals + "e: every seconds=0.75\nr: record name=R | value=Soon.time\ne -> r", 100, "R=1"},
	})

	t.Run("in a snapshot, and not in its hash", func(t *testing.T) {
		passing := func(argument string) string {
			return goals + "c: call function=f | checked=" + argument + "\nw -> c" + function
		}
		s, plain := begin(t, passing("Never.time"), sim.Options{}), begin(t, passing("0"), sim.Options{})
		advance(s, 2*time.Second)
		if advance(plain, 2*time.Second); s.Hash() != plain.Hash() {
			t.Error("the hash tells a missing time from 0")
		}
		restored, err := sim.Restore(t.Context(), compile(t, passing("Never.time")), s.Snapshot(), sim.Options{})
		if err != nil {
			t.Fatal(err)
		}
		advance(restored, time.Second)
		expect(t, restored, "fault=f/x@121; message=Never")
	})
}
