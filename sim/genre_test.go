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

func hasProblem(t *testing.T, text, want string) {
	t.Helper()
	if problems := nodes.Check(sketch.Project(text)); len(problems) != 1 || !strings.Contains(problems[0].Message, want) {
		t.Errorf("got %v, want one problem that says %q", problems, want)
	}
}

// at does something once, after some seconds.
func at(seconds int, deed string) string {
	return fmt.Sprintf("\nat%[1]d: when condition=time >= %[1]d\ndo%[1]d: %s\nat%[1]d -> do%[1]d", seconds, deed)
}

const village = `
	people: resource name=People | initial=5.9
	wood: resource name=Wood
	food: resource name=Food
	farmer: job name=Farmer | workers=People | produces=Food | rate=2 | max=3
	cutter: job name=Cutter | workers=People | produces=Wood | rate=1`

func TestJobs(t *testing.T) {
	const staffed = village + "\ns: start\na: assign job=Farmer | count=9\nb: assign job=Cutter | count=9\nm: record name=Moved\ns -> a -> b -> m\nb.moved -> m.value"
	play(t, []scene{
		{"whole workers, as many as are free, up to a max", staffed + recording("1", "People.free", "Cutter.output"), 600, "Farmer.assigned=3; Cutter.assigned=2; Moved=2; Food=60; Wood=20; R0=0; R1=2"},
		{"releasing", staffed + at(1, "assign job=Farmer | count=-2") + recording("2", "People.free", "Farmer.assigned"), 120, "R0=2; R1=1; Food=8"},
		{"the last jobs lose theirs first, for good", staffed + at(1, "change resource=People | amount=-3") + at(2, "change resource=People | amount=3") + recording("3", "People.free"), 180,
			"Farmer.assigned=2; Cutter.assigned=0; R0=3; Wood=2"},
		{"even if others come in the same instant", staffed + at(1, "change resource=People | amount=-3") + "\nmore: change resource=People | amount=3\ndo1 -> more", 120, "Farmer.assigned=2; Cutter.assigned=0"},
		{"after a payment", staffed + "\nr: recipe name=Swap | takes=People: 2 | gives=People: 2" + at(1, "craft recipe=Swap"), 120, "People=5.9; Farmer.assigned=3; Cutter.assigned=0"},
		{"or after a prestige", strings.Replace(village, "5.9", "1", 1) + "\nl: world.prestige name=L | gives=Wood | resets=People\ns: start\nup: change resource=People | amount=4\na: assign job=Cutter | count=5" +
			"\np: gameplay.prestige layer=L\nmore: change resource=People | amount=3\ns -> up -> a -> p -> more", 60, "People=4; Cutter.assigned=1"},
		{"on the tick on which they drain away", staffed + "\nd: income resource=People | rate=-0.1\nw: milestone name=Lost | when=Cutter.assigned < 2", 6000, "Lost=541; Farmer.assigned=0"},
		{"newcomers are put to work", village + "\ni: income resource=People | rate=0.01\nw: when condition=People.free >= 1\na: assign job=Cutter | count=People.free\nw -> a", 60_000, "Cutter.assigned=15"},
		{"workers consume, and factors apply", strings.Replace(staffed, "rate=1", "rate=1 | consumes=Food | use=6", 1) + "\nx: modifier target=Cutter | factor=10", 60, "Food=0; Wood=10"},
		{"prestige", staffed + "\nl: world.prestige name=L | gives=Wood | resets=Farmer" + at(1, "gameplay.prestige layer=L"), 120, "Farmer.assigned=0; Cutter.assigned=2; Food=6"},
	})
	s := begin(t, village, sim.Options{})
	apply(t, s, sim.Command{Type: "assign", Job: "cutter", Count: "4"})
	apply(t, s, sim.Command{Type: "assign", Job: "Farmer", Count: "2"})
	expect(t, s, "Cutter.assigned=4; Farmer.assigned=1")
	if err := s.Apply(sim.Command{Type: "assign", Job: "Farmer"}); err == nil || !strings.Contains(err.Error(), "none of People is free") {
		t.Errorf("got %v", err)
	}
	hasProblem(t, strings.Replace(village, "max=3", "max=Cutter.assigned", 1), "depends on itself")
}

