// Package sheet moves a Table node's cells to and from spreadsheets: it reads
// CSV files and pasted cells as people save them, and writes CSV that is safe
// to open.
package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tickloom/graph"
)

// The most that a table holds, its header left out.
const (
	MaxRows    = graph.MaxTableRows
	MaxColumns = 200
)

// recordLimit leaves room for a title, totals and a header repeated on each page.
const recordLimit = 2 * MaxRows

var errTooLong = tooManyRows.With(MaxRows)

// Options says how to read.
type Options struct {
	// Pasted says that the text may be a block of cells with no header.
	Pasted bool
	// Decimal is the answer to a [Question]: "." or ",".
	Decimal string
}

// A Table is what was read.
type Table struct {
	// Rows are all of one length.
	Rows [][]string `json:"rows"`
	// Header says that the first row names the columns.
	Header bool `json:"header"`
	// Notes tell what was left out.
	Notes []string `json:"notes"`
	// Question is set when numbers could be read in two ways. Those stand in
	// Rows as they were written, until it is answered.
	Question *Question `json:"question,omitempty"`
}

// A record is a row that is still as it was written.
type record struct {
	line  int
	cells []string
}

func (r record) filled() int {
	n := 0
	for _, cell := range r.cells {
		if cell != "" {
			n++
		}
	}
	return n
}

func (r record) marked() bool { return strings.HasPrefix(r.cells[0], verbatim) }

// Read reads a CSV file or pasted cells.
func Read(data []byte, options Options) (*Table, error) {
	decoded, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	if err != nil || slices.Contains(decoded, 0) {
		return nil, notUTF8.With()
	}
	text := string(decoded)
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	separator, start := findSeparator(text)
	if options.Pasted && !start.named {
		return readBlock(text, options.Decimal)
	}
	records, err := split(text, separator, recordLimit)
	if err != nil {
		return nil, err
	}
	if len(records) == recordLimit {
		return nil, errTooLong
	}
	if len(records) == 0 {
		return nil, noCells.With()
	}
	if start.width == 0 {
		return nil, noHeader.With(records[0].line)
	}
	table := &Table{Header: true, Notes: []string{}}
	for _, title := range records[:start.index] {
		if !strings.HasPrefix(title.cells[0], "sep=") {
			table.Notes = append(table.Notes, fmt.Sprintf("Line %d, above the header, is left out: %.60s",
				title.line, strings.TrimSpace(strings.Join(title.cells, " "))))
		}
	}
	if records, err = underHeader(records[start.index:]); err != nil {
		return nil, err
	}
	if last := records[len(records)-1]; len(records) > 1 && isTotal(last.cells[0]) {
		table.Notes = append(table.Notes, fmt.Sprintf("Line %d, a row of totals, is left out.", last.line))
		records = records[:len(records)-1]
	}
	if hasUnits(records) {
		table.Notes = append(table.Notes, fmt.Sprintf("Line %d, a row of units, is left out.", records[1].line))
		records = slices.Delete(records, 1, 2)
	}
	return table, table.fill(records, separator, options.Decimal)
}

// readBlock reads cells that are pasted into a table. Empty rows stay, so that
// a column with gaps lines up with its neighbours.
func readBlock(text, decimal string) (*Table, error) {
	// The CSV reader would pass over an empty line.
	lines := strings.Split(strings.TrimRight(text, "\r\n"), "\n")
	for i, line := range lines {
		if strings.TrimSpace(line) == "" {
			lines[i] = verbatim
		}
	}
	records, err := split(strings.Join(lines, "\n"), '\t', MaxRows+1)
	if err != nil {
		return nil, err
	}
	table := &Table{Notes: []string{}}
	return table, table.fill(records, '\t', decimal)
}

// split cuts text into at most limit records, and leaves out the empty ones and Markdown's own.
func split(text string, separator rune, limit int) ([]record, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = separator != '\t'
	// Spreadsheets copy a cell such as 12" gun without quoting it.
	reader.LazyQuotes = separator == '\t'
	var records []record
	for len(records) < limit {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if malformed, ok := errors.AsType[*csv.ParseError](err); ok {
			return records, strayQuote.With(malformed.StartLine)
		}
		line, _ := reader.FieldPos(0)
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if r := (record{line, cells}); r.filled() > 0 && !r.isMarkdown() {
			records = append(records, r)
		}
	}
	return records, nil
}

// underHeader keeps the columns that the first record names, and leaves out
// repeats of that record.
func underHeader(records []record) ([]record, error) {
	header := records[0].cells
	kept := make([]record, 0, len(records))
	for i, r := range records {
		if i > 0 && !r.marked() && slices.Equal(r.cells, header) {
			continue
		}
		var cells []string
		for column, cell := range r.cells {
			switch {
			case column < len(header) && header[column] != "":
				cells = append(cells, cell)
			case cell != "":
				return nil, unnamedColumn.With(
					r.line, cell, column+1)
			}
		}
		kept = append(kept, record{r.line, cells})
	}
	return kept, nil
}

// fill turns records into rows of formulas.
func (t *Table) fill(records []record, separator rune, decimal string) error {
	width, rows := 0, len(records)
	for _, r := range records {
		width = max(width, len(r.cells))
	}
	if t.Header {
		rows--
	}
	if rows > MaxRows {
		return errTooLong
	}
	if width > MaxColumns {
		return tooManyColumns.With(MaxColumns)
	}
	if decimal == "" {
		decimal, t.Question = findDecimalMark(records, separator)
	}
	for _, r := range records {
		row := make([]string, width)
		for i, cell := range r.cells {
			row[i] = readCell(cell, decimal)
		}
		t.Rows = append(t.Rows, row)
	}
	return nil
}
