package sim_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"tickloom/sim"
	"tickloom/sim/view"
)

var herds = flag.Uint64("herds", 16, "how many random unit graphs the property test plays")

// A herder invents the body of a For Each Unit.
type herder struct {
	*rand.Rand
	strings.Builder
	nodes int
	// left bounds the nodes of the present body.
	left int
}

func (h *herder) pick(choices ...string) string { return choices[h.IntN(len(choices))] }

func (h *herder) node(format string, args ...any) string {
	h.nodes++
	id := fmt.Sprint("n", h.nodes)
	fmt.Fprintf(h, id+": "+format+"\n", args...)
	return id
}

func (h *herder) wire(from, to string) { fmt.Fprintf(h, "%s -> %s\n", from, to) }

func (h *herder) number(depth int) string {
	if depth == 0 {
		return h.pick("unit.a", "unit.b", "unit.id", "unit.pos.x", "unit.other.a", "unit.other.other.pos.y", "Kept.b", "unit.owner",
			"3", "0.5", "Total % 7", "Gold % 5", "Gold[1 + unit.id % 2] % 3", "tick", "random()", "random(unit.b)", "Ant.count", "Shared")
	}
	return fmt.Sprintf(h.pick("(%s + %s)", "(%s - %s)", "(%s * %s %% 50)", "min(%s, %s)", "if(%s > 2, %s, unit.a)", "length(vec(%s, %s))", "(%s / (1 + abs(%s)))"),
		h.number(h.IntN(depth)), h.number(depth-1))
}

func (h *herder) query(kind string) string {
	return h.node("%s kind=%s | whose=%s%s", kind, h.pick("Ant", "Bee", "Ant, Bee"), h.pick("any", "mine", "enemy"),
		h.pick("", " | radius=9", " | radius=4 * seat", " | radius=unit.a", " | radius=20 | place=vec(unit.b, 5)")) + ".value"
}

// flow wires a few nodes to a flow output.
func (h *herder) flow(from string, depth int) {
	if h.left--; h.left < 0 || depth == 0 {
		return
	}
	field, whom := h.pick("a", "b"), h.pick("", "", " | unit=unit.other", " | unit=Kept")
	var id string
	switch h.IntN(14) {
	case 0, 1, 2:
		id = h.node("branch condition=%s < %s", h.number(1), h.number(1))
		h.wire(from, id)
		join := h.node("addToField field=%s | amount=1", field)
		for _, side := range []string{".true", ".false"} {
			if h.IntN(3) == 0 {
				h.wire(id+side, join)
			} else {
				h.flow(id+side, depth-1)
			}
		}
		h.flow(join, depth-1)
		return
	case 3:
		id = h.node("repeat count=%s %% 3", h.number(0))
		h.flow(id+".body", min(depth-1, 2))
	case 4:
		id = h.node("sequence")
		h.wire(from, id)
		h.flow(id+".first", depth-1)
		h.flow(id+".second", depth-1)
		return
	case 5:
		id = h.node("setField field=other")
		h.wire(h.query("nearestUnit"), id+".value")
	case 6:
		id = h.node("setField field=%s", field)
		h.wire(h.query("countUnits"), id+".value")
	case 7:
		id = h.node("moveToward target=%s | step=%s %% 4 - 1%s", h.pick("unit.other", "vec(20, 20)"), h.number(0), whom)
		h.flow(id+".arrived", depth-2+depth%2)
	case 8:
		id = h.node("%s", h.pick("change resource=Gold | amount=", "addToVariable variable=Total | amount=", "set variable=Total | value=")+h.number(1))
	case 9:
		id = h.node("%s", h.pick("set variable=Kept | value=unit", "despawn unit=if(random() < 0.1, unit.other, none)", "setField field=owner | value=1 + unit.id % 2"))
	case 10:
		id = h.node("spawn kind=%s | pos=unit.pos | count=random() < 0.05", h.pick("Ant", "Bee"))
		give := h.node("setField field=other | value=unit")
		h.wire(from, id+" -> "+give)
		h.wire(id+".unit", give+".unit")
		h.flow(give, depth-1)
		return
	case 11:
		id = h.node("addToField field=%s | amount=%s%s", field, h.pick(h.number(1), h.number(1), "1 / (unit.id + tick - 333)", "unit.id * 4e6"), whom)
	default:
		id = h.node("setField field=%s | value=%s%s", field, h.number(2), whom)
	}
	h.wire(from, id)
	h.flow(id, depth-1)
}

func inventHerd(seed uint64) string {
	h := &herder{Rand: rand.New(rand.NewPCG(seed, 7))}
	h.WriteString(`seats: seats count=2
		gold: resource name=Gold | initial=seat | perSeat=true
		total: variable name=Total
		kept: variable name=Kept | type=ref
		shared: formula name=Shared | formula=random() + if(unit.a > 1, unit.b, 0) % 3
		ant: unitKind name=Ant | fields=a = 1, b = 2, other: ref
		bee: unitKind name=Bee | fields=other: ref, b = 3, a
		start: start perSeat=true
		ants: spawn kind=Ant | count=135 | pos=vec(floor(random(40)), floor(random(40)))
		bees: spawn kind=Bee | count=20 | pos=vec(random(40), 7)
		start -> ants -> bees
	`)
	for _, kind := range []string{"Ant", "Bee"} {
		each := h.node("eachUnit kind=%s | where=%s", kind, h.pick("true", "true", "unit.id % 3 > 0"))
		h.wire(h.node("tick"), each)
		aim := h.node("setField field=other")
		h.wire(h.query("nearestUnit"), aim+".value")
		h.wire(each+".body", aim)
		h.left = 14
		h.flow(aim, 8)
	}
	return h.String()
}

// playHerd gives the hash and the fault after each of a few ticks.
func playHerd(t *testing.T, program *sim.Program, seed uint64, batch, workers int, restores bool) string {
	s, err := sim.NewSession(t.Context(), program, sim.Options{Seed: seed})
	var trail []string
	for range 3 {
		if restores {
			s.Arena(&view.Arena{})
			s, err = sim.Restore(t.Context(), program, s.Snapshot(), sim.Options{})
		}
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		sim.Spread(s, batch, workers)
		advance(s, time.Second/60+1)
		trail = append(trail, s.Hash())
	}
	return fmt.Sprint(trail, s.State().Error)
}

func TestNoBatchSizeOrWorkerCountChangesTheHash(t *testing.T) {
	failed := uint64(0)
	for seed := range *herds {
		text := inventHerd(seed)
		program := compile(t, text)
		want := playHerd(t, program, seed, 1, 1, false)
		if strings.Contains(want, "internal") || strings.Contains(want, "runtime") {
			t.Fatalf("seed %d: %s\n%s", seed, want, text)
		}
		// The sizes move with the seed, so that together the graphs try every one.
		for i := range 16 {
			batch, workers := int(seed%16)+16*i+1, 1+i%4
			if got := playHerd(t, program, seed, batch, workers, i == 0); got != want {
				t.Fatalf("seed %d, batches of %d on %d workers:\n got %s\nwant %s\n%s", seed, batch, workers, got, want, text)
			}
		}
		if !strings.HasSuffix(want, "<nil>") {
			failed++
		}
	}
	if failed == 0 || failed > *herds/2 {
		t.Errorf("%d of %d graphs faulted, so they prove too little", failed, *herds)
	}
}