func TestStores(t *testing.T) {
	const colours = "\na: income resource=Red | rate=420\nb: income resource=Blue | rate=420\n"
	const barn = "\nbarn: store name=Barn | resources=Red, Blue | cap=90"
	const shop = "\nd: upgrade name=Dear | currency=Red | cost=60\nc: upgrade name=Cheap | currency=Red | cost=10\nbot: autoBuy among=Dear, Cheap | by=dearest"
	kiln := stocks("Sand | initial=500", "Ash | cap=4") + converter("Kiln", "1", "Sand", "1", "Gold") + "\nx: extra target=Kiln | resource=Ash | amount=1 | kind="
	play(t, []scene{
		{"the total stops at the cap", stocks("Red", "Blue") + colours + barn + recording("10", "Barn", "Red.earned", "Red.cap"), 601, "Red=45; Blue=45; R0=90; R1=4200; R2=90"},
		{"what one cannot hold is left to the other", stocks("Red | cap=10", "Blue") + colours + barn, 601, "Red=10; Blue=80"},
		{"a total that would rise past the cap and fall again stops there too", stocks("Red", "Blue | cap=20") +
			"\na: income resource=Red | rate=-30\nb: income resource=Blue | rate=120" + barn + at(10, "change resource=Blue | amount=-20") +
			"\nfill: change resource=Red | amount=80\ndo10 -> fill\nm: milestone name=Full | when=Blue >= 20 and Red > 0", 1200, "Full=620"},
		{"what leaves makes room", stocks("Red | initial=90", "Blue") + "\na: income resource=Red | rate=-1\nb: income resource=Blue | rate=7" + barn, 600, "Red=80; Blue=10"},
		{"a gift, a cycle and a start all stop there", stocks("Red | initial=150", "Blue | initial=30") + barn + at(1, "change resource=Red | amount=-20") + at(2, "change resource=Blue | amount=8") +
			"\nboat: generator name=Boat | currency=Gold | owned=1 | produces=Red | rate=99 | cycle=3", 600, "Red=67; Blue=23"},
		{"a cap that falls cuts all alike", stocks("Red | initial=60", "Blue | initial=30") + strings.Replace(barn, "90", "if(time < 1, 90, 30)", 1), 600, "Red=20; Blue=10"},
		{"a converter wastes nothing on a full store", stocks("Red", "Blue | initial=80", "Ore | initial=100") + barn + converter("A", "2", "Ore", "1", "Red"), 6000, "Red=10; Ore=80"},
		{"nor does one with a cycle", stocks("Red", "Blue | initial=80", "Ore | initial=100") + barn + converter("A", "8", "Ore", "4", "Red") + " | cycle=1" +
			converter("B", "8", "Ore", "4", "Blue") + " | cycle=1" + recording("50", "Barn"), 6000, "R0=90; Ore=80"},
		{"and goods pass through it", stocks("Red", "Blue | initial=90", "Ore | initial=100") + barn + converter("A", "2", "Ore", "2", "Red") + converter("B", "1", "Red", "1", "Gold"), 600, "Gold=10; Ore=90"},
		{"a bot does not save for what the other goods leave no room for", stocks("Red", "Blue") + colours + barn + shop, 600, "Dear.bought=0; Cheap.bought=1"},
		{"unless they are leaving", stocks("Red", "Blue | initial=90") + "\na: income resource=Red | rate=420\nb: income resource=Blue | rate=-10" + barn + shop, 300, "Red=50; Cheap.bought=0"},
		{"an output slows its converter", kiln + "output", 3600, "Gold=4; Ash=4"},
		{"a by-product does not", kiln + "byproduct", 3600, "Gold=60; Ash=4"},
	})
	s := begin(t, stocks("Red | cap=60", "Blue | initial=90", "Green")+"\nbarn: store resources=Red, Blue, Green | cap=90\na: income resource=Red, Green | rate=50\nb: income resource=Red | rate=500"+
		"\nc: income resource=Blue | rate=-0.001", sim.Options{})
	if s.Run(sim.Limit{For: 48 * time.Hour}); sim.Work(s) > 20_000 || read(s, "Red") != "60" {
		t.Errorf("goods changing places in a full store took %d instructions, and left %s Red", sim.Work(s), read(s, "Red"))
	}
	hasProblem(t, stocks("Red | cap=90 - Blue", "Blue | cap=90 - Red")+colours, "put both in a Store")
	hasProblem(t, stocks("Red", "Blue")+"\nx: store resources=Red | cap=90 - Blue\ny: store resources=Blue | cap=90 - Red", "read each other's amounts")
	hasProblem(t, stocks("Red | cap=90 - Blue", "Blue")+"\ny: store resources=Blue | cap=90 - Red", "read each other's amounts")
	compile(t, stocks("Red | cap=50", "Blue")+"\nx: store resources=Red, Blue | cap=90 + Red / 2 + Blue / 4")
	hasProblem(t, stocks("Red", "Blue")+barn+"\nshed: store resources=Blue | cap=1", "in another store")
}

