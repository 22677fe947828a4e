package main

import "tickloom/graph"

var chain = workload{
	name: "chain", unit: "tick",
	peers: [][]string{{"node", "chain.js"}, handWrittenGo},
	trials: []trial{
		chainOn("fixed", atMost(3, "go"), fasterThan("litegraph.js", 12)),
		chainOn("number"),
	},
}

func chainOn(valueType string, targets ...target) trial {
	run := projectRun{file: "chain.json", ticks: 1000, values: []string{"x"}, change: func(p *graph.Project) {
		variable := p.Graphs[1].Nodes[0]
		variable.Values["type"] = valueType
	}}
	return trial{name: "on " + valueType, beside: "chain", units: run.ticks, checksum: "586004", prepare: run.prepare, targets: targets}
}
