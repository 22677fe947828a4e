package graph_test

import (
	"strings"
	"testing"

	"tickloom/graph"
)

const function = "[f function]\ni gameplay.input; ports=n, who: ref\no gameplay.output; ports=place: vec\n"

func TestCheckFindsOneProblemInItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"[main world]":                 `no Idle graph`,
		"[main idle]\n[second idle]":   `graph "second": a project has only one Idle graph`,
		"[w wrold]":                    `graph "w": unknown profile "wrold"`,
		"[w world]\n[w world]":         `two graphs have the id "w"`,
		"[w world]\na data.ad":         `node "a": unknown node type "data.ad"; did you mean "data.add"?`,
		"[w world]\na idle.delay":      `node "a": Delay (idle.delay) belongs to the Idle nodes`,
		"[main idle]\na world.income":  `allows only Idle, Gameplay and Data nodes`,
		"[w world]\na gameplay.output": `can stand only in a function`,

		"[w world]\na data.add\na data.add":                                                    `two nodes have the id "a"`,
		"[w world]\na world.income; rtae=1":                                                    `port "rtae": Income has no input "rtae"; did you mean "rate"?`,
		"[w world]\na world.generator; round=sideways":                                         `"sideways" is not one of none, up`,
		"[main idle]\na idle.makeWorld; worldGraph=main":                                       `graph "main" is not a World graph`,
		"[mine world]\n[main idle]\na idle.makeWorld; worldGraph=mien":                         `did you mean "mine"?`,
		"[w world]\na data.add\ngone.value>a.a":                                                `node "a", port "a": the wire from gone.value to a.a names the node "gone"`,
		"[w world]\na data.add\nb data.add\na.valeu>b.a":                                       `has no output "valeu"; did you mean "value"?`,
		"[w world]\na data.add\nb future.node\nb.x>a.a":                                        `unknown node type`,
		"[w world]\na gameplay.start\nb data.add\na.next>b.a":                                  `node "b", port "a": a wire of type flow from a.next does not fit`,
		"[w world]\na data.variable; type=VEC\nb gameplay.wait\na.value>b.seconds":             `a wire of type vec`,
		"[w world]\na data.add\nb data.add\nc data.add\na.value>c.a\nb.value>c.a":              `the input c.a takes only one wire`,
		"[w world]\na data.add\nb data.add\na.value>b.a\nb.value>a.a":                          `node "a": data wires form a cycle: a → b → a`,
		"[w world]\na gameplay.wait\na.next>a.in":                                              `flow wires form a cycle: a → a`,
		"[w world]\na gameplay.tick\nb gameplay.log\nc gameplay.log\na.next>b.in\na.next>c.in": `use a Sequence`,

		"[f function]\ni gameplay.input":                                   `has no gameplay.output node`,
		function + "j gameplay.input":                                      `node "j": a function has only one Function Input node`,
		function + "c gameplay.call; function=f":                           `node "c", port "function": a function cannot call itself`,
		"[f function]\ni gameplay.input; ports=a: text\no gameplay.output": `port "a" has the unknown type "text"`,
	} {
		problems := graph.Check(sketch(text), catalogue)
		if len(problems) != 1 || !strings.Contains(problems[0].String(), want) {
			t.Errorf("%s\ngot %q, want one with %q", text, problems, want)
		}
	}
}

func TestDefinitionsMayReferToEachOther(t *testing.T) {
	p := sketch(`[w world]
		gold world.resource
		vault world.generator; round=Up
		room data.formula
		gold.thing>vault.currency
		vault.thing>room.a
		room.value>gold.cap`)
	if problems := graph.Check(p, catalogue); problems != nil {
		t.Error(problems)
	}
}

func TestAMisplacedKeyIsAProblem(t *testing.T) {
	p := must(graph.Parse([]byte(`{"graphs": [{"id": "main", "profile": "idle", "nodes": [
		{"id": "a", "type": "idle.delay", "valeus": {}, "seconds": 5, "comment": "fine", "values": {"seconds": [5]}}]}]}`)))
	problems := graph.Problems(graph.Check(p, catalogue))
	if len(problems) != 3 {
		t.Fatal(problems)
	}
	for _, want := range []string{`did you mean "values"?`, `belongs inside the node's "values"`, "must be text"} {
		wantError(t, problems, want)
	}
}

func TestACallHasItsFunctionsPorts(t *testing.T) {
	for wire, want := range map[string]string{
		"":            "function: n:number who:ref / place:vec",
		"i.next>o.in": "in:flow function: n:number who:ref / next:flow place:vec",
	} {
		inputs, outputs := catalogue.Ports(sketch(function+wire), &graph.Node{Type: "gameplay.call", Values: map[string]string{"function": "f"}})
		got := ""
		for _, ports := range [][]graph.Port{inputs, outputs} {
			for _, port := range ports {
				got += port.Key + ":" + string(port.Type) + " "
			}
			got += "/ "
		}
		if got != want+" / " {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
