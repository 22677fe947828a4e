package sim_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tickloom/sim"
	"tickloom/sim/view"
)

const clicker = `
	money: resource name=Money
	base: income resource=Money | rate=1
	table: table name=Shop | rows=name,cost,rate/A,15,0.1/B,100,1/C,1100,8/D,12000,47/E,130000,260/F,1.4e6,1400/G,2e7,7800/H,3.3e8,44000/I,5.1e9,260000/J,7.5e10,1.6e6
	shop: generator currency=Money | produces=Money | growth=1.15 | round=up
	bot: autoBuy among=Shop
	table.rows -> shop.rows
`

func TestStocks(t *testing.T) {
	play(t, []scene{
		{"0.1 a second reaches 15 on tick 9,000", `
			gold: resource name=Gold
			i: income resource=Gold | rate=0.1
			m: milestone name=M | when=Gold >= 15`, 9000, "M=9000; Gold=15"},
		{"an amount reads back as itself", "g: resource name=G | initial=1/3\nb: resource name=B | initial=1e309", 1,
			"G=0.3333333333333333333333333333333333; B=1e309"},
		{"earned counts gains before cap and drains", `
			gold: resource name=Gold | initial=2 | cap=10
			i: income resource=Gold | rate=5
			d: income resource=Gold | rate=-2
			e: every seconds=10
			a: record name=Earned | value=Gold.earned
			b: record name=Rate | value=Gold.rate
			e -> a -> b`, 600, "Gold=10; Earned=50; Rate=3"},
		{"a stock cannot start below zero", "p: parameter name=P | value=3\ng: resource name=G | initial=1 - P", 1, "fault=w/g@0; message=G cannot start below zero, but it would start at -2"},
		{"a stock stops at zero", "g: resource name=G | initial=1\nd: income resource=G | rate=-1", 600, "G=0"},
		{"a lowered cap clamps once, and the drain goes on from there", `
			c: variable name=C | initial=100
			g: resource name=G | initial=500 | cap=C
			d: income resource=G | rate=-60
			e: when condition=tick = 10
			set: set variable=C | value=50
			e -> set`, 20, "G=41"},
		{"the day of the economy workload", clicker, 5_184_000,
			"A.owned=112; B.owned=99; C.owned=82; D.owned=64; E.owned=47; F.owned=30; G.owned=11; H.owned=0"},
	})
}

