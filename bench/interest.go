package main

import (
	"tickloom/graph"
	"tickloom/sim"
)

// interest is economy with growth that has no closed form, and a Precision node that lets it skip.
var interest = workload{
	name: "interest", unit: "tick",
	trials: bothSizes(
		withInterest("a stepped hour", day/24, true, "9981.193197076830999119728001732208"),
		withInterest("a week", 7*day, false, "667116977.3131548169507843111820423"),
		0.01),
}

func withInterest(name string, ticks int64, stepped bool, checksum string) trial {
	run := projectRun{file: "economy.json", ticks: ticks, options: sim.Options{NoSkip: stepped}, values: []string{"Money"}, change: func(p *graph.Project) {
		p.Graphs[1].Nodes = append(p.Graphs[1].Nodes,
			&graph.Node{ID: "interest", Type: "world.income", Values: map[string]string{"resource": "Money", "rate": "(Money.lifetime + 1) ^ 0.15"}},
			&graph.Node{ID: "precision", Type: "world.precision", Values: map[string]string{"tolerance": "0.001"}})
	}}
	return trial{name: name, units: ticks, checksum: checksum, prepare: run.prepare}
}
