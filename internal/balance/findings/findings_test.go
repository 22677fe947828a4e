package findings

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tickloom/examples"
	"tickloom/graph"
	"tickloom/internal/balance/headless"
	"tickloom/internal/dev/sketch"
	"tickloom/internal/limit/cores"
	"tickloom/sim"
)

func runnerOf(t *testing.T, project *graph.Project, horizon string) *headless.Runner {
	t.Helper()
	job, _ := cores.New(cores.Limits{}).Begin("", cores.Unattended)
	t.Cleanup(job.End)
	limit, _ := headless.Horizon(horizon)
	runner, err := headless.NewRunner(project, limit, job)
	if err != nil {
		t.Fatal(err)
	}
	return runner
}

// found lists a project's findings as kind:name, and gives all their words.
func found(t *testing.T, project *graph.Project, horizon string) (list []string, words string) {
	t.Helper()
	review, err := Find(t.Context(), runnerOf(t, project, horizon), headless.ScenarioNames(project))
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range review.Findings {
		list = append(list, string(f.Kind)+":"+f.Name)
		words += fmt.Sprintf("%s. %s %q\n", f.Title, f.Evidence, f.Scenarios)
		if !slices.ContainsFunc(project.Graphs, func(g *graph.Graph) bool {
			return g.ID == f.Graph && slices.ContainsFunc(g.Nodes, func(n *graph.Node) bool { return n.ID == f.Node })
		}) {
			t.Errorf("%s points at %v, which is no node", f.Title, f.Place)
		}
	}
	words += strings.Join(review.Notes, "\n")
	t.Log(words)
	return list, words
}

// sound is a small game with no flaw, and each case plants one in it or comes close.
const sound = `
	gold: resource name=Gold | initial=10
	wage: income resource=Gold | rate=1
	pan: generator name=Pan | cost=10 | growth=1.15 | rate=0.2 | currency=Gold | produces=Gold
	mine: generator name=Mine | cost=120 | growth=1.15 | rate=1.5 | currency=Gold | produces=Gold
	mint: generator name=Mint | cost=1500 | growth=1.15 | rate=9 | currency=Gold | produces=Gold
`

func shop(more string) string {
	return sound + "bot: autoBuy by=payback | among=Pan, Mine, Mint" + more + "\n"
}

const (
	castle = `
		gold: resource name=Gold
		wage: income resource=Gold | rate=1
		hut: generator name=Hut | cost=10 | growth=1.2 | rate=0.1 | requires=Hut.owned < 10 | currency=Gold | produces=Gold
		bot: autoBuy by=cheapest | among=Hut, Castle
		castle: generator name=Castle | growth=1.15 | currency=Gold | produces=Gold | `
	rebirth = `
		souls: resource name=Souls
		layer: world.prestige name=Rebirth | gives=Souls | gain=floor(cbrt(Gold.earned / 100k)) | resets=Gold, Pan, Mine, Mint
		ready: when condition=Rebirth.gain >= max(1, Souls)
		take: gameplay.prestige layer=Rebirth
		ready -> take
	`
	yard = `
		wood: resource name=Wood
		chair: resource name=Chair
		fell: recipe name=Timber | takes=Gold: 3 | gives=Wood: 2
		join: recipe name=Joinery | takes=Wood: 3 | gives=Chair: 1
		sale: recipe name=Auction | takes=Chair: 1 | `
	stall = `
		fish: resource name=Fish
		buy: action name=Buy fish | requires=Gold >= 5
		pay: change resource=Gold | amount=-5
		get: change resource=Fish | amount=1
		buy -> pay -> get
		sell: action name=Sell fish | requires=Fish >= 1
		give: change resource=Fish | amount=-1
		sell -> give -> earn
		earn: change resource=Gold | amount=`
	lumber = `
		cut: income resource=Wood | rate=1
		shed: generator name=Shed | currency=Wood | produces=Gold | rate=1 | `
)