func TestPrices(t *testing.T) {
	buying := func(bank, item, count string) string {
		return fmt.Sprintf(`
			gold: resource name=Gold | initial=%s
			farm: generator name=Farm | currency=Gold | produces=Gold | %s
			s: start
			buy: buy item=Farm | count=%s
			failed: log message=failed
			ratio: record name=Ratio | value=round((%[1]s - Gold) * 1e9) / 1e9
			s -> buy -> ratio
			buy.failed -> failed`, bank, item, count)
	}
	play(t, []scene{
		{"a bank equal to the price", buying("15", "cost=15 | growth=1.15", "max"), 1, "Farm.owned=1; Gold=0"},
		{"buy max leaves nothing", buying("70", "cost=10 | growth=2", "max"), 1, "Farm.owned=3; Gold=0"},
		{"ten prices, each rounded up", buying("1000", "cost=15 | growth=1.15 | round=up", "10"), 1, "Gold=692"},
		{"ten unrounded", buying("1e9", "cost=1 | growth=1.15", "10"), 1, "Ratio=20.303718238"},
		{"a hundred unrounded", buying("1e9", "cost=1 | growth=1.15", "100"), 1, "Ratio=7828749.671335256"},
		{"all or nothing", buying("69", "cost=10 | growth=2", "3"), 1, "Farm.owned=0; log=failed@0"},
		{"the price goes by bought, not owned", buying("10", "cost=10 | growth=2 | owned=5", "1"), 1, "Farm.owned=6; Farm.bought=1; Gold=0"},
		{"a cost in n", buying("100", "cost=10 + n", "3"), 1, "Gold=67"},
		{"a cost in its own count", buying("100", "cost=10 + Farm.owned", "3"), 1, "Gold=67"},
		{"a huge bank", buying("1e1000000", "cost=15 | growth=1.15", "max"), 1, "Farm.bought=16475017"},
		{"a flat price past 10,000", buying("1e20", "cost=4", "max"), 1, "Farm.bought=25000000000000000000; Gold=0"},
		{"exactly enough past 10,000", buying("2^10050 - 1", "cost=1 | growth=2 | round=up", "10049"), 1, "Farm.bought=10049"},
		{"15,000 at a cost in n", buying("1e9", "cost=5 + n", "15000"), 1, "Farm.bought=15000; Ratio=112567500"},
		{"each of 30,000 is rounded", buying("90000", "cost=2.5 | round=up", "max"), 1, "Farm.bought=30000; Gold=0"},
		{"a cost in n has a closed form", buying("1e30", "cost=1 + n", "max"), 1, "Farm.bought=1414213562373094"},
		{"so has a rounded square", buying("1e30", "cost=n^2 / 4 | round=up", "2e9"), 1, "Ratio=666666666166666667500000000"},
		{"and growth that is written into the cost", buying("1e1000000", "cost=15 * 1.15^n", "max"), 1, "Farm.bought=16475017"},
		{"and growth of next to nothing", buying("1e7", "cost=1 | growth=1 + 1e-20", "1e6") + "\ntail: record name=Tail | value=round((9e6 - Gold) * 1e26)\nratio -> tail", 1, "Tail=499999500000001667"},
		{"a flat price and a huge bank", buying("1e1000", "cost=4", "max"), 1, "Farm.bought=2.5e999"},
		{"free items stop at their max", strings.Replace(buying("0", "cost=0 | max=1e12", "max"), "generator name=Farm | currency=Gold | produces=Gold", "upgrade name=Farm | currency=Gold", 1), 1, "Farm.bought=1000000000000"},
		{"any number of a free item is an error", buying("0", "cost=0", "max"), 1, "fault=w/farm@0; message=the bank would pay for any number; Farm.bought=0"},
		{"and of what falls to nothing", buying("100", "cost=1 | growth=0.5", "max"), 1, "fault=w/farm@0; message=the bank would pay for any number; Gold=100"},
		{"a sum with no end in sight buys no part", buying("1e30", "cost=1 + n % 7", "1e12"), 1, "fault=w/farm@0; message=would have to be added up; Farm.bought=0"},
		{"but what is plainly too dear just fails", buying("100", "cost=1 + n % 7", "1e12"), 1, "Farm.bought=0; log=failed@0"},
		{"a negative count", buying("100", "cost=1", "-1"), 1, "fault=w/buy@0; message=cannot be negative"},
		{"a count that is whole but for its last digit", buying("100", "cost=1", "10 / 3 * 3"), 1, "Farm.bought=10"},
		{"and such a price", buying("100", "cost=10 / 3 * 3 | round=down", "1") + "\nb: buy item=U\nratio -> b\nu: upgrade name=U | currency=Gold | cost=20 / 3 * 3 | round=up", 1, "Gold=70"},
		{"further costs and cost factors", buying("100", "cost=10 | growth=2", "max") + `
			wood: resource name=Wood | initial=2
			x: extra target=Farm | kind=cost | resource=Wood | amount=1
			m: modifier target=Farm | stat=cost | factor=0.5`, 1, "Farm.bought=2; Gold=85; Wood=0.5"},
		{"saving up waits for price and requires, and fails at the max", mine + `
			u: upgrade name=U | currency=Gold | cost=1 | max=2 | requires=time >= 5
			s: start
			r: repeat count=3
			buy: buy item=U | saveUp=true
			ok: log message=ok
			no: log message=no
			s -> r.body -> buy -> ok
			buy.failed -> no`, 600, "log=ok@300 ok@300 no@300"},
	})
}

