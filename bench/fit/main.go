// Command fit counts the runs that it takes to fit ten costs to ten targets, beside bisecting each cost in turn.
package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"strconv"

	"tickloom/graph"
	"tickloom/internal/balance/fit"
	"tickloom/internal/balance/headless"
	"tickloom/internal/dev/sketch"
	"tickloom/internal/limit/cores"
	"tickloom/sim"
)

const (
	within   = 0.02
	mostRuns = 300
	// Bisection looks so many times lower and higher than each cost, and goes down the column so many times.
	reach      = 1e5
	mostPasses = 5
)

type ten = [10]float64

// The costs and rates are the clicker example's.
var (
	costs = ten{15, 100, 1100, 12e3, 13e4, 14e5, 2e7, 33e7, 51e8, 75e9}
	rates = ten{0.1, 1, 8, 47, 260, 1400, 7800, 44e3, 26e4, 16e5}
	// other are costs whose times serve as targets that are known to be within reach.
	other = ten{60, 310, 1900, 17e3, 94e3, 71e4, 43e5, 52e6, 37e7, 29e8}
)

// A game has a bot that buys ten generators, and a milestone for owning some of each.
type game struct {
	title, by string
	owned     int
	// targets are in seconds.
	targets ten
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal("fit: ", err)
	}
	return value
}

var job = must(cores.New(cores.Limits{}).Begin("", cores.Unattended))

func (g game) project(costs ten) *graph.Project {
	buildings, goals := "name,cost,rate", "name,when,target"
	for i, cost := range costs {
		buildings += fmt.Sprintf("/B%d,%.6g,%v", i, cost, rates[i])
		goals += fmt.Sprintf("/M%d,B%d.owned >= %d,%vs", i, i, g.owned, max(g.targets[i], 1))
	}
	return sketch.Project(`
		gold: resource name=Gold
		wage: income resource=Gold | rate=1
		buildings: table name=Buildings | rows=` + buildings + `
		building: generator currency=Gold | produces=Gold | growth=1.15
		goals: table name=Goals | rows=` + goals + `
		goal: milestone
		bot: autoBuy among=Buildings | by=` + g.by + `
		buildings.rows -> building.rows
		goals.rows -> goal.rows`)
}

// times are the seconds at which the milestones fall, and infinite for those that do not in a month.
func times(project *graph.Project) (seconds ten) {
	runner := must(headless.NewRunner(project, must(headless.Horizon("30d")), job))
	for i := range seconds {
		runner.Limit.Until = append(runner.Limit.Until, fmt.Sprint("M", i))
	}
	results := runner.Run(context.Background(), sim.Options{}, nil).Results
	for i := range seconds {
		seconds[i] = math.Inf(1)
		if ticks, err := strconv.ParseFloat(results[fmt.Sprint("milestone:M", i)], 64); err == nil {
			seconds[i] = ticks / 60
		}
	}
	return seconds
}

func (g game) meets(seconds ten, i int) bool {
	return math.Abs(seconds[i]-g.targets[i]) <= within*g.targets[i]
}

func (g game) met(seconds ten) (count int) {
	for i := range seconds {
		if g.meets(seconds, i) {
			count++
		}
	}
	return count
}

// fitted runs the fitted project afresh, so the count does not rest on the fit's word.
func (g game) fitted() (met, runs int) {
	project := g.project(costs)
	runner := must(headless.NewRunner(project, must(headless.Horizon("")), job))
	request := fit.Request{Vary: []fit.Vary{{Name: "Buildings.cost"}}, Seeds: 1, Percentile: 50, Within: within, MostRuns: 100_000}
	answer := must(must(fit.New(runner, request)).Run(context.Background(), func(fit.Answer) error { return nil }))
	return g.met(times(must(fit.Edited(project, answer.Edits)))), answer.Runs
}

// bisected halves each cost's range, by ratio, until its own milestone is met. It is told which cost is whose,
// and need keep nothing round or rising. It gives the most that any pass has met.
func (g game) bisected() (met, runs int) {
	tried := costs
	seconds := times(g.project(tried))
	runs = 1
	for pass := 0; pass < mostPasses && met < len(costs); pass++ {
		for i := range tried {
			for low, high := costs[i]/reach, costs[i]*reach; !g.meets(seconds, i) && high/low > 1.001; runs++ {
				if seconds[i] < g.targets[i] {
					low = tried[i]
				} else {
					high = tried[i]
				}
				tried[i] = math.Sqrt(low * high)
				seconds = times(g.project(tried))
			}
		}
		met = max(met, g.met(seconds))
	}
	return met, runs
}

func main() {
	log.SetFlags(0)
	games := []game{
		{title: "a new building every 20 minutes, by cheapest", by: "cheapest", owned: 1},
		{title: "the first of each, by payback", by: "payback", owned: 1},
		{title: "ten of each, by payback", by: "payback", owned: 10},
	}
	fmt.Println("\nfit: ten costs to ten targets, within 2%")
	for k, g := range games {
		if g.targets = times(g.project(other)); k == 0 {
			for i := range g.targets {
				g.targets[i] = float64(1200 * (i + 1))
			}
		}
		met, runs := g.fitted()
		bisectedMet, bisectedRuns := g.bisected()
		verdict := map[bool]string{true: "met", false: "MISSED"}[met == len(costs) && runs <= mostRuns]
		fmt.Printf("  %s: %d targets in %d runs (all in at most %d: %s); bisecting in turn, %d in %d runs\n",
			g.title, met, runs, mostRuns, verdict, bisectedMet, bisectedRuns)
	}
}
