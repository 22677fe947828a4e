package nodes

import (
	"cmp"
	"errors"
	"slices"

	"tickloom/graph"
	"tickloom/sim"
	"tickloom/sim/bytecode"
)

// Check lists every problem that keeps a project from running. If it has none, it lists those of its scenarios.
func Check(project *graph.Project) []graph.Problem {
	c := compile(project)
	if len(c.problems) > 0 {
		return c.problems
	}
	return checkScenarios(c.finished(), project.Scenarios)
}

// Compile turns a project into a program. Its error is a [graph.Problems].
func Compile(project *graph.Project) (*sim.Program, error) {
	c := compile(project)
	if len(c.problems) > 0 {
		return nil, graph.Problems(c.problems)
	}
	return c.finished(), nil
}

func (c *compiler) finished() *sim.Program { return sim.NewProgram(c.program) }

// A compiler compiles one project. It carries on past every mistake, so as to list them all.
type compiler struct {
	*bytecode.Emitter
	project *graph.Project
	program *bytecode.Program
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

	// checking is true while what no flow runs is being compiled.
	checking bool

	sharing
	flows
	dependencies
	signals     []signal
	signalIndex map[string]int32
	recordIndex map[string]int32
	drawIndex   map[string]int32
	fieldIndex  map[string]int32
}

func compile(project *graph.Project) *compiler {
	e := bytecode.NewEmitter()
	c := &compiler{
		Emitter: e, project: project, program: e.Program, report: newReport(graph.Check(project, Catalogue())),
		layouts: map[*graph.Graph]*layout{}, owners: make([]*member, 1), boosted: map[bytecode.ThingID]bool{},
		sharing: newSharing(), dependencies: dependencies{edges: map[vertex][]vertex{}, origins: map[bytecode.Code]place{}},
		signalIndex: map[string]int32{}, recordIndex: map[string]int32{}, drawIndex: map[string]int32{}, fieldIndex: map[string]int32{},
	}
	c.withinLimit(func() {
		if expandedSize(project) > bytecode.MaxSize {
			panic(bytecode.ErrTooBig)
		}
		c.instantiateAll()
		c.declareAll()
		c.defineAll()
		c.emitFlows()
		c.checkUnused()
		c.checking = false
		c.orderDependencies()
		c.Finish()
	})
	c.sortProblems()
	return c
}

// withinLimit turns a program that outgrows its limit into a problem.
func (c *compiler) withinLimit(work func()) {
	defer func() {
		r := recover()
		if err, _ := r.(error); errors.Is(err, bytecode.ErrTooBig) || errors.Is(err, errTooDeep) {
			c.problems, c.unsafe = append(c.problems, graph.Problem{Message: err.Error()}), true
		} else if r != nil {
			panic(r)
		}
	}()
	work()
}

// defineAll compiles the definitions and registers the events.
func (c *compiler) defineAll() {
	for _, m := range c.members {
		if m.decl.id == "world.upgrade" || m.decl.id == "world.modifier" {
			c.eachPlace(m, func(p place) {
				for _, target := range p.things("target", factorTargets) {
					c.boosted[target] = true
				}
			})
		}
	}
	// Extras go last, so that a thing's own currency and output come first in its lists.
	for _, extras := range []bool{false, true} {
		for _, m := range c.members {
			if m.decl.define != nil && (m.decl.id == "world.extra") == extras && !m.repeated {
				c.eachPlace(m, m.decl.define)
			}
		}
	}
	for _, m := range c.members {
		if m.decl.listen != nil {
			c.eachPlace(m, func(p place) { m.decl.listen(p, bytecode.Event{Site: p.site}) })
		}
	}
}

// checkUnused compiles the data nodes that nothing pulls, for their problems.
// Those that feed no node go first, and take the rest with them.
func (c *compiler) checkUnused() {
	for _, loose := range []bool{true, false} {
		for _, m := range c.members {
			if m.acts() || m.decl.value == nil || m.pulled || loose && m.feedsAny {
				continue
			}
			p := c.place(m)
			for _, port := range m.outputs {
				if port.Type != graph.Flow {
					c.Routine(func() bytecode.Operand { return p.pull(m, port.Key, false).Operand })
				}
			}
		}
	}
	for _, m := range c.members {
		c.eachPlace(m, place.checkRequired)
		c.checkColumns(m)
	}
}

// sortProblems puts the problems in the order of the file.
func (c *compiler) sortProblems() {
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
