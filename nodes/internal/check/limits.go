package check

import (
	"errors"

	"tickloom/graph"
	"tickloom/graph/reason"
)

// maxSize limits a program, with its tables and functions expanded. Each step, site and part of a formula counts as one.
const maxSize = 4_000_000

var errTooBig = projectTooBig.With()

// withinLimit turns a program that outgrows its limit into a problem.
func (c *checker) withinLimit(work func()) {
	defer func() {
		r := recover()
		if err, _ := r.(error); errors.Is(err, errTooBig) || errors.Is(err, errTooDeep) {
			c.problems, c.unsafe = append(c.problems, graph.Problem{}.Because(err)), true
		} else if r != nil {
			panic(r)
		}
	}()
	work()
}

// expandedSize counts a project's nodes with its functions and tables expanded, without expanding them.
func (c *checker) expandedSize() int64 {
	const beyond = maxSize + 1
	graphs := map[string]*graph.Graph{}
	for _, g := range c.project.Graphs {
		graphs[g.ID] = g
	}
	sizes := map[*graph.Graph]int64{}
	var size func(g *graph.Graph) int64
	size = func(g *graph.Graph) int64 {
		if known, visited := sizes[g]; visited || g == nil {
			return known
		}
		sizes[g] = 0 // a function that calls itself is a problem of its own
		total, rows := int64(len(g.Nodes)), map[string]int64{}
		for _, n := range g.Nodes {
			rows[n.ID] = int64(len(n.Table))
			if d := c.language.byID[n.Type]; d != nil && d.Role == CallsFunction {
				total += size(graphs[n.Values["function"]])
			}
		}
		for _, w := range g.Wires {
			total += rows[w.From.Node]
		}
		sizes[g] = min(total, beyond)
		return sizes[g]
	}
	var total int64
	for _, g := range c.project.Graphs {
		total += size(g)
	}
	return total
}

var projectTooBig = reason.Declare("project_too_big", "the project is too big: with tables and functions expanded, its program may have at most 4,000,000 parts")
