package sim_test

import (
	"errors"
	"strings"
	"testing"

	"tickloom/internal/dev/sketch"
	"tickloom/nodes"
	"tickloom/sim"
)

// wantProblem checks that a project has a problem on a node and row that says something.
func wantProblem(t *testing.T, text, node string, row int, says string) {
	t.Helper()
	problems := nodes.Check(sketch.Project(text))
	for _, p := range problems {
		if p.Node == node && p.Row == row && strings.Contains(p.Message, says) {
			return
		}
	}
	t.Errorf("got %+v, want %q on %s, row %d", problems, says, node, row)
}

// wantRefusal checks that a command is turned down and changes nothing.
func wantRefusal(t *testing.T, s *sim.Session, c sim.Command, cause error, says string) {
	t.Helper()
	before := s.Hash()
	if err := s.Apply(c); !errors.Is(err, cause) || !strings.Contains(err.Error(), says) || s.Hash() != before {
		t.Errorf("%+v gave %v, want it turned down with %q and nothing changed", c, err, says)
	}
}

func TestSelling(t *testing.T) {
	const farm = "gold: resource name=Gold | initial=90\nf: generator name=Farm | currency=Gold | produces=Gold | cost=30 | growth=2"
	const trade = "\ns: start\nb: buy item=Farm | count=max\nr: record name=R | value=Farm.price\ne: record name=E | value=Gold.lifetime + Gold.earned\n" +
		"no: log message=no\ns -> b -> x -> r -> e\nx.failed -> no\nx: sell item=Farm | count="
	play(t, []scene{
		{"the price falls back", farm + " | refund=0.5" + trade + "1", 1, "Gold=30; R=60; E=0; Farm.owned=1; Farm.bought=1"},
		{"all or nothing", farm + " | refund=0.5" + trade + "3", 1, "Gold=0; Farm.owned=2; log=no@0"},
		{"only what was bought", farm + " | refund=1 | owned=5" + trade + "max", 1, "Gold=90; Farm.owned=5; Farm.bought=0"},
		{
			"each currency", farm + " | refund=0.5\nw: resource name=Wood | initial=12\nextra: extra target=Farm | resource=Wood | amount=4" + trade + "2",
			1, "Gold=45; Wood=6",
		},
		{
			"very many", "gold: resource name=Gold | initial=1e20\nf: generator name=Farm | currency=Gold | produces=Gold | cost=2 | refund=0.5" + trade + "max",
			1, "Gold=50000000000000000000; Farm.owned=0",
		},
		{"no refund", farm + trade + "1", 1, "fault=w/x@0; message=Farm cannot be sold"},
		{"a refund that comes to be above 1", farm + " | refund=Farm.owned" + trade + "1", 1, "fault=w/f@0; message=from 0 to 1; Farm.owned=2"},
		{
			"a bot buys again", farm + " | refund=1\nbot: autoBuy among=Farm\ns: start\nw: wait seconds=1\nx: sell item=Farm\ns -> w -> x",
			61, "Gold=0; Farm.owned=2",
		},
	})
}

func TestSellingSeveralIsSellingOneAtATime(t *testing.T) {
	for _, terms := range []string{
		"cost=10 | growth=1.15 | refund=1/3", "cost=5 + n ^ 2 | round=up | refund=0.5", "cost=1 + Gold / 100 | refund=0.9", "cost=7 | refund=1 / Farm.owned",
	} {
		var hashes [2]string
		for i, counts := range [][]sim.Text{{"4"}, {"1", "1", "1", "1"}} {
			s := begin(t, "gold: resource name=Gold | initial=1000\nf: generator name=Farm | currency=Gold | produces=Gold | "+terms, sim.Options{})
			apply(t, s, sim.Command{Type: "buy", Item: "Farm", Count: "6"})
			wantRefusal(t, s, sim.Command{Type: "sell", Item: "Farm", Count: "7"}, sim.ErrRefused, "only 6 of Farm")
			wantRefusal(t, s, sim.Command{Type: "sell", Item: "Farm", Count: "0.5"}, sim.ErrBadCommand, "whole number")
			for _, count := range counts {
				apply(t, s, sim.Command{Type: "sell", Item: "Farm", Count: count})
			}
			expect(t, s, "Farm.bought=2")
			hashes[i] = s.Hash()
		}
		if hashes[0] != hashes[1] {
			t.Errorf("with %s, selling four differs from selling one four times", terms)
		}
	}
}

func TestAColumnNamedRefund(t *testing.T) {
	const farms = "gold: resource name=Gold | initial=10\nt: table name=T | rows=name,refund,refunds/A,0.5,1/B,ask Finance,2/C,25,3\n" +
		"g: generator currency=Gold | produces=Gold | cost=10\nt.rows -> g.rows"
	s := begin(t, farms, sim.Options{})
	apply(t, s, sim.Command{Type: "buy", Item: "A"})
	if refund := inspect(s).Shop[0].Refund; len(refund) != 1 || refund[0].Value != "5" {
		t.Errorf("the shop offers %v, want 5 Gold", refund)
	}
	wantRefusal(t, s, sim.Command{Type: "sell", Item: "C"}, sim.ErrRefused, "cannot be sold")
	wantProblem(t, farms+"\ns: start\nx: sell item=A\ns -> x", "t", 3, "refund must be from 0 to 1")
	begin(t, strings.Replace(farms, "refund,", "notes,", 1), sim.Options{})
}
