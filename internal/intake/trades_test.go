package intake

import (
	"fmt"
	"slices"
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

func propose(text string) *Proposal {
	return Propose(must(Open("Buildings.csv", []byte(text), sheet.Answers{})), nil)
}

// bankAfter gives each resource 1000, buys some Pits, and tells what is left a second later.
func bankAfter(t *testing.T, p *graph.Project, pits string, resources ...string) string {
	t.Helper()
	for _, g := range p.Graphs {
		if g.Profile != graph.WorldProfile {
			continue
		}
		var kept []*graph.Node
		for _, n := range g.Nodes {
			if n.Type == resourceType {
				n.Values["initial"] = "1000"
			}
			if n.Type != "gameplay.autoBuy" && n.Type != "world.income" {
				kept = append(kept, n)
			}
		}
		g.Nodes = slices.Concat(kept, []*graph.Node{{ID: "go", Type: "gameplay.start"}, {ID: "buy", Type: "gameplay.buy", Values: map[string]string{"item": "Pit", "count": pits}}})
		g.Wires = append(g.Wires, wire("go", "next", "buy", "in"))
	}
	runner := must(headless.NewRunner(p, sim.Limit{Ticks: 60}, must(cores.New(cores.Limits{Cores: 1}).Begin("", cores.Watched))))
	outcome := runner.Run(t.Context(), sim.Options{}, nil)
	var left []string
	for _, name := range resources {
		left = append(left, outcome.Results["amount:"+name])
	}
	return strings.Join(left, " ") + outcome.Complaint()
}

func TestEveryPriceIsPaidAndEveryIncomeMade(t *testing.T) {
	// Two Pits at a growth of 2 take 90 Wood and 15 Stone, and make 12 Stone a second.
	for _, text := range []string{
		"Name,Wood cost,Stone cost,Growth,Stone/s\nCamp,10,-,2,0\nPit,30,5,2,6",
		"name,cost_stone,cost_wood,growth,wood_per_sec,stone_per_sec\nCamp,,10,2,1,\nPit,5,30,2,0,6",
		"Name,Cost (wood),Cost (stone),Growth,Wood/min,Stone/min\nCamp,10,Free,2,60,\nPit,30,5,2,,360",
		"Name,Wood,Stone,HP,Growth,Income,Produces\nCamp,10,—,7,2,1,Wood\nPit,30,5,9,2,6,Stone",
		",Cost,,Production,,\nName,Wood,Stone,Wood,Stone,Growth\nCamp,10,0,1,0,2\nPit,30,5,0,6,2",
		"Name,Cost,Growth,Stone output\nCamp,10 wood,2,0\nPit,\"30 Wood, 5 stone\",2,6",
		"Name,Level,Wood cost,Stone cost,Wood/s,Stone/s\nPit,1,30,15,0,6\nPit,2,60,,0,12",
		"Name,Lv1 wood cost,Lv2 wood cost,Lv1 stone cost,Lv2 stone cost,Stone/s\nPit,30,60,5,10,6",
		"Name,Wood cost,Stone cost,Stone/s\nCamp,,1|2,0\nPit,30|60,5|10,6|12",
	} {
		proposal := propose(text)
		want(t, text+" problems and warnings", []any{proposal.Problems, proposal.Sheets[0].Warnings, proposal.Sheets[0].Kind}, "[[] [] world.generator]")
		p := must(graph.Parse(proposal.Project))
		table := Tables(p)[0]
		for _, again := range []string{text, string(sheet.Write(table.Node.Table))} {
			want(t, again+" again", must(table.Read(must(Open("x.csv", []byte(again), sheet.Answers{})).Sheets[0], Choices{})).Edits, "[]")
		}
		want(t, text, bankAfter(t, p, "2", "Wood", "Stone"), "910 997")
	}
}

func TestANewerSheetBringsAFurtherPrice(t *testing.T) {
	table := shop(generator)
	take(table, "Name,Cost,Income\nPit,10,0", Choices{})
	s := must(Open("x.csv", []byte("Name,Cost,Iron cost,Income\nPit,10,4,0"), sheet.Answers{})).Sheets[0]
	declined := must(table.Read(s, Choices{Columns: graph.Matching{"cost in iron": ""}}))
	want(t, "declined", []any{len(declined.Edits), declined.Warnings}, "[1 [Iron cost looks like a further price, and is not paid.]]")

	r, document := must(table.Read(s, Choices{})), must(graph.NewDocument(table.Project))
	must(graph.Apply(document, nodes.Catalogue(), r.Edits))
	want(t, "warnings", r.Warnings, "[Iron is added as a resource, and nothing makes it yet.]")
	edited := document.Project().Encode()
	table.Apply(r)
	want(t, "the page's edits", string(edited), string(table.Project.Encode()))
	want(t, "the bank", bankAfter(t, table.Project, "1", "Gold", "Iron"), "990 996")
}

func TestAFurtherIncomeThatComesToHaveLevels(t *testing.T) {
	table := Tables(must(graph.Parse(propose("Name,Wood cost,Wood/s,Stone/s\nPit,30,0,6").Project)))[0]
	take(table, "Name,Wood cost,Wood/s,Stone/s\nPit,30|60,0,6|10", Choices{})
	want(t, "the bank", bankAfter(t, table.Project, "2", "Wood", "Stone"), "910 1010")
}

func TestAPriceThatTheProjectPaysItsOwnWayIsNotPaidTwice(t *testing.T) {
	table := Tables(sketch.Project("gold: resource name=Gold\nwood: resource name=Wood\nt: table name=Shop\nd: " + generator +
		"\ne: extra target=Shop | resource=Wood | amount=2 * target.WoodCost\nt.rows -> d.rows"))[0]
	table.Node.Table = [][]string{{"name", "cost", "WoodCost"}, {"Pit", "10", "1"}}
	take(table, "name,cost,WoodCost\nPit,10,3", Choices{})
	want(t, "the bank", bankAfter(t, table.Project, "1", "Gold", "Wood"), "990 994")
}

func TestWhatIsNoFurtherResource(t *testing.T) {
	proposal := propose("Name,Base cost,Cost growth,Upgrade cost,Cost at level 10,Income,Gold/hour,Idle income\nPit,10,1.1,99,26,1,3600,0.5")
	want(t, "extras", strings.Count(string(proposal.Project), extraType), 0)
	want(t, "warnings", proposal.Sheets[0].Warnings, "[Upgrade cost looks like a further price, and is not paid.]")
	want(t, "an unknown suffix", len(propose("Name,Cost,Income\nPit,5 Qd,1").Problems), 1)
}

func TestWarnings(t *testing.T) {
	want(t, "warnings", propose("Name,Cost,Income,Upkeep\nPit,10,1,0\nMine,-,8,2").Sheets[0].Warnings,
		"[Upkeep is not paid until the Generator's Consumes names a resource. No price is given for Mine, which will cost nothing.]")
	table := shop(generator)
	take(table, "Name,Cost,Income\nPit,10,1", Choices{})
	want(t, "a column is retitled", take(table, "Name,Cost,Loot\nPit,10,1", Choices{}).Warnings, "[Income is gone, and no column fills Rate in its place.]")
}

func TestAProposalGetsEveryResourceFlowing(t *testing.T) {
	for text, notes := range map[string]string{
		"Name,Wood cost,Stone cost,Wood/s,Stone/s,Growth\nCamp,10,0,1,0,2\nPit,50,0,0,1,2\nHall,9,9,5,5,2": "Play begins with 10 Wood, the price of one Camp.",
		"Name,Wood cost,Stone cost,Wood/s,Stone/s,Growth\nCamp,0,10,1,0,2\nPit,50,0,0,1,2":                 "An income of 1 a second in Stone gets play going.",
		"Name,Stone cost,Wood cost,Income,Growth\nCamp,0,10,1,2\nPit,0,50,1,2":                             "Play begins with 10 Wood, the price of one Camp.",
		"Name,Cost,Gold/hour,Growth\nCamp,10,60,2":                                                         "Play begins with 10 Gold, the price of one Camp.",
	} {
		all := propose(text).Notes
		want(t, text, all[len(all)-2], notes)
		want(t, text+" once", strings.Count(fmt.Sprint(all), "play going")+strings.Count(fmt.Sprint(all), "Play begins"), 1)
	}
}

func TestTheStartFollowsTheFirstPrice(t *testing.T) {
	for _, text := range []string{"Name,Price,Income\nOld pit,%d,1", "Name,Base cost,Income\nPit,%d|900,1|2", "Level,Cost,Income\n1,%d,1\n2,900,2"} {
		table := Tables(must(graph.Parse(propose(fmt.Sprintf(text, 10)).Project)))[0]
		take(table, strings.Replace(fmt.Sprintf(text, 30), "Base cost", "Price", 1), Choices{})
		runner := must(headless.NewRunner(table.Project, sim.Limit{Ticks: 60}, must(cores.New(cores.Limits{Cores: 1}).Begin("", cores.Watched))))
		want(t, text, runner.Run(t.Context(), sim.Options{}, nil).Results["amount:Gold"], 1)
	}
}

func TestNoColumnThatIsMeantIsDroppedInSilence(t *testing.T) {
	for text, wanted := range map[string]string{
		"Name,Cost,Revenue,Time,Revenue/s\nPit,15,10,5,2":                 "cycle: Time, rate: Revenue [Pit 15 10 5 2] 0",
		"Name,Cost,Revenue,Revenue/s\nPit,15,10,2":                        "rate: Revenue/s [Pit 15 10 2] 0",
		"Name,Cost,Income,Upkeep/s\nPit,15,5k per hour,0":                 "rate: Income, use: Upkeep/s [Pit 15 5k/3600 0] 0",
		"Name,Cost,Income,Cost growth\n#1 Fan,15,1/min,×1.4 each level":   "growth: Cost growth, rate: Income [#1 Fan 15 1/60 1.4] 0",
		"Name,Cost,Income,Time\nPit,15,10,1:30":                           "cycle: Time, rate: Income [Pit 15 10 1:30] 1",
		"Name,Price,Income\nPit,15,1\nMine,TBD,2\nLab,ask the designer,3": "cost: Price, rate: Income [Pit 15 1] 2",
	} {
		proposal := propose(text)
		s := proposal.Sheets[0]
		want(t, text, fmt.Sprint(s.matching, " ", s.Rows[1], " ", proposal.ProblemCount), wanted)
	}
}

func TestATimeInTwoPartsIsExplained(t *testing.T) {
	want(t, "problems", propose("Name,Cost,Income,Time\nPit,15,10,1:30").Problems,
		"[Buildings, Pit, Time: a time in two parts could be minutes or hours: write 1min + 30s, or 1h + 30min]")
}

func TestAnUpgradeWithAGrowthHasLevels(t *testing.T) {
	for text, endless := range map[string]bool{
		"Upgrade,Cost,Growth,Multiplier\nAxe,10,1.5,2":             true,
		"Upgrade,Cost,Growth,Multiplier\nAxe,10,1.5,2\nMap,10,1,2": false,
		"Upgrade,Cost,Growth,Multiplier,Cap\nAxe,10,1.5,2,5":       false,
	} {
		want(t, text, strings.Contains(string(propose(text).Project), "Infinity"), endless)
	}
}
