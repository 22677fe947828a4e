package lockstep

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestABadCommandIsRefusedAndTheRoomGoesOn(t *testing.T) {
	n := play(t, 2, usual)
	b := n.tabs[1]
	for command, reason := range map[string]string{
		`{"type": "action", "name": "Dig", "point": [0, 0], "seat": 1}`: "you have seat 2, and cannot send commands for seat 1",
		`{"type": "select", "seat": 1}`:                                 "cannot send commands for seat 1",
		`{"type": "leave"}`:                                             `cannot send a command of the type "leave"`,
		`{"type": "stop"}`:                                              `cannot send a command of the type "stop"`,
		`{"type": "skip", "seconds": 60}`:                               "only the room's host",
		`null`:                                                          `of the type ""`,
		`[1]`:                                                           "cannot be read",
		`{"type": "buy", "cheat": true}`:                                `unknown field "cheat"`,
		`{"type": "action", "name": "Dug"}`:                             `no action is named "Dug"`,
		`{"type": "action", "name": "Dig", "point": ["1e99", 0]}`:      "point",
		`{"type": "action", "name": "Never"}`:                          "cannot be pressed now",
		`{"type": "buy", "item": "` + strings.Repeat("x", 2000) + `"}`: "at most 1024 bytes",
	} {
		before := b.Turn()
		b.Command([]byte(command))
		n.pass(time.Second)
		if got := b.Refusals(); len(got) != 1 || !strings.Contains(got[0], reason) {
			t.Errorf("%.80s: got %q, want %q", command, got, reason)
		}
		want(t, "turns", b.Turn()-before, 10)
	}
	want(t, "the other's refusals", len(n.tabs[0].Refusals()), 0)
	want(t, "the log, beyond two joins", len(n.log), 2)
	n.wantOneHash()
}

func TestABadPostIsRefusedAndTheRoomGoesOn(t *testing.T) {
	n := play(t, 1, usual)
	b, spectator := n.tabs[0], n.open("spectator")
	n.pass(time.Second)
	one := [][]json.RawMessage{{dig(1)}}
	for _, c := range []struct {
		from   *tab
		turn   int64
		inputs [][]json.RawMessage
		reason string
	}{
		{b, b.next + 1, one, "too far off"},
		{b, math.MaxInt64, one, "too far off"},
		{b, math.MinInt64, one, "too far off"},
		{b, b.next, slices.Repeat(one, MaxDelay+1), "too far off"},
		{spectator, b.next, one, "take a seat first"},
	} {
		_, err := n.room.Post(c.from.player, false, Post{Epoch: c.from.receipt.Epoch, Turn: c.turn, Inputs: c.inputs}, n.now)
		if !strings.Contains(fmt.Sprint(err), c.reason) {
			t.Errorf("turn %d: got %v, want %q", c.turn, err, c.reason)
		}
	}

	flood := append([]json.RawMessage{encode(strings.Repeat("x", 2000))}, slices.Repeat(one[0], 20)...)
	receipt := must(n.room.Post(b.player, false, Post{Epoch: b.receipt.Epoch, Turn: b.next, Inputs: [][]json.RawMessage{flood}}, n.now))
	want(t, "the refusals", strings.Join(receipt.Refused, "; "),
		"a turn takes 16 commands from a seat, so 5 were left out; a command may have at most 1024 bytes, and this one has 2002")
	before := b.Turn()
	n.pass(time.Second)
	want(t, "turns", b.Turn()-before, 10)
	want(t, "gold", n.value("Gold"), "15")
	n.wantOneHash()
}

func TestACommandBeforeTheFirstSnapshotIsRefused(t *testing.T) {
	b := newNetwork(t, 1, usual).open("early")
	b.Command(dig(1))
	want(t, "the check", b.LastCheck(), Check{})
	want(t, "the refusals", strings.Join(b.Refusals(), "; "), "take a seat to play")
}
