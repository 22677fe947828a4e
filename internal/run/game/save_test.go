package game

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"tickloom/internal/run/replay"
	"tickloom/nodes"
	"tickloom/sim"
	"tickloom/sim/bytecode"
)

// verified plays a save's replay against its hashes.
func verified(t *testing.T, save []byte) *replay.Replay {
	t.Helper()
	r := must(ReplayOf(save))
	if player, err := r.Verify(t.Context(), must(nodes.Compile(r.Project)), func(int64) {}); err != nil || player.Hashes == 0 {
		t.Fatalf("the save's replay does not hold: %v", err)
	}
	return r
}

func TestSavingAtAnyMomentChangesNothingAndMakesAReplay(t *testing.T) {
	commands := []sim.Command{
		{Type: "buy", Item: "Farm"}, {Type: "action", Name: "Dig"}, {Type: "away"}, {Type: "back"},
		{Type: "skip", Seconds: "200"}, {Type: "playspeed", Speed: new(2)},
	}
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 0))
		options := Options{Seed: sim.Text(strconv.FormatUint(math.MaxUint64-seed, 10)), Parameters: map[string]sim.Text{"Wage": "3"}}
		straight, saved := must(Open(file(stepping), options)), must(Open(file(stepping), options))
		for range 12 {
			span, away, command := float64(random.IntN(12_000_000))/64, random.IntN(3) == 0, commands[random.IntN(len(commands))]
			must(straight.Advance(span, away, math.Inf(1)))
			must(saved.Advance(span, away, 0))
			saved = must(Open(file(stepping), Options{Save: must(saved.Save(nil))}))
			saved.run(0)
			if (straight.Apply(command) == nil) != (saved.Apply(command) == nil) || straight.State().Hash != saved.State().Hash {
				t.Fatalf("seed %d: they part at %v", seed, command)
			}
		}
		saved.Work()
		if r := verified(t, must(saved.Save(nil))); r.End.Hash != saved.State().Hash || r.Commands() < 6 {
			t.Errorf("seed %d: the replay has %d commands and ends at %s", seed, r.Commands(), r.End.Hash)
		}
	}
}

func TestEveryDamageToASaveIsRefused(t *testing.T) {
	save := must(open(mine).Save([]byte(`{"at": "é</script>"}`)))
	for i := range save {
		changed := slices.Clone(save)
		changed[i] ^= 1
		for _, damaged := range [][]byte{changed, save[:i]} {
			if _, err := parseSave(damaged); err == nil {
				t.Fatalf("damage at byte %d passed", i)
			}
		}
	}
	for text, words := range map[string]string{"": "not a saved game", string(file(mine)): "not a saved game", string(save[:90]): "damaged", `{"save":2,`: "use a newer one"} {
		_, err := Open(file(mine), Options{Save: []byte(text)})
		expectError(t, err, BadSave, words)
	}
	if g := must(Open(file(mine), Options{Save: slices.Concat([]byte("\uFEFF"), save, []byte("\r\n"))})); !bytes.Contains(g.Extra, []byte("é")) || g.Updated {
		t.Errorf("a pasted save has %s", g.Extra)
	}
}

func TestALongGameStopsRecordingAndGoesOn(t *testing.T) {
	g := open(mine)
	dig := func(times int) {
		for range times {
			g.run(170)
			if err := g.Apply(sim.Command{Type: "action", Name: "Dig"}); err != nil {
				t.Fatal(err)
			}
		}
	}
	dig(2)
	// As if most of the record were full.
	g.record.stepBytes = maxRecord - 1000
	dig(200)
	full := len(g.record.Log)
	dig(200)
	save := must(g.Save(nil))
	if r := verified(t, save); len(g.record.Log) != full || r.Commands() < 50 || r.Commands() > 200 {
		t.Errorf("the replay has %d commands", r.Commands())
	}
	if must(Open(file(mine), Options{Save: save})).State().Hash != g.State().Hash {
		t.Error("the save is not of the game's last moment")
	}
}

func TestASaveOfAnOlderEngineGoesOnFromItsSnapshot(t *testing.T) {
	g := open(mine)
	g.run(5000)
	old := must(parseSave(must(g.Save(nil))))
	old.Engine, old.Record.Engine = bytecode.Version-1, bytecode.Version-1
	g = must(Open(file(mine), Options{Save: old.encode()}))
	g.press(t, `{"type": "buy", "item": "Farm"}`)
	if stretches := verified(t, must(g.Save(nil))).Stretches(); len(stretches) != 2 || !stretches[0].Older() || stretches[1].Older() {
		t.Errorf("the replay has %d stretches", len(stretches))
	}
	old.Engine = bytecode.Version + 1
	_, err := Open(file(mine), Options{Save: old.encode()})
	expectError(t, err, BadSave, "use a newer one")
}
