package sheet

import (
	"encoding/csv"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

var clean = [][]string{{"name", "cost", "rate"}, {"Café", "15", "0.1"}, {"Farm", "1100", "8"}, {"Bank", "1400000", "1400.5"}}

const cleanFile = "name,cost,rate\nCafé,15,0.1\nFarm,1100,8\nBank,1400000,1400.5\n"

func TestFilesAsPeopleSaveThem(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(cleanFile, ",", "\t"))
	for name, file := range map[string]string{
		"clean":             cleanFile,
		"byte-order mark":   "\ufeff" + strings.ReplaceAll(cleanFile, "\n", "\r\n"),
		"carriage returns":  strings.ReplaceAll(cleanFile, "\n", "\r"),
		"UTF-16":            wide,
		"spaces":            strings.ReplaceAll(cleanFile, ",", " , "),
		"title":             "Costs, second draft\nSaved,2026\n\n" + cleanFile,
		"margins":           ",,,,\n,Costs,,,\n,name,cost,rate,\n,Café,15,0.1,\n,,,,\n,Farm,1100,8,\n\n,Bank,1400000,1400.5,\n",
		"repeated header":   strings.Replace(cleanFile, "Farm", "name,cost,rate\nFarm", 1),
		"totals":            cleanFile + "Total,1401115,1408.6\n",
		"units":             strings.Replace(cleanFile, "Café", ",$,-\nCafé", 1),
		"units in words":    strings.Replace(cleanFile, "Café", "(text),gold,1/s\nCafé", 1),
		"fenced":            "```csv\n" + cleanFile + "```\n",
		"Markdown":          "| name | cost | rate |\n|---|--:|:-:|\n| Café | 15 | 0.1 |\n| Farm | 1100 | 8 |\n| Bank | 1400000 | 1400.5 |\n",
		"German":            "sep=;\nname;cost;rate\nCafé;15;0,1\nFarm;1.100;8\nBank;1.400.000;1.400,5\n",
		"French":            "name;cost;rate\nCafé;15 €;0,1\nFarm;1\u202f100 €;8\nBank;1\u00a0400\u00a0000 €;1 400,5\n",
		"Swiss":             "name;cost;rate\nCafé;15;.1\nFarm;1'100;8\nBank;1’400’000;1'400.5\n",
		"American":          "name,cost,rate\nCafé,$15,10%\nFarm,\"$1,100\",800%\nBank,\"$1,400,000\",\"1,400.5\"\n",
		"Indian, from tabs": "name\tcost\trate\nCafé\t=15\t0.1\nFarm\t1,100\t+8\nBank\t14,00,000\t1,400.5",
	} {
		for _, pasted := range []bool{false, true} {
			table, err := Read([]byte(file), Options{Pasted: pasted})
			if err != nil || !table.Header || table.Question != nil || !reflect.DeepEqual(table.Rows, clean) {
				t.Errorf("%s (pasted: %v) gives %+v, %v", name, pasted, table, err)
			}
		}
	}
}

func TestTitleIsNoted(t *testing.T) {
	table, err := Read([]byte("Boosts\ntarget;factor\nFarm;2\n"), Options{})
	want := &Table{Header: true, Rows: [][]string{{"target", "factor"}, {"Farm", "2"}}, Notes: []string{"Line 1, above the header, is left out: Boosts"}}
	if err != nil || !reflect.DeepEqual(table, want) {
		t.Errorf("got %+v, %v", table, err)
	}
}

func TestOnlyUnitsAreTakenForUnits(t *testing.T) {
	for file, rows := range map[string]int{
		"name,cost\nCursor,Base\nFarm,5\n":    3,
		"target,factor\n,Boost\nFarm,2\n":     3,
		"name,rate\n,Upkeep\n,5\n":            3,
		"target,factor\n,per level\nFarm,2\n": 2,
	} {
		if table, err := Read([]byte(file), Options{}); err != nil || len(table.Rows) != rows || len(table.Notes) != 3-rows {
			t.Errorf("%q gives %+v, %v", file, table, err)
		}
	}
}

// FuzzRead holds a table that is read to being written so that it reads back the same.
func FuzzRead(f *testing.F) {
	f.Add([]byte(cleanFile), false)
	f.Add([]byte("Costs\nname;cost\n;$\nFarm;1.400,5\nTotal;(3)\n"), true)
	f.Fuzz(func(t *testing.T, file []byte, pasted bool) {
		table, err := Read(file, Options{Pasted: pasted})
		if err != nil || !table.Header {
			return
		}
		if again, err := Read(Write(table.Rows), Options{}); err != nil || !reflect.DeepEqual(again.Rows, table.Rows) {
			t.Fatalf("%q reads back as %#v, %v", table.Rows, again, err)
		}
	})
}

