package game

import (
	"bytes"
	"fmt"

	"tickloom/graph"
	"tickloom/internal/run/replay"
	"tickloom/sim"
)

// maxForward is the slices of work, under a second's, that a skip has to end in before an update cuts it short.
const maxForward = 50

// restore goes on from a save's snapshot, in the project that it was made in, and then moves to the game's own.
func (g *Game) restore(project *graph.Project, options Options) error {
	saved, err := parseSave(options.Save)
	if err != nil {
		return err
	}
	if bytes.Equal(saved.Project, g.project) {
		return g.resume(saved, options.Save)
	}
	if saved.Now.Status == sim.Failed {
		if g.Updated, options.Save = true, saved.Sound; saved.Sound == nil {
			return g.start(project, options)
		}
		return g.restore(project, options)
	}
	was, err := graph.Parse(saved.Project)
	if err != nil {
		return fmt.Errorf("the save's project cannot be read: %w", err)
	}
	old := replay.NewEdition(was, saved.Parameters, nil)
	if g.program, err = old.Program(); err != nil {
		return fmt.Errorf("the save's project has problems under this engine: %w", err)
	}
	if err := g.resume(saved, options.Save); err != nil {
		return err
	}
	if err := g.update(old, project); err != nil {
		return fmt.Errorf("the save cannot be carried over to this version of the game: %s", replay.CauseOf(err))
	}
	return nil
}

// resume takes on all of a save, whose project the game's program is of.
func (g *Game) resume(saved *save, file []byte) (err error) {
	if g.session, err = sim.Restore(limited(), g.program, saved.Snapshot, sim.Options{OnEvent: g.events.hear}); err != nil {
		return err
	}
	g.project, g.parameters, g.Extra, g.clock, g.record = saved.Project, saved.Parameters, saved.Extra, saved.Clock, saved.Record
	if g.sound = trim(file); saved.Now.Status == sim.Failed {
		g.sound = saved.Sound
	}
	g.record.resume(g.session, saved)
	return nil
}

// update carries the run over to an edited project, unless it has ended, or the edits are none that a run reads.
func (g *Game) update(old *replay.Edition, project *graph.Project) error {
	next, err := old.Next(project, g.record.Scenario)
	if err != nil || next.RunsLike(old) {
		return err
	}
	for slices := 0; g.session.Forwarding() && slices < maxForward; slices++ {
		g.session.Advance(0)
	}
	if g.session.Forwarding() {
		_ = g.Apply(sim.Command{Type: "cancel"}) // if that does not end it, the update says so
	}
	if status := g.session.Status(); status == sim.Finished || status == sim.Stopped {
		return nil
	}
	session, entry, _, err := old.Carry(limited(), g.session, next)
	if err != nil {
		return err
	}
	if g.record.First == nil {
		g.record.First = g.project
	}
	g.session, g.project, g.parameters, g.Updated = session, oneLine(project.Encode()), next.Parameters, true
	g.record.add(session, step{Command: entry.Command, Update: entry.Update, Hash: entry.Hash})
	g.program, err = next.Program()
	return err
}
