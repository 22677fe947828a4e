package fit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/sim/num"
)

// A column is one of a table's, with a dial for each of its cells that may move.
type column struct {
	graph string
	node  *graph.Node
	index int
	// header and rows index the table's rows that are not empty. Formulas count rows so too.
	header int
	rows   []int
	dials  map[int]dial
}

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
			c, err = tables[at].titled(unbracketed(name[dot+1:]))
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

func (c column) titled(title string) (*column, error) {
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
		return nil, refuse("the table %s has no column %.200q%s", tableName(c.node), title, hint(title, titles))
	}
	c.dials = map[int]dial{}
	return &c, nil
}

func (c *column) cell(row, index int) string {
	if cells := c.node.Table[c.rows[row]]; index >= 0 && index < len(cells) {
		return strings.TrimSpace(cells[index])
	}
	return ""
}

func (c *column) rowName(row int) string {
	return c.cell(row, slices.IndexFunc(c.node.Table[c.header], func(title string) bool { return sameName(title, "name") }))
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

func (c *column) dialAt(row int, d dial) (dial, error) {
	d.name = fmt.Sprintf("%s[%s].%s", tableName(c.node), cmp.Or(c.rowName(row), strconv.Itoa(row+1)), strings.TrimSpace(c.node.Table[c.header][c.index]))
	d.edit = graph.Edit{Op: "setCell", Graph: c.graph, ID: c.node.ID, Row: c.rows[row], Column: c.index}
	if c.cell(row, c.index) == "" {
		return d, refuse("%s is empty; type a number there to start from", d.name)
	}
	err := d.take(c.node.Table[c.rows[row]][c.index])
	return d, err
}

// scaled lists the dials in the order of their rows. They share a knee, so that their levels can be compared.
func (c *column) scaled() (dials []dial) {
	rows := slices.Sorted(maps.Keys(c.dials))
	var knee num.Number
	for _, r := range rows {
		if d := c.dials[r]; d.touchesZero() && (knee.IsZero() || d.ownKnee().Cmp(knee) < 0) {
			knee = d.ownKnee()
		}
	}
	for _, r := range rows {
		d := c.dials[r]
		d.scale(knee)
		c.dials[r], dials = d, append(dials, d)
	}
	if rising := c.keptRising(); rising != nil {
		return rising
	}
	return dials
}

// leastGap is the levels by which a cell stays above the one before, unless it is nearer now.
const leastGap = 0.01

// keptRising gives the dials of a column that rises, tied to their neighbours so that it goes on rising.
// It gives nil if the column does not rise, or if the bounds leave it no way to.
func (c *column) keptRising() (dials []dial) {
	var first, last *num.Number
	lastMoves := false
	for r := range c.rows {
		value, err := readNumber("", c.cell(r, c.index))
		if err != nil {
			continue
		}
		d, moves := c.dials[r]
		switch {
		case last == nil:
		case value.Cmp(*last) < 0:
			return nil
		case moves && d.compares(*last):
			gap := min(leastGap, d.origin-d.level(*last))
			if lastMoves {
				d.above, d.gap, d.low = true, gap, max(d.low, dials[len(dials)-1].low+gap)
			} else {
				d.low = max(d.low, d.level(*last)+gap)
			}
		case lastMoves && !moves && dials[len(dials)-1].compares(value):
			under := &dials[len(dials)-1]
			under.high = min(under.high, under.level(value)-min(leastGap, under.level(value)-under.origin))
		}
		if moves {
			dials = append(dials, d)
		}
		first, last, lastMoves = cmp.Or(first, &value), &value, moves
	}
	for j, d := range slices.Backward(dials) {
		if d.low > d.high+1e-12 || first.Cmp(*last) == 0 {
			return nil
		}
		if d.above {
			dials[j-1].high = min(dials[j-1].high, d.high-d.gap)
		}
	}
	return dials
}

// compares reports whether a value has a level on the dial. One that has none, it can never pass.
func (d *dial) compares(value num.Number) bool {
	return !d.knee.IsZero() || value.Sign() == d.was.Sign()
}
