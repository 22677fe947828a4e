package intake

import (
	"regexp"
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/sheet"
	"tickloom/graph/sheet/workbook"
	"tickloom/nodes"
)

const tableType = "data.table"

// A Table is a Table node where it stands.
type Table struct {
	Project *graph.Project
	Graph   *graph.Graph
	Node    *graph.Node
}

// Tables lists those of a project.
func Tables(p *graph.Project) (tables []Table) {
	for _, g := range p.Graphs {
		for _, n := range g.Nodes {
			if n.Type == tableType {
				tables = append(tables, Table{p, g, n})
			}
		}
	}
	return tables
}

// Name is what formulas call the table.
func (t Table) Name() string { return strings.TrimSpace(t.Node.Values["name"]) }

// Workbook has a sheet for each table, which imports as that table again.
func Workbook(tables []Table) ([]byte, error) {
	tabs := make([]workbook.Tab, len(tables))
	for i, t := range tables {
		tabs[i] = workbook.Tab{Name: t.Name(), Rows: sheet.Protect(t.Node.Table)}
	}
	return workbook.Write(tabs)
}

func (t Table) header() []string {
	if len(t.Node.Table) == 0 {
		return nil
	}
	return t.Node.Table[0]
}

// definitions are the nodes that the table is wired to.
func (t Table) definitions() (wired []*graph.Node) {
	ids := map[string]bool{}
	for _, w := range t.Graph.Wires {
		ids[w.To.Node] = ids[w.To.Node] || w.From.Node == t.Node.ID
	}
	for _, n := range t.Graph.Nodes {
		if ids[n.ID] {
			wired = append(wired, n)
		}
	}
	return wired
}

func (t Table) matching() graph.Matching { return graph.MatchingOf(t.Node, t.definitions()) }

// An input is one that a column can fill.
type input struct {
	graph.Port
	// card is what a definition has typed there. Bound is true if that is a formula, or there is a wire.
	card  string
	bound bool
}

// inputs lists those of the table's definitions. Any table's rows can have names.
func (t Table) inputs() (all []input) {
	for _, n := range t.definitions() {
		ports, _ := nodes.Catalogue().Ports(t.Project, n)
		for _, port := range ports {
			if port.Field == "" || port.Key == "perSeat" || slices.ContainsFunc(all, func(in input) bool { return in.Key == port.Key }) {
				continue
			}
			in := input{Port: port, card: strings.TrimSpace(n.Values[port.Key])}
			_, notNumber := formula.ParseNumber(in.card)
			in.bound = in.card != "" && port.Field == graph.FormulaField && notNumber != nil ||
				slices.ContainsFunc(t.Graph.Wires, func(w graph.Wire) bool { return w.To == graph.Endpoint{Node: n.ID, Port: port.Key} })
			all = append(all, in)
		}
	}
	if !slices.ContainsFunc(all, func(in input) bool { return in.Key == "name" }) {
		all = slices.Insert(all, 0, input{Port: graph.Port{Key: "name", Label: "Name", Field: graph.NameField}})
	}
	return all
}

// fieldsRead is whatever the project's formulas have after a dot, folded, which any column that they read is among.
func fieldsRead(p *graph.Project) map[string]bool {
	read := map[string]bool{}
	note := func(text string) {
		for _, m := range dotted.FindAllStringSubmatch(text, -1) {
			read[formula.Fold(m[1]+m[2])] = true
		}
	}
	for _, g := range p.Graphs {
		for _, n := range g.Nodes {
			for _, text := range n.Values {
				note(text)
			}
			for _, row := range n.Table {
				for _, cell := range row {
					if strings.Contains(cell, ".") {
						note(cell)
					}
				}
			}
		}
	}
	return read
}

var dotted = regexp.MustCompile(`\.(?:\[([^\[\]]+)\]|([\pL_][\pL\pM\pN_]*))`)

// Likeliest is the sheet of a file that is named like the table, or else the first that has the most of its titles.
func (t Table) Likeliest(f *File) int {
	best, most := f.SheetNamed(t.Name()), -1
	if best >= 0 {
		return best
	}
	for i, s := range f.Sheets {
		if len(f.Sheets) == 1 {
			break
		}
		if layout, err := s.Lay(); err == nil && !s.Hidden && layout.HoldsNumbers() {
			shared := slices.DeleteFunc(layout.Header, func(title string) bool { return graph.Matching{}.Column(t.header(), title) < 0 })
			if len(shared) > most {
				best, most = i, len(shared)
			}
		}
	}
	return max(best, 0)
}
