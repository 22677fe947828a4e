package lockstep

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"tickloom/sim"
)

var usual = Settings{Delay: DefaultDelay}

func TestEightSeatsOverABadNetwork(t *testing.T) {
	n := play(t, 8, Settings{Delay: 3})
	n.random = rand.New(rand.NewPCG(1, 2))
	sent, marks := make([][]string, 8), 0
	for n.room.referee.turn < 10_000 {
		for seat, b := range n.tabs[:8] {
			if marks++; n.chance(30) {
				b.Command(dig(marks))
				sent[seat] = append(sent[seat], strconv.Itoa(marks))
			}
			if n.chance(8000) {
				n.cut(b, []time.Duration{time.Second, 15 * time.Second, 150 * time.Second}[n.random.IntN(3)])
			}
		}
		if n.chance(3000) {
			n.open(fmt.Sprint("spectator", marks))
		}
		n.pass(TurnSpan)
	}
	n.random = nil
	n.pass(160 * time.Second)

	n.wantOneHash()
	want(t, "desyncs", len(n.room.desyncs), 0)
	applied, leaves := make([][]string, 8), 0
	for _, c := range n.log {
		switch c.Type {
		case "action":
			applied[c.Seat-1] = append(applied[c.Seat-1], string(c.Point[0]))
		case "leave":
			leaves++
		}
	}
	for seat := range sent {
		if !slices.Equal(applied[seat], sent[seat]) {
			t.Errorf("seat %d sent %v, and the room applied %v", seat+1, sent[seat], applied[seat])
		}
		want(t, "gold", n.value(fmt.Sprintf("Gold[%d]", seat+1)), strconv.Itoa(len(sent[seat])))
	}
	if restored := slices.ContainsFunc(n.tabs[:8], func(b *tab) bool { return b.snapshots > 1 }); leaves < 3 || !restored || len(n.tabs) == 8 {
		t.Errorf("the network was too kind: %d went away, %d joined late, one fell past the backlog: %t", leaves, len(n.tabs)-8, restored)
	}
}

func TestTurnsKeepPaceOnceStarted(t *testing.T) {
	for _, delay := range []int64{1, DefaultDelay, MaxDelay} {
		n := newNetwork(t, 2, Settings{Delay: delay})
		player, spectator := n.open("player"), n.open("spectator")
		n.sit(player, 2)
		n.pass(time.Minute)
		want(t, "the turn before the start", player.Turn(), 0)
		want(t, "a spectator may start", n.room.Start("spectator", n.now) == nil, false)
		want(t, "starting", n.room.Start("player", n.now), nil)
		spectator.mute = true
		n.pass(time.Second)
		before := player.Turn()
		n.pass(5 * time.Second)
		want(t, "turns in five seconds", player.Turn()-before, 50)
		want(t, "the seats' first commands", n.log[0].Type+" "+n.log[1].Type, "leave join")

		sent := player.Turn()
		player.Command(dig(1))
		n.pass(3 * time.Second)
		want(t, "the turn of a command", int64(n.log[2].Time/TurnSpan), sent+delay)
	}
}

func TestAPauseCanBeUndone(t *testing.T) {
	n := play(t, 2, usual)
	n.tabs[0].Command([]byte(`{"type": "playspeed", "speed": 0}`))
	n.pass(time.Second)
	ticks := n.session.Position().Ticks
	n.pass(time.Minute)
	want(t, "ticks while paused", n.session.Position().Ticks, ticks)
	n.tabs[1].Command([]byte(`{"type": "playspeed", "speed": 1}`))
	n.pass(time.Second)
	want(t, "ticking again", n.session.Position().Ticks > ticks, true)
	n.wantOneHash()
}

func TestASilentSeatIsNamedThenAwayThenBack(t *testing.T) {
	n := play(t, 2, usual)
	a, b := n.tabs[0], n.tabs[1]
	b.mute = true
	b.Command(dig(1))
	n.pass(time.Second)
	held := a.Turn()
	want(t, "named within a second", a.status.Seats[1].Awaited, false)
	n.pass(9 * time.Second)
	want(t, "who is awaited", [2]bool{a.status.Seats[0].Awaited, a.status.Seats[1].Awaited}, [2]bool{false, true})
	want(t, "the turns", [2]int64{a.Turn(), b.Turn()}, [2]int64{held, held})

	n.pass(time.Second)
	want(t, "away", a.status.Seats[1].Away, true)
	want(t, "the log's last", n.log[len(n.log)-1].Type, "leave")
	want(t, "going on", a.Turn() > held, true)

	b.mute = false
	n.pass(time.Second)
	want(t, "away after posting again", a.status.Seats[1].Away, false)
	want(t, "the command from before", n.value("Gold[2]"), "1")
	n.wantOneHash()
}

