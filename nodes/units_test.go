package nodes_test

import (
	"strings"
	"testing"

	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
)

func TestProblemsOfUnitsAndSeats(t *testing.T) {
	const loop = "ant: unitKind name=Ant | fields=hp = 1, foe: ref\ntick: tick\neach: eachUnit kind=Ant\ntick -> each\n"
	const body = loop + "each.body -> x\nx: "
	const duel = "seats: seats count=2\ngold: resource name=Gold | perSeat=true\n"
	for _, c := range []struct{ sketch, place, message string }{
		{body + "wait seconds=1", "x.", "nothing may wait"},
		{body + "waitUntil", "x.", "nothing may wait"},
		{body + "call function=f\nfunction f\nin: input\nout: output\nw: wait\nin -> w -> out", "w.", "nothing may wait"},
		{body + "eachUnit kind=Ant", "x.", "cannot be inside another"},
		{body + "gameplay.prestige layer=Up\ng: resource name=G\nup: prestige name=Up | gives=G | resets=G", "x.", "after the loop"},
		{body + "setField field=hpp", "x.field", `Ant has no field "hpp"; did you mean "hp"`},
		{body + "setField field=id | value=1", "x.field", "never changes"},
		{body + "setField field=pos | value=1", "x.value", "a vector is needed"},
		{body + "addToField field=foe", "x.field", "use Set Field"},
		{body + "log value=unit.foe.hpp", "x.value", `did you mean "hp"`},
		{body + "despawn unit=Ant", "x.unit", "a unit is needed"},
		{loop + "x: log value=unit.hp\neach -> x", "x.value", "only inside For Each Unit"},
		{body + "despawn\neach -> x", "x.unit", "needs its unit"},
		{loop + "n: nearestUnit kind=Ant\nx: log\nn.value -> x.value\neach -> x", "n.place", "needs its place"},
		{"a: unitKind name=A | fields=hp: text", "a.fields", "not a type"},
		{"a: unitKind name=A | fields=hp speed", "a.fields", "commas"},
		{"a: unitKind name=A | fields=pos: vec", "a.fields", "already has"},
		{"a: unitKind name=A | fields=hp = 1e12", "a.fields", "fits fixed point"},
		{"a: unitKind name=A | fields=hp\nb: unitKind name=B | fields=HP: vec", "b.fields", "one name has one type"},
		{"a: unitKind name=A | fields=hp | health=hp", "a.health", "fills the bar"},
		{"a: arena\nb: arena", "b.", "already has"},
		{duel + "w: when condition=Gold > 1", "w.condition", "belongs to no seat"},
		{duel + "f: generator name=F | currency=Gold | produces=Gold", "f.currency", "belongs to no seat"},
		{duel + "t: table name=T | rows=name,perSeat/A,true\nr: resource\nt.rows -> r.rows", "t.perSeat", "on the card"},
		{duel + "l: log value=Gold[3]", "l.value", "no seat 3"},
		{duel + "v: variable name=V\nl: log value=V[1]", "l.value", "mark it Per seat"},
	} {
		problems := nodes.Check(sketch.Project(c.sketch))
		if len(problems) == 0 || problems[0].Node+"."+problems[0].Port != c.place || !strings.Contains(problems[0].Message, c.message) {
			t.Errorf("got %+v, want %q at %s, for\n%s", problems, c.message, c.place, c.sketch)
		}
	}
}
