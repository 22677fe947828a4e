package sim_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"tickloom/sim"
	"tickloom/sim/view"
)

const shop = `
	p: parameter name=Boost | value=2 | min=1 | max=10
	gold: resource name=Gold | initial=35 | cap=1000
	farm: generator name=Wheat farm | currency=Gold | produces=Gold | cost=10 | growth=2 | rate=3 | cycle=2
	u: upgrade name=Plough | currency=Gold | cost=1 | target=Wheat farm | factor=Boost | requires=[Wheat farm].owned > 0
	layer: world.prestige name=Ascend | gives=Gold | gain=floor(Gold / 100) | resets=Wheat farm
	m: milestone name=Rich | when=Gold >= 100
	dig: action name=Dig | requires=Gold < 36
	add: change resource=Gold
	half: formula formula=Gold / 35
	dig -> add
	half.value -> add.amount
`

func TestCommands(t *testing.T) {
	s := begin(t, shop, sim.Options{})
	for _, step := range []struct {
		command string
		cause   error
		want    string
	}{
		{`{"type": "action", "name": "dig"}`, nil, "Gold=36"},
		{`{"type": "action", "name": "Dig"}`, sim.ErrRefused, "cannot be pressed"},
		{`{"type": "action", "name": "Digg"}`, sim.ErrBadCommand, `did you mean "Dig"`},
		{`{"type": "buy", "item": "Plough"}`, sim.ErrRefused, "locked"},
		{`{"type": "buy", "item": "Wheat farm", "count": 3}`, sim.ErrRefused, "costs 70 Gold"},
		{`{"type": "buy", "item": "Wheat farm", "count": "1e30"}`, sim.ErrRefused, "more than can be counted"},
		{`{"type": "buy", "item": "Wheat farm", "count": -1}`, sim.ErrBadCommand, "whole number"},
		{`{"type": "buy", "item": "Gold"}`, sim.ErrBadCommand, "no generator or upgrade"},
		{`{"type": "buy", "item": "wheat FARM", "count": "max"}`, nil, "Wheat farm.owned=2; Gold=6"},
		{`{"type": "buy", "item": "Plough"}`, nil, "Plough.bought=1"},
		{`{"type": "buy", "item": "Plough"}`, sim.ErrRefused, "max"},
		{`{"type": "prestige", "name": "Ascend"}`, sim.ErrRefused, "nothing yet"},
		{`{"type": "skip", "seconds": "1h", "until": "milestone"}`, nil, "ticks=960; Rich=960"},
		{`{"type": "prestige", "name": "Ascend"}`, nil, "Wheat farm.owned=0; Gold=102"},
		{`{"type": "playspeed", "speed": 3}`, sim.ErrBadCommand, "0, 1, 2 or 4"},
		{`{"type": "playspeed"}`, sim.ErrBadCommand, "0, 1, 2 or 4"},
		{`{"type": "dance"}`, sim.ErrBadCommand, "not one of"},
		{`{"type": "stop"}`, nil, "status=stopped"},
		{`{"type": "action", "name": "Dig"}`, sim.ErrRefused, "ended"},
	} {
		var c sim.Command
		if err := json.Unmarshal([]byte(step.command), &c); err != nil {
			t.Fatal(err)
		}
		before := s.Hash()
		err := s.Apply(c)
		advance(s, 0)
		switch {
		case !errors.Is(err, step.cause):
			t.Fatalf("%s gave %v, want %v", step.command, err, step.cause)
		case err == nil:
			expect(t, s, step.want)
		case !strings.Contains(err.Error(), step.want) || s.Hash() != before:
			t.Errorf("%s gave %q, want %q and no change", step.command, err, step.want)
		}
	}
}

func TestParameters(t *testing.T) {
	program := compile(t, shop)
	for want, given := range map[string]map[string]string{
		`did you mean "Boost"`: {"Bost": "1"},
		"above its max":        {"Boost": "1k"},
		"Boost=lots":           {"Boost": "lots"},
		"twice":                {"Boost": "1", "boost": "2"},
	} {
		if _, err := sim.NewSession(t.Context(), program, sim.Options{Parameters: given}); !errors.Is(err, sim.ErrParameter) || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gave %v, want %q", given, err, want)
		}
	}
}

func TestWhatThePageIsShown(t *testing.T) {
	s := begin(t, shop, sim.Options{Parameters: map[string]string{"boost": "5"}, Chart: true})
	apply(t, s, sim.Command{Type: "action", Name: "Dig"})
	apply(t, s, sim.Command{Type: "buy", Item: "Wheat farm", Count: "2"})
	advance(s, time.Second/2)
	apply(t, s, sim.Command{Type: "buy", Item: "Plough"})
	advance(s, time.Second)

	v, probe, chart := inspect(s), view.Probe{Place: view.Place{Graph: "w", Node: "half"}, Port: "value"}, view.Chart{}
	s.Probe(&probe)
	s.Chart(&chart)
	gold, farm := v.Resources[0], v.Shop[0]
	got := []any{
		gold.Amount, gold.Rate, gold.Cap, gold.Parts[0].Base, gold.Parts[0].Factors[0].Name, farm.Progress, farm.Wait, farm.One.Costs[0].Value,
		farm.Ten.Costs[0].Value, farm.One.Affordable, v.Shop[1].Maxed, v.Shop[1].Effect.Factor, v.Gaps, probe.Value,
		len(chart.Ticks), chart.Amounts[0].Values[0], chart.Outputs[0].Values[15], len(chart.Marks),
	}
	want := []any{
		"5", "15", "1000", "1.5", "Plough", "0.75", "2.333", "40",
		"40920", false, true, "5", []view.Gap{{From: 30, To: 90}, {To: 30, EndedBy: "Plough"}}, "1",
		16, "35", "15", 2,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestTheJournalSurvivesARestoreAndDoesNotGrow(t *testing.T) {
	const text = mine + `
		u: upgrade name=U | currency=Gold | cost=1 | max=1e9
		bot: autoBuy among=U
		l: log message=bought
		bot.bought -> l`
	s := begin(t, text, sim.Options{Chart: true})
	advance(s, 2*time.Hour)
	s, err := sim.Restore(t.Context(), compile(t, text), s.Snapshot(), sim.Options{Chart: true})
	if err != nil {
		t.Fatal(err)
	}
	advance(s, 3*time.Hour)
	var chart view.Chart
	s.Chart(&chart)
	purchases := int64(0)
	for _, mark := range chart.Marks {
		purchases += mark.Count
	}
	log := inspect(s).Log
	if len(chart.Ticks) < 300 || len(chart.Ticks) > 600 || len(chart.Marks) > 1000 || purchases != 18000 || len(log) != 200 || log[199].Serial != 18000 || log[199].Tick != 18000*60 {
		t.Errorf("%d samples, %d marks of %d purchases, %d lines, the last %v", len(chart.Ticks), len(chart.Marks), purchases, len(log), log[len(log)-1])
	}
}
