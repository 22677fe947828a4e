package sim_test

import (
	"context"
	"encoding/binary"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"tickloom/sim"
	"tickloom/sim/view"
)

// ants puts three in a row, at x = 0, 10 and 20, and runs a loop over them on each tick.
const ants = `
	ant: unitKind name=Ant | fields=hp = 10, seen, foe: ref, way: vec, busy = false | health=hp
	gold: resource name=Gold
	v: variable name=V
	keep: variable name=Kept | type=ref
	start: start
	three: spawn kind=Ant | count=3 | pos=vec(10 * Ant.count, 0)
	tick: tick
	each: eachUnit kind=Ant
	near: nearestUnit kind=Ant
	start -> three
	tick -> each
`

// report logs a formula for each ant, once the loop is done.
func report(formula string) string {
	return "\nafter: eachUnit kind=Ant\nsay: log value=" + formula + "\neach -> after.body -> say\n"
}

func TestUnits(t *testing.T) {
	const aim = "aim: setField field=foe\nnear.value -> aim.value\neach.body -> aim\n"
	play(t, []scene{
		{"ids, defaults and a pos read for each", ants + report("unit.id * 1000 + unit.pos.x + unit.hp / 100"), 1, "log=1000.1@1 2010.1@1 3020.1@1; Ant.count=3"},
		{"a tie goes to the lower id", ants + aim + report("unit.foe"), 1, "log=Ant #2@1 Ant #1@1 Ant #2@1"},
		{"own writes at once, others' as they were", ants + aim + `a: setField field=hp | value=unit.id
			b: setField field=seen | value=unit.hp * 100 + unit.foe.hp
			aim -> a -> b` + report("unit.seen"), 1, "log=110@1 210@1 310@1"},
		{"a ref to itself is no different", ants + `me: setField field=foe | value=unit
			a: addToField field=hp | amount=5 | unit=unit.foe
			b: setField field=seen | value=unit.foe.hp + unit.hp
			each.body -> me -> a -> b` + report("unit.seen"), 1, "log=30@1 30@1 30@1"},
		{"damage adds up, on top of own writes", ants + aim + `hit: addToField field=hp | amount=-3 | unit=unit.foe
			heal: setField field=hp | value=20
			aim -> hit -> heal` + report("unit.hp"), 1, "log=17@1 14@1 20@1"},
		{"the world is read as it was, and written in id order", ants + `pay: change resource=Gold | amount=Gold + 1
			b: branch condition=unit.id = 3
			last: set variable=V | value=7
			add: addToVariable variable=V | amount=unit.id
			each.body -> pay -> b.true -> last
			b.false -> add`, 2, "Gold=15; V=7"},
		{"two that kill each other both die", ants + aim + "kill: despawn unit=unit.foe\naim -> kill" + report("unit.id"), 1, "log=3@1; Ant.count=1"},
		{"a despawned unit is none, and reads as zero", ants + aim + `b: branch condition=unit.id = 2
			hold: set variable=Kept | value=unit
			die: despawn
			aim -> b.true -> hold -> die
			late: addToField field=hp | amount=1 | unit=unit.foe
			b.false -> late` + report("exists(unit.foe) + exists(Kept) + unit.foe.hp + Kept.foe.pos.x"), 1, "log=0@1 0@1; Kept=none"},
		{"young appear after the loop, with what they were given", ants + `young: spawn kind=Ant | pos=unit.pos
			give: setField field=hp | value=unit.id
			young.unit -> give.unit
			each.body -> young -> give` + report("unit.hp"), 1, "log=10@1 10@1 10@1 1@1 2@1 3@1"},
		{"moving, arriving and fleeing", ants + `go: moveToward target=vec(10, 0) | step=if(unit.id = 3, -4, 4)
			in: addToVariable variable=V | amount=1
			each.body -> go.arrived -> in` + "\nend: when condition=tick = 3\nall: eachUnit kind=Ant\nsay: log value=unit.pos.x\nend -> all.body -> say",
			3, "V=4; log=10@3 10@3 32@3"},
		{"loops, sequences and functions in a body", ants + `s: sequence
			r: repeat count=unit.id
			sum: addToField field=seen
			w: while condition=unit.hp > unit.id
			dec: addToField field=hp | amount=-4
			c: call function=f | by=unit.id
			out: addToField field=seen
			each.body -> s.first -> r.body -> sum
			r.index -> sum.amount
			s.second -> w.body -> dec
			s.third -> c -> out
			c.twice -> out.amount` + report("vec(unit.seen, unit.hp)") + `
			function f
			in: input ports=by: fixed
			out: output ports=twice: fixed
			x: formula formula=a * 200
			in -> out
			in.by -> x.a
			x.value -> out.twice`, 1, "log=vec(200, -2)@1 vec(401, 2)@1 vec(603, 2)@1"},
		{"a shared draw is one draw", ants + `r: random
			d: subtract
			s: setField field=seen
			r.value -> d.a
			r.value -> d.b
			d.value -> s.value
			each.body -> s` + report("unit.seen"), 1, "log=0@1 0@1 0@1"},
		{"counting", ants + "n: countUnits kind=Ant | radius=10\ns: setField field=seen\nn.value -> s.value\neach.body -> s" + report("unit.seen"), 1, "log=2@1 3@1 2@1"},
		{"a unit that has moved still counts itself", ants + `go: moveToward target=unit.pos + vec(0, if(unit.id = 2, 1, 50)) | step=50
			n: countUnits kind=Ant | radius=11
			s: setField field=seen
			n.value -> s.value
			each.body -> go -> s` + report("unit.seen"), 1, "log=1@1 3@1 1@1"},
		{"it alone sees that it has come to a place, or left", ants + `go: setField field=pos | value=vec(20 - unit.pos.x, 0)
			n: countUnits kind=Ant | radius=1 | place=vec(0, 0)
			s: setField field=seen
			n.value -> s.value
			each.body -> go -> s` + report("unit.seen"), 1, "log=0@1 1@1 2@1"},
		{"or changed sides", ants + `seats: seats count=2
			go: setField field=owner | value=min(unit.id, 2)
			n: countUnits kind=Ant | whose=mine
			s: setField field=seen
			n.value -> s.value
			each.body -> go -> s` + report("unit.seen"), 1, "log=3@1 1@1 1@1"},
		{"a ref may hold a thing", ants + "s: setField field=foe | value=Gold\nb: branch condition=unit.id = 1\nl: log value=unit.foe.amount + 1\neach.body -> s -> b.true -> l", 1, "log=1@1"},
		{"units outside a loop, and a condition on them", `ant: unitKind name=Ant | fields=hp = 2
			k: variable name=Kept | type=ref
			s: start
			one: spawn kind=Ant
			hold: set variable=Kept
			e: every seconds=10
			go: moveToward target=vec(30, 40) | step=5 | unit=Kept
			hurt: addToField field=hp | amount=-1 | unit=Kept
			dead: when condition=exists(Kept) and Kept.hp <= 0
			where: log value=Kept.pos
			bury: despawn unit=Kept
			m: milestone name=Empty | when=tick > 0 and Ant.count = 0
			s -> one -> hold
			one.unit -> hold.value
			e -> go -> hurt
			dead -> where -> bury`, 2000, "log=vec(6, 8)@1200; Empty=1200"},
		{"a branch not taken does not fault", ants + "b: branch condition=unit.id > 3\ns: setField field=hp | value=1 / V\neach.body -> b.true -> s", 1, "status=stopped"},
		{"one that is taken does", ants + "b: branch condition=unit.id > 1\ns: setField field=hp | value=1 / V\neach.body -> b.true -> s", 1, "fault=w/s@1; message=division by zero (for Ant #2)"},
		{"an overflow names the node and the lowest unit", ants + `a: setField field=hp | value=if(unit.id = 3, unit.hp * 1e9, 0)
			b: setField field=seen | value=unit.id * 2e9
			each.body -> a -> b`, 1, "fault=w/b@1; message=overflow; message=(for Ant #2)"},
		{"a failed Expect", ants + "x: expect condition=unit.id < 3\neach.body -> x", 1, "fault=w/x@1; message=Ant #3"},
		{"an endless loop in a body", ants + `w: while condition=unit.id = 2
			fly: unitKind name=Fly
			flies: spawn kind=Fly | count=10000
			burn: repeat count=998
			idle: eachUnit kind=Fly
			early: every seconds=0.016
			three -> flies
			early -> burn.body -> idle
			each.body -> w`, 1, "fault=w/w@1; message=endless loop; message=Ant #2"},
		{"a field that the unit lacks", ants + "bee: unitKind name=Bee | fields=sting\ns: setField field=foe | value=unit\nl: log value=unit.foe.sting\neach.body -> s -> l", 1, `fault=w/l@1; message=Ant has no field "sting"`},
		{"a unit is no item", ants + "s: set variable=Kept | value=unit\nb: buy item=Kept\neach.body -> s\neach -> b", 1, "fault=w/b@1; message=holds a unit"},
	})
}