func TestEachFlawIsFoundAndItsSoundTwinIsNot(t *testing.T) {
	for _, c := range []struct{ name, text, horizon, want, says string }{
		{"sound", shop(""), "1d", "", ""},
		{"sound, bought cheapest first", sound + "bot: autoBuy by=cheapest | among=Pan, Mine, Mint", "1d", "", ""},
		{"sound, in visits", shop("") + "p: player name=Player | visits=3 | stay=10min", "3d", "", ""},
		{"nobody plays", sound, "1d", "", "Nobody buys anything in the run"},
		{"a run that fails", shop("") + "e: every seconds=1h\nx: expect condition=false\ne -> x", "1d", "", "Nothing after 1 h was checked"},

		{"a wall", castle + "cost=20k | rate=200", "4h", "wall:Castle", "nothing is bought for 2 h 46 min, until Castle"},
		{"a wall to the end", castle + "cost=1B | rate=200", "4h", "wall:Castle", "Castle costs 1B Gold"},
		{"a wall behind small purchases", shop(", Moon") + "m: generator name=Moon | cost=1e30 | rate=1 | currency=Gold | produces=Gold", "1d", "wall:Moon", "nothing new is bought"},
		{"a wall at a cap", strings.Replace(shop(""), "initial=10", "cap=1000", 1), "1d", "wall:Pan full:Gold", "can hold only 1K"},
		{"a recipe that no bot tries for", shop("") + yard + "gives=Gold: 4", "7d", "", ""},
		{"an item for payers", shop(", Skin") + "gems: resource name=Gems\nu: upgrade name=Skin | currency=Gems | cost=100 | target=Pan | factor=2", "7d", "", ""},
		{"a wall past the horizon", strings.Replace(shop(""), "cost=1500 |", "cost=1.5B |", 1) + "p: player name=Player | visits=4 | stay=1min", "1d", "wall:Mint", "no other step is more than 10.4 times"},
		{"a step", castle + "cost=200 | rate=2", "4h", "", ""},
		{"the end of the game", castle + "cost=200 | rate=2 | requires=Castle.owned < 3\nrich: milestone name=Rich | when=Gold >= 1M", "4h", "", ""},

		{"empty visits", `
			gold: resource name=Gold | initial=100
			wage: income resource=Gold | rate=100 / 1h
			hut: generator name=Hut | cost=100 | growth=1.3 | rate=1 / 1h | currency=Gold | produces=Gold
			bot: autoBuy among=Hut
			p: player name=Player | visits=24 | stay=5min`, "3d", "visits:Player", "of 72 visits the player can afford nothing"},
		{"visits that only trifles fill", strings.ReplaceAll(shop(""), "1.15", "3") + "p: player name=Player | visits=12 | stay=5min", "14d", "visits:Player", "would have used up"},
		{"visits by a bot's Active", `
			gold: resource name=Gold | initial=100
			wage: income resource=Gold | rate=100 / 1h
			hut: generator name=Hut | cost=100 | growth=1.3 | rate=1 / 1h | currency=Gold | produces=Gold
			bot: autoBuy among=Hut | active=time % 1h < 5min`, "3d", "visits:Auto Buy", "of 72 visits"},

		{"a dud", shop(", Sieve") + "s: generator name=Sieve | cost=50 | growth=1.15 | rate=0.000001 | currency=Gold | produces=Gold", "1d", "dud:Sieve", "to earn its price back"},
		{"a dud that is bought", sound + "bot: autoBuy by=cheapest | among=Pan, Mine, Mint, Sieve\ns: generator name=Sieve | cost=50 | growth=1.15 | rate=0.000001 | currency=Gold | produces=Gold", "1d", "dud:Sieve", ""},
		{"a dud that unlocks", shop(", Sieve, Bank") + `s: generator name=Sieve | cost=50 | growth=2 | rate=0.000001 | currency=Gold | produces=Gold
			b: generator name=Bank | cost=20k | growth=1.15 | rate=50 | currency=Gold | produces=Gold | requires=Sieve.owned >= 1`, "1d", "", ""},
		{"an upgrade of nothing", shop("") + "h: upgrade name=Hat | cost=50 | currency=Gold", "1h", "dud:Hat", "makes nothing"},

		{"a dwarf", strings.Replace(shop(""), "rate=1.5", "rate=500", 1), "1d", "dwarf:Mine", "That leaves Pan and Mint"},
		{"a rung that is too good", strings.Replace(sound, "rate=1.5", "rate=60", 1), "1h", "dwarf:Mine", "25 times more Gold than Pan and Mint"},
		{"a rung that is too poor", strings.Replace(shop(""), "rate=1.5", "rate=0.02", 1), "1d", "dud:Mine", "36 times less Gold than Pan and Mint"},
		{"a first rung that is too good", strings.Replace(shop(""), "rate=0.2", "rate=20", 1), "1d", "dwarf:Pan", "than Mine and Mint, which come after it"},
		{"a bargain to begin with", strings.Replace(shop(""), "cost=10 ", "cost=0.1 ", 1), "1d", "", ""},
		{"a last rung that is too poor", strings.Replace(shop(""), "rate=9", "rate=0.09", 1), "7d", "dud:Mint", "than Pan and Mine, which come before it"},
		{"a last rung that is too good", strings.Replace(strings.Replace(shop(""), "rate=9", "rate=900", 1), "by=payback", "by=cheapest | where=item.price < 1000", 1), "1h", "dwarf:Mint", "which come before it"},
		{"a poor rung with an upgrade", strings.Replace(shop(", Drill"), "rate=1.5", "rate=0.001", 1) + "u: upgrade name=Drill | currency=Gold | cost=100k | target=Mine | factor=2\nb: autoBuy among=Mine | where=Mine.price < 200", "1d", "dud:Mine", ""},
		{"a dearest item that leads", shop(", Bank") + "b: generator name=Bank | cost=100k | growth=1.15 | rate=600 | currency=Gold | produces=Gold", "1d", "", ""},
		{"an upgrade that dwarfs", shop(", Tools") + `t: table name=Tools | rows=name,cost,factor/Pick,500,2/Drill,5000,3/Wand,9000,1000
			u: upgrade currency=Gold | target=Pan, Mine, Mint
			t.rows -> u.rows`, "1h", "dwarf:Wand", "multiplies by 1K"},

		{"a pile", shop("") + "gems: resource name=Gems\ndrip: income resource=Gems | rate=1", "1h", "pile:Gems", "ends with 3.6K"},
		{"a score", shop("") + "gems: resource name=Gems\ndrip: income resource=Gems | rate=1\nm: milestone name=Won | when=Gems > 1M", "1h", "", ""},
		{"a glut", shop(", Shed") + "wood: resource name=Wood" + lumber + "cost=10 | requires=Shed.owned < 3", "1d", "pile:Wood", "spends next to none"},
		{"saving up", shop(", Shed") + "wood: resource name=Wood" + lumber + "cost=10 | growth=30", "1d", "", ""},

		{"a full cap", shop(", Shed") + "wood: resource name=Wood | cap=50" + lumber + "cost=10 | growth=2", "1d", "full:Wood", "at its cap for over 99%"},
		{"a full store", shop(", Shed") + "wood: resource name=Wood\nore: resource name=Ore\nb: store name=Barn | cap=50 | resources=Wood, Ore" + lumber + "cost=10 | growth=2", "1d", "full:Barn", ""},
		{"a roomy cap", shop(", Shed") + "wood: resource name=Wood | cap=50k" + lumber + "cost=10 | growth=1.2", "1d", "", ""},

		{"a weak prestige", shop("") + rebirth + "m: modifier target=Pan, Mine, Mint | factor=1 + Souls / 10000", "1d", "prestige:Rebirth", "brings back at best"},
		{"a prestige that pays", shop("") + rebirth + "m: modifier target=Pan, Mine, Mint | factor=1 + Souls / 2", "1d", "", ""},
		{"a prestige that nobody takes", shop("") + strings.Replace(rebirth, "ready -> take", "", 1) + "m: modifier target=Pan | factor=1 + Souls", "1d", "", "Nobody takes Rebirth"},
		{"a prestige taken too late to tell", shop("") + strings.Replace(rebirth, "Rebirth.gain >= max(1, Souls)", "time >= 18h", 1) + "m: modifier target=Pan | factor=1 + Souls / 10000", "1d", "", "No lap after Rebirth"},
		{"a prestige for nothing", shop("") + "souls: resource name=Souls\nl: world.prestige name=Rebirth | gives=Souls | gain=1 - Souls | resets=Gold", "1h", "prestige:Rebirth", "which nothing costs"},

		{"a crafting loop", sound + yard + "gives=Gold: 5", "1h", "loop:Auction", "Craft Timber 3 times, then craft Joinery 2 times, then craft Auction 2 times. That leaves 1 Gold more"},
		{"a fair exchange", sound + yard + "gives=Gold: 4.5", "1h", "", ""},
		{"thirds", sound + "a: resource name=A\nx: recipe name=Split | takes=Gold: 1 / 3 | gives=A: 1\ny: recipe name=Merge | takes=A: 3 | gives=Gold: 1", "1h", "", ""},
		{"a trade that takes time", sound + yard + "gives=Gold: 5 | seconds=10", "1h", "", ""},
		{"a trade of no seconds", sound + yard + "gives=Gold: 5 | seconds=0", "1h", "loop:Auction", ""},
		{"a trade that gets dearer", sound + yard + "gives=Gold: 50 / (1 + Auction.crafted / 1000)", "1h", "", ""},
		{"a loop that an upgrade opens", sound + yard + "gives=Gold: 4\nu: upgrade name=Haggle | cost=1M | currency=Gold | target=Timber | stat=cost | factor=0.5", "1h", "loop:Timber", "needs an upgrade first"},
		{"a loop of buttons", sound + stall + "6", "1h", "loop:Sell fish", "Press Buy fish, then press Sell fish"},
		{"a loop beside a button that faults", "b: action name=Break\nx: expect condition=false\nb -> x" + sound + stall + "6", "1h", "loop:Sell fish", ""},
		{"fair buttons", sound + stall + "4", "1h", "", ""},
		{"a lottery that pays", sound + "t: table name=Prizes | rows=name,weight,amount/Small,9,5/Big,1,200\nl: loot name=Ticket | takes=Gold: 10 | gives=Gold\nt.rows -> l.rows", "1h", "loop:Ticket", "poor luck"},
		{"a lottery that does not", sound + "t: table name=Prizes | rows=name,weight,amount/Small,9,5/Big,1,50\nl: loot name=Ticket | takes=Gold: 10 | gives=Gold\nt.rows -> l.rows", "1h", "", ""},
		{"a refund above a sale", strings.Replace(sound, "name=Pan", "name=Pan | refund=0.8", 1) + "m: modifier target=Pan | stat=cost | factor=if(time % 1h < 10min, 0.5, 1)", "1d", "loop:Pan", "1.6 times what was paid"},
		{"a refund below a sale", strings.Replace(sound, "name=Pan", "name=Pan | refund=0.5", 1) + "m: modifier target=Pan | stat=cost | factor=if(time % 1h < 10min, 0.5, 1)", "1d", "", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			list, words := found(t, sketch.Project(c.text), c.horizon)
			if strings.Join(list, " ") != c.want || !strings.Contains(words, c.says) {
				t.Errorf("got %q, want %q and the words %q", list, c.want, c.says)
			}
		})
	}
}