func TestProduction(t *testing.T) {
	const gold = "gold: resource name=Gold\n"
	const farm = gold + "farm: generator name=Farm | currency=Gold | produces=Gold | rate=10 | "
	const mill = `
		plank: resource name=Plank
		saw: generator name=Saw | currency=Plank | owned=1 | consumes=Wood | produces=Plank | rate=1 | `
	play(t, []scene{
		{"factors multiply, an upgrade's once a level", farm + `owned=2
			u: upgrade name=U | currency=Gold | max=3 | target=Farm | factor=2
			m: modifier target=Farm | stat=speed | factor=1 + target.owned
			bot: autoBuy among=U`, 60, "Gold=480"},
		{"a factor on a named formula", gold + `
			click: formula name=Click | formula=3
			m: modifier target=Click | factor=4
			i: income resource=Gold | rate=Click`, 60, "Gold=12"},
		{"a cycle pays at its end", farm + "owned=2 | cycle=0.6", 71, "Gold=20"},
		{"fast cycles carry their remainder", farm + "owned=1 | cycle=0.007", 4200, "Gold=100000"},
		{"buying does not restart the clock", farm + `owned=1 | cycle=1
			w: when condition=tick = 59
			buy: buy item=Farm
			w -> buy`, 60, "Gold=20"},
		{"the clock stands while none is owned", farm + `cycle=1
			w: when condition=tick = 30
			buy: buy item=Farm
			m: milestone name=M | when=Gold > 0
			w -> buy`, 100, "M=90"},
		{"cycles pay after the drain is clamped", farm + "owned=1 | cycle=1\nd: income resource=Gold | rate=-60", 123, "Gold=7"},
		{"generators make generators, and fractions produce", farm + `owned=0
			top: generator name=Top | currency=Gold | owned=1 | produces=Farm | rate=30`, 3, "Farm.owned=1.5; Gold=0.25"},
		{"consumers share what there is", "wood: resource name=Wood | initial=8" + mill + `use=600
			coal: resource name=Coal
			kiln: generator name=Kiln | currency=Coal | owned=1 | consumes=Wood | use=1800 | produces=Coal | rate=3`, 60,
			"Wood=0; Plank=0.003333333333333333333333333333333333; Coal=0.01"},
		{"a starved consumer runs at the pace of its supply", "wood: resource name=Wood\ni: income resource=Wood | rate=1" + mill + "use=4", 600, "Plank=2.5"},
		{"a full store burns nothing", `wood: resource name=Wood | initial=100
			plank: resource name=Plank | cap=3
			saw: generator name=Saw | currency=Plank | owned=1 | consumes=Wood | use=2 | produces=Plank | rate=1`, 6000, "Plank=3; Wood=94"},
		{"a consumer with a cycle takes as it pays", "wood: resource name=Wood | initial=5" + mill + "use=2 | cycle=1", 119, "Wood=3; Plank=1"},
		{"and runs short on its last cycle", "wood: resource name=Wood | initial=5" + mill + "use=2 | cycle=1", 600, "Wood=0; Plank=2.5"},
		{"prestige reads its gain, resets, then gives", `
			gold: resource name=Gold | initial=7
			chips: resource name=Chips | initial=1
			farm: generator name=Farm | currency=Gold | produces=Gold | cost=1 | owned=1
			layer: world.prestige name=Ascend | gives=Chips | gain=floor(cbrt(Gold.lifetime / 1e12)) | resets=Gold, Farm, Chips
			s: start
			gift: change resource=Gold | amount=64e12
			buy: buy item=Farm
			p: gameplay.prestige layer=Ascend
			r: record name=R | value=Gold.earned + Gold.lifetime
			s -> gift -> buy -> p -> r`, 1, "Chips=5; Gold=7; Farm.owned=1; Farm.bought=0; Ascend.count=1; R=64000000000000"},
		{"prestige reads starting values again, with its reward", `
			stars: resource name=Stars
			gold: resource name=Gold | initial=5 + 40 * Stars | cap=Room
			room: variable name=Room | initial=50 + 100 * Farm.owned
			farm: generator name=Farm | currency=Gold | produces=Gold | owned=Stars
			layer: world.prestige name=Rebirth | gives=Stars | gain=2 | resets=Gold, Room, Farm
			w: when condition=tick = 60
			p: gameplay.prestige layer=Rebirth
			w -> p`, 120, "Gold=85; Room=250; Farm.owned=2"},
	})
}

func TestCookieClickerAlpha(t *testing.T) {
	race := func(c, f, x string) string {
		return fmt.Sprintf(`
			gold: resource name=Gold
			i: income resource=Gold | rate=2
			farm: generator name=Farm | currency=Gold | produces=Gold | cost=%s | rate=%s
			bot: autoBuy among=Farm | active=(%[3]s - %[1]s) / Gold.rate > %[3]s / (Gold.rate + %[2]s)
			m: milestone name=Won | when=Gold >= %[3]s`, c, f, x)
	}
	play(t, []scene{
		{"1", race("30", "1", "2"), 100, "Won=60"},
		{"2", race("30", "2", "100"), 3000, "Won=2350"},
		{"3", race("30.5", "3.14159", "1999.1999"), 4000, "Won=3840"},
		{"4", race("500", "4", "2000"), 32000, "Won=31572"},
	})
}

