// Command load holds a real server under many live runs and watchers, and then
// raises the load until the runs no longer keep pace.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"tickloom/examples"
)

const (
	// mostGrowth is how much more memory the last quarter of the time may take than the second.
	mostGrowth = 1.1
	rampStep   = 1.25
)

var (
	runs     = flag.Int("runs", 500, "live runs")
	watchers = flag.Int("watchers", 1000, "watchers, of which a tenth read nothing")
	duration = flag.Duration("duration", 5*time.Minute, "how long to hold the load; 0 for the ramp alone")
	ramp     = flag.Int("ramp", 6000, "the most runs that the ramp tries; 0 for no ramp")
	tabs     = flag.Bool("tabs", false, "watch as the editor's tabs do, with the world panel and charts, and not as scripts do")
)

func verdict(met bool) string { return map[bool]string{true: "met", false: "MISSED"}[met] }

func main() {
	log.SetFlags(0)
	flag.Parse()
	switch {
	case *runs < 1 || *watchers-*watchers/stalledShare < *runs:
		log.Fatal("load: it takes a run or more, and for each a watcher that is not among the stalled tenth")
	case *duration != 0 && *duration < 3*window:
		log.Fatalf("load: the duration must be 0, or %v or more", 3*window)
	}
	if err := measure(); err != nil {
		log.Fatal("load: ", err)
	}
}

func measure() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	folder, err := os.MkdirTemp("", "tickloom-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	binary := filepath.Join(folder, "tickloom")
	if printed, err := exec.CommandContext(ctx, "go", "build", "-o", binary, "tickloom/cmd/tickloom").CombinedOutput(); err != nil {
		return fmt.Errorf("building the server: %w\n%s", err, printed)
	}
	fmt.Printf("\nload: %d runs of clicker, and %d watchers of which %d are stalled\n", *runs, *watchers, *watchers/stalledShare)
	if *duration > 0 {
		err = gather(ctx, binary, hold)
	}
	if err == nil && *ramp > 0 {
		err = gather(ctx, binary, raise)
	}
	return err
}

// gather gives a trial an empty crowd on a new server.
func gather(ctx context.Context, binary string, trial func(context.Context, *crowd) error) error {
	project, err := examples.Example{ID: "clicker"}.Project()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, *duration+15*time.Minute)
	defer cancel()
	// One person stands in for the whole crowd, so must not meet a person's limits.
	unlimited := []string{"--max-runs", "1M", "--max-streams", "1M", "--max-server-memory-mb", "1M"}
	return serve(ctx, binary, unlimited, func(s *server) error {
		ctx, fail := context.WithCancelCause(ctx)
		defer fail(nil)
		return trial(ctx, &crowd{server: s, project: project.Encode(), tabs: *tabs, fail: fail, closed: make(chan struct{})})
	})
}

func hold(ctx context.Context, c *crowd) error {
	brief, cancel := context.WithTimeout(ctx, *duration/10)
	defer cancel()
	idle, err := c.edit(brief)
	if err != nil {
		return err
	}
	before, err := c.goroutines(ctx, math.Inf(1))
	if err != nil {
		return err
	}
	if err := c.grow(*runs, *watchers); err != nil {
		return err
	}

	var loaded saves
	var editor errgroup.Group
	editing, stopEditing := context.WithCancel(ctx)
	editor.Go(func() (err error) {
		loaded, err = c.edit(editing)
		return err
	})
	o, err := c.observe(ctx, int(*duration/window))
	stopEditing()
	if err := errors.Join(err, editor.Wait()); err != nil {
		return err
	}
	c.hangUp()
	if err := c.stopRuns(); err != nil {
		return err
	}
	after, err := c.goroutines(ctx, before)
	if err != nil {
		return err
	}

	fmt.Printf("  for %v: %v (target within 1%% of 60: %s)\n", *duration, o, verdict(o.keptPace()))
	fmt.Printf("  resident memory by quarter: %.0f, %.0f, %.0f and %.0f MB (target the last at most %.1fx the second: %s)\n",
		o.resident(0), o.resident(1), o.resident(2), o.resident(3), mostGrowth, verdict(o.resident(3) <= mostGrowth*o.resident(1)))
	fmt.Printf("  goroutines: %.0f before, %.0f under load, %.0f after (target none left: %s); %d stalled watchers dropped and replaced\n",
		before, o.readings[0].goroutines, after, verdict(after <= before), o.dropped)
	fmt.Printf("  saving an edit: 99th percentile %.1f ms, beside %.1f ms idle (%.1fx the time); median %.1f ms, beside %.1f ms\n",
		loaded.percentile(99), idle.percentile(99), loaded.percentile(99)/idle.percentile(99), loaded.percentile(50), idle.percentile(50))
	return nil
}

func raise(ctx context.Context, c *crowd) error {
	defer c.hangUp()
	for scale := 1.0; int(scale*float64(*runs)) <= *ramp; scale *= rampStep {
		runs, watchers := int(scale*float64(*runs)), int(scale*float64(*watchers))
		if err := c.grow(runs, watchers); err != nil {
			return err
		}
		o, err := c.observe(ctx, 2)
		if err != nil {
			return err
		}
		fmt.Printf("  ramp, %4d runs and %5d watchers: %v\n", runs, watchers, o)
		if !o.keptPace() {
			fmt.Printf("  the tick rate first slips at %d runs and %d watchers\n", runs, watchers)
			return nil
		}
	}
	fmt.Printf("  the tick rate did not slip at up to %d runs\n", len(c.runs))
	return nil
}
