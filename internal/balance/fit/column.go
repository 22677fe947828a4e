package fit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
)

// A column is one of a table's, with a dial for each of its cells that may move.
type column struct {
	graph string
	node  *graph.Node
	index int
	// header and rows index the table's rows that are not empty. Formulas count rows so too.
	header int
	rows   []int
	// matching says which columns fill inputs of another name.
	matching graph.Matching
	dials    map[int][]dial
	// named lists the rows that the request has named so far, or everyRow.
	named []int
}

const everyRow = -1

func tableName(n *graph.Node) string { return cmp.Or(strings.TrimSpace(n.Values["name"]), n.ID) }

// unbracketed takes a name as formulas spell one that has spaces, or bare.
func unbracketed(name string) string {
	if name = strings.TrimSpace(name); strings.HasPrefix(name, "[") && strings.HasSuffix(name, "]") {
		return name[1 : len(name)-1]
	}
	return name
}

// findColumn reads Table.column or Table[Row].column. With no dot in the name it gives nothing, and no error.
func findColumn(project *graph.Project, name string) (c *column, row string, err error) {
	var names []string
	var tables []column
	for _, g := range project.Graphs {
		for _, n := range g.Nodes {
			if n.Type == "data.table" {
				names, tables = append(names, tableName(n)), append(tables, column{graph: g.ID, node: n})
			}
		}
	}
	// A row or a column may have a dot in its name, so each dot is tried.
	for dot, r := range name {
		if r != '.' {
			continue
		}
		table, row := strings.TrimSpace(name[:dot]), ""
		if open := strings.IndexByte(table[min(1, len(table)):], '[') + 1; open > 0 && strings.HasSuffix(table, "]") {
			table, row = table[:open], cmp.Or(unbracketed(table[open+1:len(table)-1]), " ")
		}
		table = unbracketed(table)
		isIt := func(other string) bool { return sameName(other, table) }
		switch at := slices.IndexFunc(names, isIt); {
		case at < 0:
			err = refuse("no parameter is named %.200q, and no table %.200q%s", name, table, hint(table, names))
		case slices.ContainsFunc(names[at+1:], isIt):
			return nil, "", refuse("several tables are named %.200q; rename one", table)
		default:
			c, err = tables[at].titled(project.Graph(tables[at].graph), unbracketed(name[dot+1:]))
			return c, row, err
		}
	}
	return nil, "", err
}

func hint(name string, names []string) string {
	if near := formula.Suggest(name, names); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}

// titled finds a column by its title, or else by the input that it fills.
func (c column) titled(g *graph.Graph, title string) (*column, error) {
	c.matching = g.Matching(c.node)
	var titles []string
	for i, cells := range c.node.Table {
		switch {
		case strings.TrimSpace(strings.Join(cells, "")) == "":
		case titles == nil:
			c.header, titles = i, cells
		default:
			c.rows = append(c.rows, i)
		}
	}
	if c.index = slices.IndexFunc(titles, func(other string) bool { return sameName(other, title) }); c.index < 0 {
		c.index = c.matching.Column(titles, title)
	}
	if c.index < 0 {
		return nil, refuse("the table %s has no column %.200q%s", tableName(c.node), title, hint(title, titles))
	}
	c.dials = map[int][]dial{}
	return &c, nil
}

func (c *column) cell(row, index int) string {
	if cells := c.node.Table[c.rows[row]]; index >= 0 && index < len(cells) {
		return strings.TrimSpace(cells[index])
	}
	return ""
}

func (c *column) rowName(row int) string {
	return c.cell(row, c.matching.Column(c.node.Table[c.header], "name"))
}

// findRow looks a row up by its name, or else by its number from 1.
func (c *column) findRow(name string) (int, error) {
	names := make([]string, len(c.rows))
	for r := range names {
		names[r] = c.rowName(r)
	}
	isIt := func(other string) bool { return other != "" && sameName(other, name) }
	at := slices.IndexFunc(names, isIt)
	switch number, err := strconv.Atoi(name); {
	case at >= 0 && slices.ContainsFunc(names[at+1:], isIt):
		return 0, refuse("several rows of %s are named %.200q; give the row's number", tableName(c.node), name)
	case at >= 0:
		return at, nil
	case err != nil:
		return 0, refuse("the table %s has no row %.200q%s", tableName(c.node), name, hint(name, names))
	case number < 1 || number > len(names):
		return 0, refuse("the table %s has no row %d: its rows are 1 to %d", tableName(c.node), number, len(names))
	default:
		return number - 1, nil
	}
}

// dialsAt gives a cell's dial, or one for each level if it lists some as 5|15|40 does.
func (c *column) dialsAt(row int, bounds dial) (dials []dial, err error) {
	name := fmt.Sprintf("%s[%s].%s", tableName(c.node), cmp.Or(c.rowName(row), strconv.Itoa(row+1)), strings.TrimSpace(c.node.Table[c.header][c.index]))
	if c.cell(row, c.index) == "" {
		return nil, refuse("%s is empty; type a number there to start from", name)
	}
	bounds.edit = graph.Edit{Op: "setCell", Graph: c.graph, ID: c.node.ID, Row: c.rows[row], Column: c.index}
	bounds.whole = c.node.Table[c.rows[row]][c.index]
	levels := formula.SplitLevels(bounds.whole)
	for i, text := range levels {
		d := bounds
		if d.name, d.part = name, i; len(levels) > 1 {
			d.name = fmt.Sprintf("%s, level %d", name, i+1)
		}
		// A level that cannot move, such as a free first one, leaves the others free to.
		if bad := d.take(text); bad != nil {
			err = cmp.Or(err, bad)
		} else {
			dials = append(dials, d)
		}
	}
	if dials != nil {
		return dials, nil
	}
	return nil, err
}

// scaled lists the dials. The column's single numbers are one series, and each cell that lists levels is another.
func (c *column) scaled(passes bool) (dials []dial) {
	singles := series{dials: map[int]dial{}, passes: passes}
	for r := range c.rows {
		singles.texts = append(singles.texts, c.cell(r, c.index))
		levels := series{formula.SplitLevels(singles.texts[r]), map[int]dial{}, passes}
		for _, d := range c.dials[r] {
			if len(levels.texts) == 1 {
				singles.dials[r] = d
			} else {
				levels.dials[d.part] = d
			}
		}
		dials = append(dials, levels.scaled()...)
	}
	return append(singles.scaled(), dials...)
}
