package sim_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// An inventor writes the sketch of a random economy, with caps, drains, cycles, consumers, timers and bots.
type inventor struct {
	*rand.Rand
	strings.Builder
}

func (r *inventor) line(format string, args ...any) { fmt.Fprintf(r, format+"\n", args...) }

func (r *inventor) oneOf(choices ...string) string { return choices[r.IntN(len(choices))] }

func (r *inventor) maybe(percent int, text string) string {
	if r.IntN(100) < percent {
		return text
	}
	return ""
}

func (r *inventor) resource() string { return r.oneOf("A", "A", "B", "C") }

func (r *inventor) item() string { return r.oneOf("G0", "G1", "G2", "U0", "U1") }

func (r *inventor) size() string { return r.oneOf("0.1", "1", "2.5", "7", "1/3", "30", "125") }

func (r *inventor) quantity() string {
	a, b := r.resource(), r.resource()
	return r.oneOf(a, a, a+".earned", a+".lifetime", "time", "V", "F", a+" - "+b, a+" * "+b, "sqrt("+a+")", a+" / (1 + "+b+")",
		"time % 7", "abs("+a+" - 20)", "min("+a+", "+b+")", "(1 + "+a+") ^ 1.5", "Up.gain", r.oneOf("G0", "G1", "G2")+".owned", "5 * sin(time)",
		"min("+r.item()+".wait, 99)", r.item()+".affordable", a+".free", r.oneOf("G0", "G1", "G2")+".output",
		r.oneOf("R0.crafted", "R0.queued", "R1.affordable", "L.drawn"))
}

func (r *inventor) condition() string {
	simple := func() string {
		return r.quantity() + r.oneOf(" >= ", " > ", " < ", " >= ", " = ") + r.oneOf(r.size(), r.size(), r.item()+".price", r.resource()+".rate", r.quantity())
	}
	return simple() + r.maybe(25, r.oneOf(" and ", " or ")+simple())
}

// level is a live input that is mostly constant between events.
func (r *inventor) level() string {
	return r.oneOf(r.size(), r.size(), r.size(), r.size(), r.size(), "1 + V", "1 + U0.bought", "if("+r.resource()+" > 20, 2, 0.5)", "1 + floor(time / 9)",
		r.oneOf("Steps[V + 1].x", "Steps[1 + floor(time / 7) % 4].x", "lookup(Steps, row.at <= "+r.resource()+", row.x, 1)"),
		r.maybe(20, r.resource()+" / 50 + ")+"1")
}

func (r *inventor) deed(id string) {
	r.line("%s: %s", id, r.oneOf(
		"change resource="+r.resource()+" | amount="+r.oneOf("", "-", "random() * ")+r.size(),
		"set variable=V | value="+r.oneOf("(V + 1) % 4", "floor(random(3))"),
		"set variable=F | value=F + 0.25",
		"buy item="+r.item()+" | count="+r.oneOf("1", "2", "max")+r.maybe(40, " | saveUp=true"),
		"gameplay.prestige layer=Up",
		"craft recipe="+r.oneOf("R0", "R1")+" | count="+r.oneOf("1", "3")+r.maybe(30, " | saveUp=true"),
		"draw loot=L | count="+r.oneOf("1", "4"),
		"sell item="+r.oneOf("G0", "G1")+" | count="+r.oneOf("1", "2", "max"),
		"wait seconds="+r.size(),
		"waitUntil condition="+r.condition(),
		"signal name=Poke",
		"assign job=J | count="+r.oneOf("2", "99", "-1"),
		"record name=R | value="+r.quantity(),
	))
}

func (r *inventor) flow(id, event string) {
	r.line("%s: %s", id, event)
	r.deed(id + "a")
	r.deed(id + "b")
	if r.IntN(4) == 0 {
		r.line("%[1]sr: repeat count=2\n%[1]s -> %[1]sr.body -> %[1]sa\n%[1]sr -> %[1]sb", id)
	} else {
		r.line("%[1]s -> %[1]sa -> %[1]sb", id)
	}
}

// wares writes two recipes and a loot.
func (r *inventor) wares() {
	for i := range 2 {
		r.line("c%[1]d: recipe name=R%[1]d | takes=A: %s%s | gives=%s: %s%s | slots=%s%s", i,
			r.oneOf("1 + n", "2.5 * 2 ^ R0.crafted", "7 + n + G2.owned"), r.maybe(40, ", B: "+r.level()), r.oneOf("B", "C", "G2", "U1"), r.level(),
			r.maybe(75, " | seconds="+r.oneOf("0.004", "1/7", "3", r.level())), r.level(), r.maybe(20, " | requires="+r.condition()))
	}
	r.line("lt: table name=Drops | rows=weight,gives,amount,pity/5,B,1 + random(),/1 + misses,C,2,/0.1 + V,G1,1,4")
	r.line("l: loot name=L | takes=%s: 2 + n\nlt.rows -> l.rows", r.resource())
}

