package headless

import (
	"strings"

	"tickloom/graph"
)

// declares gives the kind of result that each type of node names.
var declares = map[string]Kind{"gameplay.record": Record, "world.milestone": Milestone, "world.resource": Amount}

// Origins gives, by key, a mark for each result that a node names. The mark outlasts a change of that name.
func Origins(project *graph.Project, results []Result) map[string]string {
	places := map[string]string{}
	for _, g := range project.Graphs {
		for _, node := range g.Nodes {
			if kind, ok := declares[node.Type]; ok {
				places[resultOf(kind, strings.TrimSpace(node.Values["name"])).Key] = g.ID + "/" + node.ID
			}
		}
	}
	origins := map[string]string{}
	for _, result := range results {
		// A seat's copy is named as in Gold[2].
		key, seat, _ := strings.Cut(result.Key, "[")
		if place, ok := places[key]; ok {
			origins[result.Key] = string(result.Kind) + "/" + place + "/" + seat
		}
	}
	return origins
}
