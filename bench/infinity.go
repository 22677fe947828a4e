package main

// infinity is a day of generators that make generators, with three layers of prestige.
var infinity = workload{
	name: "infinity", unit: "tick",
	peers: [][]string{{"node", "infinity.js"}},
	trials: []trial{{
		name: "a day", beside: "infinity", units: day, checksum: "1,0,6", targets: []target{fasterThan(breakInfinity, 10)},
		prepare: projectRun{file: "infinity.json", ticks: day, values: []string{"Infinities", "Galaxies", "Boosts"}}.prepare,
	}},
}
