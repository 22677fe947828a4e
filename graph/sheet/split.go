package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const separators = ",;\t|"

// encodings are those that spreadsheets save in, by the names that browsers know.
var encodings = []Choice{
	{Value: "windows-1252", Label: "Western"}, {Value: "euc-kr", Label: "Korean"}, {Value: "shift_jis", Label: "Japanese"},
	{Value: "gb18030", Label: "Simplified Chinese"}, {Value: "big5", Label: "Traditional Chinese"}, {Value: "windows-1251", Label: "Cyrillic"},
	{Value: "windows-1250", Label: "Central European"}, {Value: "windows-1254", Label: "Turkish"}, {Value: "macintosh", Label: "Mac"}, {Value: "utf-16le", Label: "UTF-16"},
}

// decode gives a file's text. A byte-order mark beats the encoding, and with neither the file must be UTF-8.
func decode(data []byte, name string) (string, error) {
	decoder := encoding.UTF8Validator
	if name != "" {
		chosen, err := htmlindex.Get(name)
		if err != nil {
			return "", unknownEncoding.With(name)
		}
		decoder = chosen.NewDecoder()
	}
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(decoder), encoding.UTF8Validator), data)
	if err != nil || slices.Contains(text, 0) {
		return "", notText.With()
	}
	return string(text), nil
}

// AskEncoding gives the question that a file which is not UTF-8 raises, with a sample in each encoding, or else nil.
func AskEncoding(data []byte, answers Answers) *Question {
	if _, err := decode(data, ""); err == nil {
		return nil
	}
	question := &Question{Option: "encoding", Text: "This file is not UTF-8. In which encoding does it read right?", Answer: answers.Encoding}
	odd := slices.IndexFunc(data, func(b byte) bool { return b == 0 || b >= utf8.RuneSelf })
	if odd := bytes.IndexByte(data, 0); odd >= 0 {
		question.Text = fmt.Sprintf("Line %d has a zero byte, so this file is UTF-16 or is damaged. Does it read right?", 1+bytes.Count(data[:odd], []byte("\n")))
	}
	for _, choice := range encodings {
		text, err := decode(data[:min(len(data), odd+1024)], choice.Value)
		// Each decodes what comes before the first odd byte alike, but for UTF-16.
		if err == nil {
			line, _, _ := strings.Cut(text[strings.LastIndexByte(text[:min(odd, len(text))], '\n')+1:], "\n")
			choice.Shows = clip(line)
			question.Choices = append(question.Choices, choice)
		}
	}
	if len(question.Choices) == 0 {
		return nil
	}
	return question
}

// Split cuts a CSV file or pasted cells into a sheet.
func Split(data []byte, encoding string, pasted bool) (*Sheet, error) {
	text, err := decode(data, encoding)
	if err != nil {
		return nil, err
	}
	for _, separator := range separators {
		// Cutting a text takes memory for each cell, however empty.
		if strings.Count(text, string(separator)) > MostRows*MaxColumns {
			return nil, tooManyCells.With(MaxRows, MaxColumns)
		}
	}
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	s := &Sheet{}
	if s.separator = findSeparator(text); pasted && !isTable(text, s.separator) {
		s.separator, s.Block = '\t', true
		s.Rows = splitTabs(strings.TrimRight(text, "\r\n"), MaxRows+1, true)
		return s, nil
	}
	if s.Rows, err = split(text, s.separator, MostRows); err == nil && len(s.Rows) == MostRows {
		err = errTooLong
	}
	return s, err
}

// split cuts text into at most limit rows, and leaves out the empty ones and Markdown's own.
func split(text string, separator rune, limit int) ([]Row, error) {
	if separator == '\t' {
		return splitTabs(text, limit, false), nil
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, true
	// Markdown has no quoting.
	reader.LazyQuotes = separator == '|'
	var rows []Row
	for len(rows) < limit {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if malformed, ok := errors.AsType[*csv.ParseError](err); ok {
			return rows, strayQuote.With(malformed.StartLine)
		}
		line, _ := reader.FieldPos(0)
		for i := range cells {
			if cells[i] = strings.TrimSpace(cells[i]); separator == '|' {
				cells[i] = emphasis.ReplaceAllString(cells[i], "$1$2")
			}
		}
		if r := (Row{Line: line, Cells: cells}); r.filled() > 0 && !r.isMarkdown() {
			rows = append(rows, r)
		}
	}
	return rows, nil
}

// emphasis is a cell of Markdown in bold, or as code.
var emphasis = regexp.MustCompile("^(?:\\*\\*([^*]+)\\*\\*|`([^`]+)`)$")

// quotedCell is how a spreadsheet copies a cell with a line break. It copies "Big" gun as it stands, so any other quote is text.
var quotedCell = regexp.MustCompile(`^"((?:[^"\t]|"")*)"(?:\t|\r?\n|$)`)

// splitTabs cuts cells as spreadsheets copy them. In a block the empty rows stay, so that a column with gaps lines up with its neighbours.
func splitTabs(text string, limit int, block bool) (rows []Row) {
	for line := 1; text != "" && len(rows) < limit; {
		r := Row{Line: line}
		for more := true; more; {
			cell, end := text, len(text)
			if at := strings.IndexAny(text, "\t\n"); at >= 0 {
				cell, end = text[:at], at+1
			}
			if strings.HasPrefix(text, `"`) {
				if m := quotedCell.FindStringSubmatch(text); m != nil {
					cell, end = strings.ReplaceAll(m[1], `""`, `"`), len(m[0])
				}
			}
			r.Cells, more = append(r.Cells, strings.TrimSpace(cell)), strings.HasSuffix(text[:end], "\t")
			line, text = line+strings.Count(text[:end], "\n"), text[end:]
		}
		if block || r.filled() > 0 && !r.isMarkdown() {
			rows = append(rows, r)
		}
	}
	return rows
}

// findSeparator picks the separator that finds a header or, failing that, cuts the most rows into an equal number of cells.
func findSeparator(text string) rune {
	best, named, most := ',', false, -1
	for _, separator := range separators {
		// What a wrong separator makes of quoted cells is no reason to stop.
		rows, _ := split(text, separator, headerDepth)
		h := findHeader(rows)
		if h.marked {
			return separator
		}
		if even := evenRows(rows); h.known && !named || h.known == named && even > most {
			best, named, most = separator, h.known, even
		}
	}
	return best
}

func evenRows(rows []Row) int {
	most, byWidth := 0, map[int]int{}
	for _, r := range rows {
		if len(r.Cells) > 1 {
			byWidth[len(r.Cells)]++
			most = max(most, byWidth[len(r.Cells)])
		}
	}
	return most
}

var markdownRule = regexp.MustCompile(`(?m)^[ |]*:?-+:? *\|[-:| ]*\r?$`)

// isTable reports whether pasted text has a header of its own, and is no mere block of cells.
func isTable(text string, separator rune) bool {
	rows, _ := split(text, separator, headerDepth)
	h := findHeader(rows)
	switch {
	case h.index < 0:
		return false
	case separator == '|' && markdownRule.MatchString(text), rows[h.index].filled() > 1 && slices.ContainsFunc(rows[h.index].Cells, isName):
		return true
	}
	// Words over columns of numbers could also be formulas, so they must be known words, or stand over all that a spreadsheet copied.
	header, body, overNumbers := rows[h.index], rows[h.index+1:], false
	for column, title := range header.Cells {
		overNumbers = overNumbers || title != "" && holdsNumbers(body, column)
	}
	return overNumbers && (h.known || separator == '\t' && h.index == 0 && header.filled() > 2 && len(body) > 1)
}