func TestSpawningPastTheLimitFails(t *testing.T) {
	s := begin(t, "ant: unitKind name=Ant\ns: start\nall: spawn kind=Ant | count=2M\ns -> all", sim.Options{})
	expect(t, s, "fault=w/all@0; message=at most 1,000,000 units; Ant.count=1000000")
}

func TestALoopThatFaultsCommitsNothing(t *testing.T) {
	const writes = ants + `
		aim: setField field=foe
		go: moveToward target=vec(50, 50) | step=1
		pay: change resource=Gold | amount=1
		add: addToVariable variable=V | amount=1
		note: record name=R | value=1
		young: spawn kind=Ant
		last: branch condition=unit.id = 3
		die: despawn unit=if(unit.id = 1, unit, none)
		near.value -> aim.value
		each.body -> aim -> go -> pay -> add -> note -> young -> die -> last.true -> bad
	`
	for _, bad := range []string{"setField field=hp | value=1 / (unit.id - 3)", "addToField field=hp | amount=2147483647 | unit=unit.foe"} {
		s := begin(t, writes+"bad: "+bad, sim.Options{})
		units := func() string {
			_, saved, _ := strings.Cut(string(s.Snapshot()), `"units"`)
			saved, _, _ = strings.Cut(saved, `"pace"`)
			return saved
		}
		before := units()
		advance(s, time.Second)
		expect(t, s, "fault=w/bad@1; message=Ant #3; Gold=0; V=0; R=; Ant.count=3")
		if before == "" || units() != before {
			t.Errorf("%s changed the units from %s to %s", bad, before, units())
		}
	}
}

