// Command baseline runs the formulas, chain and swarm workloads of docs/reference/benchmarks.md as hand-written Go.
package main

import (
	"fmt"
	"log"
	"slices"
	"time"
)

const runs = 21

func main() {
	measure("formulas", "tick", formulaTicks, 5693754821, newFormulas)
	measure("chain", "tick", chainTicks, 586004, newChain)
	measure("swarm", "unit-tick", swarmUnits*swarmTicks, 38590, newSwarm)
}

// measure prints the median time as a JSON line, after one warm-up run.
// build makes fresh state (not timed) and returns the run, which returns the checksum.
func measure(workload, unit string, units int, checksum int64, build func() func() int64) {
	times := make([]time.Duration, 1+runs)
	for i := range times {
		run := build()
		start := time.Now()
		got := run()
		times[i] = time.Since(start)
		if got != checksum {
			log.Fatalf("%s on go: checksum %d, want %d", workload, got, checksum)
		}
	}
	times = times[1:]
	slices.Sort(times)
	ns := float64(times[runs/2]) / float64(units)
	fmt.Printf(`{"workload":%q,"engine":"go","ns_per_unit":%.3g,"unit":%q}`+"\n", workload, ns, unit)
}
