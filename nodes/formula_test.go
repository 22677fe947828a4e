package nodes_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"tickloom/graph"
	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
	"tickloom/sim"
)

const world = `
	gold: resource name=Gold | initial=12
	table: table name=Shop | rows=Name,COST,owned,weight/Farm,10,2,1//Mine,20,,5
	shop: generator currency=Gold | produces=Gold
	p: parameter name=P | value=3
	x: variable name=X | type=fixed | initial=2.5
	v: variable name=V | type=vec | initial=vec(3, 4)
	yes: variable name=Yes | type=bool | initial=true
	count: variable name=Count | initial=7
	s: start
	r: record name=R
	table.rows -> shop.rows
	s -> r
`

// outcome is what a project records as R, or "! " and why it does not.
func outcome(t *testing.T, project *graph.Project) string {
	program, err := nodes.Compile(project)
	if err != nil {
		return "! " + err.Error()
	}
	s, err := sim.NewSession(t.Context(), program, sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if s.Advance(0); s.State().Error != nil {
		return "! " + s.State().Error.Error()
	}
	return s.State().Records["R"]
}

func recording(formula string) *graph.Project {
	project := sketch.Project(world)
	project.Graphs[0].Nodes[9].Values["value"] = formula
	return project
}

func TestFormulas(t *testing.T) {
	file, err := os.ReadFile("testdata/formulas.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(file)) {
		formula, want, isCase := strings.Cut(strings.TrimSpace(line), " => ")
		if !isCase || strings.HasPrefix(line, "#") {
			continue
		}
		got := outcome(t, recording(formula))
		if part, fails := strings.CutPrefix(want, "! "); fails && !strings.Contains(got, part) || !fails && got != want {
			t.Errorf("%s gives %s, want %s", formula, got, want)
		}
	}
	for _, nodeType := range nodes.Catalogue().Types() {
		if name, _, isFunction := strings.Cut(nodeType.Function, "("); isFunction && !strings.Contains(string(file), name+"(") {
			t.Errorf("no case calls %s", name)
		}
	}
}

func TestEveryOperationNodeAgreesWithItsFormula(t *testing.T) {
	arguments := map[graph.PortType][]string{
		graph.Vec: {"V", "vec(1, 2)"}, graph.Ref: {"Farm"}, graph.Bool: {"Yes", "false"},
		graph.Number: {"Gold", "5", "9"}, graph.Fixed: {"X", "5"}, graph.Quantity: {"Gold", "5"}, graph.Any: {"Gold", "5", "9"},
	}
	tried := 0
	for _, nodeType := range nodes.Catalogue().Types() {
		if len(nodeType.Inputs) == 0 || nodeType.Inputs[0].Key != "a" || nodeType.ID == "data.random" {
			continue
		}
		var args, values []string
		for i, port := range nodeType.Inputs {
			args, values = append(args, arguments[port.Type][i]), append(values, port.Key+"="+arguments[port.Type][i])
		}
		spelling := nodeType.Keywords[0]
		formula := spelling + "(" + strings.Join(args, ", ") + ")"
		if nodeType.Function == "" && len(args) == 2 {
			formula = args[0] + " " + spelling + " " + args[1]
		} else if spelling == "neg" {
			formula = "-" + args[0]
		}
		got := outcome(t, sketch.Project(world+"op: "+nodeType.ID+" "+strings.Join(values, " | ")+"\nop.value -> r.value"))
		if want := outcome(t, recording(formula)); got != want || strings.HasPrefix(got, "!") {
			t.Errorf("%s gives %s, and %s gives %s", nodeType.ID, got, formula, want)
		}
		tried++
	}
	for node, want := range map[string]string{"sum among=Shop | each=item.price": "30", "data.count among=Farm, Mine | where=item.price > 10": "1"} {
		if got := outcome(t, sketch.Project(world+"op: "+node+"\nop.value -> r.value")); got != want {
			t.Errorf("%s gives %s, want %s", node, got, want)
		}
	}
	if tried < 30 {
		t.Errorf("only %d operations were tried", tried)
	}
}

func TestPreview(t *testing.T) {
	project := sketch.Project(world + "u: upgrade name=U | currency=Gold | target=Mine\nbroken: wait seconds=Nobody" + sketch.Chain("w") + "d: delay")
	before := project.Encode()
	for _, c := range []struct{ graph, node, port, text, want string }{
		{"w", "r", "value", "Gold * P", "36"},
		{"w", "shop", "rate", "row.weight + 1", "2"},
		{"w", "u", "factor", "target.price", "20"},
		{"w", "r", "value", "1 / 0", ""},
		{"main", "d", "seconds", "Gold", "12"},
	} {
		if got, problems := nodes.Preview(project, c.graph, c.node, c.port, c.text); got != c.want || len(problems) > 0 {
			t.Errorf("%s previews as %q with %v, want %q", c.text, got, problems, c.want)
		}
	}
	if _, problems := nodes.Preview(project, "w", "r", "value", "1 + Glod"); len(problems) != 1 || problems[0].Start != 4 || problems[0].End != 8 {
		t.Errorf("a misspelt name gives %+v", problems)
	}
	if !slices.Equal(before, project.Encode()) {
		t.Error("previewing changed the project")
	}
}

func TestNoHintChangesAValue(t *testing.T) {
	for _, function := range []string{"RAND", "MROUND", "asin", "Math.sinh", "Math.atan", "log3", "SUMIF", "COUNTIF", "lg"} {
		if got := outcome(t, recording(function+"(1)")); !strings.Contains(got, "there is no function") || strings.Contains(got, "did you mean") {
			t.Errorf("%s(1) gives %s", function, got)
		}
	}
}
