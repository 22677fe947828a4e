package graph

import (
	"slices"
	"strings"

	"tickloom/graph/reason"
)

// maxCycleNames is how many members of a cycle its message names.
const maxCycleNames = 8

// A cycle is a closed path, in which last leads back to first.
type cycle struct {
	first, last int
	path        reason.Thing
}

// cycles finds the cycles of a directed graph, where next lists each vertex's
// successors. No two of them start at the same vertex.
func cycles(next [][]int, kind string, name func(int) string) []cycle {
	const unseen, finished = 0, -1
	var found []cycle
	depth := make([]int, len(next)) // from 1, while the vertex is on the path
	followed := make([]int, len(next))
	reported := make([]bool, len(next))
	var path []int
	for root := range next {
		if depth[root] == unseen {
			path, depth[root] = append(path, root), 1
		}
		for len(path) > 0 {
			at := path[len(path)-1]
			if followed[at] == len(next[at]) {
				path, depth[at] = path[:len(path)-1], finished
				continue
			}
			to := next[at][followed[at]]
			followed[at]++
			if depth[to] == unseen {
				path = append(path, to)
				depth[to] = len(path)
			} else if depth[to] != finished && !reported[to] {
				reported[to] = true
				found = append(found, cycle{to, at, describeCycle(path[depth[to]-1:], kind, name)})
			}
		}
	}
	return found
}

func describeCycle(members []int, kind string, name func(int) string) reason.Thing {
	path := reason.Thing{Kind: kind, More: len(members) > maxCycleNames}
	for _, member := range members[:min(len(members), maxCycleNames)] {
		path.Cycle = append(path.Cycle, name(member))
	}
	names := slices.Clone(path.Cycle)
	if path.More {
		names = append(names, "…")
	}
	return path.Called(strings.Join(append(names, names[0]), " → "))
}
