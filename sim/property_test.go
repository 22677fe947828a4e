package sim_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"tickloom/sim"
	"tickloom/sim/view"
)

var economies = flag.Uint64("economies", 40, "how many random economies the property test plays")

// A manner is a way of letting time pass that must not change the outcome.
type manner struct {
	name    string
	options sim.Options
	// most is the longest slice of time, or zero to advance in one go.
	most              time.Duration
	restores, watches bool
	// deaf is true if nothing listens to its events.
	deaf bool
}

var manners = []manner{
	{name: "stepped", options: sim.Options{NoSkip: true}},
	{name: "skipped"},
	{name: "unheard", deaf: true},
	{name: "sliced", most: 300 * time.Millisecond},
	{name: "watched", options: sim.Options{Chart: true}, most: 2 * time.Second, watches: true},
	{name: "restored", most: 2 * time.Second, restores: true},
}

var commands = []sim.Command{
	{Type: "action", Name: "Poke"}, {Type: "buy", Item: "G0"}, {Type: "buy", Item: "G1", Count: "max"}, {Type: "buy", Item: "U0"},
	{Type: "prestige", Name: "Up"}, {Type: "skip", Seconds: "5", Until: "milestone"}, speed(1), speed(2),
	{Type: "sell", Item: "G0"}, {Type: "craft", Recipe: "R0", Count: "2"}, {Type: "draw", Loot: "L"},
	{Type: "assign", Job: "J", Count: "3"}, {Type: "away"},
}

// playEconomy gives the hash and the fault after each of a few commands, and the events.
func playEconomy(t *testing.T, program *sim.Program, seed uint64, m manner) (trail, events []string) {
	if m.options.Seed = seed; !m.deaf {
		m.options.OnEvent = func(e view.Event) { events = append(events, fmt.Sprint(e)) }
	}
	s, err := sim.NewSession(t.Context(), program, m.options)
	if err != nil {
		t.Fatal(err)
	}
	script, slicer := rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(seed, 2))
	for range 3 {
		for left := time.Duration(script.Int64N(int64(15 * time.Second))); left > 0; {
			slice := left
			if m.most > 0 {
				slice = min(left, time.Duration(slicer.Int64N(int64(m.most))))
			}
			advance(s, slice)
			left -= slice
			if m.watches {
				inspect(s)
				s.Chart(&view.Chart{})
				s.Outline(&view.Outline{})
			}
			if m.restores {
				if s, err = sim.Restore(t.Context(), program, s.Snapshot(), m.options); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
			}
		}
		outcome := "done"
		if err := s.Apply(commands[script.IntN(len(commands))]); err != nil {
			outcome = err.Error()
		}
		if fault := s.State().Error; fault != nil && strings.Contains(fault.Message, "internal") {
			t.Fatalf("seed %d: %v", seed, fault)
		}
		trail = append(trail, s.Hash(), read(s, "fault"), outcome)
	}
	return trail, events
}

func TestNoMannerOfPlayingChangesTheHash(t *testing.T) {
	failed, told := uint64(0), uint64(0)
	for seed := range *economies {
		text := inventEconomy(seed)
		program := compile(t, text)
		want, wantEvents := playEconomy(t, program, seed, manners[0])
		told += min(uint64(len(wantEvents)), 1)
		for _, m := range manners[1:] {
			got, events := playEconomy(t, program, seed, m)
			if !m.deaf && !slices.Equal(events, wantEvents) {
				t.Fatalf("seed %d, %s: the events are\n%q\nwant %q\n%s", seed, m.name, events, wantEvents, text)
			}
			if strings.Join(got, " ") != strings.Join(want, " ") {
				t.Fatalf("seed %d, %s:\n got %q\nwant %q\n%s", seed, m.name, got, want, text)
			}
		}
		if want[len(want)-2] != "none" {
			failed++
		}
	}
	if failed > *economies/5 || told < *economies/2 {
		t.Errorf("of %d economies, %d faulted and %d had events, so they prove too little", *economies, failed, told)
	}
}

func TestEightHoursGiveOneHash(t *testing.T) {
	const day = 8 * time.Hour
	live := begin(t, clicker, sim.Options{})
	advanceUnevenly(live, day, 5*time.Second)

	skipped := begin(t, clicker, sim.Options{})
	apply(t, skipped, sim.Command{Type: "skip", Seconds: "8h"})
	advance(skipped, 0)

	before := begin(t, clicker, sim.Options{})
	apply(t, before, speed(4))
	advance(before, day/8)
	restarted, err := sim.Restore(t.Context(), compile(t, clicker), before.Snapshot(), sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	advance(restarted, day/8)

	if live.Hash() != skipped.Hash() || live.Hash() != restarted.Hash() {
		t.Errorf("live %s, skipped %s, restarted %s", live.Hash(), skipped.Hash(), restarted.Hash())
	}
	if advance(live, 20*time.Millisecond); live.Hash() == skipped.Hash() {
		t.Error("one more tick left the hash as it was")
	}
}

func TestASnapshotOfAnotherProjectIsRefused(t *testing.T) {
	snapshot := string(begin(t, clicker, sim.Options{}).Snapshot())
	for want, data := range map[string]string{
		"does not fit": snapshot,
		"damaged":      snapshot[:len(snapshot)/2],
		"version 2":    strings.Replace(snapshot, `"version":1`, `"version":2`, 1),
	} {
		if _, err := sim.Restore(t.Context(), compile(t, mine), []byte(data), sim.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that says %q", err, want)
		}
	}
}
