package examples

import (
	"encoding/binary"
	"strconv"
	"testing"

	"tickloom/sim"
	"tickloom/sim/view"
)

// total adds a field up over the units of a kind.
func (g game) total(kind, field string) (sum float64) {
	var arena view.Arena
	g.Arena(&arena)
	for at := 0; at < len(arena.Units); at += view.UnitSize {
		unit := view.Unit{ID: int64(binary.LittleEndian.Uint32(arena.Units[at:]))}
		g.Unit(&unit)
		for _, f := range unit.Fields {
			if value, _ := strconv.ParseFloat(f.Value, 64); unit.Kind == kind && f.Name == field {
				sum += value
			}
		}
	}
	return sum
}

func TestEveryBerryPickedIsCarriedOrDelivered(t *testing.T) {
	begin(t, "gatherers", "", sim.Options{}).expect("Gatherer.count", 10_000)
	g := begin(t, "gatherers", "", sim.Options{Parameters: parameters{"Gatherers": "500"}})
	g.pass(10 * second)
	picked := g.number("Picked")
	g.expect("Berries", picked-g.total("Gatherer", "load"))
	// No bush is bare yet. A round trip is some hundreds long, at 120 a second.
	if left := g.total("Bush", "fruit"); left != 40*500-picked || picked < 500 || picked > 2000 {
		t.Errorf("%v were picked, and %v are left", picked, left)
	}
}

func TestHaresAndFoxesRiseAndFallInTurn(t *testing.T) {
	g := begin(t, "predators", "", sim.Options{})
	type census struct{ hares, foxes float64 }
	var counts []census
	for range 6 {
		g.pass(10 * second)
		counts = append(counts, census{g.number("Hare.count"), g.number("Fox.count")})
	}
	// The hares boom, the foxes follow, the hares crash, the foxes starve, and the hares come back.
	boom, crash, recovery := counts[0], counts[3], counts[5]
	if boom.hares < 1.5*crash.hares || counts[2].foxes < 2*boom.foxes || recovery.foxes > crash.foxes/1.5 || recovery.hares < 1.5*crash.hares {
		t.Errorf("every ten seconds there are %v", counts)
	}
	for seed, same := range []bool{true, false} {
		again := begin(t, "predators", "", sim.Options{Seed: uint64(seed)})
		if again.pass(10 * second); (census{again.number("Hare.count"), again.number("Fox.count")} == boom) != same {
			t.Errorf("seed %d gives %v, and seed 0 gave %v", seed, again.State().Values, boom)
		}
	}
}

func (g game) expectWinner(seat string) {
	g.t.Helper()
	if state := g.State(); state.Status != sim.Finished || state.Records["Winner"] != seat {
		g.t.Errorf("on tick %d the run is %s with %v, want seat %s to have won", state.Ticks, state.Status, state.Records, seat)
	}
}

func TestEitherSeatWinsASkirmishByPressingOn(t *testing.T) {
	for seat, enemyBase := range map[int]sim.Text{1: "1080", 2: "120"} {
		g := begin(t, "skirmish", "", sim.Options{})
		g.apply(sim.Command{Type: "join", Seat: 2})
		g.pass(20 * second)
		// Three miners have each brought 15 gold about five times.
		if gold := g.number("Gold[" + strconv.Itoa(seat) + "]"); gold < 280 || gold > 340 {
			t.Errorf("seat %d has %v gold", seat, gold)
		}
		for range 5 {
			g.apply(sim.Command{Type: "action", Seat: seat, Name: "Train soldier"})
		}
		g.expect("Soldier.count", 11)
		g.apply(sim.Command{Type: "select", Seat: seat, Box: []sim.Text{"0", "0", "1200", "800"}})
		g.apply(sim.Command{Type: "action", Seat: seat, Name: "Move", Point: []sim.Text{enemyBase, "400"}})
		g.pass(40 * second)
		g.expectWinner(strconv.Itoa(seat))
	}
}

func TestTheWiredOpponentBeatsAPlayerWhoDoesNothing(t *testing.T) {
	g := begin(t, "skirmish", "", sim.Options{})
	g.pass(minute)
	g.expect("Base.count", 2)
	g.pass(30 * second)
	g.expectWinner("2")
}

func TestASkirmishCanStartWithArmies(t *testing.T) {
	g := begin(t, "skirmish", "Both wired", sim.Options{Parameters: parameters{"Soldiers": "1000", "Truce": "0"}})
	g.expect("Soldier.count", 2000)
	if g.pass(10 * second); g.number("Soldier.count") > 1900 {
		t.Errorf("after ten seconds, hardly any have fallen: %v", g.State().Values)
	}
}
