package check

import (
	"maps"
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/reason"
	"tickloom/sim/bytecode"
)

// checkColumns reports a title that stands twice, and one that nothing reads
// but that is a slip away from an input, which would silently get its default.
func (c *checker) checkColumns(m *member) {
	if m.table == nil {
		return
	}
	p := c.place(m)
	checkMatching(p)
	numbers := ""
	for i, title := range m.table.header {
		p.source.port = title
		if strings.TrimSpace(title) == "" {
			continue
		}
		if m.column(title) != i {
			p.Problem(repeatedColumn, title)
		}
		if formula.Fold(title) == formula.Fold(PerSeat) {
			p.Problem(columnPerSeat)
		}
		var unfilled []string
		used := m.table.read[i]
		for _, user := range slices.Concat(m.table.users, m.table.gatherers) {
			used = used || slices.ContainsFunc(user.inputs, func(port graph.Port) bool { return m.filling(port.Key) == i })
			for _, port := range user.inputs {
				if _, matched := m.table.matching[strings.ToLower(port.Key)]; !matched && port.Field != "" && !port.Later && m.filling(port.Key) < 0 && user.node.Values[port.Key] == "" && len(user.from[port.Key]) == 0 {
					unfilled = append(unfilled, port.Key)
				}
			}
		}
		if used {
			continue
		}
		if hint := c.suggest(title, func() []string { return unfilled }); hint != "" {
			p.Problem(unreadColumn, title, hint)
		} else if numbers == "" && m.table.holdsNumbers(title) {
			numbers = title
		}
	}
	for _, user := range m.table.users {
		if numbers != "" && m.filling("cost") < 0 && c.lacksCost(user) {
			p.source.port = numbers
			p.Object(costUnmatched.With(user.mention(), numbers))
		}
	}
}

// checkMatching reports a column that is to fill an input, but is not there.
func checkMatching(p Place) {
	t := p.m.table
	for _, key := range slices.Sorted(maps.Keys(t.matching)) {
		if title := t.matching[key]; title != "" && p.m.column(title) < 0 {
			p.At(graph.MatchingKey).Problem(matchedColumnMissing, title, key, p.c.suggest(title, func() []string { return t.header }))
		}
	}
}

// holdsNumbers reports whether a column has a plain number in it.
func (t *table) holdsNumbers(title string) bool {
	return slices.ContainsFunc(t.rows, func(r *row) bool {
		cell := formula.SplitLevels(r.cell(title))[0]
		if !strings.ContainsAny(cell, "0123456789") {
			return false
		}
		_, err := formula.ParseNumber(cell)
		return err == nil
	})
}

// lacksCost reports whether a definition's things can be bought, but have a cost neither from its card nor from an Extra.
func (c *checker) lacksCost(m *member) bool {
	if findPort(m.inputs, "cost") == nil || strings.TrimSpace(m.node.Values["cost"]) != "" || len(m.from["cost"]) > 0 {
		return false
	}
	return slices.ContainsFunc(m.things, func(id bytecode.ThingID) bool {
		// Each currency has the one amount, and an Extra brings its own.
		costs := c.program.Things[id].Costs
		return len(costs) > 0 && costs[0].Target == bytecode.None && costs[len(costs)-1].Target == bytecode.None
	})
}

var (
	repeatedColumn       = reason.Declare("repeated_column", "two columns are titled {column:q}")
	columnPerSeat        = reason.Declare("column_per_seat", "a column cannot make a row per seat; set Per seat on the card, for the whole table")
	unreadColumn         = reason.Declare("unread_column", "nothing reads the column {column:q}{hint}")
	matchedColumnMissing = reason.Declare("matched_column_missing", "the table has no column {column:q} to fill {input}{hint}")
	costUnmatched        = reason.Declare("cost_unmatched",
		"{node} has no cost, and nothing reads the column {column:q}: match a column to cost, or if they are free, type a Cost of 0 on the card")
)
