package game

import (
	"math"
	"strings"
	"testing"

	"tickloom/internal/dev/sketch"
	"tickloom/sim"
)

const (
	hour = 3600_000
	mine = `gold: resource name=Gold | initial=10
		wage: income resource=Gold | rate=Wage
		w: parameter name=Wage | value=1
		farm: generator name=Farm | currency=Gold | cost=10 | growth=2 | produces=Gold | rate=2
		rich: milestone name=Rich | when=Gold >= 100
		p: player name=P | visits=0 | offlineRate=0.5 | offlineCap=2h
		dig: action name=Dig
		find: change resource=Gold | amount=random(1, 5)
		dig -> find
		`
	// stepping must run every tick, so it takes many slices.
	stepping = mine + "x: variable name=X\nt: tick\ns: set variable=X | value=X + 1\nt -> s\n"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func file(text string) []byte { return sketch.Project(text).Encode() }

func open(text string) *Game { return must(Open(file(text), Options{Seed: "3"})) }

func (g *Game) run(milliseconds float64) { must(g.Advance(milliseconds, false, math.Inf(1))) }

func (g *Game) press(t *testing.T, command string) {
	t.Helper()
	if err := g.ApplyJSON([]byte(command)); err != nil {
		t.Fatal(err)
	}
}

func (g *Game) expect(t *testing.T, want map[string]string) {
	t.Helper()
	for name, value := range want {
		if got, err := g.Read(name); got.Exact != value || err != nil {
			t.Errorf("%s is %q (%v), want %q", name, got.Exact, err, value)
		}
	}
}

func expectError(t *testing.T, err error, code Code, words string) {
	t.Helper()
	if err == nil || CodeOf(err) != code || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v (code %d), want code %d and %q", err, CodeOf(err), code, words)
	}
}

func TestAnyFrameRateMakesTheSameTicks(t *testing.T) {
	for _, rate := range []int{7, 30, 60, 144, 240} {
		g := open(mine)
		for range 10 * rate {
			g.run(1000 / float64(rate))
		}
		if g.run(-5000); g.State().Ticks != 600 {
			t.Errorf("ten seconds at %d frames a second made %d ticks", rate, g.State().Ticks)
		}
	}
}

func TestReadingsFollowTheRun(t *testing.T) {
	g := open(mine)
	g.expect(t, map[string]string{"Gold": "10", "Gold.rate": "1", "Gold.cap": "", "Farm.price": "10", "Farm.affordable": "1", "Dig.enabled": "1"})
	g.press(t, `{"type": "buy", "item": "Farm"}`)
	g.expect(t, map[string]string{"Gold": "0", "Gold.rate": "3", "Farm.price.Gold": "20", "Farm.affordable": "0", "Rich.reached": "0"})
	g.run(40_000)
	g.expect(t, map[string]string{"Gold": "120", "Farm.owned": "1", "Farm.max": "2", "Farm[1].output": "2", "Rich.reached": "1"})
	if got := string(encode(g.Events())); got != `[{"type":"purchase","tick":0,"item":"Farm","count":"1"},{"type":"milestone","tick":2000,"item":"Rich","count":"1"}]` || len(g.Events()) > 0 {
		t.Errorf("the events are %s", got)
	}
}

func TestAPriceReadsAboveTheBankExactlyWhenItIs(t *testing.T) {
	for initial, want := range map[string]string{"1230": "1.23K 1.24K", "1235": "1.23K 1.23K", "5000": "5.00K 1.24K"} {
		g := open("g: resource name=Gold | initial=" + initial + "\nf: generator name=Farm | currency=Gold | cost=1234")
		if got := must(must(g.Read("Gold")).Spell(Short)) + " " + must(must(g.Read("Farm.price")).Spell(Short)); got != want {
			t.Errorf("with %s the bank and the price are %s, want %s", initial, got, want)
		}
	}
}

