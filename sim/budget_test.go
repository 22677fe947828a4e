package sim_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"tickloom/sim"
)

const (
	forever = "v: variable name=V | initial=2\nn: variable name=N\ns: start\nloop: while condition=true\ncount: set variable=N | value=N + 1\n"
	swarm   = "k: unitKind name=Ant | fields=hp\ns: start\np: spawn kind=Ant | count=3000 | pos=vec(random() * 900, random() * 900)\neach: eachUnit kind=Ant\ns -> p -> each\n"
)

// nearlySpent begins a run whose first budget has only a hundredth left, which spares the test the other three seconds.
func nearlySpent(t *testing.T, text string, batch, workers int) *sim.Session {
	s, err := sim.NewSession(t.Context(), compile(t, text), sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	sim.LeaveOfBudget(s, 100)
	sim.Spread(s, batch, workers)
	advance(s, 0)
	return s
}

func TestAnEndlessLoopGetsFewerTurnsTheMoreEachCosts(t *testing.T) {
	for formula, most := range map[string]int{
		"2 + ln(V + N) ^ 1.5 / 7": 10_000, "log10(V + N) + 2": 25_000, "sin(N)": 12_000, "(1e900 + N) % 7": 35_000,
		"N" + strings.Repeat(" + N / 3", 200): 4_000,
	} {
		s := nearlySpent(t, forever+"work: set variable=V | value="+formula+"\ns -> loop.body -> work -> count", 0, 0)
		expect(t, s, "fault=w/loop@0; message=too much computing")
		var turns int
		if _, err := fmt.Sscan(read(s, "N"), &turns); err != nil || turns > most || turns < most/3 {
			t.Errorf("%.40s had %d turns (%v), want nearly %d", formula, turns, err, most)
		}
	}
}

func TestOnlyTheCallsThatAreMadeCount(t *testing.T) {
	expect(t, nearlySpent(t, "v: variable name=V\ns: start\nr: repeat count=50000\nwork: set variable=V | value=if(V < 0, ln(V), (V + 1) ^ 2 / (V + 1))\ns -> r.body -> work", 0, 0), "V=50000")
}

func TestTimeSpentOutsideFlowsEndsATickToo(t *testing.T) {
	const rate = "g: resource name=Gold\ni: income resource=Gold | rate=ln(N + 2) ^ 1.5\n"
	for name, text := range map[string]string{
		"a rate":       forever + rate + "work: set variable=V | value=Gold.rate\ns -> loop.body -> work -> count",
		"a condition":  "n: variable name=N\nw: when condition=ln(N + 2) ^ 1.5 > 0 and N % 3 = 2\nx: when condition=N % 3 = 1\ny: when condition=N % 3 = 0\na: set variable=N | value=N + 1\nw -> a\nx -> a\ny -> a",
		"a grid":       swarm + "v: variable name=V\nloop: while condition=true\nq: spawn kind=Ant\nc: countUnits kind=Ant | place=vec(5, 5) | radius=9\nwork: set variable=V\nc.value -> work.value\neach -> loop.body -> q -> work",
		"many signals": "v: variable name=V\ns: start\nr: repeat count=1e5\ng: signal name=A\no: onSignal name=A\nwork: set variable=V | value=sin(V + 1)\ns -> r.body -> g\no -> work",
	} {
		if fault := nearlySpent(t, text, 0, 0).Fault(); fault == nil || !strings.Contains(fault.Message, "too much computing") {
			t.Errorf("%s: the fault is %v", name, fault)
		}
	}
}

func TestACostlyLoopOverUnitsFailsAlikeHoweverItIsShared(t *testing.T) {
	for name, body := range map[string]string{
		"calls":    "r: repeat count=9\nf: setField field=hp | value=ln(unit.hp + 2) ^ 1.5\neach.body -> r.body -> f",
		"searches": "r: repeat count=30\nc: countUnits kind=Ant | radius=400\nf: setField field=hp\nc.value -> f.value\neach.body -> r.body -> f",
	} {
		first := nearlySpent(t, swarm+body, 0, 1)
		expect(t, first, "fault=w/each@0; message=too much computing")
		if other := nearlySpent(t, swarm+body, 7, 3); other.Hash() != first.Hash() || other.Fault().Error() != first.Fault().Error() {
			t.Errorf("%s: three workers fail with %v, and one with %v", name, other.Fault(), first.Fault())
		}
	}
}

func TestAPeriodTooShortToCountSaysSo(t *testing.T) {
	expect(t, begin(t, "e: every seconds=1e-12", sim.Options{}), "fault=w/e@0; message=too short to count: it is 1e-12 seconds")
	expect(t, begin(t, "e: every seconds=1e-11", sim.Options{}), "status=running")
}

var errTooMuch = errors.New("that is too much")

func within(t *testing.T, most int64) context.Context {
	return sim.WithAllowance(t.Context(), func(need int64) (int64, error) {
		if need > most {
			return 0, errTooMuch
		}
		return need, nil
	})
}

func inUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestARunFailsBeforeItOutgrowsItsAllowance(t *testing.T) {
	const most = 8 << 20
	const ants = "k: unitKind name=Ant | fields=a: vec, b: vec, c: vec, d: vec\nt: tick\n"
	for name, text := range map[string]string{
		"units":         ants + "p: spawn kind=Ant | count=1000\nt -> p",
		"units bred":    ants + "s: start\np: spawn kind=Ant\ne: eachUnit kind=Ant\nq: spawn kind=Ant\ns -> p\nt -> e.body -> q",
		"noted writes":  swarm + "v: variable name=V\nr: repeat count=500\na: addToVariable variable=V | amount=1\neach.body -> r.body -> a",
		"signals":       "s: start\no: onSignal name=A\na: signal name=A\nb: signal name=A\ns -> a -> b\no -> a",
		"waiting flows": "e: every seconds=1e-4\nw: wait seconds=1d\ne -> w",
	} {
		program, before := compile(t, text), inUse()
		s, _ := sim.NewSession(within(t, most), program, sim.Options{})
		s.Run(sim.Limit{Ticks: 100})
		if used := inUse() - before; used > most {
			t.Errorf("%s: %d bytes are in use", name, used)
		}
		if fault := s.Fault(); fault == nil || !errors.Is(fault, sim.ErrMemory) || !errors.Is(fault, errTooMuch) {
			t.Fatalf("%s: the fault is %v", name, fault)
		}

		// The same again, restored on every tick.
		again, _ := sim.NewSession(within(t, most), program, sim.Options{})
		for tick := int64(1); again.Status() == sim.Running; tick++ {
			for done := false; !done; {
				done = again.SeekWithin(sim.Position{Time: 1 << 40, Ticks: tick}, tick)
			}
			if again.Status() == sim.Running {
				again, _ = sim.Restore(within(t, most), program, again.Snapshot(), sim.Options{})
			}
		}
		if again.Fault().Error() != s.Fault().Error() || again.Hash() != s.Hash() {
			t.Errorf("%s: restored it fails with %v, and otherwise with %v", name, again.Fault(), s.Fault())
		}
	}
}

func TestKindsThatAreManyInTurnShareTheirMemory(t *testing.T) {
	var text strings.Builder
	for i := range 20 {
		fmt.Fprintf(&text, "k%[1]d: unitKind name=K%[1]d | fields=a: vec, b: vec\ns%[1]d: start\np%[1]d: spawn kind=K%[1]d | count=10000\n"+
			"e%[1]d: eachUnit kind=K%[1]d\nd%[1]d: despawn\ns%[1]d -> p%[1]d -> e%[1]d.body -> d%[1]d\n", i)
	}
	const most = 10 << 20
	program, before := compile(t, text.String()), inUse()
	s, _ := sim.NewSession(within(t, most), program, sim.Options{})
	advance(s, 0)
	if used := inUse() - before; used > most || s.Status() != sim.Running {
		t.Errorf("%d bytes are in use, and the fault is %v", used, s.Fault())
	}
}

func TestASnapshotPastTheAllowanceIsNotRestored(t *testing.T) {
	program, snapshot := compile(t, swarm), begin(t, swarm, sim.Options{}).Snapshot()
	for _, most := range []int64{1, 1 << 20} {
		if _, err := sim.Restore(within(t, most), program, snapshot, sim.Options{}); !errors.Is(err, sim.ErrMemory) {
			t.Errorf("within %d bytes: %v", most, err)
		}
	}
}
