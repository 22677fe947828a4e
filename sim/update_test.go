package sim_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"tickloom/sim"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

func update(t *testing.T, s *sim.Session, text string) (*sim.Session, string) {
	t.Helper()
	before := s.Hash()
	next, notes, err := s.Updated(t.Context(), compile(t, text), nil)
	if err != nil {
		t.Fatal(err)
	}
	if s.Hash() != before {
		t.Error("the update changed the session that it was made from")
	}
	return next, strings.Join(notes, " ")
}

func TestAnEditReachesARun(t *testing.T) {
	const gold = "gold: resource name=Gold | initial=100\n"
	const shop = gold + "g: generator currency=Gold | produces=Gold | growth=2\nt.rows -> g.rows\nt: table name=T | rows=name,cost,rate,owned/"
	const count = "n: variable name=N\ns: start\nr: repeat count=100\nw: wait seconds=3\na: addToVariable variable=N | amount=1\ns -> r\nr.body -> w -> a\n"
	const wood = "wood: resource name=Wood | initial=100\nplank: resource name=Plank\nsaw: recipe name=Saw | takes=Wood: 1 | gives=Plank: 1"
	const order = "\ns: start\nc: craft recipe=Saw | count=5\ns -> c"
	const pay = "\ni: income resource=Gold | rate=1"
	const full = "gold: resource name=Gold | initial=100 | cap=105"
	const barn = gold + "b: store name=Barn | resources=Gold | cap="
	const crew = gold + "s: start\na: assign job=Smith | count=5\ns -> a\nj: job name=Smith | workers=Gold | max="
	for _, c := range []struct{ name, old, edited, want, note string }{
		{"a rate", gold + pay, gold + pay + "0", "Gold=210; ticks=1200", ""},
		{"a parameter", gold + "p: parameter name=P | value=1" + pay + "*P", gold + "p: parameter name=P | value=3" + pay + "*P", "Gold=140", ""},
		{"a rename", gold + pay, strings.ReplaceAll(gold+pay, "Gold", "Coins"), "Coins=120", ""},
		{"a cut and paste", gold + pay, "x" + gold + pay, "Gold=120", ""},
		{"a name that another takes over", gold + pay, "gold: resource name=Coins | initial=100\nx: resource name=Gold" + pay, "Coins=110; Gold=10", ""},
		{"a new start", gold + pay, "gold: resource name=Gold | initial=7" + pay, "Gold=120", "new starting value"},
		{"a new thing", gold + pay, gold + "gems: resource name=Gems | initial=Gold | cap=50" + pay, "Gems=50", ""},
		{"a removed thing", gold + "gems: resource name=Gems | initial=2", gold, "Gems=", "Gems is no longer"},
		{"a lower cap", gold + pay, "gold: resource name=Gold | initial=100 | cap=30" + pay, "Gold=30", "Gold holds more than its new cap"},
		{"a cap as it was", full + pay, full + pay + "0", "Gold=105", ""},
		{"a smaller store", barn + "500", barn + "40", "Gold=40", "Barn holds more than its new cap"},
		{"a full store as it was", barn + "101" + pay, barn + "101" + pay + "0", "Gold=101", ""},
		{"a job for fewer", crew + "9", crew + "2", "Smith.assigned=2", "Smith can no longer keep all its workers, and is down to 2"},
		{"rows that move", shop + "A,5,1,2/B,9,0,3", shop + "C,1,0,0/B,9,0,3/A,5,1,2", "Gold=140; A.owned=2; B.owned=3", ""},
		{"a row put before a renamed one", shop + "A,5,1,Gold*0+2/B,9,0,Gold*0+3", shop + "C,1,0,7/A,5,1,Gold*0/D,9,0,Gold*0", "A.owned=2; D.owned=3; C.owned=7", ""},
		{"a flow in a loop", count, strings.ReplaceAll(count, "amount=1", "amount=10"), "N=33", ""},
		{"a flow whose node is gone", count, strings.NewReplacer("w: ", "v: ", "> w", "> v").Replace(count), "N=3", "A flow has ended"},
		{"a variable of another type", "n: variable name=N | initial=4", "n: variable name=N | type=bool", "N=false", "starts over"},
		{"a shorter Every", "n: variable name=N\ne: every seconds=1h\na: addToVariable variable=N | amount=1\ne -> a",
			"n: variable name=N\ne: every seconds=2\na: addToVariable variable=N | amount=1\ne -> a", "N=5", ""},
		{"an Every as it was", "n: variable name=N\ne: every seconds=6.5\na: addToVariable variable=N | amount=1\ne -> a",
			"n: variable name=N\ne: every seconds=6.5\na: addToVariable variable=N | amount=2\ne -> a", "N=5", ""},
		{"a When that has fired", gold + "w: when condition=Gold > 0\nc: change resource=Gold | amount=1\nw -> c",
			gold + "w: when condition=Gold > 1\nc: change resource=Gold | amount=5\nw -> c", "Gold=101", ""},
		{"a new On Start", gold, gold + "s: start\nc: change resource=Gold | amount=5\ns -> c", "Gold=105", ""},
		{"a milestone", gold + "m: milestone name=M | when=Gold >= 101" + pay, gold + "m: milestone name=Rich | when=Gold >= 900" + pay, "Rich=60", ""},
		{"a queue", wood + " | seconds=6" + order, wood + " | seconds=4" + order, "Plank=4; Wood=95", ""},
		{"a queue that takes no more time", wood + " | seconds=6" + order, wood + order, "Plank=5", ""},
		{"a cycle", gold + "g: generator name=G | currency=Gold | cost=1 | owned=1 | produces=Gold | rate=1 | cycle=20",
			gold + "g: generator name=G | currency=Gold | cost=1 | owned=1 | produces=Gold | rate=7 | cycle=20", "Gold=107", ""},
		{"a new timetable", gold + pay, gold + "p: player name=P | visits=5760 | stay=2 | offlineRate=0" + pay, "Gold=112", ""},
		{"a timetable dropped", gold + "p: player name=P | visits=1 | stay=2 | offlineRate=0" + pay, gold + "p: player name=P | offlineRate=0" + pay, "Gold=112", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := begin(t, c.old, sim.Options{Chart: true})
			advance(s, 10*time.Second)
			s, notes := update(t, s, c.edited)
			advance(s, 10*time.Second)
			expect(t, s, c.want)
			if !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
				t.Errorf("the notes are %q, want %q", notes, c.note)
			}
		})
	}
}

