package replay

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"tickloom/graph"
	"tickloom/internal/dev/sketch"
	"tickloom/sim"
	"tickloom/sim/view"
)

var whenever = time.Now().Add(time.Hour)

// counter passes branch every 30 ticks, and set on each third time.
const counter = mine + `
n: variable name=N
every: every seconds=0.5
count: set variable=N | value=N + 1
mod: formula formula=a % 3
third: formula formula=a = 0
branch: branch
pay: change resource=Gold
loop: repeat count=2
while: while condition=false
steps: sequence
every -> count -> branch.true -> pay -> loop.body -> steps.first -> while
n.value -> mod.a
mod.value -> third.a
third.value -> branch.condition
n.value -> pay.amount
`

// hashAt plays from the start to a tick.
func hashAt(r *Replay, tick int64) string {
	player := play(r)
	for done := false; !done; {
		done = player.Step(tick)
	}
	return player.Session.Hash()
}

func TestScrubbingReachesTheStateThatPlayingDoes(t *testing.T) {
	r := record(sketch.Project(counter), nil, 3).improvise(8)
	timeline := must(NewTimeline(t.Context(), r.StretchAt(0)))
	timeline.spacing, timeline.maxKept = 1, 20_000
	random := rand.New(rand.NewPCG(1, 2))
	ticks := []int64{r.End.Ticks, 0}
	for _, entry := range r.Log {
		ticks = append(ticks, entry.Ticks, max(entry.Ticks-1, 0), random.Int64N(r.End.Ticks))
	}
	for _, tick := range ticks {
		// A deadline that has passed makes each call do the least that it may.
		for done := false; !done; {
			done = must(timeline.Move(tick, time.Time{}))
		}
		if s := timeline.Session(); s.Position().Ticks != tick || s.Hash() != hashAt(r, tick) {
			t.Fatalf("on the way to tick %d it is at %v with %s, not %s", tick, s.Position(), s.Hash(), hashAt(r, tick))
		}
	}
	if !timeline.Checked || timeline.Parting != nil || len(timeline.keyframes) == 0 || timeline.kept > timeline.maxKept {
		t.Errorf("checked %v, parting %v, %d keyframes of %d bytes", timeline.Checked, timeline.Parting, len(timeline.keyframes), timeline.kept)
	}
}

func TestATickTakesInTheCommandsBeforeTheNext(t *testing.T) {
	timeline := must(NewTimeline(t.Context(), mined().StretchAt(0)))
	for _, c := range []struct {
		tick  int64
		owned string
	}{{1320, "2"}, {1319, "1"}, {59, "0"}, {60, "1"}, {9999, "2"}, {0, "0"}} {
		must(timeline.Move(c.tick, whenever))
		if state := timeline.Session().State(); state.Values["Farm.owned"] != c.owned || state.Ticks != min(c.tick, 1380) {
			t.Errorf("on tick %d: %+v", c.tick, state)
		}
	}
}

func hitsOf(hits []view.Hit) string {
	var words []string
	for _, hit := range hits {
		words = append(words, hit.Node)
		for _, input := range hit.Inputs {
			words = append(words, input.Name+":"+input.Value)
		}
		for _, probe := range hit.Values {
			words = append(words, probe.Node+"="+probe.Value)
		}
	}
	return strings.Join(words, " ")
}

func TestBreakpointsGiveTheValuesOnTheirWires(t *testing.T) {
	r := record(sketch.Project(counter), nil, 3)
	r.pass(time.Second)
	r.try(dig)
	r.pass(3 * time.Second)
	timeline := must(NewTimeline(t.Context(), r.end().StretchAt(0)))
	for _, c := range []struct {
		node string
		from int64
		want string
	}{
		{"branch", 0, "30: branch condition:false third=false mod=1 n=1"},
		{"branch", 61, "90: branch condition:true third=true mod=0 n=3"},
		{"pay", 91, "180: pay amount:6 n=6"},
		{"count", 91, "120: count value:4"},
		{"while", 0, "90: while while condition:false while while condition:false"},
		{"steps", 90, "90: steps steps"},
		{"dig", 0, "60: dig"},
		{"find", 61, "240: "},
		{"gold", 0, "240: "},
	} {
		points := Breakpoints(r.Project, []view.Place{{Graph: "w", Node: c.node}})
		tick, done, err := c.from, false, error(nil)
		for !done && err == nil {
			tick, done, err = timeline.Find(tick, points, time.Time{})
		}
		hits, _, _ := timeline.Visit(tick, points, whenever)
		if got := fmt.Sprintf("%d: %s", tick, hitsOf(hits)); got != c.want || err != nil {
			t.Errorf("%s from tick %d: got %s (%v), want %s", c.node, c.from, got, err, c.want)
		}
	}
}

func TestABreakpointOnEveryNodeChangesNoHash(t *testing.T) {
	replays := []*Replay{record(sketch.Project(counter), nil, 3).improvise(8)}
	for _, example := range allExamples() {
		replays = append(replays, readGolden(t, example))
	}
	for _, r := range replays {
		breaks := &view.Breaks{Points: Breakpoints(r.Project, everyPlace(r.Project))}
		player := play(r)
		player.Session.Break(breaks)
		hits := 0
		err := player.Verify(t.Context(), func(int64) { hits, breaks.Hits = hits+len(breaks.Hits), nil })
		if err != nil || hits == 0 {
			t.Errorf("%s: %v, after %d hits", r.Project.Name, err, hits)
		}
	}
}

func everyPlace(project *graph.Project) (places []view.Place) {
	for _, g := range project.Graphs {
		for _, n := range g.Nodes {
			places = append(places, view.Place{Graph: g.ID, Node: n.ID})
		}
	}
	return places
}

func TestWatches(t *testing.T) {
	r := mined()
	timeline := must(NewTimeline(t.Context(), r.StretchAt(0)))
	must(timeline.Move(90, whenever))
	wanted := [][2]string{
		{"Gold", "0.5"}, {"Farm.price * Luck", "60"}, {"tick > 89", "true"}, {"7", "7"}, {"random() < 1", "true"},
		{"Glod", `"Gold"?`}, {"1 / (tick - 90)", "division by zero"}, {"1 +", "missing after +"}, {"Gold.rate", "1"},
	}
	var formulas []string
	for _, w := range wanted {
		formulas = append(formulas, w[0])
	}
	for i, w := range must(Watch(t.Context(), r.Project, timeline.Session().Snapshot(), formulas)) {
		if w.Value != wanted[i][1] && (w.Value != "" || !strings.Contains(w.Problem, wanted[i][1])) {
			t.Errorf("got %+v, want %s", w, wanted[i][1])
		}
	}
}

func TestAWatchMustNameItsSeat(t *testing.T) {
	project := sketch.Project("seats: seats count=2\ngold: resource name=Gold | initial=10 * seat | perSeat=true")
	timeline := must(NewTimeline(t.Context(), &Stretch{Replay: Replay{Project: project, Status: sim.Running}}))
	must(timeline.Move(0, whenever))
	watches := must(Watch(t.Context(), project, timeline.Session().Snapshot(), []string{"Gold", "Gold[2]"}))
	if watches[0].Problem != "this is read for no seat; name one, as in Gold[1]" || watches[1].Value != "20" {
		t.Errorf("got %+v", watches)
	}
}
