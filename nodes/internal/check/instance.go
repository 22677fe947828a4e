package check

import (
	"slices"
	"strconv"

	"tickloom/graph"
	"tickloom/sim/bytecode"
)

// An instance is a graph as it runs: the Idle graph, a World graph, or one call of a function.
type instance struct {
	*layout
	script int32
	// key begins the keys of its sites.
	key     string
	caller  *member
	members []*member
	names   namespace
	// outside is true if its names bind to whichever world is made.
	outside       bool
	entry, finish *member
}

// A member is one node of an instance.
type member struct {
	*card
	in     *instance
	site   bytecode.SiteID
	callee *instance
	// rows are those of the Table wired to it, and things what it defines: one, or one a row.
	rows   []definedRow
	things []bytecode.ThingID
	// entries stand in place of rows where those are parts of one thing.
	entries []definedRow
	table   *table
	// yielded lists the inputs that leave the column of their name alone.
	yielded []string
	// repeated marks a function's parameter in all calls but the first.
	repeated bool
	pulled   bool
	// inBody marks a node inside a For Each Unit.
	inBody bool
	// start is the step at which its part of a flow begins, once that is planned.
	start int32
	slots map[string]int32
	// holds lists the things that its ref output may be, if they are known.
	holds []bytecode.ThingID
}

// instantiateAll makes the instances, the worlds first so that ties go to them.
// A function that nothing calls gets one too, which is checked but never run.
func (c *checker) instantiateAll() {
	c.program.Scripts = make([]bytecode.Script, 1)
	root := func(g *graph.Graph, script int32) *instance {
		if script != bytecode.IdleScript {
			c.program.Scripts = append(c.program.Scripts, bytecode.Script{})
		}
		in := &instance{layout: c.layout(g), script: script, key: strconv.Quote(g.ID), outside: g.Profile != graph.WorldProfile}
		c.program.Scripts[script].Graph, c.program.Scripts[script].Seats = g.ID, c.seatsOf(in)
		return c.instantiate(in)
	}
	for _, profile := range []graph.GraphContextProfile{graph.WorldProfile, graph.IdleProfile, graph.FunctionProfile} {
		for _, g := range c.project.Graphs {
			next := int32(len(c.program.Scripts))
			switch {
			case g.Profile != profile || c.layouts[g] != nil:
			case profile == graph.WorldProfile:
				c.worlds = append(c.worlds, root(g, next))
			case profile == graph.IdleProfile && c.idle == nil:
				c.idle = root(g, bytecode.IdleScript)
			default:
				root(g, next)
			}
		}
	}
}

func (c *checker) instantiate(in *instance) *instance {
	for _, k := range in.cards {
		m := &member{card: k, in: in}
		if k.decl.Role == HoldsRows {
			m.table = readTable(m)
		}
		in.members = append(in.members, m)
	}
	for _, m := range in.members {
		m.site = c.addSite(m, 0)
		c.members = append(c.members, m)
		if wired := m.from["rows"]; len(wired) > 0 && in.members[wired[0].card].table != nil {
			table := in.members[wired[0].card].table
			m.rows = []definedRow{}
			m.noteYielded(in.members[wired[0].card])
			for _, r := range table.rows {
				m.rows = append(m.rows, definedRow{r, c.addSite(m, r.number)})
			}
			if m.gathers() {
				table.gatherers, m.entries, m.rows = append(table.gatherers, m), m.rows, nil
			} else {
				table.users = append(table.users, m)
			}
		}
		switch m.decl.Role {
		case BeginsFunction:
			in.entry = m
		case EndsFunction:
			in.finish = m
		case CallsFunction:
			c.instantiateCall(m)
		}
	}
	return in
}

func (c *checker) instantiateCall(call *member) {
	g := c.project.Graph(call.node.Values["function"])
	if g == nil || g.Profile != graph.FunctionProfile {
		return
	}
	for in := call.in; in != nil; in = in.parent() {
		if in.graph == g {
			return
		}
	}
	key := c.program.Sites[call.site].Key
	call.callee = c.instantiate(&instance{layout: c.layout(g), script: call.in.script, key: key, caller: call, outside: call.in.outside})
}

// addSite adds a site for each copy of a node or a row, and gives the first.
func (c *checker) addSite(m *member, row int) bytecode.SiteID {
	key := m.in.key + "/" + strconv.Quote(m.node.ID)
	if row > 0 {
		key += "#" + strconv.Itoa(row)
	}
	first, copies := bytecode.SiteID(len(c.program.Sites)), c.copies(m)
	for seat := range copies {
		// Long call paths count for more, so that the limit bounds memory too.
		for range 1 + len(key)/64 {
			c.planner.grow()
		}
		site := bytecode.Site{Graph: m.in.graph.ID, Node: m.node.ID, Row: row, Key: key, Script: m.in.script}
		if copies > 1 {
			site.Seat, site.Key = seat+1, key+"@"+strconv.Itoa(int(seat+1))
		}
		c.program.Sites = append(c.program.Sites, site)
	}
	return first
}

// parent is the instance that calls this one, if one does.
func (in *instance) parent() *instance {
	if in.caller == nil {
		return nil
	}
	return in.caller.in
}

// pure reports whether a function has no flow, so that its call is a data node.
func (in *instance) pure() bool { return in.entry == nil || len(in.entry.to["next"]) == 0 }

// acts reports whether the node is a step of a flow.
func (m *member) acts() bool {
	switch m.decl.Role {
	case CallsFunction:
		return slices.ContainsFunc(m.inputs, func(p graph.Port) bool { return p.Type == graph.Flow })
	case BeginsFunction:
		return !m.in.pure()
	}
	return m.decl.Act != nil
}