func TestAnAbsenceIsUnderOneOfflineCapHoweverItIsCut(t *testing.T) {
	g := open(mine)
	must(g.Advance(8*hour, true, math.Inf(1)))
	g.expect(t, map[string]string{"Gold": "3610", "P.online": "1"})

	// This one is closed while it catches up, and opened later still.
	g = open(stepping)
	if done := must(g.Advance(1.5*hour, true, 0)); done || g.Behind() <= 0 || g.Behind() >= 1.5*hour {
		t.Fatalf("one slice left it %v ms behind", g.Behind())
	}
	g = must(Open(file(stepping), Options{Save: must(g.Save(nil))}))
	must(g.Advance(hour, true, math.Inf(1)))
	g.expect(t, map[string]string{"Gold": "3610", "P.online": "1", "X": "540000"})
}

func TestMilestonesOutlastAFloodOfPurchases(t *testing.T) {
	g := open(mine + "c: generator name=Cheap | currency=Gold | cost=0.01 | growth=1")
	g.run(hour)
	for range 5 * keptEvents {
		g.press(t, `{"type": "buy", "item": "Cheap"}`)
	}
	if events := g.Events(); len(events) > 2*keptEvents || len(events) < keptEvents || events[0].Item != "Rich" {
		t.Errorf("there are %d events, from %v", len(events), events[0])
	}
}

func TestAFaultEndsTheRunAndIsToldOnce(t *testing.T) {
	g := open(mine + "x: variable name=X\ne: every seconds=1\ns: set variable=X | value=1 / X\ne -> s")
	g.run(5000)
	g.run(5000)
	if events := g.Events(); len(events) != 1 || events[0].Type != Faulted || g.State().Status != sim.Failed || g.Behind() != 0 {
		t.Errorf("the events are %v, and the run is %s", events, g.State().Status)
	}
}

func TestBadInputIsNamedAndChangesNothing(t *testing.T) {
	opening := func(project []byte, options string) error { return new(Host).Open(project, []byte(options), nil) }
	expectError(t, opening([]byte("{"), ""), BadProject, "line 1")
	expectError(t, opening(file("i: income resource=Nothing | rate=1"), ""), BadProject, "Nothing")
	expectError(t, opening(file(mine), `{"seed": -1}`), Invalid, "seed")
	expectError(t, opening(file(mine), `{"sead": 1}`), Invalid, `unknown field "sead"`)
	expectError(t, opening(file(mine), `{"scenario": "Idle"}`), Invalid, "no scenario")
	expectError(t, opening(file(mine), `{"parameters": {"Wages": 2}}`), Invalid, `did you mean "Wage"`)

	g := open(mine)
	before := string(must(g.Save(nil)))
	for command, words := range map[string]string{
		``: "JSON object", `null`: "JSON object", `{"type": "stop"} {}`: "JSON object", `{"type": 1}`: `"type" cannot be a JSON number`,
		`{"type": "buy", "item": "Fram"}`: `did you mean "Farm"`, `{"type": "buy", "itme": "Farm"}`: `unknown field "itme"`,
	} {
		expectError(t, g.ApplyJSON([]byte(command)), Invalid, words)
	}
	expectError(t, g.ApplyJSON([]byte(`{"type": "buy", "item": "Farm", "count": 2}`)), Refused, "Gold")
	for _, span := range []float64{math.NaN(), math.Inf(1), 1e6 * hour} {
		expectError(t, g.Pass(span, true), Invalid, "100 years")
	}
	for name, words := range map[string]string{"Gold.rat": `did you mean "Gold.rate"`, "Gold[2]": "no seat 2"} {
		_, err := g.Read(name)
		expectError(t, err, Invalid, words)
	}
	if string(must(g.Save(nil))) != before {
		t.Error("the game has changed")
	}
	g.press(t, `{"type": "skip", "seconds": "1d"}`)
	expectError(t, g.ApplyJSON([]byte(`{"type": "action", "name": "Dig"}`)), Busy, "Fast Forward")
}

func TestAPanicBecomesAnErrorFromThenOn(t *testing.T) {
	var h Host
	expectError(t, h.Do(func(g *Game) error { return g.Pass(1, false) }), Internal, "nil pointer")
	expectError(t, h.Open(file(mine), nil, nil), Internal, "nil pointer")
}
