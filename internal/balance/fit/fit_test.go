package fit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/internal/balance/headless"
	"tickloom/internal/dev/sketch"
	"tickloom/internal/limit/cores"
	"tickloom/sim"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func runnerOn(project *graph.Project, horizon string, coreCount int) *headless.Runner {
	job := must(cores.New(cores.Limits{Cores: coreCount}).Begin("", cores.Watched))
	return must(headless.NewRunner(project, must(headless.Horizon(horizon)), job))
}

func runnerOf(_ *testing.T, text, horizon string) *headless.Runner {
	return runnerOn(sketch.Project(text), horizon, 2)
}

// varying reads entries such as "Rate=1..2".
func varying(entries ...string) Request {
	request := Request{Seeds: 1, Percentile: 50, Within: 0.02, MostRuns: 10_000}
	for _, entry := range entries {
		name, bounds, _ := strings.Cut(entry, "=")
		low, high, _ := strings.Cut(bounds, "..")
		request.Vary = append(request.Vary, Vary{name, low, high})
	}
	return request
}

func fitOn(t *testing.T, project *graph.Project, request Request, coreCount int) Answer {
	t.Helper()
	f, err := New(runnerOn(project, cmp.Or(project.Horizon, "50d"), coreCount), request)
	if err != nil {
		t.Fatal(err)
	}
	answer := must(f.Run(t.Context(), func(Answer) error { return nil }))
	// Whatever a fit claims, runs of the edited project must show.
	fitted := must(Edited(project, answer.Edits))
	runner := runnerOn(fitted, "100d", 1)
	for _, target := range answer.Targets {
		if target.After == nil {
			continue
		}
		runner.Limit.Until = []string{target.Name}
		var times []int64
		for seed := range request.Seeds {
			options := sim.Options{Seed: uint64(seed), Parameters: must(headless.FindScenario(fitted, target.Scenario)).Values}
			if ticks, reached := runner.Run(t.Context(), options, nil).Arrival(target.Target); reached {
				times = append(times, ticks)
			}
		}
		slices.Sort(times)
		ticks, _ := headless.Percentile(times, request.Seeds, request.Percentile)
		if met := math.Abs(float64(ticks-target.Ticks)) <= request.Within*float64(target.Ticks); ticks != *target.After || met != target.Met {
			t.Errorf("%s falls on tick %d, and the answer says %d, met %t", target.Name, ticks, *target.After, target.Met)
		}
	}
	return answer
}

// summary spells the changes, the misses and the notes.
func summary(a Answer) string {
	var parts []string
	for _, change := range a.Changes {
		parts = append(parts, change.Name+"="+change.To)
	}
	for _, target := range a.Targets {
		if !target.Met {
			parts = append(parts, target.Name+": "+target.Why)
		}
	}
	return strings.Join(append(parts, a.Notes...), "; ")
}

// town has ten costs, and wants a new building every 20 minutes.
func town(scale float64) *graph.Project {
	rows, goals := "name,cost,rate", "name,when,target"
	for i, cost := range []float64{15, 100, 1100, 12e3, 13e4, 14e5, 2e7, 33e7, 51e8, 75e9} {
		rows += fmt.Sprintf("/B%d,%v,%v", i, cost*scale, []float64{0.1, 1, 8, 47, 260, 1400, 7800, 44e3, 26e4, 16e5}[i])
		goals += fmt.Sprintf("/M%d,B%d.owned >= 1,%dmin", i, i, 20*(i+1))
	}
	return sketch.Project(`
		gold: resource name=Gold
		wage: income resource=Gold | rate=1
		t: table name=Buildings | rows=` + rows + `
		g: generator currency=Gold | produces=Gold | growth=1.15
		goals: table name=Goals | rows=` + goals + `
		m: milestone
		bot: autoBuy among=Buildings | by=cheapest
		t.rows -> g.rows
		goals.rows -> m.rows`)
}

func TestTenCostsMeetTenTargetsRoundAndRisingOnAnyNumberOfCores(t *testing.T) {
	answer := fitOn(t, town(1), varying("Buildings.cost"), 1)
	if !answer.Met || answer.Runs > 300 || len(answer.Changes) != 10 {
		t.Fatalf("after %d runs: %s", answer.Runs, summary(answer))
	}
	var last float64
	for _, change := range answer.Changes {
		value := must(formula.ParseNumber(change.To))
		if float(value) <= last || new(dial).digits(value) > 3 {
			t.Errorf("%s follows %v", change.To, last)
		}
		last = float(value)
	}
	if again := fitOn(t, town(1), varying("Buildings.cost"), 5); !reflect.DeepEqual(again, answer) {
		t.Errorf("five cores give %s, and one gives %s", summary(again), summary(answer))
	}
}

