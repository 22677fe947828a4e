package workbook

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"tickloom/graph"
	"tickloom/graph/reason"
	"tickloom/graph/sheet"
)

// MaxSheets is the most that a workbook may have.
const MaxSheets = 200

// How a file begins if it is an archive, and if it is in the container of old and of encrypted workbooks.
var zipped, contained = []byte("PK\x03\x04"), []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")

// Is reports whether a file is meant as a workbook, and so is no text.
func Is(data []byte) bool { return bytes.HasPrefix(data, zipped) || bytes.HasPrefix(data, contained) }

// Read gives a workbook's sheets. A cell has the value that was saved for it, in full, whatever its format shows.
func Read(data []byte) ([]*sheet.Sheet, error) {
	if bytes.HasPrefix(data, contained) {
		return nil, encryptedOrOld.With()
	}
	s, err := surveyAll(data)
	if err != nil {
		return nil, err
	}
	if s.parts["[content_types].xml"] == nil {
		return nil, otherArchive.With()
	}
	// With both limits alike, nothing is unpacked to the disk.
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxUnpacked, UnzipXMLSizeLimit: MaxUnpacked})
	if err != nil {
		return nil, damaged.With()
	}
	defer file.Close()
	switch count := len(file.GetSheetList()); {
	case count == 0:
		return nil, otherArchive.With()
	case count > MaxSheets:
		return nil, tooManySheets.With(MaxSheets)
	}
	b := &book{file: file, formats: map[int32]format{}}
	var sheets []*sheet.Sheet
	for _, tab := range file.WorkBook.Sheets.Sheet {
		p := s.sheetPart(tab.ID)
		if p == nil {
			return nil, damaged.With()
		}
		read := &sheet.Sheet{Name: tab.Name, Hidden: strings.HasSuffix(strings.ToLower(tab.State), "hidden"), Err: sheet.TooLarge(p.rows, int(p.last.column))}
		if read.Err == nil && p.rows > 0 {
			if err := b.fill(read, p); err != nil {
				return nil, err
			}
		}
		sheets = append(sheets, read)
	}
	return sheets, nil
}

// A book is a workbook that is being read.
type book struct {
	file    *excelize.File
	formats map[int32]format
	// size counts the bytes of the cells so far, and of the gaps between them.
	size int
}

func (b *book) fill(s *sheet.Sheet, p *part) error {
	rows, err := b.file.Rows(s.Name)
	if err != nil {
		return damaged.With()
	}
	defer rows.Close()
	var hidden int32
	for line := int32(1); line <= p.last.row && rows.Next(); line++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return damaged.With()
		}
		row, filled := sheet.Row{Line: int(line), Cells: cells, Typed: make([]bool, len(cells))}, false
		for i, text := range cells {
			cells[i], row.Typed[i] = b.spell(p, place{line, int32(i + 1)}, strings.TrimSpace(text))
			filled = filled || cells[i] != ""
			if b.size += len(text) + len(`"", `); b.size > graph.MaxFileSize {
				return holdsTooMuch.With()
			}
		}
		if filled {
			if s.Rows = append(s.Rows, row); rows.GetRowOpts().Hidden {
				hidden = cmp.Or(hidden, line)
			}
		}
	}
	if rows.Error() != nil {
		return damaged.With()
	}
	// A filter hides rows too, so they are no less a part of the sheet.
	if hidden > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("Hidden rows, such as line %d, are read too. To leave one out, begin it with #.", hidden))
	}
	if len(p.unsolved) > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("%d of its formulas were saved with no value. Open the workbook in a spreadsheet, and save it again.", len(p.unsolved)))
	}
	fillMerged(s, p.merges)
	return nil
}

// spell gives a cell's text, and whether it is a number.
func (b *book) spell(p *part, at place, raw string) (text string, typed bool) {
	if style, isNumber := p.numbers[at]; isNumber {
		if value, err := strconv.ParseFloat(raw, 64); err == nil {
			return b.formatOf(style).spell(value), true
		}
	}
	if p.truths[at] {
		return strconv.FormatBool(raw == "1"), false
	}
	if formula, unsolved := p.unsolved[at]; unsolved {
		return "=" + formula, false
	}
	return raw, false
}

// fillMerged repeats a cell that is merged down a column, since it is meant for each of those rows. A title merged across stays one cell.
func fillMerged(s *sheet.Sheet, merges []string) {
	left := mostCells
	for _, merge := range merges {
		first, last, _ := strings.Cut(merge, ":")
		column, top, _ := excelize.CellNameToCoordinates(first)
		right, bottom, _ := excelize.CellNameToCoordinates(last)
		at, found := slices.BinarySearchFunc(s.Rows, top, func(r sheet.Row, line int) int { return r.Line - line })
		if !found || right != column || column < 1 || column > len(s.Rows[at].Cells) {
			continue
		}
		for i := at + 1; i < len(s.Rows) && s.Rows[i].Line <= bottom && left > 0; i++ {
			r, lacking := &s.Rows[i], max(0, column-len(s.Rows[i].Cells))
			r.Cells, r.Typed = append(r.Cells, make([]string, lacking)...), append(r.Typed, make([]bool, lacking)...)
			r.Cells[column-1], r.Typed[column-1] = s.Rows[at].Cells[column-1], s.Rows[at].Typed[column-1]
			left -= 1 + len(r.Cells[column-1])/16
		}
	}
}

// Why a workbook cannot be read.
var (
	damaged        = reason.Declare("workbook_damaged", "this workbook is damaged: open it in a spreadsheet, and save it again")
	encryptedOrOld = reason.Declare("workbook_encrypted_or_old", "this workbook has a password, or is in the old .xls format: save it as .xlsx with no password")
	otherArchive   = reason.Declare("workbook_other_format", "this is not an .xlsx workbook: save it as one, or as CSV")
	unpacksTooFar  = reason.Declare("workbook_unpacks_too_far", "this workbook unpacks to more than {limit} MB: copy the sheets that you need into a new one")
	holdsTooMuch   = reason.Declare("workbook_holds_too_much", "this workbook holds more than a project can: copy the sheets that you need into a new one")
	tooManySheets  = reason.Declare("workbook_too_many_sheets", "a workbook may have at most {limit} sheets")
)
