package sim

import (
	"cmp"
	"container/heap"
	"time"

	"tickloom/sim/bytecode"
	"tickloom/sim/num"
)

const billion = 1_000_000_000

// An instant is a time in ticks, to nine decimals. A Delay's is in nanoseconds, and whole.
type instant struct {
	Whole      int64 `json:"whole"`
	Billionths int64 `json:"billionths,omitempty"`
}

// spanOf turns seconds into ticks, rounded to nine decimals. Less than none is none.
func spanOf(seconds num.Number) instant {
	if seconds.Sign() <= 0 {
		return instant{}
	}
	ticks := bytecode.Lesser(seconds, num.FromInt(never/ticksPerSecond)).Mul(sixty).RoundPlaces(9)
	return instant{wholeOf(ticks), wholeOf(ticks.Sub(ticks.Floor()).Mul(num.FromInt(billion)))}
}

// tick is the first tick at or after the instant.
func (t instant) tick() int64 { return t.Whole + min(t.Billionths, 1) }

func (t instant) plus(span instant) instant {
	part := t.Billionths + span.Billionths
	return instant{min(t.Whole+span.Whole+part/billion, never), part % billion}
}

// A timer is a flow at a Wait or a Delay or, with no flow, an Every.
type timer struct {
	due    instant
	site   bytecode.SiteID
	serial uint64
	flow   *flow
	// An Every keeps its last period, which is seldom another the next time.
	code    bytecode.Code
	seconds num.Number
	period  instant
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

func (h *timerHeap) add(f *flow, due instant) {
	f.timer = timer{due: due, site: f.site, serial: f.serial, flow: f}
	heap.Push(h, &f.timer)
}

// sleep makes a flow wait a span of world time, and at least one tick. With no world, it counts from the next one's start.
func (s *Session) sleep(f *flow, site bytecode.SiteID, span instant) {
	s.suspend(f, site)
	var now instant
	if w := s.blackboard.world; w != nil {
		now.Whole = w.tick
	}
	if span.tick() == 0 {
		span.Whole = 1
	}
	s.timers.add(f, now.plus(span))
}

func (s *Session) startTimers(fs *FlowSession) {
	for _, event := range fs.script.Timers {
		s.rearm(&timer{site: event.Site, code: event.Code})
	}
}

// rearm sets an Every one period on, so that it carries its remainder.
func (s *Session) rearm(t *timer) {
	outer := s.cx
	s.cx = frame{}
	if seconds := s.evaluateNumber(t.code); seconds.Cmp(t.seconds) != 0 || t.period.tick() == 0 {
		if t.seconds, t.period = seconds, spanOf(seconds); t.period.tick() == 0 {
			s.at = t.site
			s.fail("the period of Every must be above zero, but it is %s seconds", seconds)
		}
	}
	s.cx = outer
	t.due = t.due.plus(t.period)
	heap.Push(&s.timers, t)
}

// nextTimer is the tick on which the next Wait or Every is due.
func (s *Session) nextTimer() int64 {
	if len(s.timers) == 0 {
		return never
	}
	return s.timers[0].due.tick()
}

func (s *Session) fireTimers(tick int64) {
	for s.nextTimer() <= tick {
		t := heap.Pop(&s.timers).(*timer)
		s.spend(t.site)
		if t.flow != nil {
			s.fire(t.flow)
			continue
		}
		s.fire(s.newFlow(t.site))
		s.rearm(t)
	}
}

// delay makes a flow wait a span of session time, which ends on the first nanosecond at or after it.
func (s *Session) delay(f *flow, site bytecode.SiteID, seconds num.Number) {
	s.suspend(f, site)
	seconds = bytecode.Lesser(bytecode.Greater(seconds, zero), num.FromInt(never/billion))
	f.end = wholeOf(seconds.Mul(num.FromInt(billion)).RoundPlaces(9).Ceil())
	s.undated, s.interrupted = append(s.undated, f), true
}

// scheduleDelays dates the Delays that have begun since time last moved.
func (s *Session) scheduleDelays() {
	for _, f := range s.undated {
		s.delays.add(f, instant{Whole: int64(s.now) + f.end})
	}
	s.undated = s.undated[:0]
}

func (s *Session) nextDelay() time.Duration {
	if len(s.delays) == 0 {
		return forever + 1
	}
	return time.Duration(s.delays[0].due.Whole)
}

func (s *Session) endDelay() {
	t := heap.Pop(&s.delays).(*timer)
	s.renewBudget()
	s.fire(t.flow)
	s.conclude()
}
