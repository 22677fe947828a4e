package intake

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/nodes"
)

// The most that a proposal adds of each.
const mostMilestones, mostAdded = 8, 20

// A world is a proposed project's World graph as it is being built.
type world struct {
	project *graph.Project
	graph   *graph.Graph
	names   map[string]bool
	notes   []string
	// bottoms has the lower edge of each column of cards.
	bottoms [goalsColumn + 2]float64
}

// The columns of cards, from the left.
const (
	stocksColumn = iota
	tablesColumn
	definitionsColumn
	goalsColumn // and the one after it
)

// build makes a project with a table for each sheet, and whatever else it takes to play them.
func build(name string, sheets []*Proposed) *world {
	w := &world{graph: &graph.Graph{ID: "world", Name: "World", Profile: graph.WorldProfile}, notes: []string{}}
	w.project = &graph.Project{Name: name, Graphs: []*graph.Graph{opening(w.graph.ID), w.graph}}
	byKind := map[string][]*Proposed{}
	// Generators come before the upgrades that refer to them.
	for _, kind := range kinds {
		for _, s := range sheets {
			if s.Kind == kind && s.layout != nil {
				w.addSheet(s)
				byKind[kind] = append(byKind[kind], s)
			}
		}
	}
	w.names = declared(w.project)
	generators, upgrades := byKind[generatorType], byKind[upgradeType]
	currency := w.addResources(byKind[resourceType], slices.Concat(generators, upgrades))
	for _, s := range slices.Concat(generators, upgrades) {
		card := s.table.definitions()[0].Values
		if card["currency"] = cmp.Or(card["currency"], listed(currency)); s.Kind == generatorType {
			card["produces"] = cmp.Or(card["produces"], listed(currency))
		} else if len(generators) > 0 && len(s.table.column("factor")) > 0 {
			card["target"] = tableNames(generators)
		}
	}
	w.addGrowth(generators)
	w.addLevels(upgrades)
	w.addStart(currency, slices.Concat(generators, upgrades), byKind[resourceType])
	w.addTargets(currency, upgrades)
	if len(generators)+len(upgrades) > 0 {
		w.add(goalsColumn, 200, "gameplay.autoBuy", "among", tableNames(slices.Concat(generators, upgrades)), "by", "payback")
		w.note("A bot buys whatever pays for itself soonest.")
	}
	if len(byKind[milestoneType]) == 0 {
		w.addMilestones(slices.Concat(generators, upgrades))
	}
	return w
}

// opening is an Idle graph that makes a world and sets it ticking.
func opening(world string) *graph.Graph {
	return &graph.Graph{
		ID: "main", Name: "Main", Profile: graph.IdleProfile,
		Nodes: []*graph.Node{
			{ID: "start", Type: "gameplay.start", Position: &graph.Point{0, 0}},
			{ID: "make", Type: "idle.makeWorld", Position: &graph.Point{260, 0}, Values: map[string]string{"worldGraph": world}},
			{ID: "begin", Type: "idle.beginSimulation", Position: &graph.Point{560, 0}},
		},
		Wires: []graph.Wire{wire("start", "next", "make", "in"), wire("make", "next", "begin", "in"), wire("make", "world", "begin", "world")},
	}
}

func wire(from, output, to, input string) graph.Wire {
	return graph.Wire{From: graph.Endpoint{Node: from, Port: output}, To: graph.Endpoint{Node: to, Port: input}}
}

func (w *world) note(format string, args ...any) {
	w.notes = append(w.notes, fmt.Sprintf(format, args...))
}

// add puts a card at the foot of a column. Values are keys and their texts in turn.
func (w *world) add(column int, height float64, nodeType string, values ...string) *graph.Node {
	_, kind, _ := strings.Cut(nodeType, ".")
	n := &graph.Node{ID: fmt.Sprint(kind, len(w.graph.Nodes)+1), Type: nodeType, Values: map[string]string{}}
	for pair := range slices.Chunk(values, 2) {
		n.Values[pair[0]] = pair[1]
	}
	w.place(column, height, n)
	return n
}

func (w *world) place(column int, height float64, n *graph.Node) {
	n.Position = &graph.Point{float64(320 * column), w.bottoms[column]}
	w.bottoms[column] += height
	w.graph.Nodes = append(w.graph.Nodes, n)
}

// free gives a name that nothing has, and takes it.
func (w *world) free(name string) string {
	name = fmt.Sprintf("%.100s", strings.Join(strings.Fields(strings.NewReplacer("[", "(", "]", ")").Replace(name)), " "))
	given := unused(name, " ", func(given string) bool { return w.names[formula.Fold(given)] })
	w.names[formula.Fold(given)] = true
	return given
}

// addSheet reads a sheet into a table, wired to its kind of definition. One that is left out is read only to be shown.
func (w *world) addSheet(s *Proposed) {
	if s.Kind == leftOut {
		s.Reading = Table{&graph.Project{}, &graph.Graph{}, &graph.Node{}}.read(s.layout, Choices{}, nil)
		s.Questions = s.Questions[:0]
		return
	}
	w.bottoms[tablesColumn] = max(w.bottoms[tablesColumn], w.bottoms[definitionsColumn])
	w.bottoms[definitionsColumn] = w.bottoms[tablesColumn]
	s.table = Table{w.project, w.graph, w.add(tablesColumn, 140, tableType)}
	if s.Kind != tableType {
		definition := w.add(definitionsColumn, 300, s.Kind)
		w.graph.Wires = append(w.graph.Wires, wire(s.table.Node.ID, "rows", definition.ID, "rows"))
	}
	none := graph.Matching{}
	for _, key := range s.unmatched {
		none[key] = ""
	}
	if len(none) > 0 {
		s.table.Node.Values[graph.MatchingKey] = none.String()
	}
	// An Extra can target only a table that has a name. The one that it keeps must wait for those of its rows.
	s.table.Node.Values["name"] = tableType
	s.Reading = s.table.read(s.layout, s.choices.Choices, nil)
	s.table.setCells(s.Reading)
	w.names = declared(w.project)
	s.table.Node.Values["name"] = w.free(cmp.Or(s.Name, "Table"))
	if s.Kind == tableType {
		return
	}
	for _, n := range s.table.setTrades(s.Reading) {
		if n.Type == resourceType {
			w.place(stocksColumn, 140, n)
		} else {
			w.place(definitionsColumn, 220, n)
			s.extras = append(s.extras, n)
		}
	}
	if len(s.table.column("name")) == 0 && len(s.Rows) == 2 {
		s.table.definitions()[0].Values["name"] = w.free(nodes.Catalogue().Type(s.Kind).Title)
	}
}

func tableNames(sheets []*Proposed) string {
	names := make([]string, len(sheets))
	for i, s := range sheets {
		names[i] = listed(s.table.Name())
	}
	return strings.Join(names, ", ")
}
