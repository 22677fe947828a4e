package balance

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tickloom/internal/balance/headless"
	"tickloom/internal/dev/sketch"
	"tickloom/internal/limit/cores"
	"tickloom/sim"
)

const luckyIncome = `
	luck: variable name=Luck | initial=random(1, 2)
	gold: resource name=Gold
	wage: income resource=Gold | rate=Luck
	rich: milestone name=Rich | when=Gold >= 75
	p: player name=Player | visits=1440 | stay=30`

func cohortOf(t *testing.T, text string, coreCount, seeds int) (last Cohort, runner *headless.Runner) {
	t.Helper()
	job, _ := cores.New(cores.Limits{Cores: coreCount}).Begin("", cores.Unattended)
	runner, err := headless.NewRunner(sketch.Project(text), sim.Limit{Ticks: 3600}, job)
	if err != nil {
		t.Fatal(err)
	}
	players, err := NewPlayers(runner, PlayersRequest{Scenarios: []string{""}, Seeds: seeds, Charted: 1})
	if err == nil {
		err = players.Run(t.Context(), func(c Cohort) error { last = c; return nil })
	}
	if err != nil {
		t.Fatal(err)
	}
	return last, runner
}

func TestACohortIsItsSeedsInOrder(t *testing.T) {
	cohort, runner := cohortOf(t, luckyIncome, 1, 20)
	var arrivals []int
	for seed := range uint64(20) {
		if tick, err := strconv.Atoi(runner.Run(t.Context(), sim.Options{Seed: seed}, nil).Results["milestone:Rich"]); err == nil {
			arrivals = append(arrivals, tick)
		}
	}
	slices.Sort(arrivals)
	if len(arrivals) < 10 || len(arrivals) >= 18 {
		t.Fatalf("%d of 20 arrive, which does not test an empty p90", len(arrivals))
	}
	want := headless.Spread{Reached: float64(len(arrivals)) / 20, P10: strconv.Itoa(arrivals[1]), P50: strconv.Itoa(arrivals[9])}
	if got := cohort.Spreads["milestone:Rich"]; got != want || cohort.Played["Rich"].P50 != "1800" {
		t.Errorf("got %v and %v played, want %v", got, cohort.Played["Rich"], want)
	}
	gold, end := cohort.Spreads["amount:Gold"], len(cohort.Bands.P50.Ticks)-1
	b := cohort.Bands
	if got := (headless.Spread{Reached: 1, P10: b.P10.Amounts[0].Values[end], P50: b.P50.Amounts[0].Values[end], P90: b.P90.Amounts[0].Values[end]}); got != gold {
		t.Errorf("the bands end at %v, and the amounts are %v", got, gold)
	}
	if shared, _ := cohortOf(t, luckyIncome, 4, 20); !reflect.DeepEqual(shared, cohort) {
		t.Error("four cores give another cohort than one")
	}
}

func TestOnlyAProjectThatDrawsIsRunOnManySeeds(t *testing.T) {
	steady := strings.Replace(luckyIncome, "random(1, 2)", "2", 1)
	for text, want := range map[string]int{
		steady: 1, steady + " | jitter=5": 3,
		steady + "\nt: table name=Drops | rows=name,weight/Gold,1\nl: loot name=Chest | gives=Gold\nt.rows -> l.rows": 3,
	} {
		if cohort, _ := cohortOf(t, text, 1, 3); cohort.Runs != want {
			t.Errorf("%d runs, want %d, of %s", cohort.Runs, want, text)
		}
	}
}
