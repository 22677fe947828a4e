package replay

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"tickloom/graph"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/bytecode"
)

// A Rerun is a replay's commands given to another project.
type Rerun struct {
	// Replay records the new run, which has ended, and Session holds its last state and its chart.
	Replay  *Replay
	Session *sim.Session
	// Refused counts the commands that were left out, and Refusal explains the first.
	Refused int
	Refusal string
}

// Rerun gives the commands to a project, each at the same session time, but for the updates. It calls yield every few milliseconds.
func (r *Replay) Rerun(ctx context.Context, project *graph.Project, yield func()) (*Rerun, error) {
	program, err := nodes.Compile(project)
	if err != nil {
		return nil, err
	}
	last, err := r.Last()
	if err != nil {
		return nil, err
	}
	made := &Replay{Engine: bytecode.Version, Project: project, Scenario: r.Scenario, Parameters: last.Parameters, Seed: r.Seed}
	player, err := made.StretchAt(0).Play(ctx, program, true)
	if err != nil {
		return nil, err
	}
	s := player.Session
	rerun := &Rerun{Replay: made, Session: s}
	seek := func(to sim.Position) {
		for done := false; !done; yield() {
			done = s.Seek(to)
		}
	}
	for _, entry := range r.Log {
		if entry.Command == nil || entry.Command.Type == "stop" || entry.Update != nil {
			continue
		}
		// A Fast Forward may now last longer, and every command but cancel waits for its end.
		if entry.Command.Type != "cancel" {
			entry.Ticks = math.MaxInt64
		}
		seek(entry.Position)
		if err := s.Apply(*entry.Command); err == nil {
			made.Log = append(made.Log, Now(s, entry.Command))
		} else if rerun.Refused++; rerun.Refused == 1 {
			rerun.Refusal = fmt.Sprintf("on tick %d, %s", s.Position().Ticks, CauseOf(err))
		}
	}
	// A run that ended by itself may now need longer, but one that was left in a Fast Forward is left there again.
	end := r.End.Position
	if r.Status == sim.Finished || r.Status == sim.Failed {
		end.Ticks = math.MaxInt64
	}
	seek(end)
	for done := r.Status != sim.Failed; !done; yield() {
		done = s.SeekWithin(sim.Position{Time: r.ownEnd().Time, Ticks: math.MaxInt64}, r.End.Ticks)
	}
	_ = s.Apply(sim.Command{Type: "stop"}) // which is never refused
	made.End, made.Status = Now(s, nil), s.Status()
	return rerun, context.Cause(ctx)
}

// CauseOf drops the word that says what kind of error a command's is.
func CauseOf(err error) string {
	for _, kind := range []error{sim.ErrRefused, sim.ErrBadCommand} {
		if errors.Is(err, kind) {
			return strings.TrimPrefix(err.Error(), kind.Error()+": ")
		}
	}
	return err.Error()
}
