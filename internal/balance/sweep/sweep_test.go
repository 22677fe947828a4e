package sweep

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tickloom/graph"
	"tickloom/internal/balance/headless"
	"tickloom/internal/dev/sketch"
	"tickloom/internal/limit/cores"
	"tickloom/sim"
)

const lottery = `
	a: parameter name=A | value=1
	b: parameter name=B | value=1
	gold: resource name=Gold
	every: every seconds=1
	win: change resource=Gold | amount=A * random() / B
	every -> win
	rich: milestone name=Rich | when=Gold >= 20`

func planOf(t *testing.T, coreCount, seeds int, vary ...Vary) (*Plan, error) {
	t.Helper()
	job, _ := cores.New(cores.Limits{Cores: coreCount}).Begin("", cores.Unattended)
	runner, err := headless.NewRunner(sketch.Project(lottery), sim.Limit{Ticks: 3600}, job)
	if err != nil {
		t.Fatal(err)
	}
	return NewPlan(runner, Request{Vary: vary, Seeds: seeds, MostRuns: 1000})
}

func rowsOf(t *testing.T, p *Plan, share Share) (rows []Row) {
	t.Helper()
	if err := p.Run(t.Context(), share, func(row Row) error { rows = append(rows, row); return nil }); err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		"0.2..0.3:0.025": "0.2 0.225 0.25 0.275 0.3", "1..3": "1 2 3", "3..1": "3 2 1", "1..0:-0.5": "1 0.5 0", "-2..-1": "-2 -1",
		"0..1:0.4": "0 0.4 0.8 1", "5..5": "5", "1.50 , 2k,1 .. 2 : 1": "1.5 2000 1 2", "1h..2h:30min": "3600 5400 7200",
		"1..1k:x10": "1 10 100 1000", "8..1:*0.5": "8 4 2 1", "1e309..3e309:1e309": "1e309 2e309 3e309", "TRUE,false": "true false",
		"0,0.5": "0 0.5", "1…2": "1 2", "1..9e8999999999999999:x1e8999999999999999": "1 1e8999999999999999 9e8999999999999999",
	} {
		p, err := planOf(t, 1, 1, Vary{"a", text})
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		var got []string
		for run := range p.Runs {
			setup, _ := p.Setup(run)
			got = append(got, setup.Values...)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: %v, want %s", text, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"": "A: a value is missing", "1,,2": "missing", "1..": "missing", "1..2:": "missing", "1..2:0": "A: the step is zero",
		"1..1:0": "zero", "2..1:1": "away from 1", "1..2:-1": "away from 2", "0...5": "two dots", "1,000": "commas part",
		"1,05..1,2": "commas part", "fast": `"fast" is not a number`, "1-5": "not a number", "0..8:x2": "above zero", "1..8:x1": "zero",
		"1..8:x0.5": "away", "1..1001": "1001 values of A", "0..1:1e-30": "over a billion values of A", "1e40..2e40": "over a billion",
		strings.Repeat("0..1e30,", 9) + "1": "over a billion", strings.Repeat("1,", 6000): "at most 10000 characters",
	} {
		if _, err := planOf(t, 1, 1, Vary{"A", text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s: got %v, want %q", text, err, want)
		}
	}
	if _, err := planOf(t, 1, 1, Vary{"A", "1"}, Vary{" a", "2"}); err == nil || !strings.Contains(err.Error(), "twice") {
		t.Errorf("a name varied twice: %v", err)
	}
}

func TestCoresAndShardsChangeNoRow(t *testing.T) {
	vary := []Vary{{"A", "1..10"}, {"B", "1,0,2"}}
	alone, _ := planOf(t, 1, 7, vary...)
	whole := rowsOf(t, alone, Share{0, 1})
	hashes := map[string]bool{}
	for i, row := range whole {
		hashes[row.Hash] = true
		if failed := row.Status == sim.Failed; row.Run != i || row.Seed != uint64(i%7) || failed != (row.Values[1] == "0") {
			t.Fatalf("row %d: %+v", i, row)
		}
	}
	if len(whole) != 210 || len(hashes) < 140 {
		t.Fatalf("%d rows with %d hashes", len(whole), len(hashes))
	}

	many, _ := planOf(t, 3, 7, vary...)
	if !reflect.DeepEqual(rowsOf(t, many, Share{0, 1}), whole) {
		t.Error("three cores give other rows than one")
	}
	var joined []Row
	for first := range 4 {
		joined = append(joined, rowsOf(t, many, Share{first, 4})...)
	}
	slices.SortFunc(joined, func(a, b Row) int { return a.Run - b.Run })
	if !reflect.DeepEqual(joined, whole) {
		t.Error("the shards together differ from the whole")
	}
}

func TestARowIsThePlainRun(t *testing.T) {
	p, _ := planOf(t, 1, 3, Vary{"A", "4"})
	row := rowsOf(t, p, Share{2, 1})[0]
	if plain := p.runner.Run(t.Context(), sim.Options{Seed: 2, NoSkip: true, Parameters: map[string]string{"A": "4"}}, nil); !reflect.DeepEqual(row.Outcome, plain) {
		t.Errorf("%+v, want %+v", row.Outcome, plain)
	}
}

func TestCancellingGivesNoCutRow(t *testing.T) {
	p, _ := planOf(t, 2, 1000)
	ctx, cancel := context.WithCancel(t.Context())
	taken := 0
	err := p.Run(ctx, Share{0, 1}, func(Row) error {
		if taken++; taken == 5 {
			cancel()
		}
		return nil
	})
	cancel()
	if !errors.Is(err, context.Canceled) || taken != 5 {
		t.Errorf("%d rows, %v", taken, err)
	}
}

func TestCellsStayText(t *testing.T) {
	var file bytes.Buffer
	results := []headless.Result{
		{Key: "a", Kind: headless.Record, Name: "=SUM(A1)"}, {Key: "b", Kind: headless.Record, Name: "seed"},
		{Key: "c", Kind: headless.Record, Name: "X"}, {Key: "d", Kind: headless.Milestone, Name: "X"}, {Key: "e", Kind: headless.Amount, Name: "Gold"},
	}
	table, _ := NewCSV(&file, []string{"@cost"}, results, false)
	outcome := headless.Outcome{Status: sim.Failed, Hash: "012e3", Error: &sim.Fault{Message: "+1"}, Results: map[string]string{"a": "-1+1", "b": " =1;=2", "c": "a,\"b\"\n-c"}}
	if err := table.Write(Row{Values: []string{"-1.5e-9"}, Outcome: outcome}); err != nil {
		t.Fatal(err)
	}
	got, _ := csv.NewReader(&file).ReadAll()
	want := [][]string{
		{"'@cost", "seed", "status", "ticks", "hash", "'=SUM(A1)", "seed (record)", "X", "X (milestone)", "error"},
		{"-1.5e-9", "0", "failed", "0", "012e3", "'-1+1", "' =1;'=2", "a,\"b\"\n'-c", "", "'+1"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestAListOfScenarios(t *testing.T) {
	project := sketch.Project(lottery)
	project.Scenarios = []graph.Scenario{{Name: "Slow"}, {Name: "Slow, very"}, {Name: "Keen"}}
	runner, err := headless.NewRunner(project, sim.Limit{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"slow, very, Keen,Slow": "Slow, very/Keen/Slow/", "Slow, Keen": "Slow/Keen/",
		"Keen,": "scenario: a name is missing", "": "scenario: a name is missing", "Keen, very": `scenario: there is no scenario "very"`,
	} {
		var got string
		p, err := NewPlan(runner, Request{Vary: []Vary{{"scenario", text}}, Seeds: 1, MostRuns: 10})
		for run := 0; err == nil && run < p.Runs; run++ {
			setup, _ := p.Setup(run)
			got += setup.Scenario + "/"
		}
		if got != want && (err == nil || !strings.HasPrefix(err.Error(), want)) {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
}
