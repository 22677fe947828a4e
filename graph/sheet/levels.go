package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
)

// joinLevels makes one row of the priced rows that stand under one name, or repeat it. Where their cells differ, it has a list: 25|60|150.
// Rows that have no names, but are numbered by level, are all one thing, which its card names.
func (r *reader) joinLevels(rows [][]string, fills map[int]graph.Port, byLevel bool) [][]string {
	name, prices := -1, []int{}
	for column, port := range fills {
		switch port.Key {
		case "name":
			name = column
		case "cost":
			prices = append(prices, column)
		}
	}
	if len(prices) == 0 || name < 0 && !byLevel {
		return rows
	}
	nameOf := func(row []string) string {
		if name < 0 {
			return "the one thing"
		}
		return row[name]
	}
	var things [][][]string
	byName, last := map[string]int{}, -1
	for _, row := range rows {
		key := formula.Fold(nameOf(row))
		at, seen := byName[key]
		if key == "" {
			at, seen = last, last >= 0 && nameOf(things[last][0]) != ""
		}
		priced := slices.ContainsFunc(prices, func(column int) bool { return row[column] != "" })
		if !seen || !priced || !isLevelOf(things[at][0], row, fills) {
			at, things = len(things), append(things, nil)
		}
		things[at], byName[key], last = append(things[at], row), at, at
	}
	if len(things) == len(rows) {
		return rows
	}
	joined := make([][]string, len(things))
	for i, levels := range things {
		joined[i] = make([]string, len(levels[0]))
		for column := range joined[i] {
			joined[i][column] = joinCells(levels, column, fills[column])
		}
	}
	first := things[slices.IndexFunc(things, func(levels [][]string) bool { return len(levels) > 1 })]
	r.notes = append(r.notes, fmt.Sprintf("Rows are joined as levels: %.60s has %d.", nameOf(first[0]), len(first)))
	return joined
}

// isLevelOf is false of a row that differs in what no level can, such as its target or its currency.
func isLevelOf(first, row []string, fills map[int]graph.Port) bool {
	for column, port := range fills {
		fixed := port.Field == graph.NamesField || port.Field == graph.ChoiceField
		if fixed && row[column] != "" && formula.Fold(row[column]) != formula.Fold(first[column]) {
			return false
		}
	}
	return true
}

// joinCells gives one column's cell for all the levels. An empty cell repeats the one above it, unless it is a price.
func joinCells(levels [][]string, column int, fills graph.Port) string {
	cells, above := make([]string, len(levels)), ""
	for i, row := range levels {
		if above = cmp.Or(row[column], above); fills.Key == "cost" && len(levels) > 1 {
			above = cmp.Or(row[column], "0")
		}
		cells[i] = above
	}
	alike := !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" && cell != above })
	switch {
	case !holdsFormulas(fills) || fills.Key == "" && !isNumber(above) || fills.Key == "owned":
		return cmp.Or(cells...)
	// A price, a rate or a factor that is the same at each level is still one for each, and not one that mounts up.
	case above == "" || alike && !slices.Contains([]string{"cost", "rate", "use", "factor", "requires"}, fills.Key):
		return above
	}
	for i := range cells {
		cells[i] = cmp.Or(cells[i], fills.Default, "0")
	}
	return strings.Join(cells, "|")
}

// evenPrices lists a 0 for each level in a row's empty prices, where another of its prices lists levels.
func evenPrices(rows [][]string, fills map[int]graph.Port) {
	for _, row := range rows {
		levels := 1
		for column, port := range fills {
			if port.Key == "cost" {
				levels = max(levels, len(formula.SplitLevels(row[column])))
			}
		}
		for column, port := range fills {
			if port.Key == "cost" && levels > 1 && (row[column] == "" || row[column] == "0") {
				row[column] = "0" + strings.Repeat("|0", levels-1)
			}
		}
	}
}

// levelTitle finds the number in a title such as Lv1 cost.
var levelTitle = regexp.MustCompile(`(?i)((?:^|[^a-z])(?:level|lvl?|레벨|レベル)[ ._]*)(\d+)`)

// gatherLevels makes a list of a column that is titled as level 1's, with the columns of levels 2, 3 and so on, which stay as they are.
func (r *reader) gatherLevels(header []string, rows [][]string, first int) {
	if m := levelTitle.FindStringSubmatch(header[first]); m == nil || m[2] != "1" {
		return
	}
	columns := []int{first}
	for {
		next := slices.Index(header, levelTitle.ReplaceAllString(header[first], fmt.Sprint("${1}", len(columns)+1)))
		if next < 0 {
			break
		}
		columns = append(columns, next)
	}
	for _, row := range rows {
		var levels []string
		for _, column := range columns {
			if row[column] == "" || isDash(row[column]) || strings.Contains(row[column], "|") {
				break
			}
			levels = append(levels, row[column])
		}
		if len(levels) > 1 {
			row[first] = strings.Join(levels, "|")
		}
	}
	if len(columns) > 1 {
		r.notes = append(r.notes, fmt.Sprintf("%s lists the values of all %d levels.", header[first], len(columns)))
	}
}
