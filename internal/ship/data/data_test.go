package data

import (
	"encoding/csv"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"tickloom/examples"
	"tickloom/graph"
	"tickloom/internal/dev/sketch"
	"tickloom/internal/ship"
	"tickloom/sim"
	"tickloom/sim/num"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tablesOf(t *testing.T, project *graph.Project, levels int64) *Tables {
	return must(Of(t.Context(), must(ship.New(t.Context(), project, nil)), levels, func() {}))
}

// lines spells a table's rows without their world.
func lines(table Table) (all []string) {
	for _, row := range table.Rows {
		all = append(all, strings.TrimRight(strings.Join(row[1:], "|"), "|"))
	}
	return all
}

func expect(t *testing.T, table Table, want ...string) {
	t.Helper()
	if got := lines(table); !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", table.Name, got, want)
	}
}

const purse = "gold: resource name=Gold | initial=1e30\nwood: resource name=Wood | initial=1e30\np: parameter name=P | value=3\nn: variable name=K | initial=1\nv: variable name=V | type=bool\n"

func TestPricesAreWhatARunCharges(t *testing.T) {
	for _, item := range []string{
		"cost=15 | growth=1.15 | round=up", "cost=5 + P * n ^ 2", "cost=10 | growth=1.07 | owned=4\nm: modifier target=A | stat=cost | factor=0.5",
		"cost=1 + Wood.rate | produces=Wood | rate=2", "cost=7 * K\ns: start\nset: set variable=K | value=3\ns -> set",
	} {
		project := sketch.Project(purse + "a: generator name=A | currency=Gold | " + item)
		rows := tablesOf(t, project, 30).Prices.Rows
		s := must(sim.NewSession(t.Context(), must(ship.New(t.Context(), project, nil)).Program, sim.Options{}))
		for _, row := range rows {
			if err := s.Apply(sim.Command{Type: "buy", Item: "A"}); err != nil {
				t.Fatal(err)
			}
			paid := must(num.Parse("1e30")).Sub(must(num.Parse(s.State().Values["Gold"])))
			if paid.Sub(must(num.Parse(row[5]))).Abs().Cmp(must(num.Parse("0.1"))) > 0 {
				t.Fatalf("%s: %v, but a run has paid %s", item, row, paid)
			}
		}
		if len(rows) != 30 {
			t.Errorf("%s has %d prices", item, len(rows))
		}
	}
}

func TestAllIsWorkedOut(t *testing.T) {
	tables := tablesOf(t, sketch.Project(purse+`boat: generator name=Boat | currency=Gold | cost=10 * K | produces=Gold | rate=4 * P | cycle=3 | consumes=Wood | use=6
		x: extra target=Boat | resource=Wood | amount=2
		tiers: table name=Tiers | rows=name,needs/Sail,5
		tier: upgrade currency=Gold | cost=9 | target=Boat | factor=P | requires=target.owned >= row.needs * P
		tiers.rows -> tier.rows
		m: modifier target=Boat | stat=speed | factor=if(V, 2, 1) | label=Wind
		saw: recipe name=Saw | takes=Wood: P | gives=Gold: 2 | seconds=1min | max=1
		steps: table name=Steps | rows=name,price/a,3
		short: upgrade name=Short | currency=Gold | cost=Steps[n + 1].price | max=9
		up: prestige name=Up | gives=Wood | resets=Gold, Boat | gain=floor(sqrt(Gold.earned / (P + 1)))
		world later
		ore: resource name=Ore | cap=2 ^ 10`), 2)
	expect(t, tables.Prices, "Boat|1|Gold|10|10", "Boat|1|Wood|2|2", "Boat|2|Gold|10|20", "Boat|2|Wood|2|4", "Sail|1|Gold|9|9", "Saw|1|Wood|3|3", "Short|1|Gold|3|3")
	expect(t, tables.Rates, "Boat|makes|Gold|12|3|4", "Boat|uses|Wood|6|3|2")
	expect(t, tables.Effects, "Sail|Boat|output|3|multiply", "Wind|Boat|speed|1|multiply|if(V, 2, 1)")
	expect(t, tables.Unlocks, "Sail|upgrade|Boat.owned >= 15|Boat.owned|>=|15")
	expect(t, tables.Recipes, "Saw|takes|Wood|3|60|1", "Saw|gives|Gold|2|60|1")
	expect(t, tables.Prestige, "Up|Wood|Gold, Boat|floor(sqrt(Gold.earned / 4))")
	expect(t, tables.Resources, "Gold|1"+strings.Repeat("0", 30), "Wood|1"+strings.Repeat("0", 30), "Ore|0|1024")
	expect(t, tables.Notes, "Boat|its prices are those at the start, and change with 10 * K", "Short|level 2 has no price: the table Steps has no row 2; its rows are 1 to 1")
}

func TestConditionsReadBackAsFormulas(t *testing.T) {
	for typed, want := range map[string][]string{
		"10 * P <= Gold":                       {"Gold >= 30"},
		"V and (K > 1 or not V) and time > 1h": {"V", "K > 1 or not V", "time > 3600"},
		"not (V and K = 2)":                    {"not (V and K = 2)"},
		"P > 5 and V":                          {"false"},
		"P < 5 or V":                           nil,
		"K - (Gold - 1) / (2 * K) != 0":        {"K - (Gold - 1) / (2 * K) != 0"},
		"(-2) ^ K > (K ^ 2) ^ Gold":            {"(-2) ^ K > (K ^ 2) ^ Gold"},
		"max(Gold, Wood) > if(V, 1, K)":        {"max(Gold, Wood) > if(V, 1, K)"},
		"Gold > 1 / (P - 3)":                   {"?"},
	} {
		var got []string
		for _, row := range tablesOf(t, sketch.Project(purse+"u: upgrade name=U | currency=Gold | requires="+typed), 1).Unlocks.Rows {
			got = append(got, row[3])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s reads as %q", typed, got)
		}
	}
}

func TestEveryExampleIsWrittenInEveryFormat(t *testing.T) {
	for _, example := range examples.All() {
		tables, rows := tablesOf(t, must(example.Project()), 3), 0
		var read map[string][]map[string]string
		if err := json.Unmarshal(must(writeJSON(tables)), &read); err != nil {
			t.Fatal(err)
		}
		for _, table := range tables.all() {
			rows += len(read[table.Name])
			if slices.ContainsFunc(table.Rows, func(row []string) bool { return len(row) != len(table.Columns) }) || len(read[table.Name]) != len(table.Rows) {
				t.Errorf("%s: the table %s is ragged", example.ID, table.Name)
			}
		}
		if records := must(csv.NewReader(strings.NewReader(string(must(writeCSV(tables))))).ReadAll()); len(records) != rows+1 {
			t.Errorf("%s: the CSV has %d lines for %d rows", example.ID, len(records), rows)
		}
		if book := must(writeWorkbook(tables)); !strings.HasPrefix(string(book), "PK") {
			t.Errorf("%s: the workbook is no archive", example.ID)
		}
	}
}

func TestANameStaysTextAndTooManyPricesAreRefused(t *testing.T) {
	project := sketch.Project(purse + "a: generator name==1+1 | currency=Gold")
	if file := string(must(writeCSV(tablesOf(t, project, 1)))); !strings.Contains(file, ",'=1+1,") || strings.Contains(file, ",=") {
		t.Errorf("a spreadsheet would work a name out:\n%s", file)
	}
	if _, err := Of(t.Context(), must(ship.New(t.Context(), project, nil)), 1<<62, func() {}); err == nil || !strings.Contains(err.Error(), "fewer levels") {
		t.Errorf("got %v", err)
	}
}
