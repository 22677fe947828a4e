package sim_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tickloom/sim"
	"tickloom/sim/view"
)

func TestPicking(t *testing.T) {
	picking := func(how string) string {
		return mine + `
			t: table name=T | rows=name,cost,rate,requires/A,10,0.1,/B,30,5,/C,10,0,/D,1,100,false/E,30,1,
			g: generator currency=Gold | produces=Gold
			s: start
			pick: pick among=T | ` + how + `
			r: record name=Item
			none: record name=Item | value="none"
			t.rows -> g.rows
			s -> pick -> r
			pick.none -> none
			pick.item -> r.value`
	}
	play(t, []scene{
		{"cheapest", picking("by=cheapest"), 1, "Item=A"},
		{"dearest", picking("by=dearest"), 1, "Item=B"},
		{"first", picking("by=first | where=item.price > 10"), 1, "Item=B"},
		{"payback", picking("by=payback"), 1, "Item=B"},
		{"payback without a value", picking("by=payback | where=item != A and item != B and item != E"), 1, "Item=C"},
		{"score", picking("by=score | score=item = E"), 1, "Item=E"},
		{"none", picking("where=false"), 1, "Item=none"},
		{"a bot does not save for more than the cap", `
			gold: resource name=Gold | cap=50 + 50 * Vault.bought
			dig: income resource=Gold | rate=10
			a: upgrade name=Castle | currency=Gold | cost=100
			b: upgrade name=Vault | currency=Gold | cost=50
			c: upgrade name=Moon | currency=Gold | cost=101
			bot: autoBuy among=Castle, Vault, Moon | by=dearest
			l: log
			bot.bought -> l
			bot.item -> l.value`, 2000, "log=Vault@300 Castle@900"},
		{"a bot does not buy for ever what gets cheaper", `
			gold: resource name=Gold | initial=100
			a: generator name=A | currency=Gold | cost=10 | growth=0.5 | produces=Gold | rate=1
			bot: autoBuy among=A`, 1, "fault=w/bot@0; message=endless buying: A gets cheaper"},
		{"or what is free", `
			gold: resource name=Gold
			a: generator name=A | currency=Gold | cost=0 | growth=1 | produces=Gold | rate=1
			bot: autoBuy among=A`, 1, "fault=w/bot@0; message=endless buying: A costs nothing"},
		{"a bot follows a cap that moves", `
			gold: resource name=Gold | cap=if(time < 1 or time >= 20, 100, 30)
			dig: income resource=Gold | rate=10
			a: upgrade name=A | currency=Gold | cost=100
			b: upgrade name=B | currency=Gold | cost=20
			bot: autoBuy among=A, B | by=dearest
			l: log
			bot.bought -> l
			bot.item -> l.value`, 2000, "log=B@120 A@1620"},
		{"a bot picks again on an unlock", mine + `
			a: upgrade name=A | currency=Gold | cost=100
			b: upgrade name=B | currency=Gold | cost=5 | requires=time >= 10
			bot: autoBuy among=A, B
			l: log
			bot.bought -> l
			bot.item -> l.value`, 7000, "log=B@600 A@6300"},
		{"a bot with no pick watches its where, while active", mine + `
			a: upgrade name=A | currency=Gold | cost=1 | max=9
			bot: autoBuy among=A | where=Gold >= 10 * item.price | active=time < 11.5
			l: log
			bot.bought -> l`, 2000, "log=@600 @660"},
	})
}

// logged makes the bot write each purchase in the log.
const logged = "\nl: log\nbot.bought -> l\nbot.item -> l.value\n"

func TestSavingHoldsBackOnlyItsOwnCurrencies(t *testing.T) {
	const shop = `
		gold: resource name=Gold
		gems: resource name=Gems
		i: income resource=Gold | rate=5
		hut: generator name=Hut | currency=Gold | produces=Gold | cost=20 | growth=2
		charm: upgrade name=Charm | currency=Gems | cost=30
		bot: autoBuy among=Charm, Hut`
	const both = "\nx: extra target=Charm | kind=cost | resource=Gold | amount=5000"
	var scenes []scene
	for _, by := range []string{"cheapest", "dearest", "first", "payback", "score"} {
		scenes = append(scenes,
			scene{"dead currency, by " + by, shop + " | by=" + by, 216_000, "Hut.owned=9"},
			scene{"a price in both, by " + by, shop + " | by=" + by + both, 216_000, "Hut.owned=9"})
	}
	play(t, append(scenes, []scene{
		{"where is watched in the other currency", shop + " | by=first | where=item = Charm or time >= 100" + logged, 6000, "log=Hut@6000 Hut@6000 Hut@6000 Hut@6000"},
		{"gold is saved once the gems are there", shop + " | by=first" + both + "\nw: when condition=time >= 10\nc: change resource=Gems | amount=30\nw -> c" + logged, 60_300,
			"log=Hut@240 Charm@60240"},
		{"cheapest goes by the time to save up", `
			gold: resource name=Gold
			gems: resource name=Gems
			i: income resource=Gold | rate=5
			j: income resource=Gems | rate=0.01
			a: upgrade name=A | currency=Gems | cost=5
			b: upgrade name=B | currency=Gold | cost=15
			s: start
			pick: pick among=A, B
			r: record name=Item
			s -> pick -> r
			pick.item -> r.value`, 1, "Item=B"},
	}...))
}