func TestSkippingDoesNotGrowWithTime(t *testing.T) {
	for name, text := range map[string]string{
		"a bot": clicker,
		"prestige through a cube root": clicker + `
			chips: resource name=Chips
			layer: world.prestige name=Ascend | gives=Chips | gain=floor(cbrt(Money.lifetime / 1e8)) - Chips | resets=Money, Shop
			w: when condition=Ascend.gain >= max(1, 2 * Chips)
			p: gameplay.prestige layer=Ascend
			m: modifier target=Shop | factor=1 + Chips / 50
			w -> p`,
		"fast cycles":        mine + "farm: generator name=Farm | currency=Gold | produces=Gold | rate=1 | cost=4 | growth=1.3 | cycle=0.01\nbot: autoBuy among=Farm",
		"a starved consumer": mine + "p: resource name=P\nsaw: generator name=Saw | currency=P | owned=3 | consumes=Gold | use=7 | produces=P | rate=1",
		"a rate in steps":    mine + "p: resource name=P\ni: income resource=P | rate=floor(log10(1 + Gold))",
	} {
		s := begin(t, text, sim.Options{})
		s.Run(sim.Limit{For: 7 * 24 * time.Hour})
		if expect(t, s, "ticks=36288000"); sim.Work(s) > 36_288_000/4 {
			t.Errorf("%s: a week took %d instructions", name, sim.Work(s))
		}
	}
}

func TestQuickThingsThatForceSteppingTogetherAreNamed(t *testing.T) {
	for _, each := range []string{
		"\nn%[1]d: generator name=F%[1]d | currency=Gold | owned=1 | produces=Red | rate=1 | cycle=0.0%[1]d",
		"\nn%[1]d: every seconds=0.0%[1]d\nc%[1]d: change resource=Red | amount=1\nn%[1]d -> c%[1]d",
	} {
		text := stocks("Red", "Blue") + "\nbarn: store resources=Red, Blue | cap=1e9"
		for i, hundredths := range []int{7, 5, 4} {
			text += fmt.Sprintf(each, hundredths)
			s, outline := begin(t, text, sim.Options{}), view.Outline{}
			s.Run(sim.Limit{Ticks: 1200})
			if s.Outline(&outline); i != 1 && (outline.Stepped != nil) != (i == 2) {
				t.Errorf("the cause of stepping is %v in%s", outline.Stepped, text)
			}
		}
	}
}

func TestPrecisionIsOfferedOnlyWhereItApplies(t *testing.T) {
	for text, want := range map[string]bool{
		"x: income resource=Red | rate=Red / 100":                       true,
		"x: resource name=Green | cap=time":                             false,
		"x: store resources=Red, Blue | cap=100 + time":                 false,
		"x: player name=P | visits=1 | stay=0.1 | offlineRate=1 / time": false,
	} {
		s := begin(t, stocks("Red", "Blue")+"\ni: income resource=Red | rate=1\n"+text, sim.Options{})
		advance(s, time.Second)
		if got := inspect(s).Stepping; got == nil || got.Node != "x" || got.Drifting != want {
			t.Errorf("%s: got %+v", text, got)
		}
	}
}

func TestTheNodeThatForcesSteppingIsNamed(t *testing.T) {
	for want, text := range map[string]string{
		"":         clicker,
		"t":        heavy,
		"interest": mine + "interest: income resource=Gold | rate=Gold / 100",
		"farm":     mine + "farm: generator name=F | currency=Gold | owned=1 | produces=F | rate=1",
		"quick":    "g: resource name=Gold\nquick: generator name=F | currency=Gold | owned=1 | produces=Gold | rate=1 | cycle=0.02\nd: income resource=Gold | rate=-60",
		"bot":      mine + "u: upgrade name=U | currency=Gold | cost=0.01 | max=1e9\nbot: autoBuy among=U",
	} {
		s := begin(t, text, sim.Options{})
		advance(s, time.Second)
		got := ""
		if stepping := inspect(s).Stepping; stepping != nil {
			got = stepping.Node
		}
		if got != want {
			t.Errorf("the node is %q, want %q", got, want)
		}
	}
}
