package flowmap

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/sim/bytecode"
)

// An economy is all that a Map could show, with every table open.
type economy struct {
	project *graph.Project
	world   *graph.Graph
	code    *bytecode.Program
	script  int32
	// nodes holds every graph's, and tables the one that is wired to each.
	nodes, tables map[Place]*graph.Node

	groups []*group
	byNode map[Place]*group
	links  []link
	linked map[ends]bool
	// reads caches what each routine reads, and texts what is typed into each input.
	reads map[bytecode.Code][]source
	texts map[input]string
}

type input struct {
	Place
	port string
}

// A group is a node's things: one, or one for each row of its table.
type group struct {
	Place
	kind          Kind
	name, caption string
	// count is how many rows it has, and rows names those that get a box.
	count int
	rows  []string
}

type ends struct {
	from, to Place
	verb     Verb
}

// A link is an arrow between things.
type link struct {
	ends
	// written is the node that makes it so.
	written Place
	caption string
	against bool
}

func derive(project *graph.Project, world *graph.Graph, code *bytecode.Program) *economy {
	e := &economy{
		project: project, world: world, code: code, nodes: map[Place]*graph.Node{}, tables: map[Place]*graph.Node{},
		byNode: map[Place]*group{}, linked: map[ends]bool{}, reads: map[bytecode.Code][]source{}, texts: map[input]string{},
		script: int32(slices.IndexFunc(code.Scripts, func(s bytecode.Script) bool { return s.Graph == world.ID })),
	}
	for _, g := range project.Graphs {
		for _, n := range g.Nodes {
			e.nodes[Place{Graph: g.ID, Node: n.ID}] = n
		}
		for _, wire := range g.Wires {
			if wire.To.Port == "rows" {
				e.tables[Place{Graph: g.ID, Node: wire.To.Node}] = e.nodes[Place{Graph: g.ID, Node: wire.From.Node}]
			}
		}
	}
	e.listGroups()
	if e.script >= 0 {
		things := slices.DeleteFunc(slices.Clone(code.Scripts[e.script].Things), func(id bytecode.ThingID) bool { return code.Things[id].Seat > 1 })
		for _, id := range things {
			e.linkThing(id)
		}
		e.linkFlows()
		for _, id := range things {
			e.linkReads(id)
		}
	}
	return e
}

func (e *economy) listGroups() {
	kindOf := map[string]Kind{}
	for kind, row := range kinds {
		kindOf[row.node] = kind
	}
	for _, n := range e.world.Nodes {
		if kind := kindOf[n.Type]; kind != "" && kind != Event {
			e.add(&group{Place: Place{Graph: e.world.ID, Node: n.ID}, kind: kind})
		}
	}
	for site := range e.code.Sites {
		at := placeOf(e.code, bytecode.SiteID(site))
		// A loot's rows are what it may give, and not things of their own.
		if g := e.byNode[at.whole()]; g != nil && at.Row > 0 && g.kind != Loot && e.code.Sites[site].Seat <= 1 {
			if g.count++; at.Row < rest {
				g.rows = append(g.rows, make([]string, max(at.Row-len(g.rows), 0))...)
				g.rows[at.Row-1] = e.nameAt(at, g.kind)
			}
		}
	}
	for _, g := range e.groups {
		g.name, g.caption = e.nameAt(g.Place, g.kind), kinds[g.kind].title
		switch {
		case g.kind == Parameter:
			g.caption = e.typed(g.Place, "value")
		case g.kind == Income && strings.HasPrefix(e.typed(g.Place, "rate"), "-"):
			g.name, g.caption = cmp.Or(e.typed(g.Place, "name"), "Drain"), "All the time"
		case g.kind == Income:
			g.caption = "All the time"
		case g.kind == Bot:
			g.caption = e.typed(g.Place, "among")
		}
		if table := e.tables[g.Place]; g.count > 0 && table != nil {
			if len(table.Table) > longTable && g.count == rest {
				g.count = len(table.Table) - 1
			}
			g.name = cmp.Or(strings.TrimSpace(table.Values["name"]), g.name)
		}
	}
}

func (e *economy) add(g *group) {
	e.groups, e.byNode[g.Place] = append(e.groups, g), g
}

func (e *economy) nameAt(at Place, kind Kind) string {
	name := cmp.Or(e.typed(at, "name"), e.typed(at, "label"))
	if name == "" && at.Row > 0 {
		return cmp.Or(e.typed(at, "resource"), e.typed(at, "target"), strconv.Itoa(at.Row)) + " " + strings.ToLower(kinds[kind].title)
	}
	return cmp.Or(name, kinds[kind].title)
}

