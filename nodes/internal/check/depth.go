package check

import (
	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/sim/bytecode"
)

// The checker follows wires, names and formulas by recursion, and a level costs some kilobytes of stack.
const (
	// inlineDepth is where it stops following a chain down, and plans the rest from the far end up.
	inlineDepth = 2000
	// maxDepth bounds the chains that cannot be turned round: those through sums and cells.
	maxDepth = 30_000
)

var errTooDeep = projectTooDeep.With()

// descend goes one level down. The caller comes back up by lowering depth.
func (c *checker) descend() {
	if c.depth++; c.depth > maxDepth {
		panic(errTooDeep)
	}
}

// scopeFor is the scope in which a data node is planned for a reader. A named formula means the same to all.
func scopeFor(from *member, reader scope) scope {
	if len(from.things) > 0 {
		return scope{seat: reader.seat, loop: reader.loop}
	}
	reader.thing = bytecode.None
	return reader
}

// planUpward plans all that a value reads as shared routines, each after those that it reads in turn.
func (c *checker) planUpward(top sharedKey) {
	type step struct {
		sharedKey
		sources []output
	}
	path := []step{{top, c.sourcesOf(top.m)}}
	c.pulling[top.output] = true
	for len(path) > 0 {
		last := &path[len(path)-1]
		if len(last.sources) == 0 {
			key := last.sharedKey
			c.routineFor(key, func() Operand { return c.planValue(key.output, key.scope) })
			path = path[:len(path)-1]
			continue
		}
		source := last.sources[0]
		last.sources = last.sources[1:]
		key := sharedKey{source, scopeFor(source.m, last.scope)}
		if _, known := c.shared[key]; !known && !c.pulling[source] {
			c.pulling[source], path = true, append(path, step{key, c.sourcesOf(source.m)})
		}
	}
}

// sourcesOf lists the data nodes that a node reads in its own scope, by wire or by name.
func (c *checker) sourcesOf(m *member) (sources []output) {
	if findPort(m.inputs, "among") != nil {
		return nil
	}
	var addNames func(e *formula.Expr)
	addNames = func(e *formula.Expr) {
		if e.Kind == formula.Name {
			found, _ := c.lookUp(m.in, e.Text)
			for _, b := range found {
				if b.m.decl.Kind == bytecode.Formula {
					sources = append(sources, output{b.m, "value"})
				}
			}
		}
		// What stands before a seat in brackets is read in that seat's scope.
		for i := 0; i < len(e.Args) && e.Kind != formula.Index; i++ {
			addNames(e.Args[i])
		}
	}
	for _, port := range m.inputs {
		if wired := m.from[port.Key]; len(wired) > 0 {
			if from := m.in.members[wired[0].card]; from.decl.Value != nil && !from.acts() {
				sources = append(sources, output{from, wired[0].port})
			}
		} else if text := m.node.Values[port.Key]; text != "" && port.Field == graph.FormulaField {
			if tree, err := formula.Parse(text); err == nil {
				addNames(tree)
			}
		}
	}
	return sources
}

var projectTooDeep = reason.Declare("project_too_deep", "the project is too deep: sums, counts and cells may read one another to at most 30,000 levels")
