package main

// week is what a forecast asks for: seven days of a whole game, prestige included. It has no peer.
var week = workload{
	name: "week", unit: "tick",
	trials: []trial{
		weekOf("clicker", "Casual", "2,4,42", "Swarm.count", "Jelly", "Bee.owned"),
		weekOf("tycoon", "Casual", "3,488,359", "Sell up.count", "Backers", "Rowboat.owned"),
	},
}

func weekOf(example, scenario, checksum string, values ...string) trial {
	run := projectRun{file: "../examples/" + example + ".json", scenario: scenario, ticks: 7 * day, values: values}
	return trial{name: example + ", " + scenario + " player", units: run.ticks, checksum: checksum, prepare: run.prepare}
}