func TestAStrictRoomWaitsUntilSomeoneTakesTheSeat(t *testing.T) {
	n := play(t, 2, Settings{Delay: 2, Strict: true})
	late := n.open("late")
	want(t, "the refusal", fmt.Sprint(n.room.Sit("late", 2, "", n.now)), "Player 2 has seat 2")
	n.tabs[1].mute = true
	n.pass(time.Second)
	held := late.Turn()
	n.pass(5 * time.Minute)
	want(t, "the turn", late.Turn(), held)
	want(t, "seat 2", late.status.Seats[1], SeatStatus{Name: "Player 2", Vacant: true, Awaited: true, Lag: late.status.Seats[1].Lag, Agreed: 10})
	n.sit(late, 2)
	n.pass(time.Second)
	want(t, "going on", late.Turn() > held, true)
	n.wantOneHash()
}

func TestAReloadKeepsTheSeatAndAStreamResumes(t *testing.T) {
	n := play(t, 2, usual)
	old := n.tabs[1]
	old.Command(dig(1))
	n.pass(TurnSpan)
	reloaded := n.open(old.player)
	n.pass(TurnSpan)
	reloaded.Command(dig(2))
	n.cut(n.tabs[0], 3*time.Second)
	n.pass(5 * time.Second)
	want(t, "the old page", old.closed, `"this room is now open in another tab"`)
	want(t, "the seat", reloaded.Seat(), 2)
	want(t, "both pages' commands", n.value("Gold[2]"), "2")
	want(t, "snapshots on the resumed stream", n.tabs[0].snapshots, 1)
	n.wantOneHash()
}

func TestACommandPostedAroundASnapshotIsAppliedOnce(t *testing.T) {
	n := play(t, 1, usual)
	for i := range 8 {
		n.tabs[0].Command(dig(i))
		n.open(fmt.Sprint("late", i))
		n.pass(TurnSpan / 2)
	}
	n.pass(time.Second)
	want(t, "gold", n.value("Gold"), "8")
	n.wantOneHash()
}

// Every tick of this world must be run, so a long skip takes many slices of work.
var busy = []string{"count: variable name=Count", "each: tick", "add: set variable=Count | value=Count + random()", "each -> add"}

func TestAFastForwardRunsOnTheRefereeAlone(t *testing.T) {
	n := play(t, 2, usual, busy...)
	a, b := n.tabs[0], n.tabs[1]
	a.Command([]byte(`{"type": "skip", "seconds": "365d"}`))
	b.Command(dig(1))
	n.pass(TurnSpan * 4)
	held := b.Turn()
	b.mute = true
	n.now = n.now.Add(time.Minute)
	n.pass(TurnSpan)
	want(t, "the turn", b.Turn(), held)
	want(t, "progress", b.status.Forward.Done > 0, true)

	n.room.Interject(sim.Command{Type: "cancel"})
	n.pass(2 * time.Second)
	want(t, "away, with a minute of it skipping", a.status.Seats[1].Away, false)
	want(t, "snapshots", b.snapshots, 2)
	want(t, "the command that waited", n.value("Gold[2]"), "1")
	n.wantOneHash()
}

func TestNoTurnGoesOutBeforeItIsLogged(t *testing.T) {
	n := play(t, 1, usual)
	b := n.tabs[0]
	n.logError = errors.New("the disk is full")
	b.Command(dig(1))
	n.pass(time.Minute)
	want(t, "gold in the browser", b.Session().State().Values["Gold"], "0")
	want(t, "unsaved", b.status.Unsaved, true)
	n.logError = nil
	n.pass(time.Second)
	want(t, "gold", n.value("Gold"), "1")
	n.wantOneHash()
}

func TestARestartAppliesNoCommandTwice(t *testing.T) {
	n := play(t, 2, usual)
	b := n.tabs[1]
	b.Command(dig(1))
	b.mute = true
	n.pass(TurnSpan)
	// The post arrives, and its receipt does not.
	must(n.room.Post(b.player, false, b.Post(), n.now))
	n.pass(time.Second)
	want(t, "gold before", n.value("Gold[2]"), "1")

	n.room = Open(n.session, usual, n.room.Holders(), n.now)
	_, err := n.room.Post(b.player, false, b.Post(), n.now)
	want(t, "a post from before", strings.Contains(fmt.Sprint(err), "opened again"), true)
	b.mute, b.stream, n.tabs[0].stream = false, nil, nil
	n.pass(2 * time.Second)
	want(t, "the seat", b.Seat(), 2)
	want(t, "gold after", n.value("Gold[2]"), "1")
	n.wantOneHash()
}

func TestARestartKeepsQueuedCommandsAndNamesALostOne(t *testing.T) {
	n := play(t, 2, usual)
	b := n.tabs[1]
	b.mute = true
	b.Command(dig(1))
	n.pass(time.Second)
	// The room has stalled, so this one gets no input to travel in.
	b.Command(dig(2))

	n.room = Open(n.session, usual, n.room.Holders(), n.now)
	b.mute, b.stream, n.tabs[0].stream = false, nil, nil
	n.pass(2 * time.Second)
	want(t, "gold", n.value("Gold[2]"), "1")
	want(t, "the notice", strings.Contains(fmt.Sprint(b.Refusals()), "may not have counted"), true)
	n.wantOneHash()
}
