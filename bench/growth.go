package main

import (
	"fmt"
	"math/rand/v2"
	"strconv"

	"tickloom/graph"
)

// The growth workloads play economy's day with 1,000 of something and with 10,000.
var growth = []workload{
	growthOf("payback", shop("payback"), "200,5999083.371521466666666666666666666", "200,12931155.11626556666666666666666666"),
	growthOf("cheapest", shop("cheapest"), "200,2106992.682222616666666666666666666", "200,9236654.339635883333333333333333333"),
	growthOf("milestones", milestones, "869,67101200.875", "8590,67101200.875"),
	growthOf("whens", whens, "13395,67101200.875", "142719,67101200.875"),
}

// An extension adds so many things to economy's World graph, and returns the flows that the checksum counts.
type extension func(world *graph.Graph, size int) []graph.Endpoint

func growthOf(name string, extend extension, fewSum, manySum string) workload {
	few, many := extended("1,000", 1_000, extend, fewSum), extended("10,000", 10_000, extend, manySum)
	return workload{name: "growth-" + name, unit: "tick", trials: bothSizes(few, many, 15)}
}

func extended(name string, size int, extend extension, checksum string) trial {
	run := projectRun{file: "economy.json", ticks: day, values: []string{"Count", "Money"}, change: func(p *graph.Project) {
		world := p.Graphs[1]
		for _, flow := range extend(world, size) {
			world.Wires = append(world.Wires, graph.Wire{From: flow, To: graph.Endpoint{Node: "tally", Port: "in"}})
		}
		world.Nodes = append(world.Nodes,
			&graph.Node{ID: "count", Type: "data.variable", Values: map[string]string{"name": "Count"}},
			&graph.Node{ID: "tally", Type: "gameplay.addToVariable", Values: map[string]string{"variable": "Count", "amount": "1"}})
	}}
	return trial{name: name, units: run.ticks, checksum: checksum, prepare: run.prepare}
}

// shop replaces the ten generators. The wage grows with the shop, so that the bot has as wide a choice in a long one as
// in a short one. It makes the same number of purchases in both.
func shop(by string) extension {
	const tiers = 6
	growths := []string{"1.15", "1.5", "2", "2.5", "3", "4", "5", "10"}
	return func(world *graph.Graph, size int) []graph.Endpoint {
		random := rand.New(rand.NewPCG(1, 2))
		table := [][]string{{"name", "cost", "rate", "growth"}}
		for i := range size {
			// Each tier is ten times as dear as the last, and takes longer to earn its price back.
			tier, cost := i*tiers/size, 100+random.IntN(900)
			seconds := (tier + 1) * (1800 + random.IntN(5400))
			table = append(table, []string{fmt.Sprintf("G%d", i+1), fmt.Sprintf("%de%d", cost, tier),
				fmt.Sprintf("%de%d", cost*1_000_000/seconds, tier-6), growths[random.IntN(len(growths))]})
		}
		for _, node := range world.Nodes {
			switch node.ID {
			case "table":
				node.Table = table
			case "wage":
				node.Values["rate"] = strconv.Itoa(size / 100)
			case "bot":
				node.Values["by"], node.Values["active"] = by, "Count < 200"
			}
		}
		return []graph.Endpoint{{Node: "bot", Port: "bought"}}
	}
}

// goals are conditions of the kinds that achievements have. They come true all through economy's day, and some never do.
func goals(size int) []string {
	random := rand.New(rand.NewPCG(3, 4))
	// upTo draws a threshold for something that grows as a power of the time, so that every hour passes about as many.
	upTo := func(most int64, power int) int64 {
		thousandths := 1 + random.Int64N(1000)
		for range power {
			most = most * thousandths / 1000
		}
		return 1 + most + random.Int64N(1+most/100)
	}
	owned := func() string {
		kind := random.IntN(7)
		return fmt.Sprintf("G%d.owned >= %d", kind+1, 1+random.IntN(125-17*kind))
	}
	lifetime := func() string { return fmt.Sprintf("Money.lifetime >= %d", upTo(6e9, 3)) }
	kinds := []func() string{
		lifetime, lifetime, lifetime, owned, owned,
		func() string { return fmt.Sprintf("Money >= %d", upTo(1e8, 3)) },
		func() string { return fmt.Sprintf("Money.rate >= %d", upTo(2e5, 2)) },
		func() string { return fmt.Sprintf("time >= %d", upTo(95_000, 1)) },
		func() string { return owned() + " and " + lifetime() },
	}
	conditions := make([]string, size)
	for i := range conditions {
		conditions[i] = kinds[random.IntN(len(kinds))]()
	}
	return conditions
}

func milestones(world *graph.Graph, size int) []graph.Endpoint {
	table := [][]string{{"name", "when"}}
	for i, condition := range goals(size) {
		table = append(table, []string{fmt.Sprintf("M%d", i+1), condition})
	}
	world.Nodes = append(world.Nodes, &graph.Node{ID: "goals", Type: "data.table", Table: table}, &graph.Node{ID: "goal", Type: "world.milestone"})
	world.Wires = append(world.Wires, graph.Wire{From: graph.Endpoint{Node: "goals", Port: "rows"}, To: graph.Endpoint{Node: "goal", Port: "rows"}})
	return []graph.Endpoint{{Node: "goal", Port: "reached"}}
}

func whens(world *graph.Graph, size int) (flows []graph.Endpoint) {
	for i, condition := range goals(size) {
		id := fmt.Sprintf("when%d", i+1)
		world.Nodes = append(world.Nodes, &graph.Node{ID: id, Type: "gameplay.when", Values: map[string]string{"condition": condition}})
		flows = append(flows, graph.Endpoint{Node: id, Port: "next"})
	}
	return flows
}