func TestAmbiguousNumbersAsk(t *testing.T) {
	for _, c := range []struct {
		file string
		want Question
	}{
		{"name;cost\nFarm;1.100\nMine;12.000\n", Question{Count: 2, Line: 2, Cell: "1.100", Point: "1.100", Comma: "1100"}},
		{"name,cost\nFarm,\"1,100\"\n", Question{Count: 1, Line: 2, Cell: "1,100", Point: "1100", Comma: "1.100"}},
		{"name\tcost\nFarm\t1,100\nA\t1.5\nB\t2,5\n", Question{Count: 1, Line: 2, Cell: "1,100", Point: "1100", Comma: "1.100"}},
	} {
		for answer, value := range map[string]string{"": c.want.Cell, ".": c.want.Point, ",": c.want.Comma} {
			table, err := Read([]byte(c.file), Options{Decimal: answer})
			if err != nil || table.Rows[1][1] != value || (table.Question != nil) != (answer == "") || answer == "" && *table.Question != c.want {
				t.Errorf("%q with answer %q gives %+v, %v", c.file, answer, table, err)
			}
		}
	}
}

func TestPastedBlock(t *testing.T) {
	table, err := Read([]byte("1,40E+06\tFarm, Mine\r\n\r\n−2,5M\tmin(1,2)\r\n\t\r\n1e309\r\n(47.5)\t１２-"), Options{Pasted: true})
	want := [][]string{{"1.40e6", "Farm, Mine"}, {"", ""}, {"-2.5M", "min(1,2)"}, {"", ""}, {"1e309", ""}, {"-47.5", "-12"}}
	if err != nil || table.Header || !reflect.DeepEqual(table.Rows, want) {
		t.Errorf("got %+v, %v", table, err)
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for file, want := range map[string]string{
		"\n\n":                          "no cells",
		"name,cost\nCaf\xe9,1\n":        "UTF-8",
		"PK\x03\x04\x00":                "UTF-8",
		"Farm,15\nMine,100\n":           "line 1 must name the columns",
		"name,rate\nFarm,0,1\n":         `line 2 has "1" in column 3`,
		"name,rate\n\"Farm,1\nMine,2\n": "line 2 has a stray or unclosed",
		"name,cost\n" + strings.Repeat("a,1\n", MaxRows+1): "at most 10000 rows",
		"name" + strings.Repeat(",a", MaxColumns):          "at most 200 columns",
	} {
		if _, err := Read([]byte(file), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %q", file, err, want)
		}
	}
	if table, err := Read([]byte("name,cost\n"+strings.Repeat("a,1\n", MaxRows)), Options{}); err != nil || len(table.Rows) != MaxRows+1 {
		t.Errorf("a full table is refused: %v", err)
	}
}

func TestCleanTablesAreWrittenPlainly(t *testing.T) {
	if got := string(Write(clean)); got != "\ufeff"+cleanFile {
		t.Errorf("got %q", got)
	}
}

func TestWrittenTablesAreSafeAndReadBack(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"name", "cost", "=", "+", "-", "@", "'", `"`, ",", ";", "|", "\t", "\n", "\r", " ", "1", "100", ".", "E+0", "%", "é", "sep=", "Total", "(", ")", "```", ":--"})
	cell := rapid.Map(rapid.SliceOfN(pieces, 0, 4), func(p []string) string { return strings.TrimSpace(strings.Join(p, "")) })
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(1, 4).Draw(t, "width")
		rows := rapid.SliceOfN(rapid.SliceOfN(cell, width, width), 1, 5).Draw(t, "rows")
		file := Write(rows)
		table, err := Read(file, Options{})
		if err != nil || table.Question != nil || !reflect.DeepEqual(table.Rows, rows) {
			t.Fatalf("%q reads back as %#v, %v", file, table, err)
		}
		records, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(file), "\ufeff"))).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		for _, written := range slices.Concat(records...) {
			for part := range strings.FieldsFuncSeq(written, func(r rune) bool { return strings.ContainsRune(";\t\r\n", r) }) {
				if strings.ContainsAny(part[:1], "=+-@") && !isNumber(part) {
					t.Fatalf("a spreadsheet would run %q in %q", part, file)
				}
			}
		}
	})
}
