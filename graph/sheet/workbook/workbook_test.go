package workbook

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"tickloom/graph/sheet"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestWrittenCellsStayWhatTheyAre(t *testing.T) {
	rows := [][]string{{"=name", "2"}, {"=1+1", "1.125"}, {"007", "-5"}, {"1e309", "12345678901234567"}, {"@x", "1e21"}, {"NaN", "0.10"}}
	written := must(Write([]Tab{{"a/b: " + strings.Repeat("x", 40), rows}, {"A/B: " + strings.Repeat("x", 50), rows[:1]}, {"", rows[:1]}}))
	sheets := must(Read(written))
	var names []string
	for _, s := range sheets {
		names = append(names, s.Name)
	}
	if got := strings.Join(names, ","); got != "a b  "+strings.Repeat("x", 26)+",A B  "+strings.Repeat("x", 20)+" 2,Table" {
		t.Errorf("the sheets are %s", got)
	}
	numbers := map[string]bool{"1.125": true, "-5": true, "1e21": true}
	for i, row := range sheets[0].Rows {
		if !reflect.DeepEqual(row.Cells, rows[i]) || row.Typed[0] || row.Typed[1] != numbers[rows[i][1]] {
			t.Errorf("%q reads back as %+v", rows[i], row)
		}
	}
	if formula := must(must(excelize.OpenReader(bytes.NewReader(written))).GetCellFormula(names[0], "A2")); formula != "" {
		t.Errorf("a cell is the formula %s", formula)
	}
}

func TestFormatsKeepTheirMeaning(t *testing.T) {
	for code, want := range map[string]string{
		"0.0": "0.0625", `0.0,,"M"`: "0.0625", `0" days"`: "0.0625", `0"%"`: "0.0625", "[Red]General": "0.0625", `[$-412]#,##0\ \s`: "0.0625", "0.00E+00": "0.0625",
		"0%": "6.25%", `\+0%;\-0%`: "+6.25%", "[h]:mm:ss": "5400s", "mm:ss.0": "5400s", "[mm]": "5400s", "d-mmm": "Dec 30, 1899",
	} {
		if got := classify(&excelize.Style{CustomNumFmt: &code}).spell(0.0625); got != want {
			t.Errorf("%s gives %s, want %s", code, got, want)
		}
	}
}

// with gives a workbook of one sheet, in which one part is replaced.
func with(name, content string) []byte {
	plain := must(Write([]Tab{{"A", [][]string{{"name"}}}}))
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, part := range must(zip.NewReader(bytes.NewReader(plain), int64(len(plain)))).File {
		if part.Name != name {
			must(io.Copy(must(archive.Create(part.Name)), must(part.Open())))
		}
	}
	must(io.WriteString(must(archive.Create(name)), content))
	_ = archive.Close()
	return file.Bytes()
}

const firstSheet = "xl/worksheets/sheet1.xml"

func withRows(rows string) []byte {
	return with(firstSheet, "<worksheet><sheetData>"+rows+"</sheetData></worksheet>")
}

func TestBadWorkbooksAreRefusedInLittleMemory(t *testing.T) {
	var locked bytes.Buffer
	if err := excelize.NewFile().Write(&locked, excelize.Options{Password: "secret"}); err != nil {
		t.Fatal(err)
	}
	const one = `<row><c><v>1</v></c></row>`
	whole := withRows(one)
	for _, c := range []struct {
		file []byte
		want string
	}{
		{locked.Bytes(), "has a password"},
		{whole[:len(whole)/2], "damaged"},
		{with(firstSheet, "<worksheet><sheetData>"+one+"<row><c>"), "damaged"},
		{withRows(`<row><c r="?"><v>1</v></c></row>`), "damaged"},
		{with("xl/media/a.png", strings.Repeat(" ", MaxUnpacked)), "more than 64 MB"},
		{with("xl/sharedStrings.xml", "<sst>"+strings.Repeat("<si/>", mostElements)+"</sst>"), "holds more"},
		{with("xl/sharedStrings.xml", "<sst><si><t>"+strings.Repeat("x", longestText+1)+"</t></si></sst>"), "holds more"},
		{withRows(strings.Repeat(one, sheet.MostRows)), "at most 10000 rows"},
		{withRows(`<row><c r="XFD1"><v>1</v></c></row>`), "at most 200 columns"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		sheets, err := Read(c.file)
		runtime.ReadMemStats(&after)
		if err == nil {
			_, err = sheets[0].Lay()
		}
		if spent := (after.TotalAlloc - before.TotalAlloc) >> 20; err == nil || !strings.Contains(err.Error(), c.want) || spent > 200 {
			t.Errorf("got %v after %d MB, want %q", err, spent, c.want)
		}
	}
}

func TestFormattingToTheSheetsEdgeIsNoCell(t *testing.T) {
	rows := `<row r="2"><c r="B2"><v>1</v></c><c r="C2"><f>B2*2</f></c><c r="D2" t="b"><v>1</v></c><c r="XFD2" s="1"/></row><row r="1048576"><c r="XFD1048576" s="1"/></row>`
	s := must(Read(withRows(rows)))[0]
	if got := fmt.Sprint(s.Rows, len(s.Notes)); got != "[{2 [ 1 =B2*2 true] [false true false false]}] 1" {
		t.Errorf("got %s", got)
	}
}

func TestHiddenRowsAreReadWithANote(t *testing.T) {
	file := must(excelize.OpenReader(bytes.NewReader(must(Write([]Tab{{"A", [][]string{{"name"}, {"Hut"}, {"Casino"}, {"Mine"}}}})))))
	if err := file.SetRowVisible("A", 3, false); err != nil {
		t.Fatal(err)
	}
	if s := must(Read(must(file.WriteToBuffer()).Bytes()))[0]; len(s.Rows) != 4 || !strings.Contains(fmt.Sprint(s.Notes), "line 3") {
		t.Errorf("got %+v", s)
	}
}
