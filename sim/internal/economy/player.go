package economy

import (
	"encoding/json"
	"errors"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/carry"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

const (
	secondsADay = 86_400
	ticksADay   = secondsADay * ticks.PerSecond
)

// A Player comes and goes, by a timetable or by command. While they are away, production is slower, and in the end stops.
type Player struct {
	plain
	presence
	offlineRate vm.Input
	// retimed is true if an edit has changed its times of day.
	retimed bool
}

// A presence is a player's state. Its times are ticks.
type presence struct {
	Online bool `json:"online"`
	// Since is when they last came or went, and Played how long they had played by then.
	Since  int64 `json:"since"`
	Played int64 `json:"played"`
	// Visits is how many they make a day, or zero for a real person. Visit counts those begun.
	Visits num.Number `json:"visits"`
	Visit  int64      `json:"visit"`
	// Leaves is when this visit ends, Returns when the next begins, and Stops when production does. Each may be never.
	Leaves  int64 `json:"leaves"`
	Returns int64 `json:"returns"`
	Stops   int64 `json:"stops"`
	Stopped bool  `json:"stopped"`
}

func newPlayer(p plain) kind {
	return &Player{plain: p, offlineRate: p.m.Input(p.Habits.OfflineRate, bytecode.None), presence: presence{Online: true, Leaves: ticks.Never, Returns: ticks.Never, Stops: ticks.Never}}
}

func (p *Player) link() {
	p.e.players = append(p.e.players, p)
	p.e.idles = p.e.idles || p.Habits.OfflineCap != 0 || !p.offlineRate.Constant() || p.offlineRate.Number().Cmp(one) != 0
}

// Player is the one who plays a seat of the last world, or nil if it has no Player node.
func (e *Economy) Player(seat int) *Player {
	for _, p := range e.players {
		if e.m.Serves(p.Site, seat) {
			return p
		}
	}
	return nil
}

// online reports whether a seat's player is there or, for no seat, whether any is.
func (e *Economy) online(seat int32) bool {
	for _, p := range e.players {
		if (seat == 0 || e.m.Serves(p.Site, int(seat))) && p.Online {
			return true
		}
	}
	return len(e.players) == 0
}

// tempo is how fast a seat's things produce. What all seats share goes as fast as any player's do.
func (e *Economy) tempo(seat int32) num.Number {
	fastest := zero
	for _, p := range e.players {
		if seat != 0 && !e.m.Serves(p.Site, int(seat)) {
			continue
		}
		switch e.m.Depend(&p.changed); {
		case p.Online:
			return one
		case !p.Stopped:
			rate := p.offlineRate.Number()
			if rate.Sign() < 0 {
				e.m.At = p.Site
				vm.Fail("offlineRate cannot be negative, but it is %s", rate)
			}
			fastest = bytecode.Greater(fastest, rate)
		}
	}
	return fastest
}

func (p *Player) readVisits() {
	p.m.At = p.Site
	if p.Visits = num.FromInt(int64(len(p.Habits.Times))); p.Habits.Visits != 0 {
		p.Visits = p.m.NumberIn(vm.Frame{}, p.Habits.Visits)
	}
	if p.m.At = p.Site; p.Visits.Sign() < 0 || p.Visits.Cmp(num.FromInt(secondsADay)) > 0 {
		vm.Fail("visits must be from 0 to 86,400 a day, but it is %s", p.Visits)
	}
}

// startDay reads the timetable, once every starting value is known.
func (p *Player) startDay() {
	if p.readVisits(); !p.Visits.IsZero() {
		p.Returns = p.nextVisit()
		if p.Returns > 0 {
			p.Leave()
		}
		p.keepTime()
	}
}

// due is when a visit would begin with no jitter.
func (p *Player) due(visit int64) int64 {
	if times := p.Habits.Times; len(times) > 0 {
		return min(visit/int64(len(times))*ticksADay+times[visit%int64(len(times))]*ticks.PerSecond, ticks.Never)
	}
	return ticks.Span(num.FromInt(visit).Mul(num.FromInt(secondsADay)).Div(p.Visits)).Tick()
}

// nextVisit draws when the next begins. The first of an even timetable is always at time zero.
func (p *Player) nextVisit() int64 {
	begins := p.due(p.Visit)
	if p.Habits.Jitter != 0 && begins > 0 {
		jitter := p.m.NumberIn(vm.Frame{}, p.Habits.Jitter).Abs()
		begins += ticks.Span(bytecode.NumberDraw(p.m.Throw(p.Habits.Draw)).Mul(two).Mul(jitter)).Whole - ticks.Span(jitter).Whole
	}
	return min(max(begins, 0), ticks.Never)
}

// NextMove is the next tick on which a player comes or goes, or production stops.
func (e *Economy) NextMove() int64 { return e.nextMove }

// MovePlayers is the step of a tick in which players come and go.
func (e *Economy) MovePlayers() {
	for _, p := range e.players {
		p.keepTime()
	}
}

func (p *Player) keepTime() {
	for now := p.m.Tick; ; {
		switch {
		case p.Online && p.Leaves <= now:
			p.Leave()
		case p.Returns <= now && (!p.Online || p.Visit == 0):
			p.visit()
		case !p.Online && !p.Stopped && p.Stops <= now:
			p.Stopped, p.Stops = true, ticks.Never
			p.touch()
		default:
			p.e.findNextMove()
			return
		}
	}
}

func (e *Economy) findNextMove() {
	e.nextMove = ticks.Never
	for _, p := range e.players {
		if p.Online {
			e.nextMove = min(e.nextMove, p.Leaves)
		} else {
			e.nextMove = min(e.nextMove, p.Returns, p.Stops)
		}
	}
}

func (p *Player) visit() {
	seconds := p.m.NumberIn(vm.Frame{}, p.Habits.Stay)
	stay, gap := ticks.Span(seconds).Tick(), p.due(p.Visit+1)-p.due(p.Visit)
	if p.m.At = p.Site; stay == 0 || stay > gap+1 {
		vm.Fail("a stay must be above zero and no longer than the %s seconds until the next visit, but it is %s", num.FromInt(gap).Div(sixty).RoundPlaces(2), seconds)
	}
	p.Return()
	p.Visit++
	p.Leaves = min(p.m.Tick+min(stay, max(gap, 1)), ticks.Never)
	p.Returns = max(p.nextVisit(), p.Leaves)
}

// Return brings the player back.
func (p *Player) Return() { p.turn(true, ticks.Never) }

// Leave takes the player away.
func (p *Player) Leave() {
	stops := int64(ticks.Never)
	if p.Habits.OfflineCap != 0 {
		stops = min(p.m.Tick+ticks.Span(p.m.NumberIn(vm.Frame{}, p.Habits.OfflineCap)).Tick(), stops)
	}
	p.turn(false, stops)
}

func (p *Player) turn(online bool, stops int64) {
	p.Played, p.Since = p.played(p.m.Tick), p.m.Tick
	p.Online, p.Stopped, p.Stops, p.Leaves = online, stops <= p.m.Tick, stops, ticks.Never
	if p.Stopped {
		p.Stops = ticks.Never
	}
	p.touch()
	p.m.Memos.Stirred = true
	p.e.findNextMove()
}

// Refusal tells a person why they cannot come or go, or is nil if they can.
func (p *Player) Refusal(online bool) error {
	switch {
	case !p.Visits.IsZero():
		return errors.New(p.Name + " comes and goes by a timetable; set its visits to 0 to play it yourself")
	case online && p.Online:
		return errors.New(p.Name + " is here already")
	case !online && !p.Online:
		return errors.New(p.Name + " is away already")
	}
	return nil
}

// played is the ticks played by one that is not after their next move.
func (p *Player) played(tick int64) int64 {
	if p.Online {
		return p.Played + tick - p.Since
	}
	return p.Played
}

// Played is the ticks that a seat's player has played by now, if there is one.
func (e *Economy) Played(seat int32) *int64 {
	if p := e.Player(int(seat)); p != nil {
		return new(p.played(e.m.Tick))
	}
	return nil
}

func (p *Player) at(field bytecode.Field, tick int64) num.Number {
	if field == bytecode.Day {
		return num.FromInt(tick/ticksADay + 1)
	}
	return num.FromInt(p.played(tick)).Div(sixty)
}

func (p *Player) read(field bytecode.Field) num.Number {
	switch p.m.Depend(&p.changed); field {
	case bytecode.Online:
		return bytecode.Truth(p.Online).Number()
	case bytecode.Playtime, bytecode.Day:
		if p.Online || field == bytecode.Day {
			p.m.Moves()
		}
		return p.at(field, p.m.Tick)
	}
	return p.plain.read(field)
}

func (p *Player) span(field bytecode.Field, through int64) (bytecode.Interval, bool) {
	if field != bytecode.Playtime && field != bytecode.Day {
		return p.steady(field)
	}
	return bytecode.Interval{Lo: p.at(field, p.m.Tick), Hi: p.at(field, through)}, true
}

func (p *Player) save(saved *snapshot.Thing, _ snapshot.Keys) bool {
	saved.Own, _ = json.Marshal(p.presence) // it cannot fail
	return true
}

func (p *Player) restore(saved *snapshot.Thing, _ *snapshot.Index) {
	snapshot.Require(json.Unmarshal(saved.Own, &p.presence) == nil && p.Visit >= 0 && p.Visits.Sign() >= 0 && (p.Returns == ticks.Never || !p.Visits.IsZero()), saved.At)
	p.e.findNextMove()
}

func (p *Player) carry(old kind, _ *carry.Match) bool {
	from := old.(*Player)
	p.presence, p.retimed = from.presence, !slices.Equal(p.Habits.Times, from.Habits.Times)
	return true
}

// reschedule takes up a timetable that an edit has changed. The player is there if one of its visits is under way.
func (p *Player) reschedule() {
	was, now := p.Visits, p.m.Tick
	if p.readVisits(); !p.retimed && p.Visits.Cmp(was) == 0 {
		p.e.findNextMove()
		return
	}
	if p.Visit, p.Returns = 0, ticks.Never; p.Visits.IsZero() {
		p.Return()
		return
	}
	p.Visit = ticks.First(-1, ticks.Never/ticksADay, 0, func(visit int64) bool { return p.due(visit) > now })
	p.Returns, p.Leaves = p.due(p.Visit), now
	if p.Visit > 0 {
		if leaves := min(p.due(p.Visit-1)+ticks.Span(p.m.NumberIn(vm.Frame{}, p.Habits.Stay)).Tick(), p.Returns); leaves > now {
			p.Return()
			p.Leaves = leaves
		}
	}
	if !p.Online {
		p.Leaves = ticks.Never
	}
	p.keepTime()
}

func (p *Player) report(r *Report) {
	r.Values[p.qualified()+".online"], r.Values[p.qualified()+".playtime"] = bytecode.Truth(p.Online).String(), p.probe()
}

func (p *Player) probe() string { return p.at(bytecode.Playtime, p.m.Tick).String() }

func (p *Player) show(v *view.Run) {
	v.Player = &view.Player{Place: p.place(), Name: p.Name, Online: p.Online, Real: p.Visits.IsZero(), Stopped: p.Stopped, Played: p.played(p.m.Tick)}
	// Drawing for a page would change the run's next draw.
	read := func(code bytecode.Code) (text string) {
		if code != 0 && p.m.Code.Routines[code].Traits&bytecode.Draws == 0 {
			_ = p.m.Try(func() { text = p.m.NumberIn(vm.Frame{}, code).String() })
		}
		return text
	}
	v.Player.OfflineRate, v.Player.OfflineCap = read(p.Habits.OfflineRate), read(p.Habits.OfflineCap)
}
