package sim_test

import (
	"strings"
	"testing"
)

// Each project here ran before things had these fields, and before Auto Buy had a goal.
func TestALaterFieldOrInputTakesOverNoName(t *testing.T) {
	const record = "\ns: start\nr: record name=R | value="
	var scenes []scene
	for _, name := range []string{"cap", "wait", "affordable", "goal", "refund", "icon", "description", "section", "crafted", "queued", "drawn", "misses"} {
		for _, sc := range []scene{
			{"a column of resources", "t: table name=T | rows=name,NAME/A,5/B,\ng: resource\nt.rows -> g.rows" + record + "sum(T.NAME)\ns -> r", 1, "R=5"},
			{
				"a column of what a bot buys",
				"gold: resource name=Gold | initial=3\nt: table name=T | rows=name,cost,NAME/A,1,5/B,2,6\n" +
					"g: generator currency=Gold | produces=Gold | growth=10 | rate=row.NAME\nbot: autoBuy among=T | by=cheapest\nt.rows -> g.rows" + record + "sum(T.NAME)\ns -> r",
				1, "R=11; A.owned=1; B.owned=1",
			},
			{
				"a unit's field, through a ref",
				"k: unitKind name=Ant | fields=NAME = 1\nv: variable name=Queen | type=ref\nborn: spawn kind=Ant\nset: set variable=Queen\nborn.unit -> set.value\n" +
					"gold: resource name=Gold\nf: generator name=F | currency=Gold | cost=1 | produces=Gold | rate=if(Queen, Queen.NAME, 0)" +
					record + "Queen.NAME / 3\ns -> born -> set -> r",
				1, "R=0.3333333333",
			},
			{"a thing", "v: variable name=NAME | initial=4" + record + "NAME\ns -> r", 1, "R=4"},
			{
				"a function's port",
				"c: call function=f | NAME=4\nc.back -> r.value" + record + "\ns -> r\nfunction f\nin: input ports=NAME\nout: output ports=back\nin.NAME -> out.back",
				1, "R=4",
			},
		} {
			sc.name, sc.sketch = name+" as "+sc.name, strings.ReplaceAll(sc.sketch, "NAME", name)
			scenes = append(scenes, sc)
		}
	}
	play(t, scenes)
}
