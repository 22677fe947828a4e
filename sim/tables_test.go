package sim_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
	"tickloom/sim"
)

const stages = `t: table name=Stages | rows=name,hp,xp,drop,bonus/Meadow,10,0,Gold,/Forest,45,100,Gems,Gold * 2/Dark cave,200,500,Gold,time
	gold: resource name=Gold
	gems: resource name=Gems
	stage: variable name=Stage | initial=2
	s: start
`

const tiers = `t: table name=Shop | rows=name,cost,tier,price/A,1,3,7/B,2,1,7/C,4,2,7
	gold: resource name=Gold | initial=100
	g: generator currency=Gold | produces=Gold | owned=1 | rate=1
	t.rows -> g.rows
	s: start
`

func TestTablesAreRead(t *testing.T) {
	logs := func(formulas ...string) (text string) {
		flow := "s"
		for i, formula := range formulas {
			text, flow = text+fmt.Sprintf("l%d: log value=%s\n", i, formula), flow+fmt.Sprintf(" -> l%d", i)
		}
		return text + flow
	}
	play(t, []scene{
		{
			"the guide's numbers", stages + logs("Stages[3].hp", "Stages[Stage].hp", "Stages[[Dark cave]].hp", "product(Stages.hp)",
				"greatest(Stages, item.hp / 2)", "lookup(Stages, row.xp <= 499, row.hp)"), 1, "log=200@0 45@0 200@0 90000@0 100@0 45@0",
		},
		{"a row that time chooses", stages + "i: income resource=Gems | rate=Stages[min(floor(time / 100) + 1, 3)].hp", 18000, "Gems=25500"},
		{"a cell that moves", stages + "i: income resource=Gold | rate=1\nm: milestone name=M | when=Stages[Stage].bonus >= 100", 4000, "M=3000"},
		{"a lookup by a stock", stages + "i: income resource=Gold | rate=lookup(Stages, row.xp <= Gold, row.hp)\nm: milestone name=M | when=Gold >= 190", 900, "M=720"},
		{
			"a cell that drifts is held to the world's precision", stages + "p: precision tolerance=0.5\ni: income resource=Gold | rate=10\n" +
				"j: income resource=Gems | rate=100 + Stages[Stage].bonus", 60, "Gems=100",
		},
		{"running off the end", stages + "i: income resource=Gems | rate=Stages[floor(time / 10) + 1].hp", 4000, "fault=w/i@1801; message=the table Stages has no row 4"},
		{"a cell that names a resource", stages + "c: change resource=Stages[Stage].drop, Stages[1].drop | amount=5\ns -> c", 1, "Gems=5; Gold=5"},
		{"a row named like a resource", "t: table name=Sells | rows=name,at/Ore,3/Gold,8\ng: resource name=Gold | initial=1\ns: start\n" + logs("Sells[Gold].at"), 1, "log=8@0"},
		{
			"rows that build on each other", "t: table name=T | rows=n,x/1,5/2,T[row.n - 1].x * 2/3,T[row.n - 1].x * 2\nv: variable name=V | initial=3\ns: start\n" + logs("T[V].x"), 1, "log=20@0",
		},
		{
			"a price for each level, bought at once", `t: table name=Levels | rows=cost/25/60/150
			gold: resource name=Gold | initial=1000
			u: upgrade name=Tent | currency=Gold | cost=Levels[n + 1].cost | max=count(Levels)
			s: start
			b: buy item=Tent | count=max
			bot: autoBuy among=Tent | by=payback
			s -> b`, 100, "Tent.bought=3; Gold=765",
		},
		{
			"a cell that reads n, bought at once", `t: table name=Curves | rows=cost/1/n + 1
			gold: resource name=Gold | initial=500000500000
			v: variable name=V | initial=2
			u: upgrade name=U | currency=Gold | cost=Curves[V].cost | max=1e9
			s: start
			b: buy item=U | count=max
			s -> b`, 1, "U.bought=1000000; Gold=0",
		},
		{"a target's column", tiers + "m: modifier target=Shop | factor=target.tier", 60, "Gold=106"},
		{"an item's column, and its own field first", tiers + "p: pick among=Shop | by=score | score=item.price - item.tier * 1.25\nl: log\np.item -> l.value\ns -> p -> l", 1, "log=C@0"},
		{"another table's text is not read", tiers + `o: table name=Other | rows=name,tier/Ore,some words
			r: resource
			o.rows -> r.rows
			bot: autoBuy among=Shop | where=item.tier = 1 and item.bought < 2`, 1, "B.bought=2; A.bought=0"},
		{"a ref's column", tiers + "v: variable name=V | type=ref | initial=C\n" + logs("V.tier"), 1, "log=2@0"},
		{"a ref with no such column", tiers + "v: variable name=V | type=ref | initial=Gold\n" + logs("V.tier"), 1, `fault=w/l0@0; message=Gold has no field or column "tier"`},
		{"buying by number", tiers + "v: variable name=V | initial=3\nb: buy item=Shop[V]\ns -> b", 1, "C.bought=1"},
		{"the node forms", tiers + `a: product among=Shop | each=row.tier + 1
			b: lookup among=Shop | where=item.tier > 1 | each=item.cost
			c: least among=A, C | each=item.tier
			f: formula formula=a * 100 + b * 10 + c
			l: log
			a.value -> f.a
			b.value -> f.b
			c.value -> f.c
			f.value -> l.value
			s -> l`, 1, "log=2442@0"},
		{"a Count of plain rows", stages + "c: count among=Stages | where=row.hp > 10\nl: log\nc.value -> l.value\ns -> l", 1, "log=2@0"},
		{"a per-seat table", `seats: seats count=2
			t: table name=Shop | rows=name,tier/A,1/B,2
			gold: resource name=Gold | initial=9 | perSeat=true
			g: generator currency=Gold | cost=1 | produces=Gold | owned=row.tier * seat | perSeat=true
			t.rows -> g.rows
			s: start perSeat=true
			` + logs("sum(Shop[2].owned)", "Shop[seat][3 - seat].owned + Shop[B].owned + Shop[1][seat].tier"), 1, "log=6@0 5@0 6@0 8@0"},
		{"in a loop over units", stages + `k: unitKind name=Ant | fields=rank, got
			rep: repeat count=3
			born: spawn kind=Ant
			rank: setField field=rank
			next: formula formula=a + 1
			born.unit -> rank.unit
			rep.index -> next.a
			next.value -> rank.value
			each: eachUnit kind=Ant
			add: addToVariable variable=Stage | amount=Stages[unit.rank].hp + Stages[unit.rank].bonus + lookup(Stages, row.xp <= unit.rank * 50, 1000)
			give: change resource=Gold | amount=4
			s -> give -> rep -> each
			rep.body -> born -> rank
			each.body -> add`, 1, "Stage=3265"},
		{"an unreached time in a cell", `t: table name=T | rows=x/1/M.time
			m: milestone name=M | when=false
			v: variable name=V | initial=2
			s: start
			a: record name=A | value=T[V].x
			b: record name=B | value=T[V - 1].x
			s -> a -> b`, 1, "A=; B=1"},
		{"things named like the functions", "a: variable name=product | initial=2\nb: variable name=least | initial=3\n" + stages + logs("product * least + least(Stages.hp)"), 1, "log=16@0"},
	})
}

