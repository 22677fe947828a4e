// Package workbook owns .xlsx files: it unpacks them into sheets of cells, and writes tables as sheets.
// It stands apart from package sheet so that the engines never link the library that it uses.
package workbook

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"tickloom/graph/formula"
)

// ContentType is the media type of a workbook.
const ContentType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

// A Tab is one sheet to be written. Its first row is its header.
type Tab struct {
	Name string
	Rows [][]string
}

// Write gives a workbook. No cell of it is a formula: a plain number that a spreadsheet
// can hold exactly is a number, and all else is text. Names are cut and numbered as Excel needs.
func Write(tabs []Tab) ([]byte, error) {
	file := excelize.NewFile()
	defer file.Close()
	bold, err := file.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err != nil {
		return nil, err
	}
	taken := map[string]bool{}
	for i, tab := range tabs {
		name := TabName(tab.Name)
		for n := 2; taken[formula.Fold(name)]; n++ {
			name = fmt.Sprintf("%s %d", shorten(TabName(tab.Name), excelize.MaxSheetNameLength-6), n)
		}
		taken[formula.Fold(name)] = true
		if i == 0 {
			err = file.SetSheetName(file.GetSheetName(0), name)
		} else {
			_, err = file.NewSheet(name)
		}
		if err == nil {
			err = writeRows(file, name, tab.Rows, bold)
		}
		if err != nil {
			return nil, fmt.Errorf("sheet %q: %w", name, err)
		}
	}
	written, err := file.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return written.Bytes(), nil
}

func writeRows(file *excelize.File, name string, rows [][]string, headerStyle int) error {
	stream, err := file.NewStreamWriter(name)
	if err != nil {
		return err
	}
	if len(rows) > 0 && len(rows[0]) > 0 {
		if err := stream.SetColWidth(1, len(rows[0]), 16); err != nil {
			return err
		}
	}
	for i, row := range rows {
		values := make([]any, len(row))
		for column, text := range row {
			switch {
			case len(text) > excelize.TotalCellChars && len(utf16.Encode([]rune(text))) > excelize.TotalCellChars:
				return fmt.Errorf("row %d has a cell of more than the %d characters that a workbook can hold", i+1, excelize.TotalCellChars)
			case i == 0:
				values[column] = excelize.Cell{StyleID: headerStyle, Value: text}
			case text != "":
				values[column] = valueOf(text)
			}
		}
		if err := stream.SetRow("A"+strconv.Itoa(i+1), values); err != nil {
			return err
		}
	}
	return stream.Flush()
}

// valueOf gives a number only if it would be read back as the same text. Spreadsheets keep 15 digits.
func valueOf(text string) any {
	value, err := strconv.ParseFloat(text, 64)
	digits, _, _ := strings.Cut(strings.Replace(text, ".", "", 1), "e")
	if err != nil || !strings.ContainsAny(text, "0123456789") || spell(value) != text || len(strings.Trim(digits, "-0")) > 15 {
		return text
	}
	return value
}

// spell writes a number with the fewest digits that tell it from any other that a spreadsheet could hold.
func spell(value float64) string {
	if size := max(value, -value); size == 0 || 1e-7 <= size && size < 1e21 {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return strings.NewReplacer("e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(value, 'e', -1, 64))
}

var notInName = regexp.MustCompile(`[:\\/?*\[\]\pC]`)

// TabName is the nearest to a name that Excel allows a sheet.
func TabName(name string) string {
	return cmp.Or(shorten(notInName.ReplaceAllString(name, " "), excelize.MaxSheetNameLength), "Table")
}

func shorten(name string, most int) string {
	units := utf16.Encode([]rune(strings.Trim(name, "' ")))
	return strings.Trim(string(utf16.Decode(units[:min(len(units), most)])), "' \ufffd")
}
