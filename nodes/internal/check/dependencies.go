package check

import (
	"fmt"
	"slices"

	"tickloom/graph/reason"
	"tickloom/sim/bytecode"
)

// dependencies records what each routine reads. With what the things are made
// of, that shows the cycles through names, and the order of starting values.
type dependencies struct {
	edges map[vertex][]vertex
	// origins gives the input that each routine was planned from.
	origins map[bytecode.Code]Place
}

// A vertex is a routine, or one aspect of a thing. With neither, it is that
// aspect of any thing in a script, which is what a ref may lead to.
type vertex struct {
	code   bytecode.Code
	thing  bytecode.ThingID
	aspect aspect
	script int32
}

// An aspect is a value that the engine derives for a thing.
type aspect uint8

const (
	starting aspect = iota
	price
	potential // what a producer would make and use with all it needs
	supply    // the paces of the chain whose first consumer it is
	yield
	rate
	boost
	afford
	wait
	amount
	staffing // how many workers a stock's jobs keep
	// declared is the first of the fields that declarations list as Derived.
	declared
)

var aspectNames = [...]string{"", ".price", ".output", ".output", ".output", ".rate", "", ".affordable", ".wait", "", ".assigned"}

var fieldAspects = map[bytecode.Field]aspect{
	bytecode.Price: price, bytecode.Output: yield, bytecode.Rate: rate, bytecode.Boost: boost,
	bytecode.Affordable: afford, bytecode.WaitFor: wait, bytecode.Amount: amount, bytecode.Assigned: staffing, bytecode.Free: staffing,
}

// aspectOf is what reading a field depends on. A field that is merely kept depends on how the thing starts.
func (c *checker) aspectOf(field bytecode.Field) aspect {
	if i := slices.Index(c.language.derived, field); i >= 0 {
		return declared + aspect(i)
	}
	return fieldAspects[field]
}

func (c *checker) aspectName(a aspect) string {
	if a >= declared {
		return "." + bytecode.FieldNames[c.language.derived[a-declared]]
	}
	return aspectNames[a]
}

func (d *dependencies) link(from, to vertex) { d.edges[from] = append(d.edges[from], to) }

// needs notes that the routine being planned reads something.
func (c *checker) needs(v vertex) {
	if code := c.planner.routine; code != 0 {
		c.link(vertex{code: code}, v)
	}
}

// needsAny notes that it reads a derived field of a thing that only a run can tell.
func (c *checker) needsAny(field bytecode.Field, script int32) {
	if a := c.aspectOf(field); a != starting {
		c.needs(vertex{aspect: a, script: script})
	}
}