func TestThePlayersDay(t *testing.T) {
	const day = 86_400 * 60
	const player = mine + "p: player name=P | "
	const shopping = "\nu: upgrade name=U | currency=Gold | cost=1000\nm: milestone name=M | when=U.bought\nbot: autoBuy among=U"
	play(t, []scene{
		{"visits begin at time 0, evenly", player + "visits=4 | stay=10min | offlineRate=0\nw: when condition=P.online\nl: log\nw -> l", day, "Gold=2400; P.playtime=2400; log=@0 @1296000 @2592000 @3888000 @5184000"},
		{"production slows, and then stops", player + "visits=2 | stay=1h | offlineRate=0.5 | offlineCap=2h", day, "Gold=14400"},
		{"cycles and converters too", player + "visits=1 | stay=10 | offlineRate=0.5 | offlineCap=20\nore: resource name=Ore" + converter("A", "1", "Gold", "1", "Ore") + " | cycle=4", 6000, "Gold=15; Ore=5"},
		{"the bot rests", player + "visits=24 | stay=60" + shopping, day, "M=216000"},
		{"unless it is the game's own", player + "visits=24 | stay=60" + shopping + " | offline=true", day, "M=60000"},
		{"times of day", player + "times=20:00, 8:00 | stay=30min\nw: when condition=P.online\nl: log\nw -> l\nd: milestone name=D | when=P.day = 2\nh: milestone name=H | when=P.playtime >= 45min", day,
			"log=@1728000 @4320000; D=5184000; H=4374000"},
		{"a stay as long as the gap never ends", player + "visits=7 | stay=1d / 7 | offlineRate=0", day, "Gold=86400"},
		{"a longer one fails", player + "visits=V | stay=2h\nv: parameter name=V | value=24", 1, "fault=w/p@0; message=no longer than the 3600 seconds"},
	})
	hasProblem(t, player+"visits=24 | stay=2h", "longer than the 3600 seconds between visits")
	hasProblem(t, player+"times=8 o'clock", "not a time of day")

	s := begin(t, player+"visits=24 | stay=60"+shopping, sim.Options{})
	advance(s, 2*time.Hour)
	if played, gap := s.State().Played["M"], inspect(s).Gaps[0]; played != 3600 || *gap.Played != 3600 {
		t.Errorf("the milestone took %d ticks of play, and the wait for it %d", played, *gap.Played)
	}

	arrivals := map[string]bool{}
	for seed := range uint64(3) {
		s := begin(t, player+"times=8:00 | jitter=30min\nm: milestone name=M | when=P.online", sim.Options{Seed: seed})
		advance(s, 24*time.Hour)
		if arrivals[read(s, "M")] = true; s.State().Milestones["M"] < 7.5*216_000 || s.State().Milestones["M"] > 8.5*216_000 {
			t.Errorf("a visit at 8:00 began on tick %s", read(s, "M"))
		}
	}
	if len(arrivals) != 3 {
		t.Errorf("three seeds arrive on ticks %v", arrivals)
	}
}

func TestARealPlayerComesAndGoesByCommand(t *testing.T) {
	s := begin(t, mine+"p: player name=P | offlineRate=0.25 | offlineCap=40", sim.Options{})
	advance(s, 10*time.Second)
	apply(t, s, sim.Command{Type: "away"})
	advance(s, time.Hour)
	apply(t, s, sim.Command{Type: "back"})
	advance(s, 10*time.Second)
	expect(t, s, "Gold=30; P.playtime=20")
	if s.Apply(sim.Command{Type: "back"}) == nil {
		t.Error("a player who is here came back")
	}
}