func TestTheExamplesRaiseNoFalseAlarm(t *testing.T) {
	// The hamlet's barn does fill within two hours, and its player comes every six.
	// The workshop's bargain hunter does buy far more loggers than its sawmills can keep up with.
	flaws := map[string]string{"hamlet": "full:Barn", "workshop": "full:Logs"}
	for _, example := range examples.All() {
		t.Run(example.ID, func(t *testing.T) {
			project, _ := example.Project()
			if strings.Contains(string(project.Encode()), "unitKind") {
				project.Horizon = "5s"
			}
			if list, _ := found(t, project, project.Horizon); strings.Join(list, " ") != flaws[example.ID] {
				t.Errorf("found %q", list)
			}
		})
	}
}

func TestWatchingChangesNoRun(t *testing.T) {
	for _, example := range examples.All() {
		if example.ID != "hamlet" && example.ID != "lantern-road" {
			continue
		}
		project, _ := example.Project()
		runner, options := runnerOf(t, project, "2d"), sim.Options{Parameters: project.Scenarios[0].Values}
		r, watched := play(t.Context(), runner, options, usesOf(runner.Program().Code()))
		if alone := runner.Run(t.Context(), options, nil); watched.Hash != alone.Hash || len(r.samples) < leastSamples {
			t.Errorf("%s: the hash is %s after %d samples, and %s alone", example.ID, watched.Hash, len(r.samples), alone.Hash)
		}
	}
}

func TestAFlawOfDesignMustShowForEveryPlayer(t *testing.T) {
	project := sketch.Project(shop(", Sieve") + `p: parameter name=Yield | value=1
		s: generator name=Sieve | cost=50 | growth=1.15 | rate=Yield | currency=Gold | produces=Gold`)
	project.Scenarios = []graph.Scenario{{Name: "Poor", Values: map[string]string{"Yield": "1e-6"}}, {Name: "Poorer", Values: map[string]string{"Yield": "1e-7"}}}
	if list, words := found(t, project, "1h"); len(list) != 1 || !strings.Contains(words, `["Poor" "Poorer"]`) {
		t.Errorf("found %q", list)
	}
	project.Scenarios[1].Values["Yield"] = "0.7"
	if list, _ := found(t, project, "1h"); len(list) != 0 {
		t.Errorf("found %q, though it is worth buying for one player", list)
	}
}
