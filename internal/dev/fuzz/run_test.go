package fuzz

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"tickloom/graph"
	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/view"
)

var (
	grown = flag.Int("grown", 22, "how many projects FuzzRun grows as seeds; without coverage they run many times faster")
	batch = flag.Uint("batch", 0, "which of 256 series of projects it grows")
)

// patience is how long a run may take before it is given up as a heavy one.
const patience = time.Second

// FuzzRun holds any project without problems to this: it runs without a panic, and
// to the same hashes whether it is stepped, skipped, or watched and restored on the way.
func FuzzRun(f *testing.F) {
	stocks, dice := stocks(), rand.NewChaCha8([32]byte{byte(*batch)})
	for i := range *grown {
		genes := make([]byte, 60)
		must(dice.Read(genes))
		f.Add(uint8(i), genes)
	}
	f.Fuzz(func(t *testing.T, stock uint8, genes []byte) {
		// Most of the time goes to the first two, which are quick and take most nodes.
		i := int(stock) % (8 * len(stocks))
		if i >= len(stocks) {
			i %= 2
		}
		holdToOneOutcome(t, grow(stocks[i], genes[:min(len(genes), 120)]))
	})
}

func holdToOneOutcome(t *testing.T, project *graph.Project) {
	defer func() {
		if t.Failed() {
			t.Logf("%s", project.Encode())
		}
	}()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	program := must(nodes.Compile(project))
	want := play(ctx, t, program, sim.Options{NoSkip: true}, false)
	for _, watched := range []bool{false, true} {
		got := play(ctx, t, program, sim.Options{}, watched)
		if ctx.Err() != nil {
			t.Skip("too heavy")
		}
		if got != want {
			t.Fatalf("skipped, with watching %t:\n%s\nstepped:\n%s", watched, got, want)
		}
	}
}

var script = []string{
	`{"type": "action", "name": "Poke", "point": [1, 2]}`, `{"type": "buy", "item": "Farm", "count": "max"}`,
	`{"type": "select", "box": [0, 0, 30, 30]}`, `{"type": "join", "seat": 2}`, `{"type": "skip", "seconds": 2}`,
	`{"type": "prestige", "name": "Ascend"}`, `{"type": "buy", "item": "Up"}`, `{"type": "playspeed", "speed": 2}`,
}

// play gives a line for each step of the script: its error, and then the hash or the fault.
func play(ctx context.Context, t *testing.T, program *sim.Program, options sim.Options, watched bool) (trail string) {
	if watched {
		options.Chart = true
	}
	s := must(sim.NewSession(ctx, program, options))
	for _, text := range script {
		advance(s, 410*time.Millisecond)
		if watched && ctx.Err() == nil {
			look(s)
			var err error
			if s, err = sim.Restore(ctx, program, s.Snapshot(), options); err != nil {
				t.Fatal(err)
			}
		}
		var command sim.Command
		if err := json.Unmarshal([]byte(text), &command); err != nil {
			t.Fatal(err)
		}
		err, state := s.Apply(command), sound(t, s)
		if trail += fmt.Sprintln(err, state.Ticks, state.Hash, state.Error); state.Status != sim.Running {
			break
		}
	}
	return trail
}

func advance(s *sim.Session, span time.Duration) {
	for done := false; !done; {
		span, done = s.Advance(span)
	}
}

// look does all that a page may.
func look(s *sim.Session) {
	window := s
	window.Inspect(&view.Run{})
	window.Chart(&view.Chart{})
	window.Arena(&view.Arena{})
	window.Unit(&view.Unit{ID: 1})
	window.Outline(&view.Outline{})
}

// sound reads a run, which must not have failed by a panic that the session caught.
func sound(t *testing.T, s *sim.Session) sim.State {
	state := s.State()
	if state.Error != nil && state.Error.Unwrap() != nil && strings.Contains(state.Error.Message, "bug in Tickloom") {
		t.Fatal(state.Error)
	}
	return state
}

// A generator that kept few changes, or only those to a few nodes, would prove little.
func TestGrowingReachesTheCatalogue(t *testing.T) {
	used, dice := map[string]bool{}, rand.NewChaCha8([32]byte{1})
	for range 25 {
		genes := make([]byte, 90)
		must(dice.Read(genes))
		for _, g := range grow(sketch.Project(everything), genes).Graphs {
			for _, n := range g.Nodes {
				used[n.Type] = true
			}
		}
	}
	if all := len(nodes.Catalogue().Types()); len(used) < all*4/5 {
		t.Errorf("only %d of %d node types were used", len(used), all)
	}
}