func TestPaybackValuesWhateverAnItemDoes(t *testing.T) {
	const gold = "gold: resource name=Gold | initial=100\n"
	const farm = gold + "farm: generator name=Farm | currency=Gold | produces=Gold | cost=100 | growth=1.15 | rate=1 | owned=1\n"
	const statue = "statue: generator name=Statue | currency=Gold | produces=Gold | cost=60\n"
	first := func(name, text, among string, ticks int64, want string) scene {
		return scene{name, text + statue + "bot: autoBuy by=payback | among=Statue, " + among + `
			bought: variable name=Bought
			count: addToVariable variable=Bought | amount=1
			few: branch condition=Bought <= ` + fmt.Sprint(strings.Count(want, "@")) + `
			l: log
			bot.bought -> count -> few.true -> l
			bot.item -> l.value`, ticks, "Statue.owned=0; log=" + want}
	}
	play(t, []scene{
		first("nothing useless first, at zero income", gold+"good: generator name=Good | currency=Gold | produces=Gold | cost=100 | growth=1.15 | rate=100\n", "Good", 600, "Good@0"),
		first("a discount", farm+"u: upgrade name=Half | currency=Gold | cost=20 | target=Farm | stat=cost | factor=0.5\n", "Farm, Half", 10, "Half@0 Farm@0"),
		first("a discount that is written into a price", strings.Replace(farm, "cost=100", "cost=100 / (1 + Half.bought)", 1)+"u: upgrade name=Half | currency=Gold | cost=20\n", "Farm, Half", 10, "Half@0 Farm@0"),
		first("but no discount that costs more than it saves", farm+`u: upgrade name=Half | currency=Gold | cost=70 | target=Oil | stat=cost | factor=0.5
			oil: upgrade name=Oil | currency=Gold | cost=100 | target=Farm | factor=9
			`, "Farm, Half, Oil", 10, "Oil@0"),
		first("room for a price above the cap", strings.Replace(farm, "initial=100", "initial=80 | cap=80 + 40 * Vault.bought", 1)+
			"v: upgrade name=Vault | currency=Gold | cost=80\n", "Farm, Vault", 6000, "Vault@0 Farm@6000"),
		first("even if it takes three levels", strings.Replace(farm, "initial=100", "initial=70 | cap=70 + 10 * Vault.bought", 1)+
			"v: upgrade name=Vault | currency=Gold | cost=65 | max=20\n", "Farm, Vault", 14_000, "Vault@0 Vault@3600 Vault@7500 Farm@13500"),
		first("an input that a starved converter lacks", farm+`ore: resource name=Ore
			smelter: generator name=Smelter | currency=Gold | cost=50 | owned=1 | consumes=Ore | use=1 | produces=Gold | rate=10 | cycle=5
			miner: generator name=Miner | currency=Gold | cost=100 | produces=Ore | rate=0.2
			`, "Farm, Smelter, Miner", 10, "Miner@0"),
		first("two that help only together", farm+`ore: resource name=Ore
			smelter: generator name=Smelter | currency=Gold | cost=50 | consumes=Ore | use=1 | produces=Gold | rate=10
			miner: generator name=Miner | currency=Gold | cost=40 | produces=Ore | rate=1
			`, "Farm, Smelter, Miner", 10, "Miner@0 Smelter@0"),
		first("an upgrade for what is not yet owned", farm+`mill: generator name=Mill | currency=Gold | produces=Gold | cost=50 | rate=0.01
			sails: upgrade name=Sails | currency=Gold | cost=50 | target=Mill | factor=1000
			`, "Farm, Mill, Sails", 10, "Mill@0 Sails@0"),
		first("research that only unlocks", farm+`a: upgrade name=Maths | currency=Gold | cost=10
			b: upgrade name=Steam | currency=Gold | cost=10 | requires=Maths.bought
			works: generator name=Works | currency=Gold | produces=Gold | cost=80 | rate=50 | requires=Steam.bought
			`, "Farm, Maths, Steam, Works", 10, "Maths@0 Steam@0 Works@0"),
		first("a currency that buys something useful", farm+`gems: resource name=Gems
			mine: generator name=Mine | currency=Gold | produces=Gems | cost=90 | growth=9 | rate=1
			charm: upgrade name=Charm | currency=Gems | cost=1 | target=Farm | factor=9
			`, "Farm, Mine, Charm", 60, "Mine@0 Charm@60"),
		first("but not one that buys nothing of use", farm+`gems: resource name=Gems
			mine: generator name=Mine | currency=Gold | produces=Gems | cost=90 | rate=1
			charm: upgrade name=Charm | currency=Gems | cost=1
			`, "Farm, Mine, Charm", 60, "Farm@0"),
		// A Works makes 1 Farm a second, so it has earned t * t / 2 after t seconds.
		first("a generator that makes generators", farm+"works: generator name=Works | currency=Gold | produces=Farm | cost=100 | rate=1\n", "Farm, Works", 10, "Works@0"),
		first("but not one that is too slow", farm+"works: generator name=Works | currency=Gold | produces=Farm | cost=100 | rate=0.019\n", "Farm, Works", 10, "Farm@0"),
		first("one that makes those in turn", farm+`works: generator name=Works | currency=Gold | produces=Farm | cost=1e6 | rate=1
			yard: generator name=Yard | currency=Gold | produces=Works | cost=100 | rate=0.001
			`, "Farm, Works, Yard", 10, "Yard@0"),
		first("a resource that a factor reads", farm+`lore: resource name=Lore
			lab: generator name=Lab | currency=Gold | produces=Lore | cost=100 | rate=1
			m: modifier target=Farm | factor=1 + Lore / 10
			`, "Farm, Lab", 10, "Lab@0"),
		first("nothing useless while the only income is locked", strings.Replace(farm, "owned=1", "requires=time >= 5", 1), "Farm", 600, "Farm@300"),
		first("nor a second Logger with the Gold that the only income needs", gold+`wood: resource name=Wood
			hut: generator name=Hut | currency=Gold | produces=Gold | cost=50 | growth=2 | rate=1
			x: extra target=Hut | resource=Wood | amount=5
			logger: generator name=Logger | currency=Gold | produces=Wood | cost=30 | rate=1
			`, "Hut, Logger", 600, "Logger@0 Hut@300"),
		first("a currency that the goal needs", farm+`wood: resource name=Wood
			bow: upgrade name=Bow | currency=Wood | cost=5
			stick: upgrade name=Stick | currency=Gold | cost=100 | max=99
			logger: generator name=Logger | currency=Gold | produces=Wood | cost=100 | rate=1
			`, "Bow, Stick, Logger | goal=100 + 900 * Bow.bought + Stick.bought", 600, "Logger@0 Bow@300"),
		first("a goal does not eat the seed", strings.Replace(farm, " | owned=1", "", 1)+"axe: upgrade name=Axe | currency=Gold | cost=30 | max=9\n",
			"Farm, Axe | goal=Axe.bought", 1800, "Farm@0 Axe@1800"),
		first("a bundle in each currency", strings.Replace(farm, "initial=100", "initial=80 | cap=80 + 40 * Vault.bought", 1)+`v: upgrade name=Vault | currency=Gold | cost=80
			gems: resource name=Gems
			drip: income resource=Gems | rate=1
			a: upgrade name=Maths | currency=Gems | cost=1
			b: upgrade name=Steam | currency=Gems | cost=1 | requires=Maths.bought | target=Farm | factor=2
			`, "Farm, Vault, Maths, Steam", 120, "Vault@0 Maths@60 Steam@120"),
		first("a goal in place of the rate", farm+`dps: formula name=Dps | formula=Sword.bought + 9 * Axe.bought
			sword: upgrade name=Sword | currency=Gold | cost=30
			axe: upgrade name=Axe | currency=Gold | cost=70
			`, "Farm, Sword, Axe | goal=Dps", 10, "Axe@0 Sword@0"),
		first("an income first, if the goal cannot be paid for without one", strings.Replace(farm, " | owned=1", "", 1)+"axe: upgrade name=Axe | currency=Gold | cost=110\n",
			"Farm, Axe | goal=Axe.bought", 6600, "Farm@0 Axe@6600"),
	})
}