func TestACrowdOnOneSpotFindsItsNeighbours(t *testing.T) {
	crowd := strings.Replace(ants, "count=3 | pos=vec(10 * Ant.count, 0)", "count=10000", 1)
	s := begin(t, crowd+`n: countUnits kind=Ant | radius=1
		f: formula formula=a.id + b
		add: addToVariable variable=V
		near.value -> f.a
		n.value -> f.b
		f.value -> add.amount
		each.body -> add`, sim.Options{})
	advance(s, time.Second/6+1)
	expect(t, s, fmt.Sprint("V=", 10*(10_001+10_000*10_000)))
}

func TestATickOfUnitsAllocatesNothing(t *testing.T) {
	crowd := strings.Replace(ants, "count=3", "count=2000", 1)
	for _, workers := range []int{1, 2} {
		s := begin(t, crowd+`aim: setField field=foe
			go: moveToward target=unit.foe | step=random() - 0.5
			hit: addToField field=hp | amount=unit.foe.seen | unit=unit.foe
			pay: change resource=Gold | amount=1
			near.value -> aim.value
			each.body -> aim -> go -> hit -> pay`, sim.Options{})
		sim.Spread(s, 0, workers)
		advance(s, time.Second/4)
		if got := testing.AllocsPerRun(20, func() { advance(s, time.Second/60+1) }); got != 0 {
			t.Errorf("with %d workers a tick allocates %v times", workers, got)
		}
		expect(t, s, "ticks=36; Gold=72000")
	}
}

