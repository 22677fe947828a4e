package replay

import (
	"context"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"tickloom/graph"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/bytecode"
	"tickloom/sim/view"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A recorder plays a run by hand, and writes its replay.
type recorder struct {
	*Replay
	session *sim.Session
}

func record(project *graph.Project, parameters map[string]string, seed uint64) recorder {
	r := &Replay{Engine: bytecode.Version, Project: project, Parameters: parameters, Seed: seed}
	return recorder{r, play(r).Session}
}

func play(r *Replay) *Player {
	return must(r.StretchAt(0).Play(context.Background(), must(nodes.Compile(r.Project)), false))
}

func (r recorder) pass(span time.Duration) {
	for done := false; !done; {
		span, done = r.session.Advance(span)
	}
}

func (r recorder) try(command sim.Command) {
	if r.session.Apply(command) == nil {
		r.Log = append(r.Log, Now(r.session, &command))
	}
}

func (r recorder) end() *Replay {
	r.pass(0)
	r.try(sim.Command{Type: "stop"})
	r.End, r.Status = Now(r.session, nil), r.session.Status()
	return r.Replay
}

// improvise plays as a restless player would: it presses, buys, changes speed and skips ahead at uneven times.
func (r recorder) improvise(turns int) *Replay {
	random := rand.New(rand.NewPCG(r.Seed, 1))
	for turn := range turns {
		r.pass(time.Duration(random.Int64N(int64(300 * time.Millisecond))))
		var run view.Run
		r.session.Inspect(&run)
		place := func() sim.Text { return sim.Text(strconv.Itoa(random.IntN(600))) }
		if run.HasArena && turn%4 == 0 {
			r.try(sim.Command{Type: "select", Box: []sim.Text{"0", "0", place(), "1000"}})
		}
		if len(run.Actions) > 0 {
			action := run.Actions[random.IntN(len(run.Actions))]
			command := sim.Command{Type: "action", Name: action.Name}
			if action.Point {
				command.Point = []sim.Text{place(), place()}
			}
			r.try(command)
		}
		if len(run.Shop) > 0 {
			r.try(sim.Command{Type: "buy", Item: run.Shop[random.IntN(min(len(run.Shop), 1+turn/4))].Name, Count: []sim.Text{"", "max"}[turn%2]})
		}
		if len(run.Layers) > 0 && turn%10 == 9 {
			r.try(sim.Command{Type: "prestige", Name: run.Layers[0].Name})
		}
		if speed := []int{0, 1, 2, 4}[random.IntN(4)]; turn%5 == 2 {
			r.try(sim.Command{Type: "playspeed", Speed: &speed})
		}
		if seconds := 20 * turn * turn; turn%4 == 3 && !run.HasArena {
			if run.Stepping != nil {
				seconds = 3
			}
			r.try(sim.Command{Type: "skip", Seconds: sim.Text(strconv.Itoa(seconds))})
		}
		r.pass(0)
		r.Log = append(r.Log, Now(r.session, nil))
	}
	return r.end()
}

func verify(t *testing.T, r *Replay) (*Player, error) {
	player := play(r)
	return player, player.Verify(t.Context(), func(int64) {})
}
