package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// mostSlowdown is how many times the other build's time a trial may take before it is marked.
const mostSlowdown = 1.1

// noSuchTrial is part of what -trial says when it has none of that name, in every release.
const noSuchTrial = "has no trial"

var errNoSuchTrial = errors.New(noSuchTrial)

// A build is this program as one checkout has it, with the folder that holds that checkout's project files.
type build struct{ program, folder string }

func compile(folder, program string) (build, error) {
	if output, err := exec.Command("go", "-C", folder, "build", "-o", program, ".").CombinedOutput(); err != nil {
		return build{}, fmt.Errorf("building %s, which should be the bench folder of a checkout: %w\n%s", folder, err, output)
	}
	return build{program, folder}, nil
}

// time measures a trial in a process of its own, and gives its nanoseconds a unit.
func (b build) time(w workload, t trial) (float64, error) {
	var complaint bytes.Buffer
	command := exec.Command(b.program, "-trial", t.name, w.name)
	command.Dir, command.Stderr = b.folder, &complaint
	output, err := command.Output()
	if bytes.Contains(complaint.Bytes(), []byte(noSuchTrial)) {
		return 0, errNoSuchTrial
	}
	if err != nil {
		return 0, fmt.Errorf("in %s: %w\n%s", b.folder, err, &complaint)
	}
	var measured timing
	err = json.Unmarshal(output, &measured)
	return measured.Nanoseconds, err
}

// compareBuilds prints each trial's time in this checkout as a multiple of its time in another.
func compareBuilds(out io.Writer, chosen []workload, checkout string, rounds int) error {
	if rounds < 1 {
		return fmt.Errorf("-rounds is %d, and must be at least 1", rounds)
	}
	scratch, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	var builds [2]build
	for i, folder := range []string{".", filepath.Join(checkout, "bench")} {
		if builds[i], err = compile(folder, filepath.Join(scratch, fmt.Sprint(i))); err != nil {
			return err
		}
	}
	for _, w := range chosen {
		for _, t := range w.trials {
			times, err := takeTurns(builds, w, t, rounds)
			switch {
			case errors.Is(err, errNoSuchTrial):
				fmt.Fprintf(out, "%s, %s: the other build has no such trial\n", w.name, t.name)
			case err != nil:
				return fmt.Errorf("%s, %s: %w", w.name, t.name, err)
			default:
				fmt.Fprintf(out, "%s, %s: %s\n", w.name, t.name, contrast(times[0], times[1], w.unit))
			}
		}
	}
	return nil
}

// takeTurns times both builds in each round, and swaps which goes first, so that the machine's drift weighs on both alike.
func takeTurns(builds [2]build, w workload, t trial, rounds int) (times [2][]float64, err error) {
	for round := range rounds {
		for turn := range builds {
			i := (round + turn + 1) % len(builds)
			ns, err := builds[i].time(w, t)
			if err != nil {
				return times, err
			}
			times[i] = append(times[i], ns)
		}
	}
	return times, nil
}

// contrast takes a ratio within each round, since only times that were taken together can be compared.
func contrast(here, there []float64, unit string) string {
	ratios := make([]float64, len(here))
	for i := range ratios {
		ratios[i] = here[i] / there[i]
	}
	text := fmt.Sprintf("%.2fx the time (%.2f to %.2f), %s ns/%s against %s",
		median(ratios), slices.Min(ratios), slices.Max(ratios), figure(median(here)), unit, figure(median(there)))
	if median(ratios) > mostSlowdown {
		text += ": SLOWER"
	}
	return text
}
