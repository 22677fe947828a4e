package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/diff"
	"tickloom/nodes"
)

const mostEdits = 300

// An edit is one value that differs, or one thing that only one version has. Then Before or After is empty.
type edit struct{ Of, What, Before, After string }

// editsBetween words the differences that can change a run.
func editsBetween(older, newer *graph.Project) (edits []edit) {
	was, now := nodesOf(older), nodesOf(newer)
	for _, d := range diff.Between(older, newer) {
		either := func(id string) string { return titleOf(cmp.Or(now[d.Graph][id], was[d.Graph][id])) }
		switch {
		case d.Kind == "moved" || d.Item == "frame":
		case d.Item == "project":
			edits = append(edits, compareValues("The project", settingsOf(older), settingsOf(newer), "default")...)
		case d.Item == "graph" && d.Kind != "changed":
			edits = append(edits, presence(d.Kind, cmp.Or(newer.Graph(d.ID), older.Graph(d.ID)).Name, "graph"))
		case d.Item == "wire":
			from, to, _ := strings.Cut(d.ID, ">")
			node := func(endpoint string) string { return either(endpoint[:max(strings.LastIndexByte(endpoint, '.'), 0)]) }
			edits = append(edits, presence(d.Kind, node(from)+" → "+node(to), "wire"))
		case d.Item == "node" && d.Kind != "changed":
			edits = append(edits, presence(d.Kind, either(d.ID), "node"))
		case d.Item == "node":
			a, b := was[d.Graph][d.ID], now[d.Graph][d.ID]
			edits = append(edits, compareValues(titleOf(b), map[string]string{"type": a.Type}, map[string]string{"type": b.Type}, "")...)
			edits = append(edits, compareValues(titleOf(b), a.Values, b.Values, "default")...)
			edits = append(edits, compareTables(titleOf(b), sheetOf(older.Graph(d.Graph), a), sheetOf(newer.Graph(d.Graph), b))...)
		}
	}
	return edits
}

func nodesOf(p *graph.Project) map[string]map[string]*graph.Node {
	all := map[string]map[string]*graph.Node{}
	for _, g := range p.Graphs {
		all[g.ID] = map[string]*graph.Node{}
		for _, n := range g.Nodes {
			all[g.ID][n.ID] = n
		}
	}
	return all
}

func titleOf(n *graph.Node) string {
	if n == nil {
		return "nothing"
	}
	for _, t := range nodes.Catalogue().Types() {
		if t.ID == n.Type {
			return cmp.Or(n.Values["name"], t.Title)
		}
	}
	return cmp.Or(n.Values["name"], n.Type)
}

func presence(kind, of, what string) edit {
	if kind == "removed" {
		return edit{Of: of, What: what, After: "removed"}
	}
	return edit{Of: of, What: what, After: "added"}
}

func settingsOf(p *graph.Project) map[string]string {
	settings := map[string]string{"name": p.Name, "horizon": p.Horizon}
	for _, scenario := range p.Scenarios {
		for parameter, value := range scenario.Values {
			settings[scenario.Name+" · "+parameter] = value
		}
	}
	return settings
}

// compareValues lists the keys whose values differ. One that is missing reads as none.
func compareValues(of string, before, after map[string]string, none string) (edits []edit) {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		if before[key] != after[key] {
			edits = append(edits, edit{of, key, cmp.Or(before[key], none), cmp.Or(after[key], none)})
		}
	}
	return edits
}

func compareTables(of string, before, after sheet) (edits []edit) {
	oldNames, was, names, now := before.names, before.rows, after.names, after.rows
	for _, name := range names {
		if was[name] == nil {
			edits = append(edits, presence("added", of+" · "+name, "row"))
		} else {
			edits = append(edits, compareValues(of+" · "+name, was[name], now[name], "empty")...)
		}
	}
	for _, name := range oldNames {
		if now[name] == nil {
			edits = append(edits, presence("removed", of+" · "+name, "row"))
		}
	}
	if edits == nil && !slices.Equal(oldNames, names) {
		return []edit{{Of: of, What: "rows", After: "in another order"}}
	}
	return edits
}

// A sheet is a table's rows by their names, or by their numbers where those do not tell them apart.
type sheet struct {
	names []string
	rows  map[string]map[string]string
}

// sheetOf counts no empty row, as formulas do not.
func sheetOf(g *graph.Graph, n *graph.Node) sheet {
	s := sheet{rows: map[string]map[string]string{}}
	table := slices.DeleteFunc(slices.Clone(n.Table), func(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" })
	if len(table) == 0 {
		return s
	}
	naming := g.Matching(n).Column(table[0], "name")
	for i := 1; i < len(table); i++ {
		row, name := map[string]string{}, ""
		for column, heading := range table[0][:min(len(table[0]), len(table[i]))] {
			if row[heading] = table[i][column]; column == naming {
				name = table[i][column]
			}
		}
		if name == "" || s.rows[name] != nil {
			name = fmt.Sprint("row ", i)
		}
		s.names, s.rows[name] = append(s.names, name), row
	}
	return s
}
