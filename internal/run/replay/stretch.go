package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"tickloom/sim"
	"tickloom/sim/bytecode"
)

// A Resumption is the snapshot from which a run went on under a newer engine, whose rules may not lead there from the start.
type Resumption struct {
	Engine   int
	Snapshot []byte
}

// A Stretch is the part of a replay that one engine recorded. The log of any but the first begins with a [Resumption].
type Stretch struct {
	Replay
	// earlier is the log of the stretches before it, and from is nil for the first.
	earlier []Entry
	from    *Entry
}

// Stretches divides a replay at its resumptions. Most have none, and so are one stretch.
func (r *Replay) Stretches() []*Stretch {
	last := &Stretch{Replay: *r}
	stretches := []*Stretch{last}
	for i, entry := range r.Log {
		if entry.Resumed == nil {
			continue
		}
		last.Log, last.End, last.Status = r.Log[len(last.earlier):i], Entry{Position: entry.Position, Hash: entry.Hash, line: entry.line}, sim.Running
		last = &Stretch{Replay: *r, earlier: r.Log[:i], from: &r.Log[i]}
		last.Engine, last.Log = entry.Resumed.Engine, r.Log[i:]
		stretches = append(stretches, last)
	}
	return stretches
}

// StretchAt is the last stretch that begins by a tick of the run.
func (r *Replay) StretchAt(tick int64) *Stretch {
	stretches := r.Stretches()
	for len(stretches) > 1 && stretches[0].End.Ticks <= tick {
		stretches = stretches[1:]
	}
	return stretches[0]
}

// Older reports whether the stretch was recorded under older rules.
func (s *Stretch) Older() bool { return s.Engine < bytecode.Version }

// Play makes a player at the start of a stretch. The program is that of the replay's first project.
func (s *Stretch) Play(ctx context.Context, program *sim.Program, chart bool) (p *Player, err error) {
	p = &Player{ctx: ctx, replay: s}
	if p.Edition, err = NewEdition(s.Project, s.Parameters, program).After(s.earlier...); err != nil {
		return nil, err
	}
	if program, err = p.Edition.Program(); err != nil {
		return nil, err
	}
	if options := (sim.Options{Seed: s.Seed, Parameters: s.Parameters, Chart: chart}); s.from == nil {
		p.Session, err = sim.NewSession(ctx, program, options)
	} else if p.Session, err = sim.Restore(ctx, program, s.from.Resumed.Snapshot, options); err != nil {
		err = fmt.Errorf("on %s: %w", s.from.place(), err)
	}
	return p, err
}

// Verify plays all of a replay, calling progress every few milliseconds, and gives the last player with the count of all hashes
// that agree. Its error is a [Parting], or what kept it from playing. One that older rules explain yields to any other.
func (r *Replay) Verify(ctx context.Context, program *sim.Program, progress func(ticks int64)) (*Player, error) {
	var older *Parting
	last := &Player{}
	for _, s := range r.Stretches() {
		p, err := s.Play(ctx, program, false)
		if err != nil {
			return nil, err
		}
		p.Hashes, last = last.Hashes, p
		err = p.Verify(ctx, progress)
		if parting, parts := errors.AsType[*Parting](err); parts && parting.Older {
			older = parting
		} else if err != nil {
			return p, err
		}
	}
	switch {
	case older == nil:
		return last, nil
	case older != last.Parting:
		return last, fmt.Errorf("%w; it holds from tick %d, where the run went on under version %d", older, last.replay.from.Ticks, last.replay.Engine)
	}
	return last, older
}

// Adopt makes the last stretch this engine's, which has played it and found every hash to agree.
func (r *Replay) Adopt() {
	for i, entry := range slices.Backward(r.Log) {
		if entry.Resumed != nil {
			r.Log[i].Resumed = &Resumption{bytecode.Version, entry.Resumed.Snapshot}
			return
		}
	}
	r.Engine = bytecode.Version
}
