// Package intake owns taking a studio's spreadsheet into a project, for the page and the command line alike:
// which sheet goes to which table, which column fills which input, what differs, and the project that a workbook suggests.
package intake

import (
	"path"
	"slices"
	"strings"

	"tickloom/graph"
	"tickloom/graph/formula"
	"tickloom/graph/sheet"
	"tickloom/graph/sheet/workbook"
	"tickloom/internal/failure"
)

// A File is a workbook, a CSV file or pasted cells.
type File struct {
	// Name is without its folder and its extension.
	Name string
	// Sheets has one for each table that was found. There is none until the encoding is known.
	Sheets []*sheet.Sheet
	// Questions are about the file as a whole.
	Questions []sheet.Question
}

// Open reads a file, which is what it holds, whatever its name. Pasted cells have no name.
func Open(name string, data []byte, answers sheet.Answers) (*File, error) {
	base := path.Base(strings.ReplaceAll(name, `\`, "/"))
	f := &File{Name: strings.TrimSuffix(base, path.Ext(base)), Questions: []sheet.Question{}}
	if len(data) > graph.MaxFileSize {
		return nil, failure.New(failure.TooLarge, "a file may have at most %d MB", graph.MaxFileSize>>20)
	}
	var sheets []*sheet.Sheet
	var err error
	if workbook.Is(data) {
		sheets, err = workbook.Read(data)
	} else {
		if question := sheet.AskEncoding(data, answers); question != nil {
			if f.Questions = append(f.Questions, *question); question.Answer == "" {
				return f, nil
			}
		}
		sheets = make([]*sheet.Sheet, 1)
		if sheets[0], err = sheet.Split(data, answers.Encoding, name == ""); err == nil {
			sheets[0].Name = f.Name
		}
	}
	if err != nil {
		return nil, failure.Because(failure.Invalid, err)
	}
	for _, s := range sheets {
		if len(s.Rows) > 0 || s.Err != nil {
			f.Sheets = append(f.Sheets, s.Tables()...)
		}
	}
	if len(f.Sheets) == 0 {
		return nil, failure.New(failure.Invalid, "there are no cells in it")
	}
	if len(f.Sheets) > workbook.MaxSheets {
		return nil, failure.New(failure.Invalid, "a file may hold at most %d tables", workbook.MaxSheets)
	}
	return f, nil
}

// SheetNamed finds the sheet that is named like a table, or gives -1.
func (f *File) SheetNamed(table string) int {
	return slices.IndexFunc(f.Sheets, func(s *sheet.Sheet) bool { return table != "" && nameKey(s.Name) == nameKey(table) })
}

// nameKey is alike for a table's name, and for that name as a sheet or a file must spell it.
func nameKey(name string) string {
	return formula.Fold(strings.NewReplacer("_", " ", "-", " ").Replace(workbook.TabName(name)))
}

// Unanswered lists the questions that still lack an answer.
func Unanswered(questions []sheet.Question) []sheet.Question {
	return slices.DeleteFunc(slices.Clone(questions), func(q sheet.Question) bool {
		return q.Answer != "" && (q.Option == "encoding" || slices.ContainsFunc(q.Choices, func(c sheet.Choice) bool { return c.Value == q.Answer }))
	})
}
