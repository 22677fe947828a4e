// Command sweep measures how a sweep of the clicker example uses cores and
// memory, and what it leaves of a live run's tick rate.
package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"tickloom/examples"
	"tickloom/graph"
	"tickloom/internal/balance"
	"tickloom/internal/balance/headless"
	"tickloom/internal/balance/sweep"
	"tickloom/internal/limit/cores"
	"tickloom/internal/run/live"
	"tickloom/sim"
	"tickloom/store"
)

const (
	scenario = "Casual"
	rounds   = 15
	daySeeds = 6
	watched  = 5 * time.Second
)

var (
	growths = []sweep.Vary{{Name: "Growth", Values: "1.11..1.2:0.01"}}
	whole   = sweep.Share{Every: 1}
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal("sweep: ", err)
	}
	return value
}

func verdict(met bool) string { return map[bool]string{true: "met", false: "MISSED"}[met] }

func main() {
	log.SetFlags(0)
	half := flag.Int("half", -1, "only make half 0 or 1 of the timed sweep, on one core")
	flag.Parse()
	project := must(examples.Example{ID: "clicker"}.Project())
	if *half >= 0 {
		run(project, 1, daySeeds, "1d", sweep.Share{First: *half, Every: 2}, func(sweep.Row) {})
		return
	}
	fmt.Println("\nsweep: clicker, ten growths")
	compareCores(project)
	compareMemory(project)
	watchLiveRun(project)
}

// run makes a sweep with the whole process held to so many cores, and gives a checksum of its CSV.
func run(project *graph.Project, coreCount, seeds int, horizon string, share sweep.Share, each func(sweep.Row)) string {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(coreCount))
	job := must(cores.New(cores.Limits{}).Begin("", cores.Unattended))
	runner := must(headless.NewRunner(project, must(headless.Horizon(horizon)), job))
	plan := must(sweep.NewPlan(runner, sweep.Request{Vary: growths, Seeds: seeds, Scenario: scenario, MostRuns: 10 * seeds}))
	checksum := sha256.New()
	table := must(sweep.NewCSV(checksum, plan.Names, plan.Results, false))
	must(0, plan.Run(context.Background(), share, func(row sweep.Row) error {
		if row.Error != nil {
			return row.Error
		}
		each(row)
		return table.Write(row)
	}))
	return fmt.Sprintf("%.6x", checksum.Sum(nil))
}

// runApart has two processes that share nothing make half of the sweep each, which is the best that the machine allows.
func runApart() {
	var processes errgroup.Group
	for _, half := range []string{"-half=0", "-half=1"} {
		processes.Go(exec.Command(must(os.Executable()), half).Run)
	}
	must(0, processes.Wait())
}

func compareCores(project *graph.Project) {
	var checksums []string
	on := func(coreCount int) func() {
		return func() {
			checksums = append(checksums, run(project, coreCount, daySeeds, "1d", whole, func(sweep.Row) {}))
		}
	}
	var times [3][]time.Duration
	for range rounds {
		for i, way := range []func(){on(1), on(2), runApart} {
			started := time.Now()
			way()
			times[i] = append(times[i], time.Since(started))
		}
	}
	if len(slices.Compact(checksums)) > 1 {
		log.Fatal("sweep: the rows differ from one time to the next")
	}
	for _, taken := range times {
		slices.Sort(taken)
	}
	one, two, apart := times[0][rounds/2], times[1][rounds/2], times[2][rounds/2]
	gain := float64(one) / float64(two)
	fmt.Printf("  60 runs of a day: %d ms on one core, %d ms on two, %.2fx faster (target 1.7x: %s); checksum %s on both\n",
		one.Milliseconds(), two.Milliseconds(), gain, verdict(gain >= 1.7), checksums[0])
	fmt.Printf("  as two separate processes: %d ms, %.2fx faster; one core's time ranged from %d to %d ms\n",
		apart.Milliseconds(), float64(one)/float64(apart), times[0][0].Milliseconds(), times[0][rounds-1].Milliseconds())
}

// restingHeap waits until the workers are as far ahead as they may get, or their garbage would count as live.
func restingHeap() uint64 {
	var before, after runtime.MemStats
	for {
		runtime.ReadMemStats(&before)
		time.Sleep(20 * time.Millisecond)
		runtime.GC()
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc < 10_000 {
			return after.HeapAlloc
		}
	}
}

func compareMemory(project *graph.Project) {
	held := func(runs int) float64 {
		var heaps []uint64
		run(project, 2, runs/10, "1s", whole, func(row sweep.Row) {
			if row.Run%(runs/20) == 0 {
				heaps = append(heaps, restingHeap())
			}
		})
		return float64(slices.Max(heaps)) / 1e6
	}
	few, many := held(1000), held(20_000)
	fmt.Printf("  live heap, the most of 20 samples: %.1f MB in 1,000 runs, %.1f MB in 20,000 (target at most 1.5x: %s)\n", few, many, verdict(many <= 1.5*few))
}

func watchLiveRun(project *graph.Project) {
	ctx := context.Background()
	folder := must(os.MkdirTemp("", "tickloom-bench-"))
	defer os.RemoveAll(folder)
	db := must(store.Open(ctx, filepath.Join(folder, "tickloom.db")))
	defer db.Close()
	id := must(db.Projects.Create(ctx, "", project, ""))
	runs := live.New(db, live.Limits{})
	defer runs.Close()
	playing := must(runs.Start(ctx, id, live.Setup{Scenario: scenario}))
	sweeps := balance.NewSweeps(db, cores.New(cores.Limits{}), balance.SweepLimits{Runs: 1e6, Kept: 1})
	defer sweeps.Close()

	alone, gap := tickRate(runs, playing)
	fmt.Printf("  a live run alone: %.1f ticks a second, at most %d ms between states\n", alone, gap.Milliseconds())
	must(sweeps.Start(ctx, id, "", balance.Question{Vary: growths, Seeds: 1e5, Scenario: scenario}))
	beside, gap := tickRate(runs, playing)
	fmt.Printf("  beside a sweep on every core: %.1f ticks a second (target 98%% of that: %s), at most %d ms between states\n",
		beside, verdict(beside >= 0.98*alone), gap.Milliseconds())
}

// tickRate watches a run, and gives its ticks a second and the longest wait for a state.
func tickRate(runs *live.Runs, id string) (rate float64, gap time.Duration) {
	ctx, cancel := context.WithTimeout(context.Background(), watched)
	defer cancel()
	var times []time.Time
	var ticks []int64
	err := runs.Watch(ctx, id, func(_ string, data []byte) error {
		var state sim.State
		err := json.Unmarshal(data, &state)
		times, ticks = append(times, time.Now()), append(ticks, state.Ticks)
		return err
	})
	if ctx.Err() == nil || len(times) < 3 {
		log.Panicf("sweep: the live run sent %d states: %v", len(times), err)
	}
	// The first state may have been made a while before it was asked for.
	last := len(times) - 1
	for i := 1; i < last; i++ {
		gap = max(gap, times[i+1].Sub(times[i]))
	}
	return float64(ticks[last]-ticks[1]) / times[last].Sub(times[1]).Seconds(), gap
}
