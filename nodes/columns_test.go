package nodes_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tickloom/graph"
	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
)

// tabled is a world with a Dig of 1 a second, and a table wired to a definition. In its rows, a semicolon stands for the bar of a list.
func tabled(rows, definition, more string) *graph.Project {
	p := sketch.Project("gold: resource name=Gold | initial=1000\ndig: income name=Dig | resource=Gold | rate=1\nt: table name=T | rows=" + rows +
		"\nd: " + definition + "\nt.rows -> d.rows\n" + more)
	for _, row := range p.Graph("w").Nodes[2].Table {
		for i := range row {
			row[i] = strings.ReplaceAll(row[i], ";", "|")
		}
	}
	return p
}

func TestCellsMeanWhatSheetsMean(t *testing.T) {
	const generator, upgrade = "generator currency=Gold | produces=Gold | growth=1.15", "upgrade currency=Gold | target=Dig"
	for _, c := range []struct{ rows, definition, count, formula, want string }{
		{"name,cost/A,25;60;150", generator, "1", "A.price", "60"},
		{"name,cost/A,25;60;150", generator, "max", "A.owned * 1000 + Gold", "3765"},
		{"name,cost,rate/A,1;2;3,2;5;12", generator, "2", "A.output", "5"},
		{"name,cost/A,5;15;40", upgrade, "max", "A.owned * 1000 + Gold", "3940"},
		{"name,cost,max/A,5;15;40,2", upgrade, "max", "A.owned", "2"},
		{"name,cost,factor/A,1;2;3,+20%;+50%;4", upgrade, "2", "round(Dig.output, 20)", "1.5"},
		{"name,cost,factor,stack/A,1;2,1.2;1.5,add", upgrade, "2", "Dig.output", "1.5"},
		{"name,cost,factor/A,0,+20%", upgrade, "1", "Dig.output", "1.2"},
		{"name,cost,factor/A,0,-10%", upgrade, "1", "Dig.output", "0.9"},
		{"name,cost,growth/A,100,+7%", generator, "1", "A.price", "107"},
		{"name,cost,max/A,100,Infinity", upgrade, "max", "A.owned", "10"},
		{"title,cost/A,25", generator + " | name=row.title", "1", "T[A].owned", "1"},
		{"Thing,Price,cost,Up/A,100,7, | columns=name: Thing, cost: Price, growth: Up", generator, "1", "A.price", "115"},
	} {
		p := tabled(c.rows, c.definition, fmt.Sprintf("s: start\nb: buy item=A | count=%s\nr: record name=R | value=%s\ns -> b -> r", c.count, c.formula))
		if got := outcome(t, p); got != c.want {
			t.Errorf("%s, after %s: %s is %s, want %s", c.rows, c.count, c.formula, got, c.want)
		}
	}
}

func TestThingsAreNotFreeByMistake(t *testing.T) {
	const generator = "generator currency=Gold"
	for _, c := range []struct{ rows, definition, more, code string }{
		{"name,BaseCost/A,25", generator, "", "cost_unmatched"},
		{"name,Gems/A,5;9", "upgrade currency=Gold", "", "cost_unmatched"},
		{"name,BaseCost/A,25 | columns=cost: Price", generator + " | cost=1", "", "matched_column_missing"},
		{"name,BaseCost/A,25 | columns=cost: BaseCost", generator, "", ""},
		{"name,tier/A,25", generator + " | cost=0", "", ""},
		{"name,tier/A,25", generator + " | rate=row.tier", "", ""},
		{"name,tier/A,25", generator, "x: extra target=T | resource=Gold | amount=5", ""},
		{"name,note/A,soon", generator, "", ""},
	} {
		got := ""
		for _, problem := range nodes.Check(tabled(c.rows, c.definition, c.more)) {
			got += string(problem.Code)
		}
		if got != c.code {
			t.Errorf("%s, %s: the problems are %q, want %q", c.rows, c.definition, got, c.code)
		}
	}
	if _, err := nodes.CompileStored(tabled("name,BaseCost/A,25", generator, "")); err != nil {
		t.Errorf("a stored run of free things no longer opens: %v", err)
	}
}

func TestRenamesFollowMatchedColumns(t *testing.T) {
	for _, p := range []*graph.Project{
		tabled("Thing,For,Art/Old axe,Old axe,Old axe | columns=name: Thing, target: For, icon: Art", "upgrade currency=Gold", ""),
		tabled("Thing,target,icon/Old axe,Old axe,Old axe", "upgrade currency=Gold | name=row.Thing", ""),
	} {
		document, err := graph.NewDocument(p)
		if err == nil {
			_, err = graph.Apply(document, nodes.Catalogue(), []graph.Edit{{Op: "rename", Graph: "w", ID: "t", Row: 1, Value: json.RawMessage(`"Saw"`)}})
		}
		if err != nil {
			t.Fatal(err)
		}
		if got := document.Project().Graph("w").Nodes[2].Table[1]; !slices.Equal(got, []string{"Saw", "Saw", "Old axe"}) {
			t.Errorf("the row is %q", got)
		}
	}
}
