package fuzz

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"testing"
	"time"

	"tickloom/internal/dev/sketch"
	"tickloom/internal/run/replay"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/bytecode"
)

var charted = sim.Options{Chart: true}

// midway is a run of everything, with flows waiting in every way that they can.
func midway(program *sim.Program, span time.Duration) *sim.Session {
	s := must(sim.NewSession(context.Background(), program, charted))
	for _, command := range []sim.Command{{Type: "action", Name: "Poke"}, {Type: "action", Name: "Poke"}} {
		advance(s, span/2)
		if err := s.Apply(command); err != nil {
			panic(err)
		}
	}
	return s
}

// carryOn runs a little further, and then the run must still be sound and fit to save.
func carryOn(ctx context.Context, t *testing.T, program *sim.Program, s *sim.Session) {
	look(s)
	for range 5 {
		s.Advance(time.Second)
	}
	look(s)
	if sound(t, s); ctx.Err() == nil {
		if _, err := sim.Restore(ctx, program, s.Snapshot(), charted); err != nil {
			t.Fatal(err)
		}
	}
}

// FuzzCommand holds a command to being done, or refused for a known cause with the run unchanged.
func FuzzCommand(f *testing.F) {
	for _, text := range append(script, `{"type": "buy", "item": "Mill", "count": 1e9, "seat": 2}`, `{"type": "skip", "seconds": "7d", "until": "milestone"}`) {
		f.Add([]byte(text))
	}
	program := must(nodes.Compile(sketch.Project(everything)))
	snapshot := midway(program, time.Second).Snapshot()
	f.Fuzz(func(t *testing.T, text []byte) {
		var command sim.Command
		if json.Unmarshal(text, &command) != nil {
			return
		}
		s := must(sim.Restore(t.Context(), program, snapshot, charted))
		switch err := s.Apply(command); {
		case err == nil:
			carryOn(t.Context(), t, program, s)
		case !errors.Is(err, sim.ErrBadCommand) && !errors.Is(err, sim.ErrRefused):
			t.Fatalf("%v has no known cause", err)
		case !bytes.Equal(s.Snapshot(), snapshot):
			t.Fatalf("the run changed, though the command was refused: %v", err)
		}
	})
}

// leaves matches the strings, numbers and truths of JSON, and its innermost objects.
var leaves = []*regexp.Regexp{regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?\d+|true|false`), regexp.MustCompile(`\{[^{}]*\}`)}

// damage replaces a leaf by a text or, if that is empty, by another leaf. Bytes changed blindly would seldom leave JSON.
func damage(file []byte, at, from uint16, text string) []byte {
	found := leaves[at&1].FindAllIndex(file, -1)
	target, source := found[int(at>>1)%len(found)], found[int(from)%len(found)]
	if text == "" {
		text = string(file[source[0]:source[1]])
	}
	return slices.Concat(file[:target[0]], []byte(text), file[target[1]:])
}

var extremes = []string{"", "null", "{}", "0", "-1", "9223372036854775807", "-9223372036854775808", "2305843009213693951", `"-1"`, `"0"`, `"1e8999999999999999"`, `"#4294967297"`, `""`}

// FuzzSnapshot holds a damaged snapshot to being refused, or else to running without a panic or a hang.
func FuzzSnapshot(f *testing.F) {
	for i, text := range extremes {
		f.Add(uint16(97*i), uint16(i), text, i%2 == 0)
	}
	program := must(nodes.Compile(sketch.Project(everything)))
	snapshots := map[bool][]byte{false: midway(program, time.Second).Snapshot(), true: midway(program, 6*time.Second).Snapshot()}
	f.Fuzz(func(t *testing.T, at, from uint16, text string, late bool) {
		restoreDamaged(t, program, damage(snapshots[late], at, from, text))
	})
}

func restoreDamaged(t *testing.T, program *sim.Program, snapshot []byte) {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	if s, err := sim.Restore(ctx, program, snapshot, charted); err == nil {
		carryOn(ctx, t, program, s)
	}
}

// FuzzReplay holds a replay that can be read to being written back the same, and to playing without a panic.
func FuzzReplay(f *testing.F) {
	project := sketch.Project(plain)
	recorded := &replay.Replay{Engine: bytecode.Version, Project: project, Status: sim.Running}
	s := must(sim.NewSession(f.Context(), must(nodes.Compile(project)), sim.Options{}))
	for _, command := range []sim.Command{{Type: "buy", Item: "Farm"}, {Type: "skip", Seconds: "9"}} {
		advance(s, time.Second)
		if err := s.Apply(command); err != nil {
			f.Fatal(err)
		}
		recorded.Log = append(recorded.Log, replay.Now(s, &command))
	}
	advance(s, time.Second)
	recorded.End = replay.Now(s, nil)
	f.Add(recorded.Encode())
	f.Add(bytes.Replace(recorded.Encode(), []byte(`"running"`), []byte(`"failed"`), 1))
	f.Fuzz(func(t *testing.T, file []byte) {
		r, err := replay.Parse(file)
		if err != nil {
			return
		}
		if again := must(replay.Parse(r.Encode())).Encode(); !bytes.Equal(again, r.Encode()) {
			t.Fatalf("written as\n%s\nand then as\n%s", r.Encode(), again)
		}
		program, err := nodes.Compile(r.Project)
		if err != nil {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		if player, err := r.StretchAt(0).Play(ctx, program, true); err == nil {
			_ = player.Verify(ctx, func(int64) {}) // Most part ways, as they should.
			sound(t, player.Session)
		}
	})
}