func TestFormulasReadWhatCanBeAfforded(t *testing.T) {
	play(t, []scene{{"affordable, wait and cap", `
		gold: resource name=Gold | cap=50
		gems: resource name=Gems
		i: income resource=Gold | rate=2
		a: upgrade name=A | currency=Gold | cost=20
		b: upgrade name=B | currency=Gold | cost=51
		soon: milestone name=Soon | when=A.wait <= 4
		now: milestone name=Now | when=A.affordable
		full: milestone name=Full | when=Gold >= Gold.cap
		never: milestone name=Never | when=B.wait < 1e99 or Gems >= Gems.cap
		bot: autoBuy among=A, B | by=dearest | where=item.affordable and time >= 30` + logged, 2000, "Soon=360; Now=600; Full=1500; Never=; log=A@1800"}})
}

func TestTheBotExplainsItself(t *testing.T) {
	s := begin(t, `
		gold: resource name=Gold | initial=30 | cap=1000
		i: income resource=Gold | rate=1
		t: table name=T | rows=name,cost,rate,requires/Good,40,9,/Poor,20,0.01,/Statue,5,0,/Palace,900,9,/Moon,2000,9,/Secret,1,9,false/Shunned,1,9,
		g: generator currency=Gold | produces=Gold
		hat: upgrade name=Hat | currency=Gold
		bot: autoBuy among=T | by=payback | where=item != Shunned
		t.rows -> g.rows`, sim.Options{})
	advance(s, 4*time.Second)
	hash, outline := s.Hash(), view.Outline{}
	s.Outline(&outline)
	var reasons []string
	for _, item := range outline.Unbought {
		reasons = append(reasons, item.Name+" "+string(item.Reason)+item.Rival)
	}
	if got, want := strings.Join(reasons, ", "), "Good dear, Poor beatenGood, Statue useless, Palace dear, Moon cap, Secret locked, Shunned where, Hat unlisted"; got != want {
		t.Errorf("the reasons are %q, want %q", got, want)
	}
	shown := inspect(s)
	if got := fmt.Sprint(shown.Saving, outline.Saving, shown.Gaps); got != "[{{w bot} Good [Gold] 6}] [{{w bot} Good [Gold] 6}] [{0 240  <nil> Good}]" || s.Hash() != hash {
		t.Errorf("the bot is saving for %s, and the hash is the same: %t", got, s.Hash() == hash)
	}
}

