package sim_test

import (
	"testing"

	"tickloom/sim"
)

const workshop = `
	wood: resource name=Wood | initial=30
	stone: resource name=Stone | initial=20
	plank: resource name=Plank
	level: variable name=Level | initial=2
	hut: generator name=Hut | currency=Plank | cost=1e9 | produces=Plank
	axe: upgrade name=Axe | currency=Wood | requires=false | max=2
`

// crafting is the workshop with a recipe Saw, of which a count is crafted at the start.
func crafting(recipe, count string) string {
	return workshop + "saw: recipe name=Saw | " + recipe + "\ns: start\nc: craft recipe=Saw | count=" + count + "\nno: log message=no\ns -> c\nc.failed -> no\n"
}

func TestRecipes(t *testing.T) {
	const saw = "takes=Wood: 3, Stone: 2 * Level | gives=Plank: max(1, 2)"
	const done = "m: milestone name=Done | when=Saw.crafted > 0 and Saw.queued = 0\n"
	play(t, []scene{
		{"at once", crafting(saw, "2"), 1, "Wood=24; Stone=12; Plank=4; Saw.crafted=2; Saw.queued=0"},
		{"all inputs or none", crafting(saw, "6"), 1, "Wood=30; Stone=20; Plank=0; log=no@0"},
		{"the most", crafting(saw, "max"), 1, "Wood=15; Stone=0; Plank=10"},
		{"locked", crafting(saw+" | requires=Level > 2", "1"), 1, "Wood=30; log=no@0"},
		{"paid at the start", crafting(saw+" | seconds=10", "3"), 1199, "Wood=21; Plank=2; Saw.crafted=1; Saw.queued=2"},
		{"one slot", crafting(saw+" | seconds=10", "3") + done, 2000, "Done=1800; Plank=6"},
		{"two slots", crafting(saw+" | seconds=10 | slots=2", "3") + done, 2000, "Done=1200"},
		{"a slot that opens later", crafting(saw+" | seconds=10 | slots=1 + floor(time / 4)", "2") + done, 2000, "Done=840"},
		{"fractions of a tick add up", crafting("takes=Wood: 0.01 | gives=Plank | seconds=0.001", "3000") + done, 200, "Done=180; Plank=3000"},
		{"seconds are read as each begins", crafting(saw+" | seconds=1 + Saw.crafted", "3") + done, 400, "Done=360"},
		{"forty days", crafting("gives=Plank | seconds=1d", "40") + done, 41 * 86400 * 60, "Done=207360000"},
		{"dearer by n", crafting("takes=Wood: 2 ^ n | gives=Plank", "max"), 1, "Wood=15; Plank=4"},
		{"dearer by what it gives", crafting("takes=Wood: 2 ^ Hut.owned | gives=Hut", "max"), 1, "Wood=15; Hut.owned=4; Hut.bought=0"},
		{"dearer by its count", crafting("takes=Wood: 2 ^ Saw.crafted | gives=Plank", "3"), 1, "Wood=23"},
		{"each gives in turn", crafting("takes=Wood | gives=Plank: 1 + Plank", "4"), 1, "Plank=15"},
		{"very many", crafting("takes=Wood: 1e-20 | gives=Plank: Level", "1e20"), 1, "Wood=29; Plank=200000000000000000000"},
		{"what it gives cannot pay for it", crafting("takes=Wood: 10 + 0 * Wood | gives=Wood: 20", "max"), 1, "Wood=60"},
		{"research stops at its max", crafting("takes=Wood | gives=Axe | seconds=1", "max"), 120, "Wood=28; Axe.bought=2"},
		{"its own max", crafting(saw+" | max=1", "max"), 1, "Saw.crafted=1"},
		{"nothing for ever", crafting("takes=Wood: 0 | gives=Plank", "max"), 1, "fault=w/saw@0; message=any number"},
		{"a negative amount", crafting("takes=Wood | gives=Plank: -Level", "1"), 1, "fault=w/saw@0; message=cannot be negative"},
		{
			"a prestige empties the queue",
			crafting(saw+" | seconds=1", "3") + "up: world.prestige name=Up | gives=Stone | resets=Saw\nw: wait seconds=1.5\np: gameplay.prestige layer=Up\nc -> w -> p",
			300, "Plank=2; Wood=21; Saw.crafted=0; Saw.queued=0",
		},
		{
			"a bot fills only the free slots", workshop + "saw: recipe name=Saw | seconds=10 | slots=2 | " + saw + "\nbot: autoBuy among=Saw",
			601, "Saw.crafted=2; Saw.queued=2; Wood=18",
		},
		{
			"a slot that opens during a bulk purchase", "gold: resource name=Gold | initial=100\nhut: generator name=Hut | currency=Gold | cost=1 | produces=Gold\n" +
				"saw: recipe name=Saw | takes=Gold: 10 | seconds=1 | slots=Hut.owned >= 50\nbot: autoBuy among=Saw, Hut | by=first",
			1, "Saw.queued=1; Hut.owned=90",
		},
		{
			"a bot weighs what a recipe gives", "gold: resource name=Gold | initial=10\nmine: generator name=Mine | currency=Gold | cost=50 | produces=Gold | rate=1 | owned=1\n" +
				"build: recipe name=Build | takes=Gold: 10 | gives=Mine | seconds=5\nbot: autoBuy among=Mine, Build | by=payback",
			300, "Mine.owned=2; Mine.bought=0",
		},
		{
			"rows of a table", workshop + "t: table name=T | rows=name,takes,cost/A,Wood: row.cost,4/B,Stone: row.cost,5\nr: recipe gives=Plank\nt.rows -> r.rows\n" +
				"bot: autoBuy among=T | where=item.crafted < 2",
			1, "Wood=22; Stone=10; Plank=4",
		},
	})
}

