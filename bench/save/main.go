// Command save measures what saving one edit costs in a small project and in a
// large one, over HTTP and down to the disk.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"slices"
	"strings"
	"time"

	"tickloom/bench/internal/site"
	"tickloom/graph"
	"tickloom/store"
)

const saves = 2000

func main() {
	log.SetFlags(0)
	fmt.Printf("\nsave: %d edits of five kinds, one a request\n", saves)
	for _, watched := range []bool{false, true} {
		var small time.Duration
		for _, nodes := range []int{500, graph.MaxNodes} {
			var times []time.Duration
			err := site.Serve(chain(nodes), func(url, id string) (err error) {
				times, err = measure(url, id, nodes, watched)
				return err
			})
			if err != nil {
				log.Fatal("save: ", err)
			}
			median := times[len(times)/2]
			if small == 0 {
				small = median
			}
			fmt.Printf("  %5d nodes, %-22s median %4d µs (%.2fx the time at 500), 99th percentile %5d µs\n",
				nodes, map[bool]string{false: "no tab open:", true: "a tab's checks running:"}[watched],
				median.Microseconds(), float64(median)/float64(small), times[len(times)*99/100].Microseconds())
		}
	}
}

// chain is a project of additions, each wired to the next.
func chain(nodes int) *graph.Project {
	g := &graph.Graph{ID: "main", Profile: graph.IdleProfile}
	for i := range nodes {
		g.Nodes = append(g.Nodes, &graph.Node{ID: fmt.Sprint("n", i), Type: "data.add", Position: &graph.Point{float64(i), 0}})
		if i%100 > 0 {
			g.Wires = append(g.Wires, graph.Wire{From: graph.Endpoint{Node: g.Nodes[i-1].ID, Port: "value"}, To: graph.Endpoint{Node: g.Nodes[i].ID, Port: "a"}})
		}
	}
	return &graph.Project{Graphs: []*graph.Graph{g}}
}

// Each round of edits works on one node, $, and leaves the project as large as it was.
var round = []string{
	`"op": "moveNode", "id": "$", "value": [20, 40]`,
	`"op": "setValue", "id": "$", "port": "b", "value": "2"`,
	`"op": "removeNode", "id": "$"`,
	`"op": "addNode", "before": "n1", "value": {"id": "$", "type": "data.add"}`,
	`"op": "addWire", "value": {"from": "n0.value", "to": "$.a"}`,
}

// measure gives the time that each save took, in rising order.
func measure(url, id string, nodes int, watched bool) (times []time.Duration, err error) {
	if watched {
		stream, err := http.Get(url + "/p/" + id + "/events?since=0")
		if err != nil {
			return nil, err
		}
		defer stream.Body.Close()
		go func(events io.Reader) { _, _ = io.Copy(io.Discard, events) }(stream.Body) // It ends with the stream.
	}
	for i := range saves {
		edit := strings.ReplaceAll(round[i%len(round)], "$", fmt.Sprint("n", 2+i/len(round)*(nodes/500)))
		started := time.Now()
		if err := save(url+"/api/projects/"+id+"/edits", edit, int64(i+1)); err != nil {
			return nil, err
		}
		times = append(times, time.Since(started))
	}
	slices.Sort(times)
	return times, nil
}

func save(url, edit string, revision int64) error {
	response, err := http.Post(url, "application/json", strings.NewReader(`{"edits": [{"graph": "main", `+edit+`}]}`))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	var saved store.Batch
	if err == nil && (json.Unmarshal(answer, &saved) != nil || saved.Revision != revision) {
		return fmt.Errorf("%s was not saved as revision %d: %s", edit, revision, answer)
	}
	return err
}
