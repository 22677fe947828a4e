package sim_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"tickloom/sim"
)

func advanceUnevenly(s *sim.Session, total, most time.Duration) {
	random := rand.New(rand.NewPCG(1, uint64(total)))
	for total > 0 {
		slice := min(total, time.Duration(random.Int64N(int64(most))))
		advance(s, slice)
		total -= slice
	}
}

func TestTicksFollowTimeExactly(t *testing.T) {
	for _, x := range []int{0, 1, 2, 4} {
		s := begin(t, mine, sim.Options{})
		apply(t, s, speed(x))
		advanceUnevenly(s, time.Second, 20*time.Millisecond)
		expect(t, s, fmt.Sprint("ticks=", 60*x))
		if x > 0 {
			advanceUnevenly(s, 24*time.Hour/time.Duration(x)-time.Second, time.Hour)
			expect(t, s, "ticks=5184000")
		}
	}
	s := begin(t, mine, sim.Options{})
	advanceUnevenly(s, 10*time.Minute, 50*time.Millisecond)
	expect(t, s, "ticks=36000")
	advance(s, 100*365*24*time.Hour)
	expect(t, s, "ticks=189216036000")
}

func TestAChangeOfSpeedCountsFromItsOwnTick(t *testing.T) {
	s := begin(t, mine+chain+`
		wait: wait seconds=0.5
		fast: setPlayspeed speed=4
		delay: delay seconds=0.25
		pause: setPlayspeed speed=0
		begin -> wait -> fast -> delay -> pause`, sim.Options{})
	advance(s, time.Hour)
	expect(t, s, "ticks=90")
}

const counter = `
	n: variable name=N
	add: set variable=N | value=N + 1
`

func TestTimers(t *testing.T) {
	every := func(seconds string) string { return counter + "e: every seconds=" + seconds + "\ne -> add" }
	play(t, []scene{
		{"Every carries its remainder", every("0.025"), 60, "N=40"},
		{"Every can fire many times a tick", every("0.001"), 60, "N=1000"},
		{"a third of a second is 20 ticks", every("1/3"), 60, "N=3"},
		{"Every 6 s over 8 h", every("6"), 8 * 3600 * 60, "N=4800"},
		{"Every reads its period again", every("N + 1"), 360, "N=3"},
		{"a period of zero is a fault", every("1 - N"), 600, "fault=w/e@60; message=above zero"},
		{"Wait lasts at least a tick, and carries nothing", `
			s: start
			r: repeat count=2
			a: wait seconds=0
			b: wait seconds=0.025
			l: log
			s -> r
			r.body -> a -> b -> l`, 10, "log=@3 @6"},
		{"timers go earliest first, then by file order, the world before the Idle graph", `
			a: every seconds=0.033
			b: every seconds=0.02
			c: every seconds=0.033
			la: log message=a
			lb: log message=b
			lc: log message=c
			a -> la
			b -> lb
			c -> lc` + chain + `
			e: every seconds=0.033
			l: log message=idle
			e -> l`, 2, "log=b@2 a@2 c@2 idle@2"},
	})
}

func TestOrderWithinATick(t *testing.T) {
	play(t, []scene{{"the five steps", mine + `
		bot: autoBuy among=U2
		s1: start
		s2: start
		buy: buy item=U1 | saveUp=true
		until: waitUntil condition=tick >= 1
		when: when condition=tick >= 1
		m: milestone name=M | when=tick >= 1
		tick: tick
		every: every seconds=1/60
		u1: upgrade name=U1 | currency=Gold | requires=tick >= 1
		u2: upgrade name=U2 | currency=Gold | requires=tick >= 1
		l1: log message=every | value=Gold > 0
		l2: log message=tick
		l3: log message=milestone
		l4: log message=when
		l5: log message=until
		l6: log message=buy
		l7: log message=bot
		every -> l1
		tick -> l2
		m.reached -> l3
		when -> l4
		s2 -> until -> l5
		s1 -> buy -> l6
		bot.bought -> l7`, 1, "log=everytrue@1 tick@1 milestone@1 when@1 until@1 buy@1 bot@1"},
		{"rates are read from before the tick", `
			gold: resource name=Gold
			i: income resource=Gold | rate=60 * tick`, 3, "Gold=3"},
	})
}

const heavy = counter + `
	t: tick
	r: repeat count=50000
	t -> r
	r.body -> add`

func TestAdvanceDoesBoundedWork(t *testing.T) {
	s := begin(t, heavy, sim.Options{})
	left, done := s.Advance(time.Hour)
	if ticks := s.State().Ticks; done || ticks != 1 || left != time.Hour-16_666_667 {
		t.Fatalf("done %v after %d ticks, with %v left", done, ticks, left)
	}
	apply(t, s, sim.Command{Type: "stop"})
	expect(t, s, "status=stopped; N=50000")
}

// endingContext ends once it has been asked a few times.
type endingContext struct {
	context.Context
	looks int
}

func (c *endingContext) Err() error {
	if c.looks--; c.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingStopsALongTick(t *testing.T) {
	s, err := sim.NewSession(&endingContext{t.Context(), 2}, compile(t, heavy), sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	advance(s, time.Hour)
	if expect(t, s, "status=stopped; ticks=1"); read(s, "N") == "50000" {
		t.Error("the tick ran to its end")
	}
}

func TestCommandsWaitForAFastForward(t *testing.T) {
	s := begin(t, heavy, sim.Options{})
	apply(t, s, sim.Command{Type: "skip", Seconds: "1h"})
	s.Advance(0)
	if err := s.Apply(speed(4)); !errors.Is(err, sim.ErrBusy) {
		t.Fatalf("a command during a skip gave %v", err)
	}
	at := s.Position()
	apply(t, s, sim.Command{Type: "cancel"})

	replay := begin(t, heavy, sim.Options{})
	apply(t, replay, sim.Command{Type: "skip", Seconds: "1h"})
	for done := false; !done; {
		done = replay.Seek(at)
	}
	apply(t, replay, sim.Command{Type: "cancel"})
	if s.Forwarding() || at.Ticks == 0 || replay.Hash() != s.Hash() {
		t.Errorf("cancelled at %v, the replay is at %v", at, replay.Position())
	}
}

func TestWorkBoundsFastForward(t *testing.T) {
	s, err := sim.NewSession(t.Context(), compile(t, heavy+chain+"ff: fastForward seconds=7d\nbegin -> ff"), sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	s.Run(sim.Limit{For: time.Hour, Work: 1})
	expect(t, s, `fault=main/ff@1; message=because of node "t"`)
}

func TestNoAllocationInATick(t *testing.T) {
	s := begin(t, clicker+counter+`
		t: tick
		sig: signal name=Go | value=random()
		on: onSignal name=Go
		wait: wait seconds=0.1
		t -> sig
		on -> wait -> add`, sim.Options{})
	advance(s, 10*time.Second)
	if allocations := testing.AllocsPerRun(100, func() { advance(s, 50*time.Millisecond) }); allocations > 0 {
		t.Errorf("%v allocations in three ticks", allocations)
	}
}
