package sheet

import (
	"encoding/csv"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

// read takes a text through every step.
func read(data []byte, pasted bool, answers Answers) (*Table, *Layout, error) {
	s, err := Split(data, answers.Encoding, pasted)
	if err != nil {
		return nil, nil, err
	}
	if len(s.Tables()) > 1 {
		return nil, nil, errors.New("several tables")
	}
	layout, err := s.Lay()
	if err != nil {
		return nil, nil, err
	}
	return layout.Read(nil, answers), layout, nil
}

var clean = [][]string{{"name", "cost", "rate"}, {"Café", "15", "0.1"}, {"Farm", "1100", "8"}, {"Bank", "1400000", "1400.5"}}

const cleanFile = "name,cost,rate\nCafé,15,0.1\nFarm,1100,8\nBank,1400000,1400.5\n"

func TestFilesAsPeopleSaveThem(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(cleanFile, ",", "\t"))
	for name, file := range map[string]string{
		"clean":                 cleanFile,
		"byte-order mark":       "\ufeff" + strings.ReplaceAll(cleanFile, "\n", "\r\n"),
		"carriage returns":      strings.ReplaceAll(cleanFile, "\n", "\r"),
		"UTF-16":                wide,
		"spaces":                strings.ReplaceAll(cleanFile, ",", " , "),
		"title":                 "Costs, second draft\nSaved,2026\n\n" + cleanFile,
		"margins":               ",,,,\n,Costs,,,\n,name,cost,rate,\n,Café,15,0.1,\n,,,,\n,Farm,1100,8,\n\n,Bank,1400000,1400.5,\n",
		"repeated header":       strings.Replace(cleanFile, "Farm", "name,cost,rate\nFarm", 1),
		"totals":                cleanFile + "Total,1401115,1408.6\n",
		"units":                 strings.Replace(cleanFile, "Café", ",$,-\nCafé", 1),
		"units in words":        strings.Replace(cleanFile, "Café", "(text),gold,1/s\nCafé", 1),
		"types and captions":    strings.Replace(cleanFile, "Café", "string,int,float\n이름,가격,초당\nCafé", 1),
		"comments":              "// draft 2\n" + strings.Replace(cleanFile, "Farm", "# was 900, too cheap, see notes, twice\nLate game,,\nFarm", 1),
		"Swedish and Brazilian": "name;cost;rate\nCafé;15 kr;0,1/s\nFarm;1 100 kr;x8\nBank;R$ 1.400.000;R$ 1.400,5\n",
		"fenced":                "```csv\n" + cleanFile + "```\n",
		"Markdown":              "| name | cost | rate |\n|---|--:|:-:|\n| Café | 15 | 0.1 |\n| Farm | 1100 | 8 |\n| Bank | 1400000 | 1400.5 |\n",
		"German":                "sep=;\nname;cost;rate\nCafé;15;0,1\nFarm;1.100;8\nBank;1.400.000;1.400,5\n",
		"French":                "name;cost;rate\nCafé;15 €;0,1\nFarm;1\u202f100 €;8\nBank;1\u00a0400\u00a0000 €;1 400,5\n",
		"Swiss":                 "name;cost;rate\nCafé;15;.1\nFarm;1'100;8\nBank;1’400’000;1'400.5\n",
		"American":              "name,cost,rate\nCafé,$15,10%\nFarm,\"$1,100\",800%\nBank,\"$1,400,000\",\"1,400.5\"\n",
		"Indian, from tabs":     "name\tcost\trate\nCafé\t=15\t0.1\nFarm\t1,100\t+8\nBank\t14,00,000\t1,400.5",
	} {
		for _, pasted := range []bool{false, true} {
			table, _, err := read([]byte(file), pasted, Answers{})
			if err != nil || len(table.Questions) > 0 || !reflect.DeepEqual(table.Rows, clean) {
				t.Errorf("%s (pasted: %v) gives %+v, %v", name, pasted, table, err)
			}
		}
	}
}

func TestTitleIsNoted(t *testing.T) {
	table, _, err := read([]byte("Boosts\ntarget;factor\nFarm;2\n"), false, Answers{})
	want := &Table{Questions: []Question{}, Rows: [][]string{{"target", "factor"}, {"Farm", "2"}}, Notes: []string{"Line 1, above the header, is left out: Boosts"}}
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
		if table, _, err := read([]byte(file), false, Answers{}); err != nil || len(table.Rows) != rows || len(table.Notes) != 3-rows {
			t.Errorf("%q gives %+v, %v", file, table, err)
		}
	}
}

// FuzzRead holds a table that is read to being written so that it reads back the same.
func FuzzRead(f *testing.F) {
	f.Add([]byte(cleanFile), false)
	f.Add([]byte("Costs\nname;cost\n;$\nFarm;1.400,5\nTotal;(3)\n"), true)
	f.Fuzz(func(t *testing.T, file []byte, pasted bool) {
		table, layout, err := read(file, pasted, Answers{})
		if err != nil || layout.Header == nil {
			return
		}
		if again, _, err := read(Write(table.Rows), false, Answers{}); err != nil || !reflect.DeepEqual(again.Rows, table.Rows) {
			t.Fatalf("%q reads back as %#v, %v", table.Rows, again, err)
		}
	})
}

