package sim_test

import (
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"tickloom/sim"
)

// chest is a loot with some rows, and further inputs.
func chest(rows, inputs string) string {
	return "gems: resource name=Gems | initial=1e6\ngold: resource name=Gold\nhero: generator name=Hero | currency=Gold | cost=1e9 | produces=Gold\n" +
		"t: table name=T | rows=" + rows + "\nl: loot name=Chest" + inputs + "\nt.rows -> l.rows\n"
}

const logDraws = "s: start\nr: repeat count=6\nd: draw loot=Chest\nlog: log\ns -> r.body -> d -> log\nd.row -> log.value\n"

func TestLoot(t *testing.T) {
	const drawing = "s: start\nno: log message=no\ns -> d\nd.failed -> no\nd: draw loot=Chest | count="
	play(t, []scene{
		{"pity", chest("name,weight,gives,amount,pity/Gold,1,Gold,5,/Hero,0,Hero,,3", "") + logDraws, 1, "log=1@0 1@0 2@0 1@0 1@0 2@0; Gold=20; Hero.owned=2"},
		{"of two that are due the first wins", chest("weight,pity/1,/0,3/0,3", "") + logDraws, 1, "log=1@0 1@0 2@0 3@0 1@0 2@0"},
		{"misses count from zero", chest("weight/misses = 2/1e-30", "") + logDraws, 1, "log=2@0 2@0 1@0 2@0 2@0 1@0"},
		{"a price", chest("gives/Gold: 2", " | takes=Gems: 160 | amount=3") + drawing + "10", 1, "Gems=998400; Gold=60; Chest.drawn=10"},
		{"all or nothing", chest("gives/Gold", " | takes=Gems: 6e5") + drawing + "2", 1, "Gems=1000000; log=no@0"},
		{"dearer by its count", chest("gives/Gold", " | takes=Gems: 10 ^ Chest.drawn") + drawing + "max", 1, "Chest.drawn=6"},
		{"locked", chest("gives/Gold", " | requires=Gold > 0") + drawing + "1", 1, "log=no@0"},
		{
			"the row reads its table", chest("name,weight,stars/Dud,0,1/Gold,1,5", "") + drawing + "1\nf: formula formula=T[a].stars + sum(T.stars) + T[Dud].stars\n" +
				"log: log\nd -> log\nd.row -> f.a\nf.value -> log.value", 1, "log=12@0",
		},
		{
			"one table for heroes and their odds", "gold: resource name=Gold\nt: table name=T | rows=name,weight/Ann,0/Bo,1\ng: generator currency=Gold | produces=Gold\n" +
				"l: loot name=Chest | gives=row.name\nt.rows -> l.rows\nt.rows -> g.rows\nr: record name=R | value=sum(T.owned)\nd -> r\n" + drawing + "3", 1, "Bo.owned=3; R=3",
		},
		{"a bot", chest("gives/Gold", " | takes=Gems: 3e5") + "bot: autoBuy among=Chest", 1, "Gold=3"},
		{"weights that come to nothing", chest("weight/Gold", "") + drawing + "1", 1, "fault=w/l@0; message=every weight is zero"},
		{"a weight that falls below zero", chest("weight/1/Gold - 1", "") + drawing + "1", 1, "fault=w/l@0; message=row 2 of Chest is -1"},
		{"too many", chest("weight/1", "") + drawing + "1e9", 1, "fault=w/d@0; message=at most 10000"},
	})
	wantProblem(t, chest("weight/1/-2", ""), "t", 2, "weight cannot be negative")
	wantProblem(t, chest("weight/0/0", ""), "l", 0, "nothing can be drawn")
	wantProblem(t, chest("wieght/1/2", ""), "t", 0, `did you mean "weight"`)
	wantProblem(t, chest("gives/Gold/Glod", ""), "t", 2, `did you mean "Gold"`)
	wantRefusal(t, begin(t, chest("weight/1", ""), sim.Options{}), sim.Command{Type: "draw", Loot: "Chest"}, sim.ErrRefused, "only a flow")
}

func TestTheNthDrawIsTheSameWheneverItIsMade(t *testing.T) {
	text := chest("weight/1/1/1/1 + misses", " | takes=Gems") + "up: world.prestige name=Up | gives=Gold | gain=1 | resets=Chest"
	rows := func(s *sim.Session, pause time.Duration) (drawn string) {
		for range 20 {
			advance(s, pause)
			apply(t, s, sim.Command{Type: "draw", Loot: "Chest"})
			drawn += strconv.Itoa(inspect(s).Loot[0].Last)
		}
		return drawn
	}
	s := begin(t, text, sim.Options{Seed: 1})
	want := rows(s, 0)
	if got := rows(begin(t, text, sim.Options{Seed: 1}), time.Hour); got != want {
		t.Errorf("an hour apart the rows are %s, and all at once %s", got, want)
	}
	apply(t, s, sim.Command{Type: "prestige", Name: "Up"})
	if expect(t, s, "Chest.drawn=0"); rows(s, 0) == want || rows(begin(t, text, sim.Options{Seed: 2}), 0) == want {
		t.Error("a prestige or another seed brings the same rows again")
	}
}

func TestEachSeatHasItsOwnPity(t *testing.T) {
	s := begin(t, "seats: seats count=2\ngold: resource name=Gold | perSeat=true\nt: table name=T | rows=weight,gives,pity/1,,/0,Gold,2\n"+
		"l: loot name=Chest | takes=Gold: 0 * T[2].pity | perSeat=true\nt.rows -> l.rows", sim.Options{})
	for _, seat := range []int{2, 1, 2} {
		apply(t, s, sim.Command{Type: "draw", Loot: "Chest", Seat: seat})
	}
	expect(t, s, "Gold[1]=0; Gold[2]=1; Chest[2].drawn=2")
}

func TestTheOddsAreWhatComes(t *testing.T) {
	// At one in ten with pity on the tenth, a drought lasts (1 - 0.9^10) / 0.1 draws.
	rare := inspect(begin(t, chest("weight,pity/9,/1,10", ""), sim.Options{})).Loot[0].Rows[1]
	if rare.Next != "0.1" || rare.Odds != "0.15353399" || rare.Within != "10" {
		t.Errorf("the rare row is %+v, want odds of 0.15353399", rare)
	}
	for _, rows := range []string{"weight,pity/0.6 + 6 * (misses > 72) * (misses - 72),90/5,10/60,/34,", "weight/3/misses", "weight,pity/1,/0,3/0,4"} {
		s := begin(t, chest(rows, " | takes=Gems"), sim.Options{})
		const draws = 40_000
		for range draws / 10_000 {
			apply(t, s, sim.Command{Type: "draw", Loot: "Chest", Count: "10000"})
		}
		for _, row := range inspect(s).Loot[0].Rows {
			odds, _ := strconv.ParseFloat(row.Odds, 64)
			came, _ := strconv.ParseFloat(row.Came, 64)
			if odds == 0 || math.Abs(came-odds*draws) > 4*math.Sqrt(odds*draws) {
				t.Errorf("of %s, %+v in %d draws", strings.ReplaceAll(rows, "/", "; "), row, draws)
			}
		}
	}
}