func TestEachSeatCraftsWithItsOwn(t *testing.T) {
	s := begin(t, "seats: seats count=2\nwood: resource name=Wood | initial=5 | perSeat=true\nplank: resource name=Plank | perSeat=true\n"+
		"saw: recipe name=Saw | takes=Wood: 2 | gives=Plank | seconds=1 | perSeat=true", sim.Options{})
	apply(t, s, sim.Command{Type: "craft", Recipe: "Saw", Count: "2", Seat: 2})
	wantRefusal(t, s, sim.Command{Type: "craft", Recipe: "Saw", Seat: 2}, sim.ErrRefused, "costs 2 Wood")
	wantRefusal(t, s, sim.Command{Type: "craft", Recipe: "Wood"}, sim.ErrBadCommand, "no recipe is named")
	advance(s, 1500e6)
	expect(t, s, "Wood[1]=5; Wood[2]=1; Plank[1]=0; Plank[2]=1; Saw[2].queued=1")
	if stepping := inspect(s).Stepping; stepping != nil {
		t.Errorf("a queue keeps the run from skipping: %v", stepping)
	}
}

func TestAnOrderThatWouldEndTheRunIsRefused(t *testing.T) {
	for recipe, says := range map[string]string{
		"gives=Plank: 1 + Saw.crafted": "at most 100000", "gives=Plank: 1 + Plank": "at most 100000",
		"gives=Plank: -Level": "cannot be negative", "seconds=-Level": "cannot be negative",
	} {
		s := begin(t, workshop+"saw: recipe name=Saw | takes=Wood: 1e-9 | "+recipe, sim.Options{})
		wantRefusal(t, s, sim.Command{Type: "craft", Recipe: "Saw", Count: "max"}, sim.ErrRefused, says)
	}
}

func TestProblemsOfRecipes(t *testing.T) {
	for recipe, says := range map[string]string{
		"gives=Plank":                    "takes nothing",
		"takes=Wod: 3":                   `did you mean "Wood"`,
		"takes=Wood: 3 * Levl":           `did you mean "Level"`,
		"takes=Wood:":                    "a name, a colon and an amount",
		"takes=Wood: -1":                 "cannot be negative",
		"takes=Wood, Wood: 2":            "twice",
		"takes=Axe":                      "a resource or a generator is needed",
		"takes=Wood | gives=Level":       "a resource, a generator or an upgrade is needed",
		"takes=Wood: random()":           "random cannot be used",
		"takes=Wood: 1 + Saw.affordable": "depends on itself",
	} {
		wantProblem(t, crafting(recipe, "1"), "saw", 0, says)
	}
}

func TestTheShopSaysWhatOneMoreAdds(t *testing.T) {
	shop := inspect(begin(t, "gold: resource name=Gold\nt: table name=T | rows=name,icon,section,description,action/Farm,F,Land,Grows wheat,1\n"+
		"g: generator currency=Gold | cost=10 | produces=Gold | rate=Farm.owned | owned=2\nt.rows -> g.rows\n"+
		"u: upgrade name=Plough | currency=Gold | target=Farm | factor=3", sim.Options{})).Shop
	// Three farms make 9 where two made 4, and the plough makes that 12.
	if farm := shop[0]; farm.Icon != "F" || farm.Section != "Land" || farm.Description != "Grows wheat" || farm.Adds[0].Value != "5" || shop[1].Adds[0].Value != "8" {
		t.Errorf("the shop is %+v", shop)
	}
}
