package data

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"slices"

	"tickloom/graph/sheet"
	"tickloom/graph/sheet/workbook"
	"tickloom/internal/failure"
)

// A Format is a kind of file that holds the tables.
type Format struct {
	Extension, ContentType string
	Write                  func(*Tables) ([]byte, error)
}

var formats = []Format{
	{".json", "application/json", writeJSON},
	{".csv", "text/csv; charset=utf-8", writeCSV},
	{".xlsx", workbook.ContentType, writeWorkbook},
}

// FormatOf finds a format by a file's extension, with its dot and in lower case.
func FormatOf(extension string) (Format, error) {
	if i := slices.IndexFunc(formats, func(f Format) bool { return f.Extension == extension }); i >= 0 {
		return formats[i], nil
	}
	return Format{}, failure.New(failure.Invalid, "data is written as .json, .csv or .xlsx, not as %.40q", extension)
}

// writeJSON gives each row a line, so that a change is a small diff, and leaves out its empty cells.
// Numbers are strings, since they may have more digits or a greater exponent than a reader keeps.
func writeJSON(tables *Tables) ([]byte, error) {
	var file bytes.Buffer
	text := json.NewEncoder(&file)
	text.SetEscapeHTML(false)
	quote := func(before, s string) {
		file.WriteString(before)
		_ = text.Encode(s) // a buffer takes any string
		file.Truncate(file.Len() - 1)
	}
	afterFirst := func(i int, first, later string) string { return []string{first, later}[min(i, 1)] }
	for i, table := range tables.all() {
		quote(afterFirst(i, "{\n", ",\n"), table.Name)
		file.WriteString(": [")
		for r, row := range table.Rows {
			file.WriteString(afterFirst(r, "\n  {", ",\n  {"))
			written := 0
			for c, cell := range row {
				if cell != "" {
					quote(afterFirst(written, "", ", "), table.Columns[c])
					quote(": ", cell)
					written++
				}
			}
			file.WriteString("}")
		}
		file.WriteString(afterFirst(len(table.Rows), "]", "\n]"))
	}
	return append(file.Bytes(), "\n}\n"...), nil
}

// writeCSV makes one table of all, with every column that is used and a first that names each row's table.
func writeCSV(tables *Tables) ([]byte, error) {
	header := []string{"table", "world"}
	for _, table := range tables.all() {
		for _, column := range table.Columns {
			if len(table.Rows) > 0 && !slices.Contains(header, column) {
				header = append(header, column)
			}
		}
	}
	// Excel reads a file as UTF-8 only after a byte-order mark.
	file := bytes.NewBufferString("\ufeff")
	out := csv.NewWriter(file)
	_ = out.Write(header) // a buffer takes every write
	for _, table := range tables.all() {
		for _, row := range table.Rows {
			cells := make([]string, len(header))
			cells[0] = table.Name
			for c, cell := range row {
				cells[slices.Index(header, table.Columns[c])] = sheet.Defuse(cell)
			}
			_ = out.Write(cells)
		}
	}
	out.Flush()
	return file.Bytes(), nil
}

func writeWorkbook(tables *Tables) ([]byte, error) {
	var tabs []workbook.Tab
	for _, table := range tables.all() {
		if len(table.Rows) > 0 {
			tabs = append(tabs, workbook.Tab{Name: table.Name, Rows: append([][]string{table.Columns}, table.Rows...)})
		}
	}
	return workbook.Write(tabs)
}