func TestAnEditKeepsPurchasesAndChangesTheirPrice(t *testing.T) {
	const game = "gold: resource name=Gold | initial=100\ng: generator name=Farm | currency=Gold | growth=2 | cost="
	s := begin(t, game+"10", sim.Options{})
	apply(t, s, sim.Command{Type: "buy", Item: "Farm", Count: "2"})
	s, _ = update(t, s, game+"3")
	apply(t, s, sim.Command{Type: "buy", Item: "Farm"})
	expect(t, s, "Gold=58; Farm.owned=3")
}

func TestAnEditThatWouldFailIsRefused(t *testing.T) {
	const game = "gold: resource name=Gold\nn: variable name=N\ni: income resource=Gold | rate="
	s := begin(t, game+"1", sim.Options{})
	for edited, want := range map[string]string{game + "1 / N": "zero", "world other\n" + game + "1": "is gone"} {
		if _, _, err := s.Updated(t.Context(), compile(t, edited), nil); !errors.Is(err, sim.ErrRefused) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal that says %q", err, want)
		}
	}
	advance(s, time.Second)
	expect(t, s, "Gold=1")
}

func TestAnEditKeepsUnits(t *testing.T) {
	const aim = "aim: setField field=foe\nnear.value -> aim.value\nhurt: addToField field=hp | amount=-1\neach.body -> aim -> hurt\n"
	s := begin(t, ants+aim, sim.Options{})
	advance(s, 50*time.Millisecond)
	edited := "bee: unitKind name=Bee\n" + ants + report("unit.foe.id * 100 + unit.hp * 10 + unit.armour")
	s, _ = update(t, s, strings.NewReplacer("hp = 10, seen", "armour = 2, hp = 99, seen", "Ant", "Emmet").Replace(edited))
	advance(s, 17*time.Millisecond)
	expect(t, s, "Emmet.count=3; Bee.count=0; log=272@4 172@4 272@4")
}

// Random economies share their names and ids, so any one is a wild edit of another.
func TestAnUpdatedRunIsAsSoundAsAnyOther(t *testing.T) {
	t.Parallel()
	carried := uint64(0)
	for seed := range *economies / 4 {
		old, edited := compile(t, inventEconomy(seed)), compile(t, inventEconomy(seed+1000))
		var hashes []string
		for _, m := range []manner{manners[0], manners[3], manners[4]} {
			s, err := sim.NewSession(t.Context(), old, m.options)
			if err != nil {
				t.Fatal(err)
			}
			advance(s, 4*time.Second)
			_ = s.Apply(commands[seed%uint64(len(commands))]) // any may be refused
			if advance(s, 3*time.Second); m.watches {
				inspect(s)
			}
			if m.restores {
				s, _ = sim.Restore(t.Context(), old, s.Snapshot(), m.options)
			}
			if s, _, err = s.Updated(t.Context(), edited, nil); err != nil {
				if !errors.Is(err, sim.ErrRefused) || strings.Contains(err.Error(), "internal") {
					t.Fatalf("seed %d: %v", seed, err)
				}
				break
			}
			if m.restores {
				if s, err = sim.Restore(t.Context(), edited, s.Snapshot(), m.options); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
			}
			advance(s, 5*time.Second)
			s.Chart(&view.Chart{})
			if hashes = append(hashes, s.Hash()); s.Hash() != hashes[0] || s.Fault() != nil && strings.Contains(s.Fault().Message, "internal") {
				t.Fatalf("seed %d, %s: the hashes are %v, and the fault %v", seed, m.name, hashes, s.Fault())
			}
		}
		if len(hashes) > 0 {
			carried++
		}
	}
	if carried < *economies/8 {
		t.Errorf("only %d of %d updates were taken, so they prove too little", carried, *economies/4)
	}
}

func TestAnUpdateToTheSameProjectKeepsEveryValue(t *testing.T) {
	for seed := range *economies {
		text := inventEconomy(seed)
		s := begin(t, text, sim.Options{Seed: seed})
		if advance(s, 7*time.Second); s.Status() != sim.Running {
			continue
		}
		next, notes := update(t, s, text)
		for name, value := range s.State().Values {
			was, _ := num.Parse(value)
			if now, _ := num.Parse(next.State().Values[name]); was.Cmp(now) != 0 || notes != "" {
				t.Errorf("seed %d: %s went from %s to %s, with the notes %q", seed, name, was, now, notes)
			}
		}
	}
}