func TestAFitStartsFromWhereNothingIsReached(t *testing.T) {
	answer := fitOn(t, town(1e9), varying("Buildings.cost"), 2)
	if !answer.Met || answer.Targets[0].Before != nil {
		t.Errorf("after %d runs: %s", answer.Runs, summary(answer))
	}
}

const shop = `
	rate: parameter name=Rate | value=1
	idle: parameter name=Idle | value=3
	wait: parameter name=Wait | value=5min | max=1h
	off: parameter name=Off | value=0
	twice: parameter name=Twice | value=2 * Rate
	gold: resource name=Gold
	dig: income resource=Gold | rate=Rate + Off
	t: table name=Price list | rows=name,cost,odd,base cost/Hut,10,2*3,1.5k//Old mill,100,4,25%/Keep,1000,,true
`

func TestFits(t *testing.T) {
	goal := func(name, when, target string) string {
		return fmt.Sprintf("%s: milestone name=%s | when=%s | target=%s\n", name, name, when, target)
	}
	const mill, keep = "Gold >= [Price list][2].cost", "Gold >= [Price list][3].cost"
	for _, c := range []struct{ goals, vary, want string }{
		{goal("A", "Gold >= 1187.3391", "20min"), "Rate", ""},
		{goal("A", keep, "1187.3391"), "Price list.cost", "Price list[Keep].cost=1200"},
		{goal("A", mill, "5min"), "[Price list][old mill].cost", "Price list[Old mill].cost=300"},
		{goal("A", mill, "5min"), "Price list[2].cost,Idle", "Price list[Old mill].cost=300; Idle affects no milestone that has a target"},
		{goal("A", "time >= Wait", "20min"), "Wait", "Wait=20min"},
		{goal("A", "Gold >= [Price list][1].[base cost]", "3M"), "Price list[1].base cost", "Price list[Hut].base cost=3M"},
		{goal("A", "Gold >= 100 * [Price list][2].[base cost]", "40"), "Price list[2].base cost", "Price list[Old mill].base cost=40%"},
		{goal("A", "Gold >= 1e40", "100"), "Rate", "Rate=1e38"},
		{goal("A", "Gold >= 100", "200"), "Off=-1..1", "Off=-0.5"},
		{goal("A", "Gold >= 100", "100"), "Rate=2..4", "Rate=2; A: it is out of reach, with Rate at a bound"},
		{goal("A", "Gold >= 100", "100"), "Rate=2..2", "Rate=2; A: it is out of reach of what may move"},
		{goal("A", "Gold >= 100", "50") + "e: every seconds=random(1h, 2h)", "Rate",
			"Rate=2; the game draws at random, and this fits the luck of seed 0 alone; give it more seeds to fit a percentile of players"},
		{goal("A", "Gold >= 86400", "100d"), "Rate", "Rate=0.01; a forecast stops short of A; lengthen the horizon to see that far"},
		{goal("A", "time >= Wait", "2h"), "Wait", "Wait=60min; A: it is out of reach, with Wait at a bound"},
		{goal("A", "Gold >= [Price list][2].odd", "8"), "Price list.odd",
			`Price list[Old mill].odd=8; Price list[Hut].odd holds "2*3", which is a formula; only a plain number can be varied`},
		// A rising column makes way. If its other cells may not move, a cell passes them only to meet a target.
		{goal("A", mill, "2000"), "Price list.cost", "Price list[Old mill].cost=2000; Price list[Keep].cost=2100"},
		{goal("A", mill, "2000"), "Price list[2].cost", "Price list[Old mill].cost=2000; a cell had to pass its neighbour; let the whole column move to keep it rising"},
		{goal("A", mill, "2000"), "Price list[2].cost=1..1500",
			"Price list[Old mill].cost=990; A: it is out of reach, with Price list[Old mill].cost against a neighbour in a rising column; let the whole column move"},
		{goal("A", mill, "2000"), "Price list[2].cost=1500..5000", "Price list[Old mill].cost=2000"},
		{goal("A", mill, "200") + goal("B", mill, "400") + goal("C", keep, "1h"), "Price list.cost",
			"Price list[Old mill].cost=200; Price list[Keep].cost=3600; B: it conflicts with A"},
		{goal("A", "false", "10") + goal("B", mill, "400"), "Price list.cost", "Price list[Old mill].cost=400; A: it was not reached with any values tried"},
		{goal("A", "time >= 100 * floor(Rate)", "140"), "Rate", "A: its time jumps from too early to too late"},
	} {
		if got := summary(fitOn(t, sketch.Project(shop+c.goals), varying(strings.Split(c.vary, ",")...), 2)); got != c.want {
			t.Errorf("%s varying %s:\n got %s\nwant %s", c.goals, c.vary, got, c.want)
		}
	}
}

