package main

import (
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"strconv"
	"text/tabwriter"
	"time"

	"tickloom/graph"
	"tickloom/sim"
)

const swarmUnits, swarmTicks = 10_000, 200

var swarm = workload{
	name: "swarm", unit: "unit-tick",
	peers: [][]string{{"node", "swarm.js"}, handWrittenGo},
	trials: []trial{{
		name: "on one core", beside: "swarm", units: swarmUnits * swarmTicks, checksum: "38590",
		prepare:     onOneCore(projectRun{file: "swarm.json", ticks: swarmTicks, values: []string{"arrivals"}}.prepare),
		targets:     []target{atMost(2, "go"), fasterThan("litegraph.js", 30)},
		wasmTargets: []target{fasterThan("litegraph.js", 10)},
	}},
	after: reportGrowth,
}

func onOneCore(prepare func() (job, error)) func() (job, error) {
	return func() (job, error) {
		j, err := prepare()
		return job{func() {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			j.run()
		}, j.checksum}, err
	}
}

// swarmOf is the swarm with another count. Its field and its speed grow so that the density stays the same.
func swarmOf(units int, nearest bool) projectRun {
	scale := " * " + strconv.FormatFloat(math.Sqrt(float64(units)/swarmUnits), 'f', 3, 64)
	return projectRun{file: "swarm.json", options: sim.Options{Parameters: map[string]string{"units": strconv.Itoa(units)}}, change: func(p *graph.Project) {
		g := p.Graphs[1]
		values := func(id string) map[string]string {
			return g.Nodes[slices.IndexFunc(g.Nodes, func(n *graph.Node) bool { return n.ID == id })].Values
		}
		values("setHome")["value"] += scale
		values("setTarget")["value"] += scale
		values("move")["step"] += scale
		if !nearest {
			return
		}
		values("bee")["fields"] += ", friend: ref"
		g.Nodes = append(g.Nodes,
			&graph.Node{ID: "near", Type: "data.nearestUnit", Values: map[string]string{"kind": "Bee"}},
			&graph.Node{ID: "befriend", Type: "gameplay.setField", Values: map[string]string{"field": "friend"}})
		wire := func(from, output, to, input string) graph.Wire {
			return graph.Wire{From: graph.Endpoint{Node: from, Port: output}, To: graph.Endpoint{Node: to, Port: input}}
		}
		g.Wires[slices.IndexFunc(g.Wires, func(w graph.Wire) bool { return w.From.Node == "each" })].To.Node = "befriend"
		g.Wires = append(g.Wires, wire("near", "value", "befriend", "value"), wire("befriend", "next", "move", "in"))
	}}
}

// A tickCost is what ticks of a swarm cost, for each unit, once its buffers have grown.
type tickCost struct {
	nanoseconds, bytes float64
	// allocations is those of the median tick.
	allocations uint64
	hash        string
}

// costOf times each of some early ticks, and takes the median.
func costOf(units int, nearest bool, cores int) (tickCost, error) {
	const warmUp, timed = 5, 21
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	var empty, before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&empty)
	session, err := swarmOf(units, nearest).begin()
	if err != nil {
		return tickCost{}, err
	}
	var times []time.Duration
	var allocations []uint64
	for tick := range warmUp + timed {
		runtime.ReadMemStats(&before)
		start := time.Now()
		for left, done := time.Second/60+1, false; !done; {
			left, done = session.Advance(left)
		}
		elapsed := time.Since(start)
		if runtime.ReadMemStats(&after); tick >= warmUp {
			times, allocations = append(times, elapsed), append(allocations, after.Mallocs-before.Mallocs)
		}
	}
	runtime.GC()
	runtime.ReadMemStats(&after)
	state := session.State()
	if state.Error != nil {
		return tickCost{}, state.Error
	}
	slices.Sort(times)
	slices.Sort(allocations)
	held := float64(after.HeapAlloc) - float64(empty.HeapAlloc)
	return tickCost{float64(times[timed/2]) / float64(units), held / float64(units), allocations[timed/2], state.Hash}, nil
}

// reportGrowth prints how the cost of a unit grows with their number, and what more cores give.
func reportGrowth(out io.Writer) error {
	const mostGrowth = 1.5
	cores := runtime.GOMAXPROCS(0)
	for _, nearest := range []bool{false, true} {
		fmt.Fprintf(out, "\nswarm, at equal density, with a Nearest Unit each: %t\n", nearest)
		table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
		fmt.Fprintf(table, "  units\tns/unit-tick\ton %d cores\tbytes/unit\tallocations a tick\thash, on both\n", cores)
		var first, one, all tickCost
		var timeGrowth, memoryGrowth float64
		for _, units := range []int{swarmUnits, 100_000, 1_000_000} {
			var err error
			if one, err = costOf(units, nearest, 1); err != nil {
				return err
			}
			if all, err = costOf(units, nearest, cores); err != nil {
				return err
			}
			if one.hash != all.hash {
				return fmt.Errorf("%d units have the hash %s on one core, and %s on %d", units, one.hash, all.hash, cores)
			}
			if units == swarmUnits {
				first = one
			}
			timeGrowth, memoryGrowth = max(timeGrowth, one.nanoseconds/first.nanoseconds), max(memoryGrowth, one.bytes/first.bytes)
			fmt.Fprintf(table, "  %d\t%s\t%s\t%s\t%d\t%s\n", units, figure(one.nanoseconds), figure(all.nanoseconds), figure(one.bytes), max(one.allocations, all.allocations), one.hash)
		}
		if err := table.Flush(); err != nil {
			return err
		}
		verdict := map[bool]string{true: "met", false: "MISSED"}
		fmt.Fprintf(out, "  growth: time %sx (target %vx: %s), memory %sx (%s)\n",
			figure(timeGrowth), mostGrowth, verdict[timeGrowth <= mostGrowth], figure(memoryGrowth), verdict[memoryGrowth <= mostGrowth])
		tick := float64(time.Second / 60)
		fmt.Fprintf(out, "  units that hold 60 ticks a second, at the cost of a million: %s on one core, %s on %d\n",
			figure(tick/one.nanoseconds), figure(tick/all.nanoseconds), cores)
	}
	return nil
}