func TestForEachGoesOverAGroup(t *testing.T) {
	const body = "f: formula formula=a.tier * 10 + b\nl: log\nw: wait seconds=1\ne.item -> f.a\ne.row -> f.b\nf.value -> l.value\ns -> e\ne.body -> l -> w\n"
	play(t, []scene{
		{"a table's things, with waits", tiers + "e: forEach among=Shop\n" + body + "d: log value=0\ne -> d", 200, "log=31@0 12@60 23@120 0@180"},
		{"a list", tiers + "e: forEach among=C, A\n" + body, 200, "log=21@0 32@60"},
		{"plain rows", stages + "e: forEach among=Stages\nf: formula formula=Stages[a].hp\nl: log\ne.row -> f.a\nf.value -> l.value\ns -> e\ne.body -> l", 1, "log=10@0 45@0 200@0"},
		{"each seat's own, across waits", `seats: seats count=2
			a: resource name=A | perSeat=true
			b: resource name=B | perSeat=true
			s: start perSeat=true
			e: forEach among=A, B
			w: wait seconds=1
			c: change amount=seat
			e.item -> c.resource
			s -> e
			e.body -> w -> c`, 200, "A[1]=1; B[1]=1; A[2]=2; B[2]=2"},
		{"inside a loop over units", tiers + `k: unitKind name=Ant
			born: spawn kind=Ant
			each: eachUnit kind=Ant
			v: variable name=V
			e: forEach among=Shop
			f: formula formula=a.tier * a.price
			add: addToVariable variable=V
			e.item -> f.a
			f.value -> add.amount
			s -> born -> each
			each.body -> e
			e.body -> add`, 1, "V=13"},
	})
}