func TestWorkersShareOneBudget(t *testing.T) {
	// Before the loop, the tick uses up all but about 100,000 of its budget. Each of 32 shares would fit in that.
	crowd := strings.Replace(ants, "count=3", "count=10000", 1) + `
		idle: eachUnit kind=Ant
		burn: repeat count=989
		early: every seconds=0.016
		often: repeat count=100
		add: addToVariable variable=V | amount=1
		early -> burn.body -> idle
		each.body -> often.body -> add`
	allocated := func(workers int) uint64 {
		s := begin(t, crowd, sim.Options{})
		sim.Spread(s, 0, workers)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		advance(s, time.Second)
		runtime.ReadMemStats(&after)
		expect(t, s, "fault=w/add@1; message=endless loop; message=Ant #197; V=0")
		return after.TotalAlloc - before.TotalAlloc
	}
	if one, four := allocated(1), allocated(4); four > 4*one {
		t.Errorf("a loop past its budget allocates %d bytes with one worker, and %d with four", one, four)
	}
}

// A patience is a context that is cancelled once it has been asked some number of times.
type patience struct {
	context.Context
	left int
}

func (p *patience) Err() error {
	if p.left--; p.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingStopsALoopOfUnits(t *testing.T) {
	s, err := sim.NewSession(&patience{t.Context(), 100}, compile(t, ants+"w: while condition=true\neach.body -> w"), sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	advance(s, time.Second)
	expect(t, s, "status=stopped; ticks=1")
}

func TestTheArenaShowsUnits(t *testing.T) {
	s := begin(t, ants+`size: arena width=300 | height=200
		fly: unitKind name=Fly | shape=diamond | color=red | size=2
		flies: spawn kind=Fly | count=1000 | owner=0
		hurt: setField field=hp | value=unit.id * 5 - 5
		three -> flies
		each.body -> hurt`, sim.Options{})
	advance(s, time.Second)
	apply(t, s, sim.Command{Type: "select", Box: []sim.Text{"15", "1", "5", "-1"}})
	hash, arena := s.Hash(), view.Arena{Limit: 103}
	s.Arena(&arena)
	listed := len(arena.Units) / view.UnitSize
	if got := fmt.Sprint(arena.Width, arena.Height, arena.Kinds, arena.Total); got != "300200[{{w ant} Ant circle owner 8 hp 3} {{w fly} Fly diamond red 2  1000}] 1003" || listed < 95 || listed > 103 {
		t.Errorf("the arena is %s, and lists %d", got, listed)
	}
	second := arena.Units[view.UnitSize:]
	if got := fmt.Sprintf("%d %d %d", binary.LittleEndian.Uint32(second), binary.LittleEndian.Uint32(second[4:]), second[12:16]); got != "2 10240 [0 1 127 1]" {
		t.Errorf("the second unit is %s", got)
	}
	unit := view.Unit{ID: 2}
	s.Unit(&unit)
	var fields []string
	for _, f := range unit.Fields {
		fields = append(fields, f.Name+"="+f.Value)
	}
	if got := strings.Join(fields, " "); unit.Kind != "Ant" || got != "id=2 owner=1 pos=vec(10, 0) selected=true hp=5 seen=0 foe=none way=vec(0, 0) busy=false" {
		t.Errorf("the %s has %s", unit.Kind, got)
	}
	unit.ID = 1<<32 + 2
	if s.Unit(&unit); unit.Kind != "" || s.Hash() != hash {
		t.Errorf("looking found a %q, or changed the hash", unit.Kind)
	}
}
