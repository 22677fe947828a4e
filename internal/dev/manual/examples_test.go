package manual

import (
	"fmt"
	"strings"
)

const (
	gold   = "gold: resource name=Gold\n"
	wage   = gold + "wage: income resource=Gold | rate=1\n"
	capped = "gold: resource name=Gold | initial=10 | cap=50\nup: income resource=Gold | rate=3\ndown: income resource=Gold | rate=-1\n"
	mine   = "mine: generator name=Mine | currency=Gold | produces=Gold | "
	boats  = gold + "boat: generator name=Boat | currency=Gold | produces=Gold | owned=2 | rate=10 | cycle=4\n"
	count  = "n: variable name=N\nadd: addToVariable variable=N | amount=1\n"
	// mill ends in a Modifier that lacks its stat.
	mill = `wheat: resource name=Wheat | initial=100
		flour: resource name=Flour
		mill: generator name=Mill | currency=Wheat | owned=1 | consumes=Wheat | use=2 | produces=Flour | rate=1
		boost: modifier target=Mill | factor=2 | stat=`
	ants = "ant: unitKind name=Ant\ns: start\nspawn: spawn kind=Ant | count=10\neach: eachUnit kind=Ant\nn: variable name=Kills\n" +
		"s -> spawn -> each.body -> act\n"
)

// after notes a formula as X, once some seconds have passed.
func after(seconds int, formula string) string {
	return fmt.Sprintf("\nlook: start\nlater: wait seconds=%d\nnote: record name=X | value=%s\nlook -> later -> note\n", seconds, formula)
}

// buying buys some Mines at the start, out of a bank.
func buying(bank int, count, values string) string {
	return fmt.Sprintf("gold: resource name=Gold | initial=%d\n%s%s\ns: start\nbuy: buy item=Mine | count=%s\ns -> buy\n", bank, mine, values, count)
}

func price(row, bought, values string) example {
	return example{row + " {X} |", second, buying(1000, bought, values) + after(0, "Mine.price")}
}

const growing = "cost=100 | growth=1.15"

// forge ends in the values of its Ore.
var forge = gold + "f: generator name=Forge | currency=Gold | owned=1 | consumes=Ore | use=1 | produces=Gold | rate=10 | cycle=5" +
	after(1, "Forge.output") + "ore: resource name=Ore"

