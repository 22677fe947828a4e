package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/carry"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// Carry gives a script's things the states that they had before an edit. Those that are new start as the world now is.
func (e *Economy) Carry(old *Economy, script int32, match *carry.Match) {
	declared, carried := &e.m.Code.Scripts[script], map[bytecode.ThingID]bool{}
	for _, id := range declared.Things {
		t, from := e.things[id], old.things[match.Before(id)]
		if e.m.At = t.Site; from == nil || !t.kind.carry(from.kind, match) {
			continue
		}
		if carried[id] = true; t.sale != nil && from.sale != nil {
			t.sale.bought, t.sale.noted = from.sale.bought, from.sale.noted
		}
	}
	for _, id := range declared.Init {
		if !carried[id] {
			e.things[id].start()
		}
	}
	for _, id := range declared.Things {
		if st := e.things[id].stock; st != nil && !carried[id] {
			st.meetCap()
		}
	}
	if script == bytecode.IdleScript {
		return
	}
	for _, p := range e.players {
		p.reschedule()
	}
	for _, t := range e.world {
		switch kind := t.kind.(type) {
		case *recipe:
			kind.finishUntimed()
		case *Milestone:
			kind.countPlayed()
		}
	}
	e.SettleJobs()
}

// SayGone notes the things that an edit has removed, if they had anything to lose.
func (e *Economy) SayGone(match *carry.Match) {
	for _, t := range e.things {
		if t == nil || match.Thing(t.ID) != bytecode.None || t.Name == "" {
			continue
		}
		if t.stock != nil && !t.stock.amount().IsZero() || t.sale != nil && !t.sale.bought.IsZero() || t.Kind == bytecode.UnitKind || t.Kind == bytecode.Variable {
			match.Say("%s is no longer in the project, and so is gone from the run.", t.qualified())
		}
	}
}

// SayCut notes what lower caps and limits take away. The next tick has been foreseen.
func (e *Economy) SayCut(old *Economy, match *carry.Match) {
	for _, t := range e.world {
		var over bool
		switch kind := t.kind.(type) {
		case *resource:
			over = t.stock.next.capped && t.stock.base.Cmp(t.stock.next.cap) > 0
		case *store:
			var held num.Number
			for _, st := range kind.members {
				held = held.Add(st.base)
			}
			over = held.Cmp(kind.planned) > 0
		case *job:
			if from := old.things[match.Before(t.ID)]; from != nil && kind.assigned.Cmp(from.job().assigned) < 0 {
				match.Say("%s can no longer keep all its workers, and is down to %s.", t.qualified(), kind.assigned)
			}
		}
		if over {
			match.Say("%s holds more than its new cap, and loses the rest.", t.qualified())
		}
	}
}

// ForSale reports whether it has a price.
func (t *Thing) ForSale() bool { return t.sale != nil }

// newStart is its starting value, if that depends on nothing that a run changes.
func (t *Thing) newStart() (start vm.Value, settled bool) {
	if t.Initial == 0 || t.m.Code.Routines[t.Initial].Traits != 0 {
		return start, false
	}
	result := t.m.Evaluate(t.Initial)
	return t.m.Load(result.Type, result.Reg), true
}

func (t *Thing) sayNewStart(match *carry.Match) {
	match.Say("%s keeps what it has. Its new starting value counts from a restart, or a prestige that resets it.", t.Name)
}

// carry takes what a stock holds and has earned. Its course is planned anew.
func (st *stock) carry(old *stock, match *carry.Match) {
	now := old.m.Tick
	gained := old.gained(now)
	st.start, st.cachedAt = old.start, -1
	st.anchored = anchored{anchor: now, base: old.Held(now), earned: old.earned.Add(gained), lifetime: old.lifetime.Add(gained)}
	if start, settled := st.thing.newStart(); settled && start.Number.Cmp(st.start) != 0 {
		st.start = start.Number
		st.thing.sayNewStart(match)
	}
}