func TestTwoValuesShareOneChange(t *testing.T) {
	project := sketch.Project(shop + "a: milestone name=A | when=Gold >= [Price list][2].cost | target=2500")
	if got := summary(fitOn(t, project, varying("Rate", "Price list[2].cost"), 2)); got != "Rate=0.2; Price list[Old mill].cost=500" {
		t.Errorf("got %s", got)
	}
}

func TestASheetsOwnTitlesAndAPriceForEachLevel(t *testing.T) {
	project := sketch.Project(`
		gold: resource name=Gold
		dig: income resource=Gold | rate=1
		t: table name=T | columns=name: Item, cost: Price | rows=Item,Price/Tent,0|15|40|41
		u: upgrade currency=Gold
		bot: autoBuy among=T
		a: milestone name=A | when=Tent.bought >= 2 | target=30
		b: milestone name=B | when=Tent.bought >= 3 | target=130
		t.rows -> u.rows`)
	answer := fitOn(t, project, varying("T[Tent].cost"), 2)
	if !answer.Met || len(answer.Edits) != 1 || !strings.HasPrefix(string(answer.Edits[0].Value), `"0|30|100|1`) {
		t.Errorf("%s, as %v", summary(answer), answer.Edits)
	}
}

func TestScenariosMeetTheirTargetsTogether(t *testing.T) {
	project := sketch.Project(shop + "a: milestone name=A | when=Gold >= 600 | target=Wait")
	project.Scenarios = []graph.Scenario{{Name: "Paying", Values: map[string]string{"rate": "3", "Wait": "1min"}}, {Name: "Free"}}
	request := varying("Rate")
	request.Scenarios = []string{"paying", "Free", ""}
	if got := summary(fitOn(t, project, request, 2)); got != "Rate in Paying=10; Rate=2" {
		t.Errorf("got %s", got)
	}
}

func TestAConflictNamesOnlyTheTargetInTheWay(t *testing.T) {
	project := sketch.Project(shop + `
		goals: table name=Goals | rows=name,cost,target/A,10,1min/B,100,20min/C,7000,3h
		m: milestone when=Gold >= row.cost
		goals.rows -> m.rows`)
	project.Scenarios = []graph.Scenario{{Name: "Fast", Values: map[string]string{"Rate": "2"}}, {Name: "Slow"}}
	request := varying("Goals.cost")
	request.Scenarios = []string{"Fast", "Slow"}
	other, missed := map[string]string{"Fast": "Slow", "Slow": "Fast"}, 0
	for _, target := range fitOn(t, project, request, 2).Targets {
		if target.Met {
			continue
		}
		if missed++; target.Why != "it conflicts with "+target.Name+" in "+other[target.Scenario] {
			t.Errorf("%s in %s: %s", target.Name, target.Scenario, target.Why)
		}
	}
	if missed != 3 {
		t.Errorf("%d are missed", missed)
	}
}

func TestAPercentileOfLuckyPlayersInTimePlayed(t *testing.T) {
	project := sketch.Project(shop + `
		p: player name=P | visits=2 | stay=10min | offlineRate=0
		luck: every seconds=random(1h, 5h)
		find: change resource=Gold | amount=random(0, 300)
		luck -> find
		a: milestone name=A | when=Gold >= 10 * [Price list][3].cost | target=45min | clock=played`)
	costs := map[float64]string{}
	for _, percentile := range []float64{10, 90} {
		request := varying("Price list[Keep].cost")
		request.Seeds, request.Percentile = 10, percentile
		answer := fitOn(t, project, request, 3)
		if !answer.Met {
			t.Fatal(summary(answer))
		}
		costs[percentile] = answer.Changes[0].To
	}
	if must(formula.ParseNumber(costs[90])).Cmp(must(formula.ParseNumber(costs[10]))) >= 0 {
		t.Errorf("the unlucky need the lower cost: %v", costs)
	}
}

func TestAFitKeepsClearOfACostThatThePlayerCannotStartWith(t *testing.T) {
	answer := fitOn(t, sketch.Project(`
		gold: resource name=Gold | initial=10
		t: table name=T | rows=name,cost,rate/A,10,1/B,500,10
		g: generator currency=Gold | produces=Gold | growth=2
		bot: autoBuy among=T
		m: milestone name=M | when=B.owned >= 1 | target=1h
		t.rows -> g.rows`), varying("T.cost"), 2)
	if !answer.Met {
		t.Error(summary(answer))
	}
}

func TestAFittedProjectThatFailsSaysSo(t *testing.T) {
	project := sketch.Project(shop + "a: milestone name=A | when=Gold >= 100 | target=10\ns: start\nw: wait seconds=30min\ne: expect condition=Rate < 5\ns -> w -> e")
	project.Horizon = "1h"
	if answer := fitOn(t, project, varying("Rate"), 2); !answer.Met || !strings.Contains(answer.Error, "Rate < 5") {
		t.Errorf("%+v", answer)
	}
}

