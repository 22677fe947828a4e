package live

import (
	"context"
	"errors"
	"math"

	"tickloom/graph"
	"tickloom/internal/failure"
	"tickloom/internal/run/replay"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/bytecode"
	"tickloom/store"
)

// Import checks a replay, has create store its project, and stores it as a run of that which has ended.
// One from another version of the engine is taken even if it parts ways, as a stored run would be kept.
func (rs *Runs) Import(ctx context.Context, r *replay.Replay, create func(*graph.Project) (string, error), yield func()) (project, id string, err error) {
	final, notice, err := playFile(ctx, r, yield)
	if err != nil {
		return "", "", err
	}
	if project, err = create(r.Project); err != nil {
		return "", "", err
	}
	id, err = rs.adoptEnded(ctx, store.Run{Place: store.Place{Project: project}, Notice: notice}, r, final, store.Imported, "Imported from a file.")
	if err != nil {
		// The project must not stay without the run that it came for.
		ctx := context.WithoutCancel(ctx)
		return "", "", errors.Join(err, rs.store.Projects.Delete(ctx, project), rs.store.Projects.Purge(ctx, project))
	}
	return project, id, nil
}

// AdoptPlaytest checks a tester's replay, and stores it as a run of a project that has ended. It keeps its own
// project, which has been handed over to a person, and may be from before any revision.
func (rs *Runs) AdoptPlaytest(ctx context.Context, project string, r *replay.Replay, note string, yield func()) (string, error) {
	final, notice, err := playFile(ctx, r, yield)
	if err != nil {
		return "", err
	}
	latest, err := rs.store.Projects.Summary(ctx, project)
	if err != nil {
		return "", err
	}
	run := store.Run{Place: store.Place{Project: project}, Revision: latest.Revision, File: r.Project.Encode(), Notice: notice}
	return rs.adoptEnded(ctx, run, r, final, store.Playtest, note)
}

// CheckReplay says why [Runs.Import] would refuse a replay, if it would.
func CheckReplay(ctx context.Context, r *replay.Replay, yield func()) error {
	_, _, err := playFile(ctx, r, yield)
	return err
}

// playFile works out a replay's result, which its file does not hold. The notice says if that is not the one it had.
func playFile(ctx context.Context, r *replay.Replay, yield func()) (final *result, notice string, err error) {
	if r.Status == sim.Running {
		r.Status = sim.Stopped
	}
	stretches := r.Stretches()
	program, err := nodes.CompileStored(r.Project)
	if err != nil && stretches[len(stretches)-1].Older() {
		return failedResult(err), "This run was recorded under older rules. Today's find a problem in its project, so it cannot be played.", nil
	}
	if err != nil {
		return nil, "", err
	}
	var player *replay.Player
	for _, stretch := range stretches {
		if player, err = playTo(ctx, program, stretch, math.MaxInt64, yield); err != nil {
			return nil, "", err
		}
		switch notice = ""; {
		case player.Parting == nil:
		case stretch.Engine == bytecode.Version:
			return nil, "", failure.Of(player.Parting)
		case stretch.Older():
			notice = "This run was recorded under older rules. Its results were worked out again by today's, so they are not the ones it had."
		default:
			notice = "This run was recorded under newer rules. Its results were worked out again by this server's, so they are not the ones it had."
		}
	}
	_ = player.Session.Apply(sim.Command{Type: "stop"}) // which is never refused
	return playedResult(player.Session, 0, r), notice, nil
}
