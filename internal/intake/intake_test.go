package intake

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"tickloom/graph"
	"tickloom/graph/sheet"
	"tickloom/internal/balance/headless"
	"tickloom/internal/dev/sketch"
	"tickloom/internal/limit/cores"
	"tickloom/nodes"
	"tickloom/sim"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func want(t *testing.T, what string, got, wanted any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(wanted) {
		t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

// open reads a file of testdata, and a .tsv as a paste.
func open(name string, answers sheet.Answers) *File {
	data := must(os.ReadFile("testdata/" + name))
	if strings.HasSuffix(name, ".tsv") {
		name = ""
	}
	return must(Open(name, data, answers))
}

// shop is a table wired to a definition.
func shop(definition string) Table {
	return Tables(sketch.Project("gold: resource name=Gold\ndig: income name=Dig | resource=Gold | rate=1\nt: table name=Shop\nd: " + definition + "\nt.rows -> d.rows"))[0]
}

const generator, upgrade = "generator currency=Gold | produces=Gold | growth=1.15", "upgrade currency=Gold"

// values works out formulas in a project's world, as it is made.
func values(p *graph.Project, formulas string) string {
	var got []string
	for _, g := range p.Graphs {
		if g.Profile != graph.WorldProfile {
			continue
		}
		g.Nodes = append(g.Nodes, &graph.Node{ID: "probe", Type: "data.formula", Values: map[string]string{"formula": "0"}})
		for text := range strings.SplitSeq(formulas, "; ") {
			value, problems := nodes.Preview(p, g.ID, "probe", "formula", text)
			if len(problems) > 0 {
				value = problems[0].Message
			}
			got = append(got, value)
		}
	}
	return strings.Join(got, "; ")
}

func TestSheetsAsStudiosKeepThem(t *testing.T) {
	for _, c := range []struct {
		file, definition, formulas, values string
		notes                              int
		answers                            sheet.Answers
	}{
		{"columns-unmatched.csv", generator + " | owned=1", "Barn.price; Tent.output; Barn.BaseCost", "400; 2; 400", 0, sheet.Answers{}},
		{"name-from-column.csv", generator, "Barn.price; Shop[Tent].cost", "400; 25", 0, sheet.Answers{}},
		{"blank-first-header.csv", generator, "Tent.price", "25", 0, sheet.Answers{}},
		{"type-row.csv", generator + " | owned=1", "count(Shop); Tent.price; Tent.output", "1; 25; 2", 1, sheet.Answers{}},
		{"caption-row.csv", generator, "count(Shop); 천막.price", "1; 25", 1, sheet.Answers{}},
		{"comment-rows.csv", generator, "count(Shop); Barn.price", "2; 400", 2, sheet.Answers{}},
		{"total-row.csv", generator, "count(Shop); Treasury.price", "2; 120", 1, sheet.Answers{}},
		{"level-rows.csv", generator, "count(Shop); Tent.price", "1; 25", 1, sheet.Answers{}},
		{"step-list.csv", upgrade, "count(Shop); Tent.price", "1; 5", 0, sheet.Answers{}},
		{"suffixes.csv", generator, "Tent.price = 3.5e6; Barn.price = 4.2e15; Keep.price = 7e15; Tent.cycle; Barn.cycle; Keep.cycle", "true; true; true; 7200; 4500; 45", 0, sheet.Answers{}},
		{"percent-factor.csv", upgrade, "Whetstone.price", "0", 0, sheet.Answers{}},
		{"range-cell.csv", generator + " | owned=1", "Tent.output", "4", 0, sheet.Answers{Range: "middle"}},
		{"stray-comma.tsv", generator, "Treasury.price; Bank.price", "1500; 20000", 0, sheet.Answers{Decimal: "."}},
		{"leading-quote.tsv", generator, `count(Shop); ["Big" gun].price`, "3; 15", 0, sheet.Answers{}},
	} {
		table, s := shop(c.definition), open(c.file, c.answers).Sheets[0]
		want(t, c.file+" asks", len(Unanswered(must(table.Read(s, Choices{})).Questions)) > 0, c.answers != sheet.Answers{})
		r := must(table.Read(s, Choices{Answers: c.answers}))
		want(t, c.file+" notes", len(r.Notes), c.notes)

		// The page makes the edits, and the command line the change itself.
		document := must(graph.NewDocument(table.Project))
		must(graph.Apply(document, nodes.Catalogue(), r.Edits))
		edited := document.Project().Encode()
		table.Apply(r)
		want(t, c.file+" edited", string(edited), string(table.Project.Encode()))
		want(t, c.file+" problems", nodes.Check(table.Project), "[]")
		want(t, c.file+" again", must(table.Read(s, Choices{Answers: c.answers})).Edits, "[]")
		want(t, c.file, values(table.Project, c.formulas), c.values)
	}
}

func take(table Table, text string, choices Choices) *Reading {
	r := must(table.Read(must(Open("shop.csv", []byte(text), choices.Answers)).Sheets[0], choices))
	table.Apply(r)
	return r
}

func TestProposedMatchings(t *testing.T) {
	for text, matching := range map[string]string{
		"id,Title,Total cost,Cost multiplier,base_price,CPS,Time\n1,Tent,9,1.1,5,2,30": "cost: base_price, growth: Cost multiplier, name: Title, rate: CPS",
		"名前,購入価格,毎秒生産量\nテント,25,2":                                                      "cost: 購入価格, name: 名前, rate: 毎秒生産量",
		"name,\"Cost, gold\",Income per hour\nTent,25,60":                              `cost: "Cost, gold", rate: Income per hour`,
		"Tent,25,2\nBarn,400,9": "cost: column 2, rate: column 3",
		"ID,Price\n101,25":      "cost: Price, name: ID",
	} {
		table := shop(generator)
		table.definitions()[0].Values["growth"] = ""
		take(table, text, Choices{})
		want(t, text, table.Node.Values["columns"], matching)
	}
	fields := shop(generator + " | requires=Tent.price < 50 + Tent.output")
	take(fields, "name,Price,Output\nTent,3,1", Choices{})
	want(t, "beside fields of the same names", fields.Node.Values["columns"], "cost: Price, rate: Output")
	bound := shop(generator + " | cost=10 ^ row.price")
	take(bound, "name,price,income\nTent,3,1", Choices{})
	want(t, "beside a formula", bound.Node.Values["columns"], "rate: income")
}

func TestImportingAgainKeepsTheMatching(t *testing.T) {
	table := shop(generator)
	take(table, "Thing,Price,Late price,Income\nTent,1,25,2\nHut,2,60,3", Choices{Columns: graph.Matching{"cost": "Late price", "rate": ""}})
	r := take(table, "Income,Thing,Late price,Price,Art\n9,Barn,400,3,x\n2,Tent,30,1,y", Choices{})
	want(t, "matching", table.Node.Values["columns"], `cost: Late price, name: Thing, rate: ""`)
	want(t, "changes", r.Changes.First, `[the column Art is added Barn is added Tent, Late price: "25" is now "30" Hut is removed]`)
	want(t, "unread", r.Unread, "[0 3 4]")
}

func TestAFactorThatMayBeAChangeAsks(t *testing.T) {
	for _, text := range []string{"name,cost,factor\nAxe,5,20%\nSaw,5,70%", "name,cost,Bonus\nAxe,5,0.2\nSaw,5,0.7", "name,cost,Bonus (%)\nAxe,5,20\nSaw,5,70"} {
		for answer, factors := range map[string]string{"more": "1.2 1.7", "less": "0.8 0.3", "of": "0.2 0.7"} {
			table := shop(upgrade)
			r := take(table, text, Choices{Answers: sheet.Answers{Percent: answer}})
			want(t, text+" "+answer, fmt.Sprint(r.Rows[1][2], " ", r.Rows[2][2], " ", len(r.Questions)), factors+" 1")
			again := take(table, string(sheet.Write(r.Rows)), Choices{})
			want(t, "its export", []any{again.Edits, again.Questions}, "[[] []]")
		}
	}
	want(t, "a large bonus", len(take(shop(upgrade), "name,cost,Bonus\nAxe,5,100%\nSaw,5,150%", Choices{}).Questions), 1)
	want(t, "a doubling price", take(shop(upgrade), "name,cost,Price increase\nAxe,5,100%", Choices{}).Rows[1], "[Axe 5 +100%]")
	want(t, "a plain factor", take(shop(upgrade), "name,cost,factor\nAxe,5,0.5\nSaw,5,150%", Choices{}).Table, "{[[name cost factor] [Axe 5 0.5] [Saw 5 1.5]] [] []}")
}

func TestTitlesGiveUnits(t *testing.T) {
	for text, row := range map[string]string{
		"name,Cost (M),Growth %,Gold/hour\nA,1.5,15,2 million": "[A 1.5M +15% 2000000/3600]",
		"name,Price,Payout,Time (min)\nA,5k,3,2-6":             "[A 5k 3 6min]",
		"name,cost,growth,Idle (min)\nA,5,10-20%,7":            "[A 5 +20% 7]",
	} {
		table := shop(generator)
		r := take(table, text, Choices{Answers: sheet.Answers{Range: "high"}})
		want(t, text, r.Rows[1], row)
		want(t, "its export", take(table, string(sheet.Write(r.Rows)), Choices{}).Edits, "[]")
	}
}

func TestAnEncodingIsAskedAndNeverGuessed(t *testing.T) {
	f := open("korean.csv", sheet.Answers{})
	want(t, "sheets", len(f.Sheets), 0)
	want(t, "the sample", f.Questions[0].Choices[1], "{euc-kr Korean index,이름,구매 가격,초당 생산량,가격 증가율,설명}")
	p := must(graph.Parse(Propose(open("korean.csv", sheet.Answers{Encoding: "euc-kr"}), nil).Project))
	want(t, "prices", values(p, "텃밭.price; 양계장.price; 목장.price = 2e8"), "50; 15000; true")
}

// The workbook is as LibreOffice saved it.
func TestAWorkbookProposesAProject(t *testing.T) {
	proposal := Propose(open("studio.xlsx", sheet.Answers{}), nil)
	var kinds []string
	for _, s := range proposal.Sheets {
		kinds = append(kinds, s.Name+" "+s.Kind)
		want(t, s.Name+" asks", s.Questions, "[]")
	}
	want(t, "kinds", strings.Join(kinds, ", "), "Read me none, Buildings world.generator, Upgrades world.upgrade, Scratch none")
	want(t, "problems", proposal.Problems, "[]")
	p := must(graph.Parse(proposal.Project))
	tables := Tables(p)
	want(t, "buildings", tables[0].Node.Table, "[[ID Building Base cost Cost growth Revenue Cycle Payback] [b1 Net 4 +7% 1 1.5s 4] "+
		"[b2 Boat 60 +15% 33.3333333333333 30s 1.8] [b3 Fleet 123456789012 1.125 5400000000 93600s 22.8623683355556]]")
	want(t, "upgrades", tables[1].Node.Table, "[[Name Level Price Affects Bonus] [Bait 1|2|3 100|500|2500 Net +20%|+50%|+100%] [Charts 1 2.5 million Buildings +10%]]")

	exported := must(Open("studio.xlsx", must(Workbook(tables)), sheet.Answers{}))
	for _, table := range tables {
		want(t, table.Name()+" from its export", must(table.Read(exported.Sheets[exported.SheetNamed(table.Name())], Choices{})).Edits, "[]")
	}
	runner := must(headless.NewRunner(p, must(headless.Horizon("1h")), must(cores.New(cores.Limits{Cores: 1}).Begin("", cores.Watched))))
	if outcome := runner.Run(t.Context(), sim.Options{}, nil); !strings.Contains(fmt.Sprint(outcome.Results), "First Boat") {
		t.Errorf("the bot has bought no boat in an hour: %+v", outcome)
	}
}

func TestTablesOneUnderAnother(t *testing.T) {
	text := "Stalls\n,Economy,,Output\nName,Price,Growth,Income,Count\nTart,4,1.07,1,3\n\nBoosts\nUpgrade,Price,Affects,Multiplier,Requires\nSign,50,Tap,x2,own ten tarts\n"
	proposal := Propose(must(Open("all.csv", []byte(text), sheet.Answers{})), nil)
	want(t, "problems", proposal.Problems, "[]")
	want(t, "the second", []any{proposal.Sheets[1].Name, proposal.Sheets[1].Kind, proposal.Sheets[1].Notes},
		[]any{"Boosts", upgradeType, `[Requires fills nothing, since "own ten tarts" cannot be read there.]`})
}

func TestOtherShapesOfSheet(t *testing.T) {
	for text, wanted := range map[string]string{
		"Stat,Tent,Hut\nCost,15,100\nIncome,0.1,1":                                   "world.generator [[name Cost Income] [Tent 15 0.1] [Hut 100 1]]",
		"Key,Value\nBase cost,15\nGrowth,1.1":                                        "data.table [[Key Value] [Base cost 15] [Growth 1.1]]",
		"Building,Lv1 cost,Lv2 cost,Income\nTent,5,15,1\nHut,50,-,6":                 "world.generator [[Building Lv1 cost Lv2 cost Income] [Tent 5|15 15 1] [Hut 50 - 6]]",
		"Level,Cost,Income\n1,10,1\n2,25,3":                                          "world.generator [[Level Cost Income] [1|2 10|25 1|3]]",
		"| Item | Price | Max level |\n|-|:-|--|\n| **Map** | Free | -1 |":           "world.upgrade [[Item Price Max level] [Map 0 Infinity]]",
		"Name,Cost,Rate,,Name,Cost,Multiplier\nTent,10,1,,Rope,100,2\nHut,100,8,,,,": "world.generator [[Name Cost Rate] [Tent 10 1] [Hut 100 8]]; world.upgrade [[Name Cost Multiplier] [Rope 100 2]]",
		"Name,Cost,,Income,Growth\nTent,10,,1,1.1":                                   "world.generator [[Name Cost Income Growth] [Tent 10 1 1.1]]",
	} {
		proposal := Propose(must(Open("all.csv", []byte(text), sheet.Answers{})), nil)
		var got []string
		for _, s := range proposal.Sheets {
			got = append(got, fmt.Sprint(s.Kind, " ", s.Rows))
		}
		want(t, text, strings.Join(got, "; "), wanted)
		want(t, text+" problems", proposal.Problems, "[]")
	}
}
