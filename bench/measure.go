package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"time"
)

// A trial is run for about this long, and at least fewestRuns times, after one run to warm up.
const (
	trialTime  = time.Second
	fewestRuns = 5
)

// A measurement is what one run of a trial cost.
type measurement struct {
	time        time.Duration
	allocations uint64
	// held is how much the live heap grew, in bytes.
	held int64
}

// once runs a trial and checks its checksum.
func (t trial) once() (measurement, error) {
	j, err := t.prepare()
	if err != nil {
		return measurement{}, err
	}
	var before, after, collected runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	j.run()
	elapsed := time.Since(start)
	runtime.ReadMemStats(&after)
	runtime.GC()
	runtime.ReadMemStats(&collected)
	if got := j.checksum(); got != t.checksum {
		return measurement{}, fmt.Errorf("checksum %s, want %s", got, t.checksum)
	}
	return measurement{elapsed, after.Mallocs - before.Mallocs, max(int64(collected.HeapAlloc)-int64(before.HeapAlloc), 0)}, nil
}

// measure returns the run that took the median time, and the timing of the smaller trial if there is one.
// The two take turns, so that whatever else the machine does weighs on both alike.
func (t trial) measure() (measurement, []timing, error) {
	var runs, smaller []measurement
	for start := time.Now(); len(runs) <= fewestRuns || time.Since(start) < trialTime; {
		m, err := t.once()
		runs = append(runs, m)
		if err == nil && t.smaller != nil {
			m, err = t.smaller.once()
			smaller = append(smaller, m)
		}
		if err != nil {
			return m, nil, err
		}
	}
	if t.smaller == nil {
		return middle(runs), nil, nil
	}
	return middle(runs), []timing{{t.beside, t.smaller.name, float64(middle(smaller).time) / float64(t.smaller.units)}}, nil
}

// middle picks the median of the runs after the first, which was to warm up.
func middle(runs []measurement) measurement {
	runs = runs[1:]
	slices.SortFunc(runs, func(a, b measurement) int { return cmp.Compare(a.time, b.time) })
	return runs[len(runs)/2]
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// A timing is one line of a peer driver's output.
type timing struct {
	Workload    string  `json:"workload"`
	Engine      string  `json:"engine"`
	Nanoseconds float64 `json:"ns_per_unit"`
}

var handWrittenGo = []string{"go", "-C", "baseline", "run", "."}

func timePeers(commands [][]string) ([]timing, error) {
	var timings []timing
	for _, words := range commands {
		command := exec.Command(words[0], words[1:]...)
		command.Dir, command.Stderr = "peers", os.Stderr
		output, err := command.Output()
		if err != nil {
			return nil, fmt.Errorf("%v: %w", words, err)
		}
		for line := range bytes.Lines(output) {
			var t timing
			if err := json.Unmarshal(line, &t); err != nil {
				return nil, fmt.Errorf("%v printed %q: %w", words, line, err)
			}
			timings = append(timings, t)
		}
	}
	return timings, nil
}
