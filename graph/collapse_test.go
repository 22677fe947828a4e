package graph_test

import (
	"fmt"
	"testing"

	"tickloom/graph"
)

const payday = `[w world]
	start gameplay.start
	wage data.parameter; name=Wage
	double data.add
	pay gameplay.change; resource=Gold
	wait gameplay.wait
	log gameplay.log
	start.next>pay.in
	wage.value>double.a
	wage.value>double.b
	double.value>pay.amount
	pay.next>wait.in
	wait.next>log.in
	double.value>log.value
	[main idle]
	`

func collapse(nodes string) []graph.Edit {
	return parseEdits(fmt.Sprintf(`{"op": "collapse", "graph": "w", "id": "call", "value": {"id": "f", "nodes": [%s]}}`, nodes))
}

var expand = parseEdits(`{"op": "expand", "graph": "w", "id": "call"}`)

func TestCollapseMakesAFunctionWithTypedPorts(t *testing.T) {
	wantSame(t, must(edited(t, sketch(payday), collapse(`"pay", "double", "wait"`))), sketch(`[w world]
		start gameplay.start
		wage data.parameter; name=Wage
		call gameplay.call; function=f
		log gameplay.log
		start.next>call.in
		wage.value>call.a
		call.next>log.in
		call.value>log.value
		[main idle]
		[f function]
		input gameplay.input; ports=a: number
		double data.add
		pay gameplay.change; resource=Gold
		wait gameplay.wait
		output gameplay.output; ports=value: quantity
		input.next>pay.in
		input.a>double.a
		input.a>double.b
		double.value>pay.amount
		pay.next>wait.in
		wait.next>output.in
		double.value>output.value`))
}

func TestExpandUndoesCollapse(t *testing.T) {
	for _, nodes := range []string{`"double"`, `"log"`, `"pay", "wait"`, `"double", "pay", "wait", "log"`} {
		collapsed := must(edited(t, sketch(payday), collapse(nodes)))
		if problems := graph.Check(collapsed, catalogue); problems != nil {
			t.Error(nodes, problems)
		}
		for _, d := range graph.Diff(sketch(payday), must(edited(t, collapsed, expand))) {
			if d.Graph != "f" {
				t.Errorf("%s: %s %s %s", nodes, d.Kind, d.Item, d.ID)
			}
		}
	}
}

func TestCollapseRefusesWhatAFunctionCannotBe(t *testing.T) {
	for nodes, want := range map[string]string{
		`"start"`:      "On Start starts or ends a flow",
		`"wage"`:       `declares the name "Wage"`,
		`"pay", "log"`: "one way in and one way out",
		`"gone"`:       "may have been deleted",
	} {
		_, err := edited(t, sketch(payday), collapse(nodes))
		wantError(t, err, want)
	}
	_, err := edited(t, sketch("[w world]\na data.add\nb data.add\nc data.add\na.value>b.a\nb.value>c.a"), collapse(`"a", "c"`))
	wantError(t, err, "leaves the selection and comes back")
}

func TestExpandHandsOnTypedValues(t *testing.T) {
	const body = `
		[f function]
		i gameplay.input; ports=once, twice
		sum data.add
		square data.multiply
		o gameplay.output; ports=result; result=7
		i.once>sum.a
		i.twice>square.a
		i.twice>square.b`
	got := must(edited(t, sketch("[w world]\ncall gameplay.call; function=f; once=3; twice=random()\nsum data.add\ncall.result>sum.b"+body), expand))
	wantSame(t, got, sketch(`[w world]
		sum2 data.add; a=3
		square data.multiply
		formula data.formula; formula=random()
		sum data.add; b=7
		formula.value>square.a
		formula.value>square.b`+body))
}
