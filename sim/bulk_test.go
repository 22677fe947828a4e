package sim_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"tickloom/sim"
)

func TestAFlatPriceIsBoughtInBulk(t *testing.T) {
	s := begin(t, "gold: resource name=Gold | initial=10\nfarm: generator name=Farm | currency=Gold | produces=Gold | rate=1 | cost=10\nbot: autoBuy among=Farm", sim.Options{})
	s.Run(sim.Limit{Ticks: 20_000})
	if owned := read(s, "Farm.owned"); len(owned) != 15 || sim.Work(s) > 20_000*2000 {
		t.Errorf("%s were bought in %d instructions", owned, sim.Work(s))
	}
}

func TestFlatPricesInTwoCurrenciesAreBoughtInBulk(t *testing.T) {
	for _, by := range []string{"cheapest", "payback"} {
		s := begin(t, `
			gold: resource name=Gold | initial=1e6
			wood: resource name=Wood | initial=1e6
			a: generator name=A | currency=Gold | produces=Wood | cost=10 | rate=1
			b: generator name=B | currency=Wood | produces=Gold | cost=10 | rate=1
			drip: income resource=Gold | rate=1
			sap: income resource=Wood | rate=1
			bot: autoBuy among=A, B | by=`+by, sim.Options{})
		if expect(t, s, "A.bought=100000; B.bought=100000"); sim.Work(s) > 100_000 {
			t.Errorf("by %s, that took %d instructions", by, sim.Work(s))
		}
	}
}

func TestABulkPurchaseStopsForWhatWouldComeBetween(t *testing.T) {
	const shop = `gold: resource name=Gold | initial=5000
		a: generator name=A | currency=Gold | produces=Gold | cost=2 | rate=1
		b: upgrade name=B | currency=Gold | `
	play(t, []scene{
		{"a score", shop + "cost=100\nbot: autoBuy among=A, B | by=score | score=if(item = B, A.owned >= 50 and A.owned < 60, 0.5)", 1, "B.bought=1"},
		{"a rival's where", shop + "cost=100\nbot: autoBuy among=B, A | by=first | where=item = A or A.owned = 50", 1, "B.bought=1"},
		{"a rival's price", shop + "cost=if(A.owned = 50, 1, 1e5)\nbot: autoBuy among=B, A", 1, "B.bought=1"},
		{"a rival's max", shop + "cost=100 | max=A.owned % 100 = 50\nbot: autoBuy among=B, A | by=first", 1, "B.bought=1"},
		{"its own price", strings.Replace(shop, "cost=2", "cost=if(n = 1500, 200, 2)", 1) + "cost=100\nbot: autoBuy among=A, B", 1, "B.bought=1"},
		{"a flow that saves up", shop + "cost=1e4 / (1 + A.owned / 100)\nbot: autoBuy among=A\ns: start\nbuy: buy item=B | saveUp=true\ns -> buy", 1, "B.bought=1"},
		{"another bot's unlock", shop + "cost=100 | requires=A.owned >= 50\nbot: autoBuy among=A\nother: autoBuy among=B", 1, "B.bought=1"},
		// One at 2 Gold, 4,998 at 1, and 83 with the first tick's income.
		{"another bot's discount", shop + `cost=1e9
			gems: resource name=Gems | initial=1
			half: upgrade name=Half | currency=Gems | cost=1 | target=A | stat=cost | factor=0.5
			bot: autoBuy among=A
			other: autoBuy among=Half`, 1, "A.bought=5082"},
		{"the bank that starts an income", strings.Replace(shop, "rate=1", "rate=0", 1) + `cost=1e9
			farm: generator name=Farm | currency=Gold | produces=Gold | cost=1000 | rate=1 | requires=time > 9
			bot: autoBuy among=A, Farm | by=payback`, 1, "Gold=1000"},
		{"a rate that passes through a range", shop + "cost=1\nbot: autoBuy among=A\nm: milestone name=M | when=Gold.rate > 30 and Gold.rate < 40", 1, "M=0"},
	})
}

// A flow on the bought pin keeps a bot to single purchases, so it is the oracle.
func TestBulkBuyingChangesNothing(t *testing.T) {
	bulk := 0
	for seed := range uint64(60) {
		r := &inventor{Rand: rand.New(rand.NewPCG(seed, 3))}
		r.line("gold: resource name=Gold | initial=%s\ngems: resource name=Gems | initial=40\nv: variable name=V", r.oneOf("700", "2500"))
		for _, name := range []string{"A", "B"} {
			r.line("%[1]s: generator name=%[1]s | currency=%s | produces=Gold | cost=%s | rate=%s%s", name, r.oneOf("Gold", "Gold", "Gems"), r.oneOf("1", "2.5", "7"),
				r.oneOf("0.125", "0.25", "0"), r.maybe(30, " | requires="+r.oneOf("A.owned >= 30", "A.owned % 50 < 49", "Gold > 300")))
		}
		r.line("u: upgrade name=U | currency=Gold | cost=%s | growth=%s | max=5 | target=A | factor=2", r.oneOf("90", "400"), r.oneOf("1", "2"))
		r.line("w: when condition=%s\nc: addToVariable variable=V | amount=Gold\nw -> c", r.oneOf("A.owned = 77", "B.bought % 40 = 0", "Gold < 333", "Gold.rate > 30", "U.affordable"))
		r.line("bot: autoBuy among=A, B, U | by=%s%s%s", r.oneOf("cheapest", "dearest", "first", "payback", "score | score=-item.owned"),
			r.maybe(30, " | where="+r.oneOf("item.owned < 120", "item.price < Gold / 9")), r.maybe(20, " | active=Gold > 100"))
		together, singly := begin(t, r.String(), sim.Options{}), begin(t, r.String()+"n: sequence\nbot.bought -> n", sim.Options{})
		advance(together, time.Second)
		advance(singly, time.Second)
		if got, want := fmt.Sprint(together.State().Values, together.State().Error), fmt.Sprint(singly.State().Values, singly.State().Error); got != want {
			t.Fatalf("seed %d:\n got %s\nwant %s\n%s", seed, got, want, r.String())
		}
		if 3*sim.Work(together) < 2*sim.Work(singly) {
			bulk++
		}
	}
	if bulk < 20 {
		t.Errorf("only %d bots bought in bulk, so they prove too little", bulk)
	}
}
