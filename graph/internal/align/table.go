package align

import (
	"slices"
	"strings"

	"tickloom/graph/formula"
)

// A Table is cells, the header first.
type Table [][]string

func (t Table) cell(row, column int) string {
	if row == Gone || column == Gone || row >= len(t) || column >= len(t[row]) {
		return ""
	}
	return t[row][column]
}

// header has a key for each column, also for those past a short header.
func (t Table) header() []string {
	width := 0
	for _, row := range t {
		width = max(width, len(row))
	}
	keys := make([]string, width)
	for column := range keys {
		keys[column] = formula.Fold(t.cell(0, column))
	}
	return keys
}

// keys has a key for each row under the header, made of its cells in some columns.
func (t Table) keys(columns []int) []string {
	var keys []string
	for row := 1; row < len(t); row++ {
		var key strings.Builder
		for _, column := range columns {
			key.WriteString(t.cell(row, column) + "\x00")
		}
		keys = append(keys, key.String())
	}
	return keys
}

// Tables gives the place in after of each row and each column of before, which
// may be a run of rows under its header. A row is known by its name, or else by all its cells.
func Tables(before, after Table) (rows, columns []int) {
	header := before.header()
	columns = Places(header, after.header())
	var from, to []int
	for column, at := range columns {
		if at == Gone {
			continue
		}
		if header[column] == "name" {
			from, to = []int{column}, []int{at}
			break
		}
		from, to = append(from, column), append(to, at)
	}
	rows = slices.Repeat([]int{Gone}, len(before))
	if len(before) > 0 && len(after) > 0 {
		rows[0] = 0
		for row, at := range Places(before.keys(from), after.keys(to)) {
			if at != Gone {
				rows[row+1] = at + 1
			}
		}
	}
	return rows, columns
}

// A line is one row or column, by its place in each state of the table.
type line struct {
	base, mine, theirs int
	// removed says that either side has taken it out.
	removed bool
}

// Join makes both my changes to a table and theirs. It fails if they contradict each other:
// a cell is set two ways, or set by one and removed by the other, or I have changed the order.
// It also fails if the result would have more cells than a limit.
// If I insist, my cell wins, and so does my removal, and a line of theirs that I have written in comes back.
func Join(base, mine, theirs Table, limit int, insist bool) (joined Table, ok bool) {
	myRows, myColumns := Tables(base, mine)
	theirRows, theirColumns := Tables(base, theirs)
	if len(base) == 0 || !inOrder(myRows) || !inOrder(myColumns) {
		return nil, false
	}
	rows := lines(myRows, theirRows, len(mine), len(theirs))
	columns := lines(myColumns, theirColumns, len(mine.header()), len(theirs.header()))
	if len(rows)*len(columns) > limit {
		return nil, false
	}
	if insist {
		revive(base, mine, rows, columns)
	}
	for _, row := range rows {
		var cells []string
		for _, column := range columns {
			was := base.cell(row.base, column.base)
			my, their := mine.cell(row.mine, column.mine), theirs.cell(row.theirs, column.theirs)
			switch {
			case row.removed || column.removed:
				if !insist && (my != "" && my != was || their != "" && their != was) {
					return nil, false
				}
			case my == was && (row.theirs == Gone || column.theirs == Gone):
				cells = append(cells, my)
			case my == was:
				cells = append(cells, their)
			case their == was || their == my || insist:
				cells = append(cells, my)
			default:
				return nil, false
			}
		}
		if !row.removed {
			joined = append(joined, cells)
		}
	}
	return joined, true
}

// revive keeps each line that they have removed and I have written in.
func revive(base, mine Table, rows, columns []line) {
	for r, row := range rows {
		for c, column := range columns {
			if my := mine.cell(row.mine, column.mine); my != "" && my != base.cell(row.base, column.base) {
				rows[r].removed, columns[c].removed = false, false
			}
		}
	}
}

func inOrder(places []int) bool {
	return slices.IsSorted(slices.DeleteFunc(slices.Clone(places), func(at int) bool { return at == Gone }))
}

// lines lists every row, or every column, in their order. Those that I added go ahead of the one that follows them in mine.
func lines(mine, theirs []int, myCount, theirCount int) (all []line) {
	myBases, theirBases := bases(mine, myCount), bases(theirs, theirCount)
	ahead := map[int][]line{}
	var added []line
	for at, base := range myBases {
		if base == Gone {
			added = append(added, line{Gone, at, Gone, false})
		} else if theirs[base] != Gone {
			ahead[base], added = added, nil
		}
	}
	for at, base := range theirBases {
		if base == Gone {
			all = append(all, line{Gone, Gone, at, false})
		} else {
			all = append(append(all, ahead[base]...), line{base, mine[base], at, mine[base] == Gone})
		}
	}
	for base, at := range theirs {
		if at == Gone {
			all = append(all, line{base, mine[base], Gone, true})
		}
	}
	return append(all, added...)
}

// bases turns places around: it gives where each of count items came from.
func bases(places []int, count int) []int {
	from := slices.Repeat([]int{Gone}, count)
	for base, at := range places {
		if at != Gone {
			from[at] = base
		}
	}
	return from
}
