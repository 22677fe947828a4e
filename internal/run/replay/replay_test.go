package replay

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
	"tickloom/sim"
)

const mine = `
luck: parameter name=Luck | value=2
gold: resource name=Gold | initial=10
farm: generator name=Farm | currency=Gold | cost=10 | growth=2 | produces=Gold | rate=1
dig: action name=Dig
find: change resource=Gold | amount=Luck + floor(random() * 1000) / 1000
dig -> find
`

var (
	dig = sim.Command{Type: "action", Name: "Dig"}
	buy = sim.Command{Type: "buy", Item: "Farm"}
)

// mined buys a farm on tick 60, digs on 120, buys another on 1,320 and stops on 1,380.
func mined() *Replay {
	r := record(sketch.Project(mine), map[string]string{"Luck": "3"}, 5)
	r.pass(time.Second)
	r.try(buy)
	r.pass(time.Second)
	r.try(dig)
	r.pass(20 * time.Second)
	r.try(buy)
	r.pass(time.Second)
	return r.end()
}

func TestAReplaySurvivesItsFile(t *testing.T) {
	file := mined().Encode()
	for name, variant := range map[string][]byte{
		"as written":       file,
		"saved on Windows": append([]byte("\ufeff"), bytes.ReplaceAll(file, newline, []byte("\r\n"))...),
		"on one line":      bytes.ReplaceAll(file, newline, nil),
	} {
		read := must(Parse(variant))
		if !bytes.Equal(read.Encode(), file) {
			t.Errorf("%s: it is written back as\n%s", name, read.Encode())
		}
		if player, err := verify(t, read); err != nil || player.Hashes != 5 || player.Session.State().Values["Farm.owned"] != "2" {
			t.Errorf("%s: %v, with %d hashes and %v", name, err, player.Hashes, player.Session.State())
		}
	}
}

func TestTheSameReplayTwiceInOneProcess(t *testing.T) {
	r := record(sketch.Project(mine), nil, 9).improvise(30)
	program := must(nodes.Compile(r.Project))
	for range 2 {
		player := must(r.StretchAt(0).Play(t.Context(), program, false))
		if err := player.Verify(t.Context(), func(int64) {}); err != nil || player.Hashes != len(r.Log)+1 {
			t.Errorf("%v, with %d hashes of %d", err, player.Hashes, len(r.Log)+1)
		}
	}
}

func TestAnAlteredReplaySaysWhereItFails(t *testing.T) {
	r := mined()
	file := string(r.Encode())
	head, _, _ := strings.Cut(file, `"log"`)
	log := strings.Count(head, "\n") + 1
	at := func(ticks, entry int) string { return fmt.Sprintf("tick %d (line %d)", ticks, log+entry) }
	for _, c := range []struct{ old, with, want string }{
		{`"seed": "5"`, `"seed": "6"`, at(120, 2) + ": the hash is"},
		{`"seed": "5"`, `"seed": "6"`, "last agreed on " + at(60, 1)},
		{`"Luck":"3"`, `"Luck":"4"`, "no earlier hash agreed"},
		{`"growth": "2"`, `"growth": "3"`, at(1320, 3) + `: the command {"type":"buy","item":"Farm"} does not apply: refused: cannot afford`},
		{`"name":"Dig"`, `"name":"Dog"`, at(120, 2) + ": the command"},
		{r.Log[2].Hash, "0123456789abcdef", at(1320, 3) + ": the hash is " + r.Log[2].Hash},
		{`"time":"22s"`, `"time":"21s"`, "only on tick 1260"},
		{`"time":"1s"`, `"time":"1.5s"`, at(60, 1) + ": the run is already past"},
		{`"time":"2s"`, `"time":"0.5s"`, fmt.Sprintf("line %d: the entry goes back", log+2)},
		{`"time":"2s"`, `"time":"soon"`, fmt.Sprintf("line %d: the time must be", log+2)},
		{`"ticks":120`, `"ticks":"120"`, fmt.Sprintf(`line %d: "ticks" cannot be a JSON string`, log+2)},
		{`"ticks":120`, `"tocks":120`, `unknown field "tocks"`},
		{`"ticks":120`, `"ticks":120,`, fmt.Sprintf("line %d: this is not valid JSON", log+2)},
		{`"status":"stopped"`, `"status":"finished"`, "the run is stopped, and the replay has it finished"},
		{`"status":"stopped"`, `"status":"over"`, "the status must be"},
		{`"replay": 1`, `"replay": 2`, "use a newer one"},
		{`"replay": 1`, `"format": 1`, "not a replay"},
		{`"end"`, `"fin"`, `has no "end"`},
		{`"seed": "5"`, `"seed": "5", "seed": "5"`, "twice"},
		{`"seed": "5"`, `"seed": -5`, "line 6: the seed must be"},
		{`"format": 1`, `"format": 1, "graphs": 7`, "line 8, column"},
		{"\"engine\": 2,\n\"scenario\": \"\",\n\"parameters\": {\"Luck\":\"3\"}", `"engine": 0`, "recorded under older rules"},
		{`"ticks":120`, `"ticks":120,"engine":2`, `"engine" and "snapshot" go together`},
		{`"ticks":120`, `"ticks":120,"refused":"no"`, `"refused" belongs only to`},
		{`"log": [`, `"log": [{"time":"0s","engine":2,"snapshot":{}},`, "cannot go on under 2"},
	} {
		if !strings.Contains(file, c.old) {
			t.Fatalf("the file lacks %s", c.old)
		}
		altered, err := Parse([]byte(strings.Replace(file, c.old, c.with, 1)))
		if err == nil {
			_, err = verify(t, altered)
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s as %s: got %v, want %s", c.old, c.with, err, c.want)
		}
	}
}

