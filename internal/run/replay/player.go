package replay

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"tickloom/sim"
	"tickloom/sim/bytecode"
	"tickloom/sim/view"
)

// A Parting is where playing a replay first differs from what it recorded.
type Parting struct {
	// The difference arose from tick Agreed, where a hash last agreed, to tick Ticks.
	Agreed  int64  `json:"agreed"`
	Ticks   int64  `json:"ticks"`
	Message string `json:"message"`
	// Older says that the replay was recorded under older rules, which is cause enough.
	Older bool `json:"older,omitempty"`
}

func (p *Parting) Error() string { return p.Message }

// A Player plays a stretch of a replay forward. It carries on past a [Parting], as best it can.
type Player struct {
	Session *sim.Session
	// Parting is nil while all that has been played agrees with the record.
	Parting *Parting
	// Hashes counts those that have agreed.
	Hashes int

	ctx    context.Context
	replay *Stretch
	breaks *view.Breaks
	cursor
}

// Break is [sim.Session.Break], which also holds across updates.
func (p *Player) Break(breaks *view.Breaks) {
	p.breaks = breaks
	p.Session.Break(breaks)
}

// A cursor is how far into the log a player is.
type cursor struct {
	// Edition is the project as the session has it.
	Edition *Edition
	// next indexes the log, then stands for the end, and after that for having passed it.
	next int
	// agreed is the last entry whose hash agreed.
	agreed Entry
}

// Played is the whole replay's log, as far as it has been played.
func (p *Player) Played() []Entry {
	return slices.Concat(p.replay.earlier, p.replay.Log[:min(p.next, len(p.replay.Log))])
}

// Step does a few milliseconds of work toward a tick of the run, and reports whether it is there:
// after that tick and the commands that came before the next. The last tick takes in the end.
func (p *Player) Step(tick int64) (done bool) {
	r := p.replay
	if p.next > len(r.Log) {
		return true
	}
	entry, last := r.End, p.next == len(r.Log)
	if !last {
		entry = r.Log[p.next]
	}
	to := entry.Position
	if last && (r.Status == sim.Failed || r.Status == sim.Finished) {
		to = r.ownEnd()
	}
	if tick < entry.Ticks {
		return p.Session.SeekWithin(to, tick)
	}
	// One tick too many is enough to tell that they differ.
	if !p.Session.SeekWithin(to, entry.Ticks+1) {
		return false
	}
	if entry.Refused == "" {
		p.check(entry, p.arrive(entry, last))
	}
	p.next++
	return last
}

// ownEnd is a position by which a run that finished or failed has done so. It lies past
// the end, since a fault leaves the session's time at the start of the ticks that led to it.
func (r *Replay) ownEnd() sim.Position {
	seconds := min(r.End.Ticks/60+1, int64(maxTime/time.Second))
	return sim.Position{Time: r.End.Time + time.Duration(seconds)*time.Second, Ticks: r.End.Ticks + 1}
}

// arrive carries out an entry, and says how the session differs from it, if it does.
func (p *Player) arrive(entry Entry, last bool) (difference string) {
	s, wanted := p.Session, p.replay.Status
	ticks := s.Position().Ticks
	var refusal error
	if entry.Command != nil {
		s, p.Edition, refusal = p.Edition.Give(p.ctx, s, entry)
		if p.Session = s; entry.Update != nil {
			s.Break(p.breaks)
		}
	}
	if last && wanted == sim.Stopped {
		_ = s.Apply(sim.Command{Type: "stop"}) // which is never refused
	}
	switch {
	case s.Status() == sim.Failed && (ticks != entry.Ticks || refusal != nil || last && wanted != sim.Failed):
		return "the run has failed: " + s.State().Error.Error()
	case ticks < entry.Ticks:
		return fmt.Sprintf("the run is only on tick %d, and %s", ticks, s.Status())
	case ticks > entry.Ticks:
		return "the run is already past this tick"
	case refusal != nil:
		return fmt.Sprintf("the command %.200s does not apply: %v", encode(entry.Command), refusal)
	case last && s.Status() != wanted:
		return fmt.Sprintf("the run is %s, and the replay has it %s", s.Status(), wanted)
	}
	return ""
}

func (p *Player) check(entry Entry, difference string) {
	if p.Parting != nil {
		return
	}
	if difference == "" && entry.Hash != "" {
		if hash := p.Session.Hash(); strings.EqualFold(hash, entry.Hash) {
			p.agreed = entry
			p.Hashes++
		} else {
			difference = fmt.Sprintf("the hash is %s, and the replay has %.40s", hash, entry.Hash)
		}
	}
	if difference == "" {
		return
	}
	since := "no earlier hash agreed"
	if p.agreed.Hash != "" {
		since = "it last agreed on " + p.agreed.place()
	}
	message := fmt.Sprintf("the replay parts ways on %s: %s; %s", entry.place(), difference, since)
	if p.replay.Older() {
		message = fmt.Sprintf("the replay was recorded under older rules, and under today's it parts ways on %s: %s; %s", entry.place(), difference, since)
	}
	if engine := p.replay.Engine; engine != bytecode.Version {
		message += fmt.Sprintf("; it was recorded by version %d of the engine, and this is version %d", engine, bytecode.Version)
	}
	p.Parting = &Parting{p.agreed.Ticks, entry.Ticks, message, p.replay.Older()}
}

func (e Entry) place() string {
	if e.line == 0 {
		return fmt.Sprintf("tick %d", e.Ticks)
	}
	return fmt.Sprintf("tick %d (line %d)", e.Ticks, e.line)
}

// Verify plays to the end, calling progress every few milliseconds. Its error is the first [Parting], or why ctx ended.
func (p *Player) Verify(ctx context.Context, progress func(ticks int64)) error {
	for done := false; !done; progress(p.Session.Position().Ticks) {
		done = p.Step(math.MaxInt64)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if p.Parting != nil {
			return p.Parting
		}
	}
	return nil
}