var economy = []example{
	{"0.1 a second makes exactly {Gold} in 150 seconds", 150 * second, gold + "i: income resource=Gold | rate=0.1"},
	{"| `Gold` | {Gold} |", 60 * second, capped},
	{"| `Gold.earned` | {X} |", 60 * second, capped + after(60, "Gold.earned")},
	{"| `Gold.lifetime` | {X} |", 60 * second, capped + after(60, "Gold.lifetime")},
	{"a start of 80 with a cap of 50 begins at {Gold}", 1, "gold: resource name=Gold | initial=80 | cap=50"},
	{"4 Mines at 0.5 make {Gold} Gold in 10 seconds", 10 * second, gold + mine + "owned=4 | rate=0.5"},
	{"0.1 Mines a second has made {Mine.owned} Mines after 25 seconds", 25 * second,
		gold + mine + "rate=0\nf: generator name=Factory | currency=Gold | produces=Mine | owned=1 | rate=0.1"},
	price("| 100 | 1.15 | 0 | |", "0", growing),
	price("| 100 | 1.15 | 2 | |", "2", growing),
	price("| 100 | 1.15 | 2 | Round `up` |", "2", growing+" | round=up"),
	price("| 100 | 1.15 | 2 | A cost factor of 0.5, and Round `up` |", "2", growing+" | round=up\nm: modifier target=Mine | stat=cost | factor=0.5"),
	price("| 100 | 1.15 | 0 | 5 owned from the start |", "0", growing+" | owned=5"),
	price("| `100 + 20 * n` | 1 | 2 | |", "2", "cost=100 + 20 * n"),
	{"With an Extra cost of 3 Wood, a Hut that costs 10 Gold takes 10 Gold and {X} Wood", second,
		buying(10, "1", "cost=10\nwood: resource name=Wood | initial=9\ne: extra target=Mine | resource=Wood | amount=3") + after(0, "9 - Wood + Gold")},
	{"Three at a cost of 100 and a growth of 1.15 take {X} in all", second, buying(1000, "3", growing) + after(0, "1000 - Gold")},
	{"With 300 Gold, a Buy of those three buys {Mine.bought}", 1, buying(300, "3", growing)},
	{"a Buy of `max` buys {Mine.bought}", 1, buying(300, "max", growing)},
	{"a factor of 2, and a modifier of 1.5, make that {Gold} a second", second, gold + mine + `owned=1 | rate=1
		u: upgrade name=Picks | currency=Gold | max=2 | target=Mine | factor=2
		m: modifier target=Mine | factor=1.5
		s: start
		buy: buy item=Picks | count=2
		s -> buy`},
	{"`speed` factor of 2 it uses {X} Wheat a second and makes {Flour} Flour", second, mill + "speed" + after(1, "100 - Wheat")},
	{"`output` factor of 2 it uses {X} Wheat a second and makes {Flour} Flour", second, mill + "output" + after(1, "100 - Wheat")},
	{"a cycle of 4 seconds have paid {Gold} after 10 seconds", 10 * second, boats},
	{"Buy a third Boat at 3 seconds, and the payment at 4 seconds is {Gold}", 4 * second, boats + "s: start\nw: wait seconds=3\nb: buy item=Boat\ns -> w -> b"},
	{"a tick and a half, pays {Gold} times a second", second, gold + mine + "owned=1 | rate=1 | cycle=0.025"},
	{"the Mill gets {A} a second and the Brewery {B}.", 2 * second, `wheat: resource name=Wheat
		i: income resource=Wheat | rate=2
		mill: generator name=Mill | currency=Wheat | owned=1 | consumes=Wheat | use=1 | produces=Flour | rate=1
		brewery: generator name=Brewery | currency=Wheat | owned=1 | consumes=Wheat | use=3 | produces=Beer | rate=3
		flour: resource name=Flour
		beer: resource name=Beer
		e: every seconds=1
		a: record name=A | value=Mill.output
		b: record name=B | value=Brewery.output
		e -> a -> b`},
	{"2 Wheat into 1 Flour takes {X} Wheat in all", 60 * second,
		strings.Replace(mill, "name=Flour", "name=Flour | cap=5", 1) + "cost" + after(60, "100 - Wheat")},
	{"into a tank of 10, lets a Press use {Gold} Steam a second", second, gold + `coal: resource name=Coal | initial=9
		steam: resource name=Steam | cap=10
		b: generator name=Boiler | currency=Gold | owned=1 | consumes=Coal | use=1 | produces=Steam | rate=900
		p: generator name=Press | currency=Gold | owned=1 | consumes=Steam | use=600 | produces=Gold | rate=600`},
	{"no room for Beer, the Mill gets {Flour} Wheat a second", second, `wheat: resource name=Wheat
		i: income resource=Wheat | rate=2
		mill: generator name=Mill | currency=Wheat | owned=1 | consumes=Wheat | use=1 | produces=Flour | rate=1
		brewery: generator name=Brewery | currency=Wheat | owned=1 | consumes=Wheat | use=3 | produces=Beer | rate=3
		flour: resource name=Flour
		beer: resource name=Beer | cap=0`},
	{"At a cost of `5 + n`, 15,000 take {X}", second, buying(1e9, "15000", "cost=5 + n") + after(0, "1e9 - Gold")},
	{"| 5 in stock | {X} |", second, forge + " | initial=5"},
	{"| None, and 0.1 a second arriving | {X} |", second, forge + "\ni: income resource=Ore | rate=0.1"},
	{"| None at all | {X} |", second, forge},
	{"1 a second and a price of 30, it is {X}", second, wage + mine + "cost=30\ns: start\nr: record name=X | value=Mine.wait\ns -> r"},
	{"a first prestige for 2 Stars leaves you {Gold} Gold", second, `gold: resource name=Gold | initial=5 + 40 * Stars
		stars: resource name=Stars
		layer: prestige name=Ascend | gives=Stars | gain=2 | resets=Gold
		s: start
		take: gameplay.prestige layer=Ascend
		s -> take`},
	{"`Gold.rate` is {X}", 60 * second, capped + after(60, "Gold.rate")},
	{"The two Boats give a rate of {X}", second, boats + after(1, "Gold.rate")},
	{"For 4 Mines at 0.5, that is {X}", second, gold + mine + "owned=4 | rate=0.5" + after(1, "Mine.output")},
	{"A prestige gives {Stars} Stars. `Gold.earned` goes back to {Earned}, while `Gold.lifetime` stays at {X}", second, gold + `
		stars: resource name=Stars
		layer: prestige name=Ascend | gives=Stars | gain=floor(sqrt(Gold.earned / 100)) | resets=Gold
		s: start
		earn: change resource=Gold | amount=2500
		take: gameplay.prestige layer=Ascend
		earned: record name=Earned | value=Gold.earned
		s -> earn -> take -> earned` + after(0, "Gold.lifetime")},
	{"At 1 Gold a second, `Gold >= 10` falls on tick {Ten}", 20 * second, wage + "m: milestone name=Ten | when=Gold >= 10"},
}

