// Package sheet moves a Table node's cells to and from spreadsheets. It reads sheets as people keep them, in three
// steps: [Split] cuts a text into cells, [Sheet.Lay] finds the table among them, and [Layout.Read] makes formulas
// of that table's cells. It writes CSV that is safe to open.
package sheet

import (
	"fmt"
	"slices"
	"strings"

	"tickloom/graph"
)

// The most that a table holds, its header left out.
const (
	MaxRows    = graph.MaxTableRows
	MaxColumns = 200
)

// MostRows is the length at which a sheet is refused. It leaves room for a title, totals and a header repeated on each page.
const MostRows = 2 * MaxRows

// mostNotes is how many rows that are left out get a note each.
const mostNotes = 8

var errTooLong = tooManyRows.With(MaxRows)

// TooLarge says why a sheet of so many rows and columns is refused, if it is.
func TooLarge(rows, columns int) error {
	switch {
	case rows >= MostRows:
		return errTooLong
	case columns > MaxColumns:
		return tooManyColumns.With(MaxColumns)
	}
	return nil
}

// A Layout is the table that a sheet holds: its titles, and the rows that are things.
type Layout struct {
	// Header has a title for each column. A block has none.
	Header []string
	// Untitled says that the sheet has no header, so that the titles are made up.
	Untitled bool

	// rows have a cell for each column.
	rows      []Row
	notes     []string
	separator rune
}

// Lay finds the table in a sheet.
func (s *Sheet) Lay() (*Layout, error) {
	width := 0
	for _, r := range s.Rows {
		for column, cell := range r.Cells {
			if cell != "" || s.Block {
				width = max(width, column+1)
			}
		}
	}
	switch err := TooLarge(len(s.Rows), width); {
	case s.Err != nil:
		return nil, s.Err
	case err != nil:
		return nil, err
	case len(s.Rows) == 0:
		return nil, noCells.With()
	}
	l := &Layout{notes: slices.Clone(s.Notes), separator: s.separator}
	body, columns := s.Rows, make([]int, width)
	for column := range columns {
		columns[column] = column
	}
	if !s.Block {
		var header Row
		if things := turned(body); things != nil {
			body, l.notes = things, append(l.notes, "The titles run down the left, so each column is read as a row.")
		}
		header, body = l.trim(body)
		if err := s.checkOverflow(header, body); err != nil {
			return nil, err
		}
		l.Header, columns = titled(header, body)
	}
	if len(body) > MaxRows {
		return nil, errTooLong
	}
	for _, r := range body {
		kept := Row{Line: r.Line, Cells: make([]string, len(columns)), Typed: make([]bool, len(columns))}
		for i, column := range columns {
			kept.Cells[i], kept.Typed[i] = r.cell(column), r.typed(column)
		}
		l.rows = append(l.rows, kept)
	}
	l.spreadPrices()
	return l, nil
}

// trim parts the header from the things, and notes each row that is neither.
func (l *Layout) trim(rows []Row) (header Row, things []Row) {
	left := 0
	leave := func(r Row, what string) {
		if left++; left <= mostNotes {
			l.notes = append(l.notes, fmt.Sprintf("Line %d, %s, is left out: %s", r.Line, what, r.text()))
		}
	}
	h := findHeader(rows)
	if l.Untitled = h.index < 0; !l.Untitled {
		if h.index > 0 {
			if joined, ok := overResources(rows[h.index-1], rows[h.index]); ok {
				rows = slices.Concat(rows[:h.index-1], []Row{joined}, rows[h.index+1:])
				h.index--
			}
		}
		for _, title := range rows[:h.index] {
			if !strings.HasPrefix(title.Cells[0], "sep=") {
				leave(title, "above the header")
			}
		}
		if header, rows = rows[h.index], rows[h.index+1:]; len(rows) > 1 {
			if joined, ok := underGroups(header, rows[0]); ok {
				header, rows = joined, rows[1:]
			}
		}
	}
	t := newTrimmer(header, rows)
	for i, r := range rows {
		switch what := t.why(i, len(things) == 0 && i < headerDepth && !l.Untitled); what {
		case "":
			things = append(things, r)
		case repeatedHeader:
		default:
			leave(r, what)
		}
	}
	if left > mostNotes {
		l.notes = append(l.notes, fmt.Sprintf("%d more such lines are left out.", left-mostNotes))
	}
	return header, things
}

// checkOverflow refuses a row that is longer than the header in a file with commas, where 0,1 has most likely become two cells.
func (s *Sheet) checkOverflow(header Row, body []Row) error {
	for _, r := range body {
		for column, cell := range r.Cells {
			if s.separator == ',' && len(header.Cells) > 0 && column >= len(header.Cells) && cell != "" {
				return unnamedColumn.With(r.Line, cell, column+1)
			}
		}
	}
	return nil
}
