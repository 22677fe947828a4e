package game

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"tickloom/examples"
	"tickloom/graph"
	"tickloom/sim"
)

func reopen(t *testing.T, g *Game, text string) *Game {
	t.Helper()
	next, err := Open(file(text), Options{Save: must(g.Save([]byte("1")))})
	if err != nil {
		t.Fatal(err)
	}
	return next
}

func TestASaveOpensInEachLaterProjectAndStillMakesAReplay(t *testing.T) {
	g := must(Open(file(mine), Options{Parameters: map[string]sim.Text{"Wage": "5"}}))
	g.press(t, `{"type": "buy", "item": "Farm"}`)
	g.run(10_000)

	renamed := strings.NewReplacer("Gold", "Coin", "Wage", "Pay", "rate=2", "rate=3").Replace(mine)
	if g = reopen(t, g, renamed); !g.Updated || string(g.Extra) != "1" {
		t.Errorf("updated is %t, and the extra %s", g.Updated, g.Extra)
	}
	g.run(10_000)
	g.expect(t, map[string]string{"Coin": "150", "Farm.owned": "1", "Pay": "5"})
	if g = reopen(t, g, renamed); g.Updated {
		t.Error("the same project counts as an edited one")
	}

	// This save is made in the middle of a skip, and with time away yet to run.
	g.press(t, `{"type": "skip", "seconds": 10}`)
	if err := g.Pass(20_000, true); err != nil {
		t.Fatal(err)
	}
	g = reopen(t, g, renamed+"gem: resource name=Gem | initial=4")
	g.run(0)
	g.expect(t, map[string]string{"Coin": "310", "Gem": "4", "Pay": "5"})
	if r := verified(t, must(g.Save(nil))); must(r.Last()).Number != 2 || r.End.Hash != g.State().Hash {
		t.Errorf("the replay has %d updates, and ends at %s", must(r.Last()).Number, r.End.Hash)
	}
}

func TestRenamingAnExampleChangesNothingOfItsRun(t *testing.T) {
	for _, example := range examples.All()[:9] {
		project := must(example.Project())
		g := must(Open(project.Encode(), Options{Scenario: append(project.Scenarios, graph.Scenario{})[0].Name}))
		g.run(90_000)
		project.Name += " II"
		next := must(Open(project.Encode(), Options{Save: must(g.Save(nil))}))
		for _, each := range []*Game{g, next} {
			must(each.Advance(90_000, true, math.Inf(1)))
		}
		if got, want := next.State().Hash, g.State().Hash; got != want || next.Updated {
			t.Errorf("%s has the hash %s, want %s", example.ID, got, want)
		}
	}
}

func TestAFailedGameGoesOnOnceItsProjectIsMended(t *testing.T) {
	faulty := mine + "x: variable name=X\ne: every seconds=60\ns: set variable=X | value=1 / X\ne -> s"
	mended := strings.Replace(faulty, "1 / X", "1", 1)
	g := open(faulty)
	g.run(30_000)
	g = reopen(t, g, faulty)
	g.run(hour)
	if g = reopen(t, g, faulty); g.Fault() == nil {
		t.Fatal("the run has not failed")
	}
	verified(t, must(g.Save(nil)))
	g = reopen(t, g, mended)
	g.run(60_000)
	g.expect(t, map[string]string{"Gold": "100", "X": "1"})

	// With no save before the fault, there is only the start.
	g = open(faulty)
	g.run(hour)
	reopen(t, g, mended).expect(t, map[string]string{"Gold": "10"})
}

func TestASaveIsRefusedWhereItsWorldIsGone(t *testing.T) {
	_, err := Open(file("world other\n"+mine), Options{Save: must(open(mine).Save(nil))})
	expectError(t, err, BadSave, "is gone")
}

func TestAnUpdateCutsAnEndlessSkipShort(t *testing.T) {
	g := open(stepping)
	g.press(t, `{"type": "skip", "seconds": "1000d"}`)
	g = reopen(t, g, stepping+"gem: resource name=Gem")
	g.press(t, `{"type": "buy", "item": "Farm"}`)
}

// Players keep their saves, so these are never written again. A new format adds its own.
func TestASaveOfEachFormatOpens(t *testing.T) {
	for format := 1; format <= saveFormat; format++ {
		save := must(os.ReadFile(fmt.Sprintf("testdata/format%d.save", format)))
		g := must(Open(file(mine), Options{Save: save}))
		g.run(0)
		g.expect(t, map[string]string{"Gold": "105", "Farm.owned": "1", "Wage": "5"})
		if r := must(ReplayOf(save)); r.Commands() != 2 || r.Seed != 3 || string(g.Extra) != `{"at":1}` {
			t.Errorf("format %d has %d commands, the seed %d and %s", format, r.Commands(), r.Seed, g.Extra)
		}
	}
}
