package flow

import (
	"cmp"
	"container/heap"
	"slices"
	"time"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// A timer is a flow at a Wait or a Delay or, with no flow, an Every. A Delay's instant is in nanoseconds, and whole.
type timer struct {
	due    ticks.Instant
	site   bytecode.SiteID
	serial uint64
	flow   *flow
	// An Every keeps its last period, which is seldom another the next time.
	code    bytecode.Code
	seconds num.Number
	period  ticks.Instant
}

func compareTimers(a, b *timer) int {
	if a.due.Whole != b.due.Whole {
		return cmp.Compare(a.due.Whole, b.due.Whole)
	}
	return cmp.Or(cmp.Compare(a.due.Billionths, b.due.Billionths), cmp.Compare(a.site, b.site), cmp.Compare(a.serial, b.serial))
}

type timerHeap []*timer

func (h timerHeap) Len() int           { return len(h) }
func (h timerHeap) Less(i, j int) bool { return compareTimers(h[i], h[j]) < 0 }
func (h timerHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *timerHeap) Push(t any)        { *h = append(*h, t.(*timer)) }

func (h *timerHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

func (h *timerHeap) add(f *flow, due ticks.Instant) {
	f.timer = timer{due: due, site: f.Site, serial: f.serial, flow: f}
	heap.Push(h, &f.timer)
}

func (h timerHeap) inOrder() []*timer {
	return slices.SortedStableFunc(slices.Values(h), compareTimers)
}

// sleep makes a flow wait a span of world time, and at least one tick. With no world, it counts from the next one's start.
func (s *Scheduler) sleep(in *bytecode.Instr) {
	var now ticks.Instant
	if s.World != nil {
		now.Whole = s.m.Tick
	}
	span := ticks.Span(s.m.Numbers[in.A])
	if span.Tick() == 0 {
		span.Whole = 1
	}
	s.timers.add(s.suspend(s.running, in.Site), now.Plus(span))
}

func (s *Scheduler) startTimers(e *Events) {
	for _, event := range e.script.Timers {
		s.rearm(&timer{site: event.Site, code: event.Code})
	}
}

// rearm sets an Every one period on, so that it carries its remainder.
func (s *Scheduler) rearm(t *timer) {
	if seconds := s.m.NumberIn(vm.Frame{}, t.code); seconds.Cmp(t.seconds) != 0 || t.period.Tick() == 0 {
		if t.seconds, t.period = seconds, ticks.Span(seconds); t.period.Tick() == 0 {
			if s.m.At = t.site; seconds.Sign() > 0 {
				vm.Fail("the period of Every is too short to count: it is %s seconds, and the least is 1e-11", seconds)
			}
			vm.Fail("the period of Every must be above zero, but it is %s seconds", seconds)
		}
	}
	t.due = t.due.Plus(t.period)
	heap.Push(&s.timers, t)
}

// rewind has an Every next fire one period from now. One that is not listed is firing, or has yet to start, and so will anyway.
func (s *Scheduler) rewind(site bytecode.SiteID) {
	if i := slices.IndexFunc(s.timers, func(t *timer) bool { return t.site == site && t.flow == nil }); i >= 0 {
		t := heap.Remove(&s.timers, i).(*timer)
		t.due = ticks.Instant{Whole: s.m.Tick}
		s.rearm(t)
	}
}

// NextTimer is the tick on which the next Wait or Every is due.
func (s *Scheduler) NextTimer() int64 {
	if len(s.timers) == 0 {
		return ticks.Never
	}
	return s.timers[0].due.Tick()
}

func (s *Scheduler) fireTimers(tick int64) {
	for s.NextTimer() <= tick {
		t := heap.Pop(&s.timers).(*timer)
		s.m.Spend(t.site)
		if t.flow != nil {
			s.fire(t.flow)
			continue
		}
		s.fire(s.newFlow(t.site))
		s.rearm(t)
	}
}

// delay makes a flow wait a span of session time, which ends on the first nanosecond at or after it.
func (s *Scheduler) delay(in *bytecode.Instr) {
	const second = int64(time.Second)
	f := s.suspend(s.running, in.Site)
	seconds := bytecode.Lesser(bytecode.Greater(s.m.Numbers[in.A], num.Number{}), num.FromInt(ticks.Never/second))
	f.end = ticks.Whole(seconds.Mul(num.FromInt(second)).RoundPlaces(9).Ceil())
	s.undated, s.Interrupted = append(s.undated, f), true
}

// DateDelays dates the Delays that have begun since session time last moved.
func (s *Scheduler) DateDelays(now time.Duration) {
	for _, f := range s.undated {
		s.delays.add(f, ticks.Instant{Whole: int64(now) + f.end})
	}
	s.undated = s.undated[:0]
}

// NextDelay is the session time at which the next Delay ends, if one is pending.
func (s *Scheduler) NextDelay() (due time.Duration, pending bool) {
	if len(s.delays) == 0 {
		return 0, false
	}
	return time.Duration(s.delays[0].due.Whole), true
}

// EndDelay lets the flow of the next Delay go on.
func (s *Scheduler) EndDelay() {
	s.fire(heap.Pop(&s.delays).(*timer).flow)
	s.Conclude()
}
