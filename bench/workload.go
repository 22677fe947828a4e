package main

import (
	"fmt"
	"io"
	"strconv"
	"text/tabwriter"
)

// A workload is a set of trials, and the peers that they are measured beside.
type workload struct {
	name string
	// unit is what times are given for, such as a tick.
	unit string
	// peers are commands, run in the peers folder, that print timings.
	peers  [][]string
	trials []trial
	// after, if set, reports what is not a trial beside a peer.
	after func(out io.Writer) error
}

// A trial is one job for Tickloom.
type trial struct {
	name string
	// beside names the peers' workload that does the same job.
	beside   string
	units    int64
	checksum string
	// prepare makes fresh state, and is not timed.
	prepare func() (job, error)
	// smaller, if set, is the trial's peer: the same job at a smaller size.
	smaller *trial
	targets []target
	// wasmTargets, if it has any, have the trial run in wasm as well.
	wasmTargets []target
	// slow leaves the trial out of the tests.
	slow bool
}

// A job is a trial that is ready to go. Only run is timed.
type job struct {
	run      func()
	checksum func() string
}

// A target bounds a trial's time as a multiple of a peer's.
type target struct {
	engine string
	ratio  float64
}

func atMost(times float64, engine string) target     { return target{engine, times} }
func fasterThan(engine string, times float64) target { return target{engine, 1 / times} }

// bothSizes lists a job at two sizes, with the target that the larger takes at most so many times as long.
func bothSizes(small, large trial, times float64) []trial {
	large.smaller, large.targets, large.slow = &small, []target{atMost(times, small.name)}, true
	return []trial{small, large}
}

// report measures the peers and the trials, and prints them side by side.
func (w workload) report(out io.Writer) error {
	peers, err := timePeers(w.peers)
	if err != nil {
		return err
	}
	for _, t := range w.trials {
		m, smaller, err := t.measure()
		if err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		peers := append(smaller, peers...)
		fmt.Fprintf(out, "\n%s, %s: checksum %s\n", w.name, t.name, t.checksum)
		table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
		ns := float64(m.time) / float64(t.units)
		fmt.Fprintf(table, "  Tickloom\t%s ns/%s\tthe run: %d %ss, %s ms, %d allocations, heap +%d kB\n",
			figure(ns), w.unit, t.units, w.unit, figure(m.time.Seconds()*1000), m.allocations, m.held/1000)
		for _, peer := range peers {
			if peer.Workload == t.beside {
				ratio := ns / peer.Nanoseconds
				fmt.Fprintf(table, "  %s\t%s ns/%s\tTickloom: %s%s\n",
					peer.Engine, figure(peer.Nanoseconds), w.unit, comparison(ratio), t.verdict(peer.Engine, ratio))
			}
		}
		if len(t.wasmTargets) > 0 {
			if err := w.reportInWasm(table, t, peers); err != nil {
				return err
			}
		}
		if err := table.Flush(); err != nil {
			return err
		}
	}
	if w.after == nil {
		return nil
	}
	return w.after(out)
}

func (t trial) verdict(engine string, ratio float64) string {
	for _, goal := range t.targets {
		switch {
		case goal.engine != engine:
		case ratio <= goal.ratio:
			return fmt.Sprintf(" (target %s: met)", comparison(goal.ratio))
		default:
			return fmt.Sprintf(" (target %s: MISSED)", comparison(goal.ratio))
		}
	}
	return ""
}

func comparison(ratio float64) string {
	if ratio < 1 {
		return figure(1/ratio) + "x faster"
	}
	return figure(ratio) + "x the time"
}

// figure spells x to three digits, with no exponent.
func figure(x float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 2, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
