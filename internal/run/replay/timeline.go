package replay

import (
	"context"
	"slices"
	"sort"
	"time"

	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/view"
)

const (
	// Keyframes lie firstSpacing of computing apart, or spacingFactor times what one takes to make, if that is more.
	firstSpacing  = 2 * time.Millisecond
	spacingFactor = 3
	// maxKept bounds a timeline's keyframes, in bytes. Past it every other one goes, and the spacing doubles.
	maxKept = 64 << 20
)

// A Timeline moves to any tick of a stretch of a replay. The first pass leaves snapshots, called keyframes, evenly
// spaced in computing time, so after it a move costs the same however long the run. It is for one goroutine.
type Timeline struct {
	Replay *Stretch
	// Parting is the first that the timeline has met, and Checked says that it has been to the end.
	Parting *Parting
	Checked bool
	// Allow, unless nil, is asked for the bytes of all keyframes before one more is kept.
	Allow func(bytes int64) (granted int64, err error)

	ctx     context.Context
	program *sim.Program
	player  *Player
	// goal is the tick that the player was last sent to.
	goal int64

	keyframes     []keyframe
	kept, maxKept int
	// unkept is the computing done past the last keyframe.
	spacing, unkept time.Duration
}

type keyframe struct {
	ticks    int64
	snapshot []byte
	cursor
}

// NewTimeline compiles a stretch's project. Cancelling ctx ends the timeline's use.
func NewTimeline(ctx context.Context, r *Stretch) (*Timeline, error) {
	program, err := nodes.CompileStored(r.Project)
	if err != nil {
		return nil, err
	}
	player, err := r.Play(ctx, program, false)
	return &Timeline{Replay: r, ctx: ctx, program: program, player: player, spacing: firstSpacing, maxKept: maxKept}, err
}

// Session is the run where the timeline is. It is only to be read, and only until the next move.
func (t *Timeline) Session() *sim.Session { return t.player.Session }

// Edition is the project as the run has it where the timeline is.
func (t *Timeline) Edition() *Edition { return t.player.Edition }

// Move moves toward a tick of the run until the deadline, and reports whether it is there.
func (t *Timeline) Move(tick int64, deadline time.Time) (done bool, err error) {
	if err := t.approach(tick); err != nil {
		return false, err
	}
	for !done {
		if done = t.step(); !done && !time.Now().Before(deadline) {
			break
		}
	}
	return done, t.ctx.Err()
}

// approach puts the player at the last keyframe before a tick, unless it is nearer already.
func (t *Timeline) approach(tick int64) (err error) {
	before := sort.Search(len(t.keyframes), func(i int) bool { return t.keyframes[i].ticks >= tick }) - 1
	at, goal := t.Session().Position().Ticks, t.goal
	t.goal = tick
	if (at < tick || at == tick && goal == tick) && (before < 0 || t.keyframes[before].ticks <= at) {
		return nil
	}
	var player *Player
	if before < 0 {
		player, err = t.Replay.Play(t.ctx, t.program, false)
	} else {
		from := t.keyframes[before]
		player = &Player{ctx: t.ctx, replay: t.Replay, cursor: from.cursor}
		player.Session, err = sim.Restore(t.ctx, from.Edition.program, from.snapshot, sim.Options{})
	}
	if err == nil {
		t.player = player
	}
	return err
}

// step takes the player one step toward the goal, and leaves a keyframe where one is due.
func (t *Timeline) step() (done bool) {
	p, start := t.player, time.Now()
	done = p.Step(t.goal)
	if t.Parting == nil {
		t.Parting = p.Parting
	}
	t.Checked = t.Checked || p.next > len(t.Replay.Log)
	ticks := p.Session.Position().Ticks
	if last := len(t.keyframes) - 1; last >= 0 && ticks <= t.keyframes[last].ticks || p.Session.Status() != sim.Running {
		return done
	}
	if t.unkept += time.Since(start); t.unkept >= t.spacing {
		t.keep(ticks)
	}
	return done
}

func (t *Timeline) keep(ticks int64) {
	start := time.Now()
	snapshot := t.Session().Snapshot()
	if t.Allow != nil {
		if _, err := t.Allow(int64(t.kept + len(snapshot))); err != nil {
			t.unkept, t.spacing = 0, 2*t.spacing
			return
		}
	}
	t.keyframes, t.kept = append(t.keyframes, keyframe{ticks, snapshot, t.player.cursor}), t.kept+len(snapshot)
	t.unkept = min(t.spacing-spacingFactor*time.Since(start), 0)
	if t.kept <= t.maxKept {
		return
	}
	odd := len(t.keyframes)%2 == 0
	t.keyframes = slices.DeleteFunc(t.keyframes, func(k keyframe) bool {
		if odd = !odd; !odd {
			t.kept -= len(k.snapshot)
		}
		return !odd
	})
	t.spacing *= 2
}

// Visit is [Timeline.Move] that also gives what hit the breakpoints on that tick.
func (t *Timeline) Visit(tick int64, points []view.Breakpoint, deadline time.Time) (hits []view.Hit, done bool, err error) {
	if len(points) == 0 {
		done, err = t.Move(tick, deadline)
		return nil, done, err
	}
	breaks, err := t.arm(tick, points, deadline)
	if breaks == nil {
		return nil, false, err
	}
	defer t.player.Break(nil)
	for t.goal = tick; !done; {
		done = t.step()
	}
	return breaks.Hits, true, t.ctx.Err()
}

// Find looks, from a tick on, for the first that hits a breakpoint, or else the last.
// If the deadline comes first it is not done, and gives the tick to look from next.
func (t *Timeline) Find(from int64, points []view.Breakpoint, deadline time.Time) (tick int64, done bool, err error) {
	breaks, err := t.arm(from, points, deadline)
	if breaks == nil {
		return from, false, err
	}
	defer t.player.Break(nil)
	t.goal = t.Replay.End.Ticks
	for tick = from; !done && (tick <= from || time.Now().Before(deadline)); {
		done = t.step() || len(breaks.Hits) > 0
		tick = t.Session().Position().Ticks
	}
	return tick, done, t.ctx.Err()
}

// arm moves to just before a tick and sets breakpoints there. It gives nil if the deadline comes first.
func (t *Timeline) arm(tick int64, points []view.Breakpoint, deadline time.Time) (*view.Breaks, error) {
	var err error
	done := true
	if tick > 0 {
		done, err = t.Move(tick-1, deadline)
	} else {
		err = t.approach(-1)
	}
	if !done || err != nil {
		return nil, err
	}
	breaks := &view.Breaks{Points: points}
	t.player.Break(breaks)
	return breaks, nil
}
