// Package check owns the first stage of compiling. It expands functions and tables, resolves
// names, works out types and lists every problem, and what it has found is a [plan.Plan].
// It knows no node type by name: each [Declaration] says what its node means.
package check

import (
	"cmp"
	"slices"

	"tickloom/graph"
	"tickloom/nodes/internal/plan"
	"tickloom/sim/bytecode"
)

// A Result is a checked project.
type Result struct {
	Plan     *plan.Plan
	Problems []graph.Problem
	// Whole is true if the plan does all that the project says, whatever its problems.
	Whole bool
}

// Project checks a project.
func Project(language *Language, project *graph.Project) Result {
	c := run(language, project)
	return Result{c.plan, c.problems, !c.malformed && !c.unsafe && !c.spoilt}
}

// A checker checks one project. It carries on past every mistake, so as to list them all.
type checker struct {
	planner  *Planner
	plan     *plan.Plan
	program  *bytecode.Program
	language *Language
	project  *graph.Project
	report

	layouts map[*graph.Graph]*layout
	worlds  []*instance
	idle    *instance
	// members lists the nodes of all instances in the order of their sites.
	members    []*member
	parameters namespace
	// owners gives the member that defines each thing, and boosted the formulas that a factor targets.
	owners  []*member
	boosted map[bytecode.ThingID]bool
	// done holds the operations that the members come down to, once it has been asked for.
	done map[bytecode.Op]bool

	// idling is true while what no flow runs is being checked.
	idling bool
	// passesLacks is true once a function with a flow is known to take or give a milestone's time.
	passesLacks bool

	sharing
	flows
	dependencies
	signals     []*Signal
	signalIndex map[string]int32
	drawIndex   map[string]int32
}

func run(language *Language, project *graph.Project) *checker {
	c := attempt(language, project, false)
	if c.passesLacks {
		// What reads a function's port may have been planned before what passes it.
		return attempt(language, project, true)
	}
	return c
}

func attempt(language *Language, project *graph.Project, passesLacks bool) *checker {
	b := newPlanner()
	c := &checker{
		planner: b, plan: b.plan, program: b.plan.Program, language: language, project: project, report: newReport(graph.Check(project, language.Catalogue)),
		layouts: map[*graph.Graph]*layout{}, owners: make([]*member, 1), boosted: map[bytecode.ThingID]bool{},
		sharing: newSharing(), dependencies: dependencies{edges: map[vertex][]vertex{}, origins: map[bytecode.Code]Place{}},
		signalIndex: map[string]int32{}, drawIndex: map[string]int32{}, passesLacks: passesLacks,
	}
	c.withinLimit(func() {
		if c.expandedSize() > maxSize {
			panic(errTooBig)
		}
		c.instantiateAll()
		c.declareAll()
		c.defineAll()
		c.planFlows()
		c.checkUnused()
		c.orderDependencies()
		c.plan.Flow = b.steps
	})
	c.sortProblems()
	return c
}

// defineAll plans the definitions and registers the events.
func (c *checker) defineAll() {
	c.eachNode(func(d *Declaration) func(Place) { return d.Prepare })
	c.eachNode(func(d *Declaration) func(Place) { return d.Define })
	c.eachNode(func(d *Declaration) func(Place) { return d.Extend })
	for _, m := range c.members {
		if m.decl.Listen != nil {
			c.eachPlace(m, func(p Place) { m.decl.Listen(p, bytecode.Event{Site: p.Site}) })
		}
	}
}

func (c *checker) eachNode(stage func(d *Declaration) func(Place)) {
	for _, m := range c.members {
		if do := stage(m.decl); do != nil && !m.repeated {
			c.eachPlace(m, do)
		}
	}
}

// checkUnused plans the data nodes that nothing pulls, for their problems.
// Those that feed no node go first, and take the rest with them.
func (c *checker) checkUnused() {
	for _, loose := range []bool{true, false} {
		for _, m := range c.members {
			if m.acts() || m.decl.Value == nil || m.pulled || loose && m.feedsAny {
				continue
			}
			p := c.place(m)
			for _, port := range m.outputs {
				if port.Type != graph.Flow {
					c.planner.Routine(func() plan.Value { return p.pull(m, port.Key, false).Value })
				}
			}
		}
	}
	c.idling = false
	for _, m := range c.members {
		c.eachPlace(m, checkRequired)
		c.checkColumns(m)
	}
}

// sortProblems puts the problems in the order of the file.
func (c *checker) sortProblems() {
	type key struct{ graph, node string }
	order := map[key]int{}
	for _, g := range c.project.Graphs {
		order[key{g.ID, ""}] = len(order) + 1
		for _, n := range g.Nodes {
			order[key{g.ID, n.ID}] = len(order) + 1
		}
	}
	slices.SortStableFunc(c.problems, func(a, b graph.Problem) int {
		return cmp.Or(order[key{a.Graph, a.Node}]-order[key{b.Graph, b.Node}], a.Row-b.Row)
	})
}
