package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/view"
)

// links repeats a line, in which %[1]d counts from 1 and %[2]d is one less.
func links(count int, line string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, line+"\n", i+1, i)
	}
	return text.String()
}

// Each link is 100 levels deep, so that the whole is deeper than the compiler may recurse.
func TestLongChainsCompileFromTheirFarEnd(t *testing.T) {
	const head = "s: start\nr: record name=R | value=F400\ns -> r\nf0: formula name=F0 | formula=0\n"
	plus := strings.Repeat("+1", 100)
	named := links(400, "f%[1]d: formula name=F%[1]d | formula=F%[2]d"+plus)
	wired := links(399, "f%[1]d: formula formula=a"+plus+"\nf%[2]d.value -> f%[1]d.a") + "f400: formula name=F400 | formula=a\nf399.value -> f400.a"
	expect(t, begin(t, head+named, sim.Options{}), "R=40000")
	expect(t, begin(t, head+wired, sim.Options{}), "R=39900")

	for want, text := range map[string]string{
		"depends on itself": strings.Replace(head, "formula=0", "formula=F400", 1) + named,
		"30,000 levels":     head + "g: resource name=G\n" + links(400, "n%[1]d: sum among=G | each=F%[2]d"+plus+"\nf%[1]d: formula name=F%[1]d | formula=a\nn%[1]d.value -> f%[1]d.a"),
	} {
		if problems := nodes.Check(sketch.Project(text)); len(problems) != 1 || !strings.Contains(problems[0].Message, want) {
			t.Errorf("got %v, want one problem that says %q", problems, want)
		}
	}
}

func TestProofsLastOnlyWhileCoursesDo(t *testing.T) {
	const world = "g: resource name=Gold\nv: variable name=Rate | initial=1\ni: income resource=Gold | rate=Rate\n" +
		"s: start\nw: wait seconds=50\nfaster: set variable=Rate | value=10\ns -> w -> faster\n"
	play(t, []scene{{"many milestones", world + links(100, "m%[1]d: milestone name=M%[1]d | when=Gold > %[2]d"), 4000, "M1=1; M50=2941; M51=3001; M100=3295"}})
}

func TestACountPastTheGreatestNumberIsTooDear(t *testing.T) {
	play(t, []scene{{"buy", "g: resource name=Gold | initial=100\nf: generator name=F | currency=Gold | produces=Gold | cost=1 | growth=2\n" +
		"s: start\nb: buy item=F | count=1e30\nl: log message=failed\ns -> b.failed -> l", 1, "Gold=100; log=failed@0"}})
}

func TestWhatForcedSteppingOutlivesTheWorld(t *testing.T) {
	const ending = "f: fastForward seconds=5\ne: endSimulation\nd: disposeWorld\nbegin -> f -> e -> d"
	for rate, want := range map[string]string{"Gold / 100": "i", "1": ""} {
		s := begin(t, "g: resource name=Gold | initial=1\ni: income resource=Gold | rate="+rate+chain+ending, sim.Options{})
		var outline view.Outline
		got := ""
		if s.Outline(&outline); outline.Stepped != nil {
			got = outline.Stepped.Node
		}
		if got != want {
			t.Errorf("a rate of %s blames %q, want %q", rate, got, want)
		}
	}
}
