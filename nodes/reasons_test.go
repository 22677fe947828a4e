package nodes_test

import (
	"encoding/json"
	"testing"

	"tickloom/graph/reason"
	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
)

func TestProblemsCarryACodeAndArguments(t *testing.T) {
	const gold = "gold: resource name=Gold\n"
	for _, c := range []struct {
		sketch string
		code   reason.Code
		args   string
	}{
		{gold + "i: income resource=Glod", "unknown_name", `{"hint":"Gold","name":"Glod"}`},
		{"g: resource name=G | initial=-5", "negative_input", `{"input":"initial","value":"-5"}`},
		{"b: branch condition=vec(1, 2)", "wrong_type", `{"type":"a vector","wanted":"a yes/no value"}`},
		{"b: branch condition=1 < 2 < 3", "formula_chained_comparison", `{}`},
		{"r: record name=R | value=victorious", "unknown_name", `{"name":"victorious"}`},
		{gold + "v: variable name=Gold", "name_taken", `{"name":"Gold","node":{"at":[37,61],"graph":"w","id":"gold","kind":"node"}}`},
		{gold + "i: income resource=Gold | rate=Gold.rate", "depends_on_itself", `{"name":"Gold","then1":{"at":[48,56],"graph":"w","id":"i","kind":"node"}}`},
		{"f: formula name=F | formula=1\nm: modifier target=F | stat=speed", "target_has_no_speed", `{"kind":"a formula","name":"F"}`},
		{gold + "up: prestige name=Up | gives=Gold | resets=Gold | gain=Up.gain", "depends_on_itself", `{"name":"Up"}`},
		{"t: table name=T | rows=x,X/1,2", "repeated_column", `{"column":"X"}`},
		{"a: unitKind name=A\nb: unitKind name=B\ns: spawn kind=A, B", "several_unit_kinds", `{}`},
		{"t: table name=T | rows=x/Nope\nl: log value=sum(T, row.x)", "unknown_name", `{"name":"Nope","reader":{"at":[33,41],"graph":"w","id":"l","kind":"node"}}`},
	} {
		problems := nodes.Check(sketch.Project(c.sketch))
		if len(problems) != 1 {
			t.Fatalf("got %v, want one problem, for\n%s", problems, c.sketch)
		}
		if args, _ := json.Marshal(problems[0].Args); problems[0].Code != c.code || string(args) != c.args {
			t.Errorf("%q has %s %s, want %s %s", problems[0].Message, problems[0].Code, args, c.code, c.args)
		}
	}
}
