package sim_test

import (
	"fmt"
	"testing"

	"tickloom/sim"
)

const bonusMine = `gold: resource name=Gold | initial=1000
	ore: resource name=Ore
	mine: generator name=Mine | currency=Gold | cost=100 | owned=1 | produces=Ore | rate=1
	s: start
`

func TestBonusesAdd(t *testing.T) {
	two := func(stat, a, b string) string {
		return bonusMine + fmt.Sprintf("a: modifier target=Mine | stat=%[1]s | factor=%s | stack=add\nb: modifier target=Mine | stat=%[1]s | factor=%[3]s | stack=add\n", stat, a, b)
	}
	const levels = "u: upgrade name=U | currency=Gold | target=Mine | max=1000 | "
	play(t, []scene{
		{"and then multiply the rest", two("output", "1.2", "1.3") + "c: modifier target=Mine | factor=2", 60, "Ore=3"},
		{"on speed, apart from output", two("speed", "1.2", "1.3") + "c: modifier target=Mine | factor=2 | stack=add", 60, "Ore=3"},
		{"on cost", two("cost", "0.8", "0.8") + "buy: buy item=Mine | count=2\ns -> buy", 1, "Gold=880"},
		{"never below nothing", two("output", "0.3", "0.3"), 60, "Ore=0"},
		{"once a level", bonusMine + levels + "factor=1.2 | stack=add\nbuy: buy item=U | count=2\ns -> buy", 60, "Ore=1.4"},
		{"as they move", two("output", "1.5", "1 + floor(time / 10)"), 1200, "Ore=40"},
		{"on a named formula", "f: formula name=F | formula=10\na: modifier target=F | factor=1.2 | stack=add\nb: modifier target=F | factor=1.3 | stack=add\n" +
			"s: start\nl: log value=F\ns -> l", 1, "log=15@0"},
		{
			// The prices are 1, 1.5, 2 and so on.
			"on its own price, a million at once", `gold: resource name=Gold | initial=250000750000
			u: upgrade name=U | currency=Gold | cost=1 | max=1e9 | target=U | stat=cost | factor=1.5 | stack=add
			s: start
			buy: buy item=U | count=max
			s -> buy`, 1, "U.bought=1000000; Gold=0",
		},
		{"down to free, at once", bonusMine + "u: upgrade name=U | currency=Gold | cost=100 | max=50000 | target=U | stat=cost | factor=0.75 | stack=add\n" +
			"buy: buy item=U | count=max\ns -> buy", 1, "U.bought=50000; Gold=750"},
		{
			// Beside a bonus of 900%, one of 100% adds a tenth, and a factor of 1.5 a half.
			"payback counts what a bonus really adds", `gold: resource name=Gold | initial=10
			i: income name=Work | resource=Gold | rate=1
			big: modifier target=Work | factor=10 | stack=add
			a: upgrade name=Adds | currency=Gold | cost=10 | target=Work | factor=2 | stack=add
			b: upgrade name=Times | currency=Gold | cost=10 | target=Work | factor=1.5
			bot: autoBuy among=Adds, Times | by=payback`, 2, "Times.bought=1; Adds.bought=0",
		},
		{"from a column", bonusMine + "t: table name=T | rows=factor,Stack/1.2,add/1.3,Add/2,\nm: modifier target=Mine\nt.rows -> m.rows", 60, "Ore=3"},
		{"a column that is about something else", bonusMine + "t: table name=T | rows=stack/2/3\nm: modifier target=Mine | factor=row.stack\nt.rows -> m.rows", 60, "Ore=6"},
		{"a column that is spelt nearly so", bonusMine + "t: table name=T | rows=stock/2/3\nm: modifier target=Mine | factor=2\nt.rows -> m.rows", 60, "Ore=4"},
	})
}

func TestBonusesAreShownAsOneFactor(t *testing.T) {
	v := inspect(begin(t, bonusMine+`u: upgrade name=Sharp | currency=Gold | target=Mine | max=3 | factor=1.2 | stack=add
		a: modifier target=Mine | factor=0.9 | stack=add | label=Rain
		b: modifier target=Mine | factor=2 | label=Boom
		buy: buy item=Sharp | count=2
		s -> buy`, sim.Options{}))
	part, got := v.Resources[1].Parts[0], ""
	for _, factor := range part.Factors {
		got += fmt.Sprintf("%s (%s) ", factor.Value, factor.Name)
	}
	if got += "= " + part.Rate; got != "2 (Boom) 1.3 (Sharp +40%, Rain -10%) = 2.6" {
		t.Errorf("the breakdown is %s", got)
	}
	if effect := v.Shop[1].Effect; effect.Adds != "+20%" {
		t.Errorf("the shop says %+v", effect)
	}
}