func TestAReplayCutShortAnywhereNamesItsLastLine(t *testing.T) {
	file := bytes.TrimSpace(mined().Encode())
	for length := 1; length < len(file); length++ {
		want := fmt.Sprintf("line %d: the file is cut short", bytes.Count(bytes.TrimSpace(file[:length]), newline)+1)
		if _, err := Parse(file[:length]); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Fatalf("at %d bytes: got %v, want %s", length, err, want)
		}
	}
}

func TestRunsThatEndByThemselvesReplay(t *testing.T) {
	chain := sketch.Chain("w")
	for ending, text := range map[string]string{
		"failed in a tick":    "w: when condition=tick >= 500\nx: expect condition=false\nw -> x",
		"failed in a rate":    "g: resource name=Gold\ni: income resource=Gold | rate=1 / (90 - tick)",
		"failed at its start": "s: start\nx: expect condition=false\ns -> x",
		"finished":            "g: resource name=Gold" + chain + "d: delay seconds=7.3\nend: endSimulation\nbegin -> d -> end",
	} {
		r := record(sketch.Project(text), nil, 0)
		r.pass(time.Minute)
		r.End, r.Status = Now(r.session, nil), r.session.Status()
		if player, err := verify(t, must(Parse(r.Encode()))); err != nil || player.Hashes != 1 || !strings.HasPrefix(ending, string(r.Status)) {
			t.Errorf("%s: it is %s, and %v", ending, r.Status, err)
		}
	}
}

func TestTheSameCommandsOnAnEditedGraph(t *testing.T) {
	for _, c := range []struct{ old, with, owned, refusal string }{
		{"growth=2", "growth=2", "2", ""},
		{"growth=2", "growth=3", "1", "on tick 1320, cannot afford Farm, which costs 30 Gold"},
		{"name=Dig", "name=Delve", "2", `on tick 120, no action is named "Dig"`},
	} {
		r := mined()
		rerun := must(r.Rerun(t.Context(), sketch.Project(strings.Replace(mine, c.old, c.with, 1)), func() {}))
		state := rerun.Session.State()
		if state.Values["Farm.owned"] != c.owned || state.Ticks != 1380 || !strings.HasPrefix(rerun.Refusal, c.refusal) ||
			(state.Hash == r.End.Hash) != (rerun.Refused == 0) {
			t.Errorf("%s: got %+v and %d refused: %s", c.with, state, rerun.Refused, rerun.Refusal)
		}
		if _, err := verify(t, rerun.Replay); err != nil {
			t.Errorf("%s: the new run's own replay: %v", c.with, err)
		}
	}
}
