package check

import (
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/sim/bytecode"
)

// A table is a Table node's cells, less its empty rows.
type table struct {
	header  []string
	columns map[string]int
	// matching says which columns fill inputs of another name.
	matching graph.Matching
	rows     []*row
	// users are the definitions that it is wired to.
	users []*member
	// gatherers are those that take its rows as entries, and make no things of them.
	gatherers []*member
	// read marks the columns that a formula reads by name.
	read map[int]bool
	// named indexes the rows by their folded names, once one is asked for.
	named map[string][]*row
}

// A row is one row of a table.
type row struct {
	table *member
	// index counts the rows that are not empty, and number all, from 1.
	index, number int
	cells         []string
}

// A definedRow is a row as one definition uses it.
type definedRow struct {
	*row
	site bytecode.SiteID
}

func readTable(m *member) *table {
	var definitions []*graph.Node
	for _, wire := range m.to["rows"] {
		definitions = append(definitions, m.in.cards[wire.card].node)
	}
	t := &table{columns: map[string]int{}, read: map[int]bool{}, matching: graph.MatchingOf(m.node, definitions)}
	for number, cells := range m.node.Table {
		switch {
		case !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" }):
		case t.header == nil:
			t.header = cells
		default:
			t.rows = append(t.rows, &row{table: m, index: len(t.rows), number: number, cells: cells})
		}
	}
	for i, title := range slices.Backward(t.header) {
		t.columns[formula.Fold(title)] = i
	}
	return t
}

// column finds a Table node's column by its title, or gives -1.
func (m *member) column(title string) int {
	if i, found := m.table.columns[formula.Fold(title)]; found {
		return i
	}
	return -1
}

// filling finds the column of a Table node that fills an input, or gives -1.
func (m *member) filling(key string) int {
	if title := m.table.matching.Title(key); title != "" {
		return m.column(title)
	}
	return -1
}

// input is the text that a row has for an input, or nothing.
func (r *row) input(key string) string {
	if title := r.table.table.matching.Title(key); title != "" {
		return r.cell(title)
	}
	return ""
}

// cell is the text under a title, or nothing.
func (r *row) cell(title string) string {
	if i := r.table.column(title); i >= 0 && i < len(r.cells) {
		return strings.TrimSpace(r.cells[i])
	}
	return ""
}

// things lists what the table's definitions made of it.
func (t *table) things() []bytecode.ThingID {
	var all []bytecode.ThingID
	for _, user := range t.users {
		all = append(all, user.things...)
	}
	return all
}

// rowThings lists the thing made of each row, by the first definition that makes any.
func (t *table) rowThings() []bytecode.ThingID {
	for _, user := range t.users {
		if len(user.things) > 0 {
			return user.things
		}
	}
	return nil
}

// readColumn marks a Table node's column as read, or reports that there is none.
func (m *member) readColumn(p Place, title string) bool {
	i := m.column(title)
	if i < 0 {
		p.Problem(unknownColumn, title, p.c.suggest(title, func() []string { return m.table.header }))
		return false
	}
	m.table.read[i] = true
	return true
}

// cell plans row.title. An empty cell is zero.
func (p reader) cell(title string) Operand {
	if !p.scope.row.table.readColumn(p.Place, title) {
		return Operand{}
	}
	key := cellKey{p.scope.row, formula.Fold(title)}
	if p.c.reading[key] {
		return p.Problem(columnDependsOnItself, title)
	}
	p.c.reading[key] = true
	defer delete(p.c.reading, key)
	p.source = source{port: title, cell: true, text: p.scope.row.cell(title)}
	if p.source.text == "" {
		p.source.text = "0"
	}
	return p.formula()
}

var (
	unknownColumn         = reason.Declare("unknown_column", "the table has no column {column:q}{hint}")
	columnDependsOnItself = reason.Declare("column_depends_on_itself", "the column {column:q} depends on itself")
)
