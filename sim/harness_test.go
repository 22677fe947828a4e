package sim_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/view"
)

var chain = sketch.Chain("w")

type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func compile(t fataler, text string) *sim.Program {
	t.Helper()
	program, err := nodes.Compile(sketch.Project(text))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return program
}

func begin(t *testing.T, text string, options sim.Options) *sim.Session {
	t.Helper()
	s, err := sim.NewSession(t.Context(), compile(t, text), options)
	if err != nil {
		t.Fatal(err)
	}
	advance(s, 0)
	return s
}

func advance(s *sim.Session, dt time.Duration) {
	for done := false; !done; {
		dt, done = s.Advance(dt)
	}
}

func apply(t *testing.T, s *sim.Session, c sim.Command) {
	t.Helper()
	if err := s.Apply(c); err != nil {
		t.Fatal(err)
	}
}

func speed(x int) sim.Command { return sim.Command{Type: "playspeed", Speed: &x} }

func inspect(s *sim.Session) *view.Run {
	v := &view.Run{}
	s.Inspect(v)
	return v
}

// read gives a value, a record, a milestone's tick, or one of status, ticks, log, fault and message.
func read(s *sim.Session, name string) string {
	state := s.State()
	switch name {
	case "status":
		return string(state.Status)
	case "ticks":
		return fmt.Sprint(state.Ticks)
	case "fault":
		if state.Error == nil {
			return "none"
		}
		return fmt.Sprintf("%s/%s@%d", state.Error.Graph, state.Error.Node, state.Error.Tick)
	case "log":
		var lines []string
		for _, l := range inspect(s).Log {
			lines = append(lines, fmt.Sprintf("%s%s@%d", l.Message, l.Value, l.Tick))
		}
		return strings.Join(lines, " ")
	}
	if tick, reached := state.Milestones[name]; reached {
		return fmt.Sprint(tick)
	}
	return state.Values[name] + state.Records[name]
}

// expect checks "name=value; name=value". A message need only contain its value.
func expect(t *testing.T, s *sim.Session, want string) {
	t.Helper()
	fault := s.State().Error
	if fault != nil && !strings.Contains(want, "fault=") {
		t.Fatalf("the run failed: %v", fault)
	}
	for pair := range strings.SplitSeq(want, "; ") {
		name, value, _ := strings.Cut(pair, "=")
		if name == "message" {
			if fault == nil || !strings.Contains(fault.Message, value) {
				t.Errorf("the fault is %v, want one that says %q", fault, value)
			}
		} else if got := read(s, name); got != value {
			t.Errorf("%s is %q, want %q", name, got, value)
		}
	}
}

// A scene is a project, how many ticks to run it, and what must then hold.
type scene struct {
	name, sketch string
	ticks        int64
	want         string
}

// play runs each scene skipped and, if it is short, stepped, and holds the two to one hash.
func play(t *testing.T, scenes []scene) {
	for _, sc := range scenes {
		t.Run(sc.name, func(t *testing.T) {
			hash := ""
			for _, noSkip := range []bool{false, true} {
				s, err := sim.NewSession(t.Context(), compile(t, sc.sketch), sim.Options{NoSkip: noSkip})
				if err != nil {
					t.Fatal(err)
				}
				s.Run(sim.Limit{Ticks: sc.ticks, For: 1000 * time.Hour})
				expect(t, s, sc.want)
				if noSkip && s.Hash() != hash {
					t.Errorf("stepping gives another hash than skipping")
				}
				if hash = s.Hash(); s.State().Ticks > 50_000 || strings.Contains(sc.want, "endless") || strings.Contains(sc.want, "added up") {
					break
				}
			}
		})
	}
}
