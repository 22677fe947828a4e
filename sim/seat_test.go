package sim_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"tickloom/sim"
	"tickloom/sim/view"
)

const duel = `
	seats: seats count=2
	gold: resource name=Gold | initial=10 * seat | perSeat=true
	farm: generator name=Farm | currency=Gold | cost=10 | growth=2 | produces=Gold | rate=1 | perSeat=true
	score: variable name=Score | perSeat=true
`

func TestSeats(t *testing.T) {
	play(t, []scene{
		{"a bot for each seat", duel + "bot: autoBuy among=Farm | perSeat=true", 600, "Farm[1].bought=1; Gold[1]=10; Farm[2].bought=2; Gold[2]=0"},
		{"a shared income goes to all", duel + "i: income resource=Gold | rate=1\nj: income resource=Gold[2] | rate=2", 60, "Gold[1]=11; Gold[2]=23"},
		{"an event for each seat", duel + `e: every seconds=seat | perSeat=true
			w: wait seconds=0.5
			add: addToVariable variable=Score | amount=Gold[3 - seat]
			take: change resource=Gold[seats + 1 - seat] | amount=-1
			e -> w -> add -> take`, 150, "Score[1]=39; Score[2]=10; Gold[1]=9; Gold[2]=18"},
		{"a milestone for each seat", duel + "i: income resource=Gold | rate=1\nm: milestone name=Rich | when=Gold >= 25 | perSeat=true", 1000, "Rich[1]=900; Rich[2]=300"},
		{"an upgrade boosts its own seat's formula", duel + `f: formula name=Power | formula=seat | perSeat=true
			u: upgrade name=Up | currency=Gold | cost=15 | target=Power | factor=10 | perSeat=true
			s: start perSeat=true
			b: buy item=Up
			l: log value=Power + Power[1]
			s -> b -> l
			b.failed -> l`, 1, "log=2@0 21@0"},
		{"a signal stays with its seat, unless it has none", duel + `s: start perSeat=true
			mine: signal name=Go | value=seat
			e: every seconds=1
			all: signal name=Go | value=10
			on: onSignal name=Go | perSeat=true
			add: addToVariable variable=Score
			s -> mine
			e -> all
			on -> add
			on.value -> add.amount`, 60, "Score[1]=11; Score[2]=12"},
		{"a unit's owner's", duel + `ant: unitKind name=Ant
			s: start perSeat=true
			make: spawn kind=Ant | count=seat
			tick: tick
			each: eachUnit kind=Ant
			pay: change resource=Gold | amount=1
			note: set variable=Score | value=Gold[3 - unit.owner] + Gold[1 + unit.id % 2]
			s -> make
			tick -> each.body -> pay -> note`, 1, "Gold[1]=11; Gold[2]=22; Score[1]=40; Score[2]=30"},
		{"a unit changes sides", duel + `ant: unitKind name=Ant
			s: start
			make: spawn kind=Ant
			each: eachUnit kind=Ant
			turn: setField field=owner | value=2
			pay: change resource=Gold | amount=Gold
			n: countUnits kind=Ant | whose=enemy | seat=1
			l: log
			n.value -> l.value
			s -> make -> each.body -> turn -> pay
			each -> l`, 1, "Gold[2]=40; log=1@0"},
		{"a flow of no seat", duel + "s: start\nc: change resource=Gold | amount=1\ns -> c", 1, "fault=w/c@0; message=acts for no seat"},
		{"a seat that is not there", duel + "s: start perSeat=true\nl: log value=Gold[seat + 1]\ns -> l", 1, "fault=w/l@0; message=only seats 1 to 2 have Gold"},
		{"an owner that is not there", duel + "a: unitKind name=Ant\ns: start\nmake: spawn kind=Ant | owner=3\ns -> make", 1, "fault=w/make@0; message=no seat 3"},
		{"with one seat, the mark changes nothing", "g: resource name=Gold | initial=seat | perSeat=true\ns: start\nl: log value=Gold + Gold[1]\ns -> l", 1, "log=2@0; Gold=1"},
	})
}

