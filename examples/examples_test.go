package examples

import (
	"bytes"
	"testing"
	"time"

	"tickloom/graph"
	"tickloom/nodes"
	"tickloom/sim"
)

func TestExamplesAreCanonicalAndSound(t *testing.T) {
	for _, example := range append(All(), Starter) {
		p, err := example.Project()
		if err != nil {
			t.Fatal(err)
		}
		if file, _ := files.ReadFile(example.ID + ".json"); !bytes.Equal(file, p.Encode()) {
			t.Errorf("%s.json is not as Tickloom exports it", example.ID)
		}
		if problems := nodes.Check(p); len(problems) > 0 {
			t.Errorf("%s:\n%v", example.ID, graph.Problems(problems))
		}
	}
}

func TestTheBakeryPlays(t *testing.T) {
	p, err := All()[0].Project()
	if err != nil {
		t.Fatal(err)
	}
	program, err := nodes.Compile(p)
	if err != nil {
		t.Fatal(err)
	}
	session, err := sim.NewSession(t.Context(), program, sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// 10 coins and 5 s of regulars buy a Baker. 1.5 coins a second then earn the other 999,995, one in 40 ticks.
	for left, done := session.Advance(5 * time.Second); !done; {
		left, done = session.Advance(left)
	}
	for _, command := range []sim.Command{{Type: "buy", Item: "Baker"}, {Type: "action", Name: "Knead"}} {
		if err := session.Apply(command); err != nil {
			t.Fatal(err)
		}
	}
	session.Run(sim.Limit{For: 8 * 24 * time.Hour})
	if state := session.State(); state.Status != sim.Finished || state.Ticks != 300+999_995*40 || state.Values["Bread"] != "1" {
		t.Errorf("got %+v", state)
	}
}

func TestALiveRunLeavesTheShoppingToThePlayer(t *testing.T) {
	for _, example := range All() {
		g := begin(t, example.ID, "", sim.Options{})
		if !g.view().HasArena {
			g.pass(10 * minute)
		}
		g.pass(second)
		for _, item := range g.view().Shop {
			if item.Bought != "0" {
				t.Errorf("%s: something bought %s", example.ID, item.Name)
			}
		}
	}
}
