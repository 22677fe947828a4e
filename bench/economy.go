package main

import (
	"fmt"

	"tickloom/sim"
)

const (
	day           = 24 * 60 * 60 * 60 // in ticks
	breakInfinity = "break_infinity.js"
	ownedAfterDay = "112,99,82,64,47,30,11,0,0,0"
)

var economy = workload{
	name: "economy", unit: "tick",
	peers: [][]string{{"node", "economy.js"}},
	trials: []trial{
		economyFor("a day", day, sim.Options{}, ownedAfterDay, fasterThan(breakInfinity, 100)),
		economyFor("a year", 365*day, sim.Options{}, "203,190,173,156,139,121,102,82,63,44"),
		economyFor("a day, forced to step", day, sim.Options{NoSkip: true}, ownedAfterDay, atMost(2, breakInfinity)),
	},
}

func economyFor(name string, ticks int64, options sim.Options, owned string, targets ...target) trial {
	run := projectRun{file: "economy.json", options: options, ticks: ticks}
	for i := 1; i <= 10; i++ {
		run.values = append(run.values, fmt.Sprintf("G%d.owned", i))
	}
	return trial{name: name, beside: "economy", units: ticks, checksum: owned, prepare: run.prepare, targets: targets, slow: options.NoSkip}
}