func TestReasonsOutlastARestart(t *testing.T) {
	text := mine + `
		stars: resource name=Stars
		a: upgrade name=A | currency=Gold | cost=10 + 1000 * Stars
		b: upgrade name=B | currency=Gold | cost=5000
		p: world.prestige name=P | gives=Stars | gain=1 | resets=Gold, A
		w: when condition=time >= 20
		reset: gameplay.prestige layer=P
		w -> reset
		bot: autoBuy among=A, B | active=time < 30`
	before := begin(t, text, sim.Options{})
	advance(before, time.Minute)
	after, err := sim.Restore(t.Context(), compile(t, text), before.Snapshot(), sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var outline view.Outline
	if after.Outline(&outline); len(outline.Unbought) != 1 || outline.Unbought[0].Name != "B" || outline.Unbought[0].Reason != view.TooDear {
		t.Errorf("the things never bought are %v, want only B, as too dear", outline.Unbought)
	}
}

func TestALongShopIsPickedFromAsAShortOneIs(t *testing.T) {
	for _, by := range []string{"cheapest", "dearest"} {
		text := mine + "t: table name=T | rows=name,cost" + strings.ReplaceAll(links(200, "/G%[1]d,1 + %[2]d * 37 %% 11"), "\n", "") + `
			g: generator currency=Gold | produces=Gold | rate=1 / 3 | growth=1.5 | requires=time >= row.cost
			t.rows -> g.rows
			bot: autoBuy among=T | by=` + by
		// A where that is not a constant makes the bot go through all its items.
		shelved, plain := begin(t, text, sim.Options{}), begin(t, text+" | where=item.price > 0", sim.Options{})
		advance(shelved, time.Minute)
		if advance(plain, time.Minute); shelved.Hash() != plain.Hash() || read(plain, "Gold") == "" || len(inspect(plain).Gaps) < 3 {
			t.Errorf("by %s, the bots part ways or buy next to nothing", by)
		}
	}
}