// linkThing adds what the engine reads to derive each aspect of a thing.
func (c *checker) linkThing(id bytecode.ThingID) {
	t := &c.program.Things[id]
	of := func(thing bytecode.ThingID, a aspect) vertex { return vertex{thing: thing, aspect: a} }
	reads := func(a aspect, codes ...bytecode.Code) {
		for _, code := range codes {
			if code != 0 {
				c.link(of(id, a), vertex{code: code})
			}
		}
	}
	reads(starting, t.Initial)
	reads(price, t.Growth)
	reads(potential, t.Cycle, t.Yield)
	for _, derived := range c.owners[id].decl.Derived {
		a := c.aspectOf(derived.Field)
		reads(a, derived.From(t)...)
		if t.Store != bytecode.None {
			reads(a, derived.From(&c.program.Things[t.Store])...)
		}
		c.link(vertex{aspect: a, script: t.Script}, of(id, a))
	}
	for _, a := range []aspect{price, yield, rate, afford, wait, staffing} {
		c.link(vertex{aspect: a, script: t.Script}, of(id, a))
	}
	for stat, a := range []aspect{bytecode.OutputStat: boost, bytecode.SpeedStat: potential, bytecode.CostStat: price} {
		for _, factor := range t.Factors[stat] {
			reads(a, factor.Value)
		}
	}
	for _, term := range t.Costs {
		reads(price, term.Amount)
		c.link(of(id, afford), of(id, price))
		c.link(of(id, afford), of(term.Stock, starting))
		c.link(of(id, wait), of(id, afford))
		c.link(of(id, wait), of(term.Stock, rate))
		reads(wait, c.program.Things[term.Stock].Cap, c.program.Things[c.program.Things[term.Stock].Store].Cap)
	}
	c.link(of(id, amount), of(id, starting))
	c.link(of(id, staffing), of(id, starting))
	for _, member := range t.Members {
		c.link(of(id, amount), of(member, starting))
		if t.Kind.Is(bytecode.Staffed) {
			c.link(of(id, potential), of(id, staffing))
			c.link(of(id, staffing), of(member, staffing))
			c.link(of(member, staffing), vertex{code: t.Max})
		}
	}
	if t.Habits != nil {
		c.link(vertex{aspect: potential, script: t.Script}, vertex{code: t.Habits.OfflineRate})
	}
	if t.Kind.Is(bytecode.Producing) {
		// Every producer goes at the tempo of the script's players.
		c.link(of(id, potential), vertex{aspect: potential, script: t.Script})
	}
	c.link(of(id, potential), of(id, boost))
	c.link(of(id, potential), of(id, starting))
	c.link(of(id, yield), of(id, potential))
	for _, term := range slices.Concat(t.Inputs, t.Outputs) {
		reads(potential, term.Amount)
		c.link(of(term.Stock, rate), of(id, yield))
	}
}

// orderDependencies reports the cycles, and lists the things in an order in which they can start.
func (c *checker) orderDependencies() {
	for id := 1; id < len(c.program.Things); id++ {
		c.linkThing(bytecode.ThingID(id))
	}
	c.linkChains()
	c.checkCaps()
	const open, closed = 1, 2
	state := map[vertex]int{}
	var path []vertex
	var visit func(v vertex)
	visit = func(v vertex) {
		if state[v] == open {
			c.reportCycle(path[slices.Index(path, v):])
		}
		if state[v] != 0 {
			return
		}
		state[v], path = open, append(path, v)
		for _, next := range c.edges[v] {
			visit(next)
		}
		state[v], path = closed, path[:len(path)-1]
		if v.thing != bytecode.None && v.aspect == starting {
			list := &c.program.Parameters
			if t := &c.program.Things[v.thing]; t.Kind != bytecode.Parameter {
				list = &c.program.Scripts[t.Script].Init
			}
			*list = append(*list, v.thing)
		}
	}
	for id := 1; id < len(c.program.Things); id++ {
		for a := starting; a < declared+aspect(len(c.language.derived)); a++ {
			visit(vertex{thing: bytecode.ThingID(id), aspect: a})
		}
	}
}

// reportCycle puts a problem on the input whose formula closes a cycle.
func (c *checker) reportCycle(cycle []vertex) {
	const mostNames = 8
	c.unsafe = true
	at := slices.IndexFunc(cycle, func(v vertex) bool { return c.origins[v.code].m != nil })
	if at < 0 {
		return
	}
	type link struct {
		name  any
		field string
	}
	var links []link
	for _, v := range slices.Concat(cycle[at:], cycle[:at]) {
		if v.thing != bytecode.None && len(links) < mostNames {
			links = append(links, link{c.nameOf(v.thing), c.aspectName(v.aspect)})
		}
	}
	links = slices.CompactFunc(links, func(a, b link) bool { return fmt.Sprint(a.name, a.field) == fmt.Sprint(b.name, b.field) })
	var parts []reason.Reason
	for i, l := range links {
		if i == 0 {
			parts = append(parts, dependsOnItself.With(l.name))
		} else {
			parts = append(parts, reason.Phrase(fmt.Sprintf(", then {then%d}", i), l.name))
		}
		parts = append(parts, reason.Reason{Message: l.field})
	}
	fileProblem(c.origins[cycle[at].code], reason.Join(parts...))
}
