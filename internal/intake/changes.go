package intake

import (
	"fmt"
	"maps"
	"slices"

	"tickloom/graph"
	"tickloom/graph/formula"
)

// mostChanges is how many are listed.
const mostChanges = 200

// Changes say how a table's new rows differ from its old ones.
type Changes struct {
	Count int      `json:"count"`
	First []Change `json:"first"`
}

// A Change is a cell's. Without a Column, it is a row that has come or gone, and without a Row, a column.
type Change struct {
	Row    string `json:"row"`
	Column string `json:"column"`
	Was    string `json:"was"`
	Now    string `json:"now"`
	// Kind is "changed", "added" or "removed".
	Kind string `json:"kind"`
}

func (c Change) String() string {
	switch {
	case c.Kind == "changed":
		return fmt.Sprintf("%s, %s: %q is now %q", c.Row, c.Column, c.Was, c.Now)
	case c.Row == "":
		return fmt.Sprintf("the column %s is %s", c.Column, c.Kind)
	}
	return c.Row + " is " + c.Kind
}

func (c *Changes) add(change Change) {
	if c.Count++; c.Count <= mostChanges {
		c.First = append(c.First, change)
	}
}

// rowLabels gives each row its name, or its number if names do not tell the rows apart.
func rowLabels(table [][]string, m graph.Matching) []string {
	labels, seen, column := make([]string, len(table)), map[string]bool{"": true}, m.Column(table[0], "name")
	for i := 1; i < len(table); i++ {
		if labels[i] = cellAt(table[i], column); seen[formula.Fold(labels[i])] {
			labels[i] = fmt.Sprint("Row ", i)
		}
		seen[formula.Fold(labels[i])] = true
	}
	return labels
}

func cellAt(row []string, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return row[column]
}

// compare matches rows by name, and columns by title or by the input that they fill.
func compare(old, rows [][]string, before, after graph.Matching) Changes {
	c := Changes{First: []Change{}}
	if len(old) < 2 {
		return c
	}
	from := make([]int, len(rows[0]))
	for column, title := range rows[0] {
		from[column] = graph.Matching{}.Column(old[0], title)
		for _, key := range slices.Concat(slices.Sorted(maps.Keys(after)), []string{title}) {
			if from[column] < 0 && after.Column(rows[0], key) == column {
				from[column] = before.Column(old[0], key)
			}
		}
		if from[column] < 0 && title != "" {
			c.add(Change{Column: title, Kind: "added"})
		}
	}
	for column, title := range old[0] {
		if !slices.Contains(from, column) && title != "" {
			c.add(Change{Column: title, Kind: "removed"})
		}
	}
	oldLabels, unseen := rowLabels(old, before), map[string]int{}
	for i := 1; i < len(old); i++ {
		unseen[formula.Fold(oldLabels[i])] = i
	}
	for i, label := range rowLabels(rows, after)[1:] {
		was, found := unseen[formula.Fold(label)]
		if delete(unseen, formula.Fold(label)); !found {
			c.add(Change{Row: label, Kind: "added"})
			continue
		}
		for column, cell := range rows[i+1] {
			if from[column] >= 0 && cellAt(old[was], from[column]) != cell {
				c.add(Change{label, rows[0][column], cellAt(old[was], from[column]), cell, "changed"})
			}
		}
	}
	for _, i := range slices.Sorted(maps.Values(unseen)) {
		c.add(Change{Row: oldLabels[i], Kind: "removed"})
	}
	return c
}