func TestMistakesInReadingATable(t *testing.T) {
	for text, want := range map[string]string{
		stages + "l: log value=Stages[1]":                                                             "is not a value",
		stages + "l: log value=Stages[1].mana":                                                        `no column "mana"`,
		stages + "v: variable name=Forest\nl: log value=Stages[Forest].hp":                            "names both a row of Stages and a value",
		stages + "i: income resource=Stages[Stage].drop":                                              "must be known before the run",
		stages + "e: forEach among=Stages\nl: log\ne.item -> l.value":                                 "there is no item",
		"t: table name=T | rows=name,x/A,1/A,2\nl: log value=T[A].x":                                  "several rows",
		"t: table name=T | rows=x/1/T[V].x\nv: variable name=V\nl: log value=T[V].x":                  "depends on itself",
		"t: table name=T | rows=x/1/F\nf: formula name=F | formula=T[V].x\nv: variable name=V":        "depends on itself",
		"t: table name=T | rows=x/1/G.rate\ng: resource name=G\ni: income resource=G | rate=T[G].x":   "depends on itself",
		"t: table name=T | rows=x/1/random()\ng: resource name=G\ni: income resource=G | rate=T[G].x": "random cannot be used here",
	} {
		if problems := nodes.Check(sketch.Project(text)); len(problems) == 0 || !strings.Contains(problems[0].Message, want) {
			t.Errorf("got %v, want %q, for\n%s", problems, want, text)
		}
	}
}

func TestAReadByNumberIsTheSameWorkInAnyTable(t *testing.T) {
	work := func(rows int) int64 {
		s := begin(t, "t: table name=T | rows=x"+strings.Repeat("/V * 2", rows)+`
			v: variable name=V | initial=2
			w: variable name=W
			tick: tick
			add: addToVariable variable=W | amount=T[V].x
			tick -> add`, sim.Options{})
		s.Run(sim.Limit{Ticks: 100})
		expect(t, s, "W=400")
		return sim.Work(s)
	}
	if few, many := work(3), work(5000); few != many {
		t.Errorf("3 rows take %d of work, and 5,000 take %d", few, many)
	}
}

// Whatever looks ahead at prices must not look past the table's last row, unless a purchase would.
func TestPricesFromATableAreNotReadPastItsEnd(t *testing.T) {
	levels := "t: table name=Levels | rows=cost" + strings.Repeat("/1", 299) + "/1000\ns: start\n"
	var scenes []scene
	for _, by := range []string{"payback", "cheapest"} {
		scenes = append(scenes, scene{"a bot by " + by, levels + `gold: resource name=Gold | initial=400
			i: income name=Work | resource=Gold | rate=100
			u: upgrade name=U | currency=Gold | cost=Levels[n + 1].cost | max=count(Levels) | target=Work | factor=1.01 | stack=add
			bot: autoBuy among=U | by=` + by, 600, "U.bought=300"})
	}
	const farm = "g: generator name=G | currency=Gold | cost=Levels[n + 1].cost\nb: buy item=G | count=max\ns -> b\ngold: resource name=Gold | initial="
	play(t, append(scenes,
		scene{"the most that the bank pays for", levels + farm + "1200", 1, "G.bought=299; Gold=901"},
		scene{"more than the table has", levels + farm + "5000", 1, "fault=w/g@0; message=the table Levels has no row 301"},
	))
}

func TestALongColumnCanBuildOnItself(t *testing.T) {
	var rows strings.Builder
	for n := 1; n < 9999; n++ {
		fmt.Fprintf(&rows, "/T[%d].x + 1", n)
	}
	play(t, []scene{{"", "t: table name=T | rows=x/1" + rows.String() + "\ns: start\nl: log value=T[9999].x\ns -> l", 1, "log=9999@0"}})
}

func TestALoopOverAGroupIsRestoredWhereItWaited(t *testing.T) {
	const text = tiers + "e: forEach among=Shop\nw: wait seconds=1\nl: log\ne.item -> l.value\ns -> e\ne.body -> w -> l"
	s := begin(t, text, sim.Options{})
	advance(s, 1500*time.Millisecond)
	restored, err := sim.Restore(t.Context(), compile(t, text), s.Snapshot(), sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	advance(restored, 2*time.Second)
	if got := read(restored, "log"); !strings.HasSuffix(got, "B@120 C@180") {
		t.Errorf("the log is %q", got)
	}
}
