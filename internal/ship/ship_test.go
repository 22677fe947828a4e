package ship_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	"tickloom/graph"
	"tickloom/internal/dev/sketch"
	"tickloom/internal/run/game"
	"tickloom/internal/ship"
	"tickloom/sim"
)

const farms = `gold: resource name=Gold | initial=10
	wage: income resource=Gold | rate=1
	farm: generator name=Farm | currency=Gold | cost=10
	boss: upgrade name=Manager | currency=Gold | cost=0
	knob: parameter name=Bot | value=1
	`

func TestCommentsStayBehind(t *testing.T) {
	project := sketch.Project(farms)
	project.Graphs[0].Frames = []graph.Frame{{ID: "f", Title: "Whales pay here", W: 100, H: 100}}
	build, err := ship.New(t.Context(), project, nil)
	if err != nil || bytes.Contains(build.Project.Encode(), []byte("Whales")) || !bytes.Contains(project.Encode(), []byte("Whales")) {
		t.Errorf("the comment must be in the project, and not in its build (%v)", err)
	}
}

func TestWhoBuysOnceAPersonPlays(t *testing.T) {
	for _, c := range []struct {
		name, nodes string
		// farms are those bought in 15 seconds, before and after a Manager is.
		before, after string
		notes         int
	}{
		{"a bot that always plays rests", "bot: autoBuy among=Farm", "0", "0", 1},
		{"so does one that a parameter turns on", "bot: autoBuy among=Farm\nknob.value -> bot.active", "0", "0", 1},
		{"and one that keeps hours", "p: player name=P\nbot: autoBuy among=Farm | active=P.online and time % 1d < 10min", "0", "0", 1},
		{"one that was off needs no note", "bot: autoBuy among=Farm | active=Bot = 0", "0", "0", 0},
		{"one that the player buys is the game's", "bot: autoBuy among=Farm | active=Manager.bought > 0", "0", "4", 0},
		{"even through a formula", "f: formula name=Hired | formula=Manager.bought\nbot: autoBuy among=Farm | active=Hired", "0", "4", 0},
		{"so is one that plays offline", "bot: autoBuy among=Farm | offline=true", "2", "4", 0},
		{"one that comes to play offline waits for that", "bot: autoBuy among=Farm | offline=Manager.bought > 0", "0", "4", 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			build, s := play(t, farms+c.nodes)
			pass(s, 15*time.Second)
			before := s.State().Values["Farm.bought"]
			if err := s.Apply(sim.Command{Type: "buy", Item: "Manager"}); err != nil {
				t.Fatal(err)
			}
			pass(s, 15*time.Second)
			if after := s.State().Values["Farm.bought"]; before != c.before || after != c.after || len(build.Notes) != c.notes {
				t.Errorf("it bought %s and then %s, with the notes %q", before, after, build.Notes)
			}
		})
	}
}

func TestAPersonHasNoTimetableButKeepsTheOfflineRules(t *testing.T) {
	for _, timetable := range []string{"visits=4 | jitter=1h", "times=8:00", "visits=0\nknob.value -> p.visits"} {
		build, s := play(t, farms+"p: player name=P | offlineRate=0.5 | offlineCap=1h | "+timetable)
		pass(s, time.Hour)
		if err := s.Apply(sim.Command{Type: "away"}); err != nil {
			t.Fatal(err)
		}
		if pass(s, 8*time.Hour); s.State().Values["Gold"] != "5410" || len(build.Notes) != 1 {
			t.Errorf("%s: there is %s Gold, with the notes %q", timetable, s.State().Values["Gold"], build.Notes)
		}
	}
}

func TestASaveTakesTheValuesOfALaterExport(t *testing.T) {
	var save []byte
	for _, given := range []string{"2", "1.5K", ""} {
		parameters := map[string]string{"bot": given}
		if given == "" {
			parameters = nil
		}
		build, err := ship.New(t.Context(), sketch.Project(farms), parameters)
		if err != nil {
			t.Fatal(err)
		}
		g, err := game.Open(build.Project.Encode(), game.Options{Save: save})
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := g.Read("Bot"); got.Exact != map[string]string{"2": "2", "1.5K": "1500", "": "1"}[given] {
			t.Errorf("an export with Bot=%s plays with %s", given, got.Exact)
		}
		save, _ = g.Save(nil)
	}
	if _, err := ship.New(t.Context(), sketch.Project(farms), map[string]string{"Bot": "Gold"}); !errors.Is(err, sim.ErrParameter) {
		t.Errorf("a value that is no number gave %v", err)
	}
}

func TestAGameThatCannotStartIsRefused(t *testing.T) {
	for nodes, want := range map[string]string{"i: income resource=Glod": `"Glod"`, "v: variable name=V\nr: resource name=R | initial=1 / V": "fails as it starts"} {
		if _, err := ship.New(t.Context(), sketch.Project(farms+nodes), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func play(t *testing.T, text string) (*ship.Build, *sim.Session) {
	t.Helper()
	project := sketch.Project(text)
	file := project.Encode()
	build, err := ship.New(t.Context(), project, nil)
	if err != nil || !bytes.Equal(project.Encode(), file) {
		t.Fatalf("the build failed, or changed the project: %v", err)
	}
	s, err := sim.NewSession(t.Context(), build.Program, sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return build, s
}

func pass(s *sim.Session, span time.Duration) {
	for done := false; !done; {
		span, done = s.Advance(span)
	}
}
