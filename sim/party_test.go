package sim_test

import "testing"

func TestThingsThatOnlyCount(t *testing.T) {
	const party = `gold: resource name=Gold | initial=10
		t: table name=Heroes | rows=name,owned,rate,requires/Knight,3,5,false/Archer,1,20,false/Mage,0,90,true
		g: generator currency=Gold | cost=10
		t.rows -> g.rows
		s: start
	`
	play(t, []scene{
		{"an output that goes nowhere", party + "m: modifier target=Archer | factor=2\nl: log value=Knight.output\ni: income resource=Gold | rate=sum(Heroes.output)\ns -> l", 60, "log=15@0; Gold=65"},
		{"with a cycle", "gold: resource name=Gold\ng: generator name=G | currency=Gold | owned=2 | rate=6 | cycle=4\ni: income resource=Gold | rate=G.output", 600, "Gold=30"},
		{"a bot buys it for a goal", party + "bot: autoBuy among=Heroes | by=payback | goal=sum(Heroes.output)", 2, "Mage.owned=1"},
		{"picking among what is owned", party + "p: pick among=Heroes | from=owned | by=score | score=item.rate\nl: log\np.item -> l.value\ns -> p -> l", 1, "log=Archer@0"},
		{"picking among what can be bought", party + "p: pick among=Heroes | by=first\nl: log\np.item -> l.value\ns -> p -> l", 1, "log=Mage@0"},
	})
}

func TestPrestigeResetsVariablesAndTimers(t *testing.T) {
	const game = `stars: resource name=Stars
		period: variable name=Period | initial=60
		up: prestige name=Up | gives=Stars | gain=1 | resets=Season, Period
		e: every name=Season | seconds=Period
		l: log
		s: start
		w: wait seconds=90
		slow: set variable=Period | value=1000
		go: gameplay.prestige layer=Up
	`
	play(t, []scene{
		{"from another flow, by the period as it is reset", game + "e -> l\ns -> w -> slow -> go", 13000, "log=@3600 @9000 @12600; Period=60"},
		{"from its own flow", game + "e -> l -> go", 7200, "log=@3600 @7200; Stars=2"},
		{"before it has started", game + "e -> l\ns -> go", 3600, "log=@3600"},
	})
}
