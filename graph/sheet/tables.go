package sheet

import (
	"fmt"
	"slices"
)

// Tables takes apart the tables that stand side by side in a sheet, or one under another. Each is named by the heading above it.
func (s *Sheet) Tables() (tables []*Sheet) {
	if s.Block {
		return []*Sheet{s}
	}
	for _, part := range s.across() {
		tables = append(tables, part.down()...)
	}
	return tables
}

// across parts a sheet at each empty column after which the header begins again, with names of its own.
func (s *Sheet) across() []*Sheet {
	h := findHeader(s.Rows)
	if !h.known || len(s.Rows[h.index].Cells) > MaxColumns {
		return []*Sheet{s}
	}
	header, starts := s.Rows[h.index], []int{0}
	for column := 2; column < len(header.Cells); column++ {
		rest := Row{Cells: header.Cells[column:]}
		if end := slices.Index(rest.Cells, ""); end >= 0 {
			rest.Cells = rest.Cells[:end]
		}
		if header.Cells[column-1] == "" && header.firstFilled() < column && rest.titles() > 1 && nameTitle(rest.Cells) >= 0 &&
			!slices.ContainsFunc(s.Rows[h.index:], func(r Row) bool { return r.cell(column-1) != "" }) {
			starts = append(starts, column)
		}
	}
	if len(starts) == 1 {
		return []*Sheet{s}
	}
	parts := make([]*Sheet, len(starts))
	for i, from := range starts {
		part := *s
		part.Name, part.Rows, parts[i] = fmt.Sprint(s.Name, " ", i+1), nil, &part
		for at, r := range s.Rows {
			to := len(r.Cells)
			if i+1 < len(starts) {
				to = min(to, starts[i+1])
			}
			r.Cells, r.Typed = r.Cells[min(from, to):to], r.Typed[min(from, len(r.Typed)):]
			if at == h.index-1 && r.filled() == 1 {
				part.Name = r.text()
			} else if r.filled() > 0 {
				part.Rows = append(part.Rows, r)
			}
		}
	}
	return parts
}

// down parts a sheet at each further header.
func (s *Sheet) down() []*Sheet {
	first := findHeader(s.Rows)
	if first.index < 0 {
		return []*Sheet{s}
	}
	part := *s
	parts, start, header := []*Sheet{&part}, 0, first.index
	for i := header + 2; i < len(s.Rows); i++ {
		above := s.Rows[i-1]
		headed := above.filled() == 1 && !above.hasNumber()
		if r := s.Rows[i]; i-header > 1 && (headed || r.Line > above.Line+1) && r.startsTable(s.Rows[header]) && i+1 < len(s.Rows) && s.Rows[i+1].hasNumber() {
			next, end := &Sheet{Name: fmt.Sprint(s.Name, " ", len(parts)+1), Hidden: s.Hidden, separator: s.separator, Rows: s.Rows[i:]}, i
			if headed {
				next.Name, end = above.text(), i-1
			}
			parts[len(parts)-1].Rows = s.Rows[start:end]
			parts, start, header = append(parts, next), i, i
		}
	}
	if len(parts) > 1 && first.index > 0 && s.Rows[first.index-1].filled() == 1 {
		part.Name = s.Rows[first.index-1].text()
	}
	return parts
}

func (r Row) startsTable(header Row) bool {
	return !r.marked() && r.titles() > 1 && !slices.Equal(r.Cells, header.Cells)
}

// turned gives the rows of a table that has its titles down the left and a thing in each column, the usual way round. For any other it gives nil.
func turned(rows []Row) []Row {
	h := findHeader(rows)
	if h.index < 0 || h.marked || len(rows) > MaxColumns || rows[h.index].titles() > 1 {
		return nil
	}
	rows = rows[h.index:]
	left := slices.MinFunc(rows, func(a, b Row) int { return a.firstFilled() - b.firstFilled() }).firstFilled()
	titles := Row{}
	for _, r := range rows[1:] {
		titles.Cells = append(titles.Cells, r.cell(left))
	}
	priced := meaningOf("cost").best(titles.Cells, func(int) bool { return true }) >= 0
	if !priced || 2*titles.titles() <= len(titles.Cells) || titles.titles() < 2 || !holdsNumbers(rows[1:], left+1) || !holdsNumbers(rows[1:], left+2) {
		return nil
	}
	things := make([]Row, len(rows[0].Cells)-left)
	for i := range things {
		things[i].Line = rows[0].Line
		for _, r := range rows {
			things[i].Cells, things[i].Typed = append(things[i].Cells, r.cell(left+i)), append(things[i].Typed, r.typed(left+i))
		}
	}
	things[0].Cells[0] = "name"
	return slices.DeleteFunc(things, func(r Row) bool { return r.filled() == 0 })
}
