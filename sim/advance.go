package sim

import (
	"math"
	"time"

	"tickloom/sim/internal/ticks"
	"tickloom/sim/internal/vm"
	"tickloom/sim/view"
)

const (
	never = ticks.Never
	// forever is later than any session time, and far enough from overflow to be added to.
	forever = time.Duration(math.MaxInt64 / 2)
	// defaultWork is about a minute of computing.
	defaultWork = 5_000_000_000
)

// A Position is a moment of a run. Ticks counts those of all its worlds, and
// tells apart the moments of a Fast Forward, which takes no session time.
type Position struct {
	Time  time.Duration
	Ticks int64
}

// Position is the present moment: where a command that is applied now belongs in a replay.
func (s *Session) Position() Position { return Position{s.now, s.ticksRun} }

// Forwarding reports whether a Fast Forward or a skip is under way.
func (s *Session) Forwarding() bool {
	return s.status == Running && s.flows.Forwarding()
}

// Advance lets session time pass. It does a few milliseconds of work at most,
// and until it is done must be called again with the time that is left, which
// during a Fast Forward may be zero. No tick is ever dropped or merged.
func (s *Session) Advance(dt time.Duration) (left time.Duration, done bool) {
	until := s.now + min(max(dt, 0), forever-s.now)
	if s.advance(goal{Position{until, never}, never, never}) {
		return 0, true
	}
	return until - s.now, false
}

// Seek is [Session.Advance] toward a position, which may lie within a Fast Forward.
func (s *Session) Seek(to Position) (done bool) { return s.advance(goal{to, never, never}) }

// SeekWithin is [Session.Seek] that is also done once the run has had so many ticks.
func (s *Session) SeekWithin(to Position, ticksRun int64) (done bool) {
	return s.advance(goal{to, never, ticksRun})
}

// A Limit ends a headless run. A zero field sets no limit, except for Work.
type Limit struct {
	// Ticks is the world's last tick, and For the session time. A negative one stops at zero.
	Ticks int64
	For   time.Duration
	// Work bounds, in instructions, what no other limit does: Fast Forward, and
	// waiting while no tick happens. Past it the run fails. Zero means 5,000,000,000.
	Work int64
	// Until names milestones as [State.Milestones] does. The run stops after the tick on which the last of them is reached.
	Until []string
	// Progress is called every few milliseconds with the world's tick.
	Progress func(ticks int64)
	// Look is for Tickloom's own tools. It may read the session before each tick that is run or stretch
	// that is skipped, and gives the latest tick on which it must be called again.
	Look func(*Session, view.Moment) (next int64)
}

// Run runs headless until the run ends, or until the limit, where it is stopped.
func (s *Session) Run(limit Limit) {
	orElse := func(value, fallback int64) int64 {
		if value == 0 {
			return fallback
		}
		return max(value, 0)
	}
	g := goal{Position{min(time.Duration(orElse(int64(limit.For), int64(forever))), forever), never}, orElse(limit.Ticks, never), never}
	allowed := orElse(limit.Work, defaultWork)
	s.journal.Horizon = limit.Ticks
	s.await(limit.Until)
	s.looker = limit.Look
	for {
		work, ran := s.m.Work, s.ticksRun
		if s.advance(g) {
			break
		}
		if s.Forwarding() || limit.For == 0 && s.ticksRun == ran {
			if allowed -= s.m.Work - work; allowed < 0 {
				s.guard(s.outOfWork)
			}
		}
		if limit.Progress != nil {
			limit.Progress(s.m.Tick)
		}
	}
	if s.status == Running {
		s.status = Stopped
	}
}

func (s *Session) outOfWork() {
	forward, found := s.flows.ForwardSite()
	if !found {
		vm.Fail("the limit on work was reached while no tick happened; give the run a limit in session time")
	}
	cause := ""
	if why := s.steppingCause(); why != nil {
		cause = "; it must run every tick, because of node \"" + why.Node + "\": " + why.Reason
	}
	s.m.At = forward
	vm.Fail("Fast Forward reached the limit on work%s", cause)
}

// A goal is where advancing ends: at a position, or at a tick of the world or of the run.
type goal struct {
	Position
	worldTick, runTick int64
}

// advance works toward a goal for one slice, and reports whether it is reached or the run has ended.
func (s *Session) advance(g goal) (done bool) {
	if s.status == Running {
		s.guard(func() {
			s.m.LookUp()
			s.workLimit = s.m.Work + vm.WorkSlice
			s.start()
			done = s.pursue(g)
		})
	}
	return done || s.status != Running
}

// pursue keeps the order of one instant: ticks, then Delays.
func (s *Session) pursue(g goal) bool {
	for {
		s.flows.DateDelays(s.now)
		room := g.worldTick
		if s.blackboard.world != nil {
			room -= s.m.Tick
		}
		room = min(room, g.runTick-s.ticksRun)
		forwarding := s.Forwarding()
		nextDelay, pending := s.flows.NextDelay()
		if !pending {
			nextDelay = forever + 1
		}
		if forwarding && s.now >= g.Time {
			room = min(room, g.Ticks-s.ticksRun)
		}
		switch {
		case s.finishIfIdle(), s.Arrived():
			return true
		case forwarding && room <= 0, !forwarding && nextDelay > s.now && (s.now >= g.Time || room <= 0):
			return true
		case s.m.Work >= s.workLimit:
			return false
		case forwarding:
			s.binding.host.update(s, min(room, s.flows.ForwardEnd()-s.m.Tick))
		case nextDelay <= s.now:
			s.renewBudget()
			s.flows.EndDelay()
		default:
			s.elapse(min(g.Time, nextDelay)-s.now, room)
		}
	}
}

// finishIfIdle finishes the run if no binding exists and no Idle flow can go on.
func (s *Session) finishIfIdle() bool {
	if _, pending := s.flows.NextDelay(); s.binding == nil && !pending {
		s.status = Finished
	}
	return s.status == Finished
}

// elapse lets a span pass with at most room ticks in it. It ends early at the
// instant of a tick that changes how time goes on, so the change counts from there.
func (s *Session) elapse(span time.Duration, room int64) {
	if b := s.binding; b != nil {
		rate := b.rate()
		if due := b.ticksIn(span, rate); due > 0 {
			if ran := b.host.update(s, min(due, room)); ran < due || ran == room || s.flows.Interrupted {
				span = b.timeOf(ran, rate)
			}
		}
		b.pass(span, rate)
	}
	s.now += span
}

// renewBudget gives a Delay or a command a new budget, if it comes in a new 1/60 s.
func (s *Session) renewBudget() {
	const threeWindows = 50 * time.Millisecond
	if window := int64(s.now/threeWindows*3 + s.now%threeWindows*3/threeWindows); window != s.window {
		s.window = window
		s.m.Renew(0, 0)
	}
}