func inventEconomy(seed uint64) string {
	r := &inventor{Rand: rand.New(rand.NewPCG(seed, 0))}
	r.line("v: variable name=V\nf: variable name=F | type=fixed")
	r.line("steps: table name=Steps | rows=at,x/0,1/5,2 + V/20,0.5/60,%s", r.oneOf("3", "3", "1 + floor(time * 0.2)"))
	for _, name := range []string{"A", "B", "C"} {
		r.line("r%[1]s: resource name=%[1]s | initial=%s%s", name, r.size(), r.maybe(40, " | cap=10 * ("+r.level()+")"))
	}
	r.line("base: income name=Base | resource=A | rate=%s", r.size())
	for i := range r.IntN(3) {
		r.line("i%d: income resource=%s | rate=%s(%s)", i, r.resource(), r.oneOf("", "-"), r.level())
	}
	for i := range 3 {
		r.line("g%[1]d: generator name=G%[1]d | currency=%s | cost=%s | growth=%s | round=%s | owned=%d | produces=%s | rate=%s%s%s%s | refund=%s", i,
			r.resource(), r.size()+r.maybe(20, r.oneOf(" + n", " + n", " + A / 100")), r.oneOf("1.15", "1.5", "2", "1.0005"), r.oneOf("none", "up"), r.IntN(2),
			r.oneOf(r.resource(), r.resource(), r.resource(), r.resource(), r.resource(), "G0", "G0", "G1", ""), r.level(),
			r.maybe(40, " | cycle="+r.oneOf("0.004", "0.6", "1/7", "3", "1 + V")),
			r.maybe(30, " | consumes="+r.resource()+" | use="+r.level()), r.maybe(20, " | requires="+r.condition()), r.oneOf("0.5", "1/3", "1 / (2 + V)"))
	}
	for i := range 2 {
		r.line("u%[1]d: upgrade name=U%[1]d | currency=%s | cost=%s | growth=3 | max=3 | target=%s | stat=%s | factor=%s%s", i,
			r.resource(), r.size(), r.oneOf("G0", "G1, G2"), r.oneOf("output", "speed", "cost"), r.oneOf("2", "0.9")+r.maybe(30, " | stack=add"), r.maybe(40, " | requires="+r.condition()))
	}
	r.line("%s", r.maybe(30, "mod: modifier target=G1, Base | stat="+r.oneOf("output", "speed")+" | factor="+r.level()+r.maybe(30, " | stack=add")))
	r.line("%s", r.maybe(30, "x: extra target=G2 | kind="+r.oneOf("cost", "input", "output", "byproduct")+" | resource="+r.resource()+" | amount="+r.size()))
	r.line("%s", r.maybe(25, "store: store resources=B, C | cap=20 * ("+r.level()+")"))
	r.line("%s", r.maybe(30, "precision: precision tolerance="+r.oneOf("0.001", "0.2")))
	r.line("%s", r.maybe(25, "player: player name=P | visits="+r.oneOf("0", "9000", "9000")+" | stay=3 | offlineRate="+r.level()+r.maybe(50, " | offlineCap=4 | jitter=2")))
	r.line("job: job name=J | workers=%s | produces=%s | rate=%s%s", r.resource(), r.oneOf("B", "G1"), r.level(), r.maybe(30, " | consumes=C | use=1"))
	r.wares()
	r.line("up: world.prestige name=Up | gives=C | gain=floor(cbrt(A.earned)) | resets=A, G0, G1, U0, V, Season%s", r.maybe(50, ", R0, L"))
	r.line("season: every name=Season | seconds=11\nharvest: change resource=B | amount=2\nseason -> harvest")
	r.line("m: milestone name=M | when=%s", r.condition())
	if r.IntN(4) == 0 {
		// So many that their watches are parked.
		quantity := r.quantity()
		for i := range 40 {
			r.line("m%[1]d: milestone name=M%[1]d | when=%s >= %[1]d * %[3]s", i, quantity, r.size())
		}
	}
	r.line("%s", r.maybe(70, "bot: autoBuy among=G0, G1, G2, U0, U1"+r.maybe(50, ", R0, R1, L")+" | score=random() | by="+r.oneOf("cheapest", "payback", "payback", "dearest", "score")+
		r.maybe(30, " | active="+r.condition())+r.maybe(30, " | where=item.price <= A")+r.maybe(20, " | goal="+r.oneOf("C.rate", "G1.owned * U0.bought"))))
	r.line("poke: action name=Poke\ngift: change resource=B | amount=3\npoke -> gift")
	events := func() {
		for i := range r.IntN(3) {
			r.flow(fmt.Sprint("e", i), r.oneOf("start", "every seconds="+r.oneOf("0.7", "2.01", "5 + random(5)"), "when condition="+r.condition()))
		}
	}
	events()
	r.line("%s", chain)
	events()
	r.line("d: delay seconds=%s\np: %s\nbegin -> d -> p", r.size(), r.oneOf("setPlayspeed speed=4", "setPlayspeed speed=2", "fastForward seconds=9 | until="+r.condition()))
	return r.String()
}
