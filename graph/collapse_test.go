package graph_test

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"tickloom/graph"
	"tickloom/graph/diff"
	"tickloom/nodes"
	"tickloom/sim"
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
	wage.value>log.value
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
		wage.value>log.value
		start.next>call.in
		wage.value>call.a
		call.next>log.in
		[main idle]
		[f function]
		input gameplay.input; ports=a: number
		double data.add
		pay gameplay.change; resource=Gold
		wait gameplay.wait
		output gameplay.output
		input.next>pay.in
		input.a>double.a
		input.a>double.b
		double.value>pay.amount
		pay.next>wait.in
		wait.next>output.in`))
	pure := must(edited(t, sketch(payday), collapse(`"double"`))).Graph("f")
	if ports := pure.Nodes[2].Values["ports"]; ports != "value: quantity" {
		t.Errorf("the outputs are %q", ports)
	}
}

func TestExpandUndoesCollapse(t *testing.T) {
	for _, nodes := range []string{`"double"`, `"log"`, `"pay", "wait"`, `"double", "pay", "wait", "log"`} {
		collapsed := must(edited(t, sketch(payday), collapse(nodes)))
		if problems := graph.Check(collapsed, catalogue); problems != nil {
			t.Error(nodes, problems)
		}
		for _, d := range diff.Between(sketch(payday), must(edited(t, collapsed, expand))) {
			if d.Graph != "f" {
				t.Errorf("%s: %s %s %s", nodes, d.Kind, d.Item, d.ID)
			}
		}
	}
}

func TestCollapseRefusesWhatAFunctionCannotBe(t *testing.T) {
	for nodes, want := range map[string]string{
		`"start"`:         "On Start starts or ends a flow",
		`"wage"`:          `declares the name "Wage"`,
		`"pay", "log"`:    "one way in and one way out",
		`"double", "log"`: "Add is also read outside the selection",
		`"gone"`:          "may have been deleted",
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

func TestCollapseAndExpandKeepWhatARunGives(t *testing.T) {
	p := sketch(`[w world]
		gold world.resource; name=Gold
		start gameplay.start
		loop gameplay.repeat; count=4
		square data.multiply
		big data.greater; b=3
		fork gameplay.branch
		pay gameplay.change; resource=Gold
		wait gameplay.wait; seconds=1
		bonus gameplay.change; resource=Gold; amount=Gold
		start.next>loop.in
		loop.body>fork.in
		loop.index>square.a
		loop.index>square.b
		square.value>big.a
		big.value>fork.condition
		fork.true>pay.in
		square.value>pay.amount
		loop.next>wait.in
		wait.next>bonus.in
		[main idle]
		start gameplay.start
		make idle.makeWorld; worldGraph=w
		begin idle.beginSimulation
		start.next>make.in
		make.next>begin.in
		make.world>begin.world`)
	gold := func(p *graph.Project) string {
		program, err := nodes.Compile(p)
		if err != nil {
			return err.Error()
		}
		session := must(sim.NewSession(t.Context(), program, sim.Options{}))
		session.Run(sim.Limit{Ticks: 60})
		return session.State().Values["Gold"]
	}
	movable, accepted := p.Graphs[0].Nodes[2:], 0
	for subset := 1; subset < 1<<len(movable); subset++ {
		var ids []string
		for i, n := range movable {
			if subset>>i&1 == 1 {
				ids = append(ids, strconv.Quote(n.ID))
			}
		}
		d := must(graph.NewDocument(p))
		if _, err := graph.Apply(d, catalogue, collapse(strings.Join(ids, ","))); errors.Is(err, graph.ErrForbidden) {
			continue
		}
		accepted++
		collapsed := gold(d.Project())
		must(graph.Apply(d, catalogue, expand))
		if expanded := gold(d.Project()); collapsed != "26" || expanded != "26" {
			t.Errorf("%v: Gold is %s collapsed and %s expanded, want 26", ids, collapsed, expanded)
		}
	}
	if accepted < 15 {
		t.Errorf("only %d selections could be collapsed", accepted)
	}
}