func TestAFitAvoidsValuesThatFailAfterTheLastMilestone(t *testing.T) {
	const guard = "\ns: start\nw: wait seconds=2h\ne: expect condition=Rate >= 0.5\ns -> w -> e"
	for goal, met := range map[string]bool{"Gold >= [Price list][3].cost | target=10h": true, "Gold >= 1 | target=1h": false} {
		project := sketch.Project(shop + "a: milestone name=A | when=" + goal + guard)
		project.Horizon = "12h"
		if answer := fitOn(t, project, varying("Rate=0.01..", "Price list[3].cost=1..1M"), 2); answer.Met != met || answer.Error != "" {
			t.Errorf("%s: %s, and %q after %d runs", goal, summary(answer), answer.Error, answer.Runs)
		}
	}
}

func TestAFitKeepsToItsRunsAndCanBeCancelled(t *testing.T) {
	request := varying("Buildings.cost")
	request.MostRuns = 14
	if answer := fitOn(t, town(1), request, 2); answer.Runs != 14 || !strings.Contains(summary(answer), "the limit on runs") {
		t.Errorf("after %d runs: %s", answer.Runs, summary(answer))
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	shown := 0
	_, err := must(New(runnerOn(town(1), "1h", 2), varying("Buildings.cost"))).Run(ctx, func(Answer) error {
		if shown++; shown == 5 {
			cancel()
		}
		return nil
	})
	if !errors.Is(err, context.Canceled) || shown != 5 {
		t.Errorf("%v after %d", err, shown)
	}
}

func TestBadRequestsAreRefusedByName(t *testing.T) {
	const goals = "g: table name=Goals | rows=name,target/A,1min/B,Wait\nm: milestone\ng.rows -> m.rows"
	for _, c := range []struct {
		vary, want, goals string
		change            func(*Request)
	}{
		{vary: "Rate", want: "no Milestone has a target", goals: "m: milestone name=A"},
		{vary: "Rate", want: "100 years", goals: "m: milestone name=A | target=1e9d"},
		{vary: "Rat", want: `did you mean "Rate"`},
		{vary: "Rate=5..1", want: "the bounds of Rate are the wrong way round: write 1..5"},
		{vary: "Rate=a..1", want: `Rate's lower bound "a" is not a number`},
		{vary: "Rate,rate", want: "Rate is varied twice"},
		{vary: "Price list.cost,price list.cost=1..2", want: "price list.cost is varied twice"},
		{vary: "Price list[Hut].cost,Price list[1].cost", want: "Price list[1].cost is varied twice"},
		{vary: "Wait=1..2h", want: "Wait cannot be 7200, which is above its max of 3600"},
		{vary: "Wait", want: "Wait cannot be varied, because it sets the target of B"},
		{vary: "Goals.target", want: "because it sets the target of A"},
		{vary: "Twice", want: `Twice holds "2 * Rate", which is a formula`},
		{vary: "Off", want: "Off is 0"},
		{vary: "Price lit.cost", want: `did you mean "Price list"`},
		{vary: "Price list.cots", want: `has no column "cots"`},
		{vary: "Price list[Hutt].cost", want: `has no row "Hutt"; did you mean "Hut"`},
		{vary: "Price list[4].cost", want: "its rows are 1 to 3"},
		{vary: "Price list[].cost", want: "has no row"},
		{vary: "Price list[Hut].odd", want: `Price list[Hut].odd holds "2*3", which is a formula`},
		{vary: "Price list[Keep].odd", want: "Price list[Keep].odd is empty"},
		{vary: "Price list[Keep].base cost", want: "is a switch"},
		{vary: "Price list.name", want: `Price list[Hut].name holds "Hut"`},
		{vary: "Rate", want: "no scenario", change: func(r *Request) { r.Scenarios = []string{"Nope"} }},
		{vary: "Rate", want: "at least 1", change: func(r *Request) { r.Seeds = 0 }},
		{vary: "Rate", want: "too many runs", goals: goals + "\ne: every seconds=random(1, 2)", change: func(r *Request) { r.Seeds = math.MaxInt }},
		{vary: "Rate", want: "from 0 to 100", change: func(r *Request) { r.Percentile = math.NaN() }},
		{vary: "Rate", want: "such as 0.02", change: func(r *Request) { r.Within = 2 }},
	} {
		request := varying(strings.Split(c.vary, ",")...)
		if c.change != nil {
			c.change(&request)
		}
		if _, err := New(runnerOf(t, shop+cmp.Or(c.goals, goals), "1h"), request); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v, want %q", c.vary, err, c.want)
		}
	}
}