// typed is the text of an input: its row's cell, or else what is on the card.
func (e *economy) typed(at Place, port string) string {
	text, known := e.texts[input{at, port}]
	if !known {
		text = e.lookUp(at, port)
		e.texts[input{at, port}] = text
	}
	return text
}

func (e *economy) lookUp(at Place, port string) string {
	if table := e.tables[at.whole()]; table != nil && at.Row > 0 && at.Row < len(table.Table) {
		column := graph.MatchingOf(table, []*graph.Node{e.nodes[at.whole()]}).Column(table.Table[0], port)
		if row := table.Table[at.Row]; column >= 0 && column < len(row) && strings.TrimSpace(row[column]) != "" {
			return strings.TrimSpace(row[column])
		}
	}
	if n := e.nodes[at.whole()]; n != nil {
		return strings.TrimSpace(n.Values[port])
	}
	return ""
}

// join adds a link, unless it has one like it or an end has no box.
func (e *economy) join(l link) {
	if !e.linked[l.ends] && e.byNode[l.from.whole()] != nil && e.byNode[l.to.whole()] != nil {
		e.linked[l.ends], e.links = true, append(e.links, l)
	}
}

// linkThing adds the arrows that a thing's definition spells out.
func (e *economy) linkThing(id bytecode.ThingID) {
	t, self := &e.code.Things[id], placeOfThing(e.code, id)
	at := func(id bytecode.ThingID) Place { return placeOfThing(e.code, id) }
	written := func(term bytecode.Term) Place {
		if term.Amount == 0 {
			return self
		}
		return placeOf(e.code, e.code.Routines[term.Amount].Site)
	}
	for _, term := range t.Inputs {
		e.join(link{ends: ends{at(term.Stock), self, Feeds}, written: written(term), caption: e.each(written(term), "use")})
	}
	for _, term := range slices.Concat(t.Outputs, t.Yields) {
		l := link{ends: ends{self, at(term.Stock), Makes}, written: written(term)}
		l.against = len(t.Yields) == 0 && strings.HasPrefix(cmp.Or(e.typed(l.written, "amount"), e.typed(l.written, "rate")), "-")
		l.caption = e.each(l.written, "rate")
		e.join(l)
	}
	for _, term := range t.Costs {
		switch isWare := t.Kind == bytecode.Recipe || t.Kind == bytecode.Loot; {
		case !isWare:
			e.join(link{ends: ends{at(term.Stock), self, Pays}, written: written(term), caption: "buys"})
		case !e.isZero(term.Amount):
			e.join(link{ends: ends{at(term.Stock), self, Feeds}, written: written(term)})
		}
	}
	for _, drop := range t.Drops {
		for _, term := range drop.Yields {
			e.join(link{ends: ends{self, at(term.Stock), Makes}, written: placeOf(e.code, drop.Site)})
		}
	}
	for _, given := range t.Gives {
		e.join(link{ends: ends{self, at(given), Makes}, written: self})
	}
	for _, reset := range t.Resets {
		e.join(link{ends: ends{self, at(reset), Resets}, written: self})
	}
	for _, member := range t.Members {
		verb := Staffs
		if t.Kind == bytecode.Warehouse {
			verb = Fills
		}
		e.join(link{ends: ends{at(member), self, verb}, written: self})
	}
	for stat, factors := range t.Factors {
		for _, factor := range factors {
			l := link{ends: ends{e.placeOfFactor(factor), self, Boosts}}
			if l.written = l.from; bytecode.Stat(stat) != bytecode.OutputStat {
				l.caption = bytecode.StatNames[stat]
			}
			e.join(l)
		}
	}
}

// each is a producer's amount as it is typed, if that is a plain number. An Extra has it in another input.
func (e *economy) each(at Place, port string) string {
	amount, err := formula.ParseNumber(cmp.Or(e.typed(at, "amount"), e.typed(at, port)))
	if err != nil {
		return ""
	}
	return spelt(figure(amount)) + " each"
}

func (e *economy) placeOfFactor(factor bytecode.Factor) Place {
	return placeOf(e.code, e.code.Routines[factor.Value].Site)
}

// isZero reports whether a routine is the constant 0, as the price of a recipe that takes nothing is.
func (e *economy) isZero(code bytecode.Code) bool {
	result := e.code.Routines[code].Result
	return result.Constant && result.Type == bytecode.Number && e.code.Numbers[result.Reg].IsZero()
}