// shopping has a bot choose among three items, and notes as X a formula's value when it first buys the given one.
func shopping(by, item, formula string) string {
	return wage + `shop: table name=Shop | rows=name,cost,rate/Pan,10,0.1/Mine,30,1/Mint,100,50
		item: generator currency=Gold | produces=Gold
		shop.rows -> item.rows
		bot: autoBuy among=Shop | by=` + by + `
		bought: when condition=` + item + `.bought > 0
		note: record name=X | value=` + formula + `
		bought -> note`
}

var bot = []example{
	{"In an hour the bot buys {Hut.owned} Huts", 3600 * second, gold + `gems: resource name=Gems
		i: income resource=Gold | rate=5
		hut: generator name=Hut | currency=Gold | produces=Gold | cost=20 | growth=2
		charm: upgrade name=Charm | currency=Gems | cost=30
		bot: autoBuy among=Charm, Hut`},
	{"By `cheapest`, the bot's first purchase is at {X} s: a Pan", 11 * second, shopping("cheapest", "Pan", "time")},
	{"By `dearest` it is at {X} s: a Mint", 101 * second, shopping("dearest", "Mint", "time")},
	{"By `payback` it is at {X} s: a Mine", 31 * second, shopping("payback", "Mine", "time")},
	{"the Mine above, it buys {X} Pans", 31 * second, shopping("payback", "Mine", "Pan.bought")},
	{"passes over a Mint at 100 and saves {X} for a Mine", 31 * second,
		strings.Replace(shopping("dearest", "Mine", "Gold.earned"), "name=Gold", "name=Gold | cap=50", 1)},
}