func TestAmbiguousNumbersAsk(t *testing.T) {
	for file, values := range map[string][3]string{
		"name;cost\nFarm;1.100\nMine;12.000\n":            {"1.100", "1.100", "1100"},
		"name,cost\nFarm,\"1,100\"\n":                     {"1,100", "1100", "1.100"},
		"name\tcost\nFarm\t1,100\nA\t1.5\nB\t2,5\n":       {"1,100", "1100", "1.100"},
		"name;cost;levels\nFarm;1,500;1,2\nMine;10;0,5\n": {"1,500", "1500", "1.500"},
		"name\tgrowth\tlevels\nFarm\t1.125\t1,2\n":        {"1.125", "1.125", "1125"},
	} {
		for i, answer := range []string{"", ".", ","} {
			table, _, err := read([]byte(file), false, Answers{Decimal: answer})
			if err != nil || table.Rows[1][1] != values[i] || len(table.Questions) != 1 || !strings.Contains(table.Questions[0].Text, values[0]+" on line 2") {
				t.Errorf("%q with answer %q gives %+v, %v", file, answer, table, err)
			}
		}
	}
}

func TestCells(t *testing.T) {
	for column, want := range map[string]string{
		"$ (15.00)/$-/(3 €)/₩500":      "-15.00/0/-3/500",
		"R$ 1.500,00/1 500 kr/2,5 Mio": "1500.00/1500/2.5M",
		"3.5 million/4.2qa/1.5만/2억원":   "3.5 million/4.2Qa/1.5만/2억",
		"1h 15m/0:00:30/10m":           "1h 15m/0:00:30/10min",
		"5k/10m/2b":                    "5k/10M/2B",
		"10m/2ba/50xp":                 "10m/2ba/50xp",
		"7aa/2ba":                      "7aa/2e93",
		"15%/+20%/-5%/x3/2×":           "0.15/+20%/-5%/3/2",
		"$5|$1,500.5/a || b":           "5|1500.5/a || b",
		"1-3/2~6":                      "1 to 3/2 to 6",
		"1-1/1-2":                      "1-1/1-2",
	} {
		table, _, err := read([]byte("name\tx\nA\t"+strings.ReplaceAll(column, "/", "\nA\t")), false, Answers{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, row := range table.Rows[1:] {
			got = append(got, row[1])
		}
		if strings.Join(got, "/") != want {
			t.Errorf("%s gives %q, want %s", column, got, want)
		}
	}
}

func TestPastedBlock(t *testing.T) {
	table, layout, err := read([]byte("1,40E+06\tFarm, Mine\r\n\r\n−2,5M\tmin(1,2)\r\n\t\r\n1e309\r\n(47.5)\t１２-\n\"Big\t\"two\nlines\"\n12\"\t"), true, Answers{})
	want := [][]string{{"1.40e6", "Farm, Mine"}, {"", ""}, {"-2.5M", "min(1,2)"}, {"", ""}, {"1e309", ""}, {"-47.5", "-12"}, {`"Big`, "two\nlines"}, {`12"`, ""}}
	if err != nil || layout.Header != nil || !reflect.DeepEqual(table.Rows, want) {
		t.Errorf("got %+v, %v", table, err)
	}
}

func TestPastedHeaders(t *testing.T) {
	for text, want := range map[string]bool{
		"Building\tPrice\nTent\t25":             true,
		"Foo\tBar\tBaz\nTent\t25\t1\nHut\t3\t4": true,
		"| Foo | Bar |\n|--|--|\n| a | b |":     true,
		"Farm\tBase\nMine\t5":                   false,
		"Tent\t25\nBarn\t400":                   false,
		"Gold\n5\n6":                            false,
	} {
		if _, layout, err := read([]byte(text), true, Answers{}); err != nil || (layout.Header != nil) != want {
			t.Errorf("%q: %+v, %v", text, layout, err)
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for file, want := range map[string]string{
		"\n\n":                   "no cells",
		"name,cost\nCaf\xe9,1\n": "UTF-8",
		strings.Repeat(",", MostRows*MaxColumns+1): "more cells",
		"PK\x03\x04\x00":                                   "UTF-8",
		"name,rate\nFarm,0,1\n":                            `line 2 has "1" in column 3`,
		"name,rate\n\"Farm,1\nMine,2\n":                    "line 2 has a stray or unclosed",
		"name,cost\n" + strings.Repeat("a,1\n", MaxRows+1): "at most 10000 rows",
		"name" + strings.Repeat(",a", MaxColumns):          "at most 200 columns",
	} {
		if _, _, err := read([]byte(file), false, Answers{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %q", file, err, want)
		}
	}
	if table, _, err := read([]byte("name,cost\n"+strings.Repeat("a,1\n", MaxRows)), false, Answers{}); err != nil || len(table.Rows) != MaxRows+1 {
		t.Errorf("a full table is refused: %v", err)
	}
}

func TestCleanTablesAreWrittenPlainly(t *testing.T) {
	if got := string(Write(clean)); got != "\ufeff"+cleanFile {
		t.Errorf("got %q", got)
	}
}

func TestWrittenTablesAreSafeAndReadBack(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"name", "cost", "=", "+", "-", "@", "'", `"`, ",", ";", "|", "\t", "\n", "\r", " ", "1", "100", ".", "E+0", "%", "é", "sep=", "Total", "(", ")", "```", ":--", "#", "int", "m", "x", "/", "이름"})
	cell := rapid.Map(rapid.SliceOfN(pieces, 0, 4), func(p []string) string { return strings.TrimSpace(strings.Join(p, "")) })
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(1, 4).Draw(t, "width")
		rows := rapid.SliceOfN(rapid.SliceOfN(cell, width, width), 1, 5).Draw(t, "rows")
		file := Write(rows)
		table, _, err := read(file, false, Answers{})
		if err != nil || len(table.Questions) > 0 || !reflect.DeepEqual(table.Rows, rows) {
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