func TestASeatCommandsOnlyItsOwn(t *testing.T) {
	s := begin(t, duel+`ant: unitKind name=Ant
		s: start perSeat=true
		make: spawn kind=Ant | pos=vec(seat, 0)
		go: action name=Go | takes=point | requires=Gold > 0
		each: eachUnit kind=Ant | where=unit.selected
		jump: setField field=pos
		say: log value=unit.id
		s -> make
		go -> each.body -> jump -> say
		go.point -> jump.value`, sim.Options{})
	everything, point := []sim.Text{"-9", "-9", "9", "9"}, []sim.Text{"3", "4.5"}
	for _, c := range []sim.Command{
		{Type: "select", Seat: 1, Box: everything}, {Type: "action", Seat: 2, Name: "Go", Point: point},
		{Type: "select", Seat: 2, Box: everything}, {Type: "action", Seat: 2, Name: "Go", Point: point},
		{Type: "select", Seat: 2, Box: []sim.Text{"0", "0", "0", "0"}, Add: true}, {Type: "action", Seat: 2, Name: "Go", Point: point},
		{Type: "select", Seat: 2}, {Type: "action", Seat: 2, Name: "Go", Point: point}, {Type: "buy", Item: "Farm"},
	} {
		apply(t, s, c)
	}
	expect(t, s, "log=2@0 2@0; Farm[1].bought=1; Farm[2].bought=0")
	hash := s.Hash()
	for _, c := range []struct {
		sim.Command
		want error
	}{
		{sim.Command{Type: "buy", Item: "Farm"}, sim.ErrRefused},
		{sim.Command{Type: "buy", Item: "Farm[2]"}, sim.ErrBadCommand},
		{sim.Command{Type: "action", Name: "Go", Point: point}, sim.ErrRefused},
		{sim.Command{Type: "action", Seat: 2, Name: "Go"}, sim.ErrBadCommand},
		{sim.Command{Type: "action", Seat: 2, Name: "Go", Point: []sim.Text{"1e12", "0"}}, sim.ErrBadCommand},
		{sim.Command{Type: "select", Box: []sim.Text{"a", "b", "c", "d"}}, sim.ErrBadCommand},
		{sim.Command{Type: "join", Seat: 3}, sim.ErrBadCommand},
	} {
		if err := s.Apply(c.Command); !errors.Is(err, c.want) || s.Hash() != hash {
			t.Errorf("%+v gives %v, want %v and no change", c.Command, err, c.want)
		}
	}
	for seat, want := range map[int]string{1: "0 1 false", 2: "20 0 true"} {
		v := view.Run{Seat: seat}
		s.Inspect(&v)
		if got := fmt.Sprintf("%s %s %v", v.Resources[0].Amount, v.Shop[0].Owned, v.Actions[0].Enabled); got != want || len(v.Resources)+len(v.Shop)+len(v.Actions) != 3 {
			t.Errorf("seat %d sees %s, want %s alone", seat, got, want)
		}
	}
}

func TestAnEmptySeatIsKnown(t *testing.T) {
	text := duel + "i: income resource=Gold | rate=not hasPlayer | perSeat=true"
	s := begin(t, text, sim.Options{})
	advance(s, time.Second)
	apply(t, s, sim.Command{Type: "join", Seat: 2})
	apply(t, s, sim.Command{Type: "leave", Seat: 1})
	s, err := sim.Restore(t.Context(), compile(t, text), s.Snapshot(), sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	advance(s, 3*time.Second)
	expect(t, s, "Gold[1]=13; Gold[2]=21")
	if players := fmt.Sprint(inspect(s).Players); players != "[false true]" {
		t.Errorf("the players are %s", players)
	}
}
