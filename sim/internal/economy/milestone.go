package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/carry"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

// A Milestone is a goal. Its condition is an event, which the flows check.
type Milestone struct {
	plain
	reached bool
	tick    int64
	// played is how long its player had played by then, if it has one.
	played *int64
}

func newMilestone(p plain) kind { return &Milestone{plain: p} }

func (e *Economy) handleMilestones() {
	e.m.Steady(bytecode.FailUnreached, func(in *bytecode.Instr) {
		vm.Fail("%s: it reads the time of the milestone %s, which has not been reached", e.m.Code.Texts[in.B], e.At(e.m.Fixeds[in.A]).qualified())
	})
}

// Milestone is the state of one of the last world's.
func (e *Economy) Milestone(id bytecode.ThingID) *Milestone { return e.things[id].kind.(*Milestone) }

// MilestonesByName lists every world's milestones under the names that a run's state has them by.
func (e *Economy) MilestonesByName() map[string][]bytecode.ThingID {
	named := map[string][]bytecode.ThingID{}
	for id := range e.m.Code.Things {
		if t := &e.m.Code.Things[id]; t.Kind == bytecode.Milestone && !t.Local {
			name := seated(t.Name, t.Seat)
			named[name] = append(named[name], bytecode.ThingID(id))
		}
	}
	return named
}

// Reached reports whether it has been.
func (g *Milestone) Reached() bool { return g.reached }

// Reach notes that it is reached on the present tick.
func (g *Milestone) Reach() {
	g.reached, g.tick, g.played = true, g.m.Tick, g.e.Played(g.Seat)
	g.touch()
	g.tell(view.Achieved, one)
}

func (g *Milestone) read(field bytecode.Field) num.Number {
	g.m.Depend(&g.changed)
	switch field {
	case bytecode.Reached:
		return bytecode.Truth(g.reached).Number()
	case bytecode.Time:
		return num.FromInt(g.tick).Div(sixty)
	}
	return g.plain.read(field)
}

func (g *Milestone) span(field bytecode.Field, _ int64) (bytecode.Interval, bool) {
	return g.steady(field)
}

func (g *Milestone) save(saved *snapshot.Thing, _ snapshot.Keys) bool {
	if g.reached {
		saved.Reached = &g.tick
	}
	if g.played != nil {
		saved.Count = num.FromInt(*g.played)
	}
	return true
}

func (g *Milestone) restore(saved *snapshot.Thing, _ *snapshot.Index) {
	if saved.Reached != nil {
		if g.reached, g.tick = true, *saved.Reached; g.e.Player(int(g.Seat)) != nil {
			g.played = new(ticks.Whole(saved.Count))
		}
	}
}

func (g *Milestone) carry(old kind, _ *carry.Match) bool {
	from := old.(*Milestone)
	g.reached, g.tick, g.played = from.reached, from.tick, from.played
	return true
}

// countPlayed follows an edit that adds or removes the Player. Until there was one, all time was time played.
func (g *Milestone) countPlayed() {
	if g.e.Player(int(g.Seat)) == nil {
		g.played = nil
	} else if g.reached && g.played == nil {
		g.played = new(g.tick)
	}
}

func (g *Milestone) report(r *Report) {
	if g.reached {
		r.Milestones[g.qualified()] = g.tick
	}
	if g.played != nil {
		r.Played[g.qualified()] = *g.played
	}
}

func (g *Milestone) outline(o *view.Outline) {
	if !g.reached {
		o.Unreached = append(o.Unreached, g.named())
	}
}

func (g *Milestone) show(v *view.Run) {
	v.Milestones = append(v.Milestones, view.Milestone{Place: g.place(), Name: g.Name, Reached: g.reached, Tick: g.tick, Played: g.played})
}

// withMilestones adds a mark for each that the last world has reached.
func (e *Economy) withMilestones(marks []view.Mark) []view.Mark {
	for _, t := range e.world {
		if g, is := t.kind.(*Milestone); is && g.reached {
			marks = append(marks, view.Mark{Tick: g.tick, Kind: "milestone", Name: t.qualified(), Count: 1})
		}
	}
	return marks
}

// withTarget adds a milestone's target, unless it has none, or the parameters give it no time above zero.
func (e *Economy) withTarget(targets []view.Target, t *bytecode.Thing) []view.Target {
	var due int64
	if t.Target != 0 {
		_ = e.m.Try(func() { due = ticks.Span(e.m.Number(t.Target)).Tick() })
	}
	if due == 0 {
		return targets
	}
	return append(targets, view.Target{Place: e.m.Place(t.Site), Name: seated(t.Name, t.Seat), Ticks: due, Played: t.TargetPlayed})
}