var flows = []example{
	{"At x4, a Delay of 10 seconds lets {X} seconds pass in the world", 60 * second, gold + `
		idle main
		s: start
		make: makeWorld worldGraph=w
		begin: beginSimulation
		fast: setPlayspeed speed=4
		d: delay seconds=10
		note: record name=X | value=time
		s -> make -> begin -> fast -> d -> note
		make.world -> begin.world`},
	{"Every 10 s has fired {N} times after 25 s", 25 * second, count + "e: every seconds=10\ne -> add"},
	{"Every 0.025 s fires {N} times a second", second, count + "e: every seconds=0.025\ne -> add"},
	{"A Wait of 0.025 s lasts {X} ticks", second, "s: start\nw: wait seconds=0.025\nr: record name=X | value=tick\ns -> w -> r"},
	{"A Wait of 0 s lasts {X} tick", second, after(0, "tick")},
	{"`time % 60 < 10` has fired {N} times after 150 s", 150 * second, count + "e: when condition=time % 60 < 10\ne -> add"},
	{"A Repeat of 3 around a Wait of 2 s ends at {X} s", 10 * second,
		"s: start\nloop: repeat count=3\nw: wait seconds=2\nr: record name=X | value=time\ns -> loop.body -> w\nloop -> r"},
	{"then {N} of its flows have got past the Wait after 10 s", 10 * second, count + "e: every seconds=1\nw: wait seconds=5\ne -> w -> add"},
	{"an Every of 10 s first reads {X} Gold", 10 * second, wage + "e: every seconds=10\nr: record name=X | value=Gold\ne -> r"},
	{"both sides of a Subtract always gives {X}", second,
		after(0, "1") + "r: random\nless: subtract\nr.value -> less.a\nr.value -> less.b\nless.value -> note.value"},
	{"`if(Mines > 0, 10 / Mines, 0)` gives {X} with no Mines", second, "m: variable name=Mines" + after(0, "if(Mines > 0, 10 / Mines, 0)")},
}

var running = []example{
	{"grows {X}-fold", 7*86_400*second + 1, "g: resource name=Gold | initial=1\ni: income resource=Gold | rate=Gold / 1d\np: precision" + after(7*86_400, "round(Gold)")},
	{"At 2 Gold a second, a skipped week brings {Gold} Gold", 7 * 86400 * second, gold + "i: income resource=Gold | rate=2"},
}

// rows ends in a Table that lacks its rows.
const rows = gold + "boost: parameter name=Boost | value=2\nt.rows -> mine.rows\n" + mine + "owned=1 | cost=1 | growth=1.15\nt: table rows="

var tables = []example{
	{"with a Boost of 2, each Farm above makes {Gold} a second", second, rows + "name,rate/Farm,8 * Boost"},
	{"a row whose growth is `1.5` uses {A.price}, and a row with none uses {B.price}", second, rows + `name,growth/A,1.5/B,
		s: start
		earn: change resource=Gold | amount=2
		a: buy item=A
		b: buy item=B
		first: record name=A.price | value=A.price
		other: record name=B.price | value=B.price
		s -> earn -> a -> b -> first -> other`},
	{"a Cost of `10 ^ row.tier` makes tier 3 cost {X}", second,
		gold + "t: table rows=name,tier/A,3\nt.rows -> mine.rows\n" + mine + "cost=10 ^ row.tier" + after(0, "A.price")},
}

var units = []example{
	{"With a step of 4, a unit that is 10 away from its target arrives on step {Arrived}", second, `ant: unitKind name=Ant
		s: start
		spawn: spawn kind=Ant
		t: tick
		each: eachUnit kind=Ant
		move: moveToward target=vec(10, 0) | step=4
		gone: despawn
		m: milestone name=Arrived | when=tick > 0 and Ant.count = 0
		s -> spawn
		t -> each.body -> move.arrived -> gone`},
	{"If 10 units each set `Kills` to `Kills + 1`, it rises by {Kills}", 1, ants + "act: set variable=Kills | value=Kills + 1"},
	{"If they each use **Add To Variable**, it rises by {Kills}", 1, ants + "act: addToVariable variable=Kills | amount=1"},
	{"a rate of `seat` makes `Gold[1]` {Gold[1]} and `Gold[2]` {Gold[2]} in 10 seconds", 10 * second,
		"seats: seats count=2\ngold: resource name=Gold | perSeat=true\ni: income resource=Gold | rate=seat | perSeat=true"},
}
