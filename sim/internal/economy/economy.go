// Package economy owns the things of a run: their state, how they produce, what they cost, and the bots that buy them.
//
// Each kind of thing is one file, listed in thing.go. Kinds are built from parts that several
// share: a stock, a producer and a sale. Formulas are read through the machine's inputs, and
// the machine comes back here only through the handlers that [New] gives it.
package economy

import (
	"tickloom/sim/bytecode"
	"tickloom/sim/internal/journal"
	"tickloom/sim/internal/ticks"
	"tickloom/sim/internal/units"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
	"tickloom/sim/view"
)

var zero, one, sixty = num.FromInt(0), num.FromInt(1), num.FromInt(ticks.PerSecond)

// An Economy is the Idle graph's things and the last world's.
type Economy struct {
	// Network is what time does to the last world's stocks.
	Network *Network
	// Conditions visits each condition that flows wait on, with the value at which it sets nothing off, and each item that they save up for.
	Conditions func(visit func(condition *vm.Input, quiet bool), saved func(item *Thing))
	// Rewind has the Every at a site begin its period again.
	Rewind func(site bytecode.SiteID)
	// Listener, unless nil, is told of each purchase, prestige and milestone.
	Listener func(view.Event)

	m       *vm.Machine
	herd    *units.Herd
	journal *journal.Journal
	// things is indexed by id, and world lists those of the last world, even once it is disposed.
	things, world []*Thing
	disposed      bool
	series        []journal.Series
	crews         []*crew
	players       []*Player
	// idles is true if being away can slow production.
	idles    bool
	nextMove int64

	// timed are the last world's recipes that take time, and misses is that of the row of a loot that is being weighed.
	timed  []*recipe
	misses int64

	idleBots, worldBots []Bot
	choice              choice
	// supposed is what the trials under way have changed, and spree the bulk purchase that one is of.
	supposed []supposition
	spree    *spree
	marks    uint64
}

// New makes the Idle graph's things, all zero, and has them do the machine's operations on things.
func New(m *vm.Machine, herd *units.Herd, j *journal.Journal) *Economy {
	e := &Economy{m: m, herd: herd, journal: j, things: make([]*Thing, len(m.Code.Things))}
	e.create(bytecode.IdleScript)
	e.idleBots = e.newBots(bytecode.IdleScript)
	m.Moving(bytecode.Read, e.read, e.readSpan)
	e.handleVariables()
	e.handleStocks()
	e.handleSales()
	e.handleDeed(bytecode.Sell, "sell", CheckSale)
	e.handleLoot()
	e.handlePicks()
	e.handleLayers()
	e.handleJobs()
	e.handleMilestones()
	e.handleUnitKinds()
	return e
}

// NewWorld makes the things of a script, all zero, in place of the last world's.
func (e *Economy) NewWorld(script int32) {
	for _, t := range e.world {
		e.things[t.ID] = nil
	}
	e.herd.Begin(script)
	e.crews, e.players, e.idles, e.nextMove = nil, nil, false, ticks.Never
	e.timed = nil
	e.world, e.disposed, e.series = e.create(script), false, nil
	e.worldBots, e.Network = e.newBots(script), newNetwork(e, script)
	// Making a world is dear, so a loop that makes worlds must use its budget up sooner.
	e.m.Spent += int64(100 * (1 + len(e.world)))
}

// Dispose ends the last world. It can still be looked at, but no flow can use it.
func (e *Economy) Dispose() {
	e.disposed = true
	for i := range e.idleBots {
		e.idleBots[i].rest()
	}
}

func (e *Economy) create(script int32) []*Thing {
	ids := e.m.Code.Scripts[script].Things
	things := make([]*Thing, len(ids))
	for i, id := range ids {
		things[i] = newThing(e, id)
		e.things[id] = things[i]
	}
	for _, t := range things {
		t.kind.link()
	}
	return things
}

// Initialize gives a script's things their starting values.
func (e *Economy) Initialize(script int32) {
	for _, id := range e.m.Code.Scripts[script].Init {
		e.things[id].start()
	}
	if script != bytecode.IdleScript {
		// A cap may read any starting value, so stocks meet their caps last.
		for _, st := range e.Network.driven {
			st.meetCap()
		}
		e.Network.meetStores()
		for _, p := range e.players {
			p.startDay()
		}
	}
}

// Thing is the state of a definition, or nil if its world is not the last one made.
func (e *Economy) Thing(id bytecode.ThingID) *Thing { return e.things[id] }

// At is the thing in a ref register.
func (e *Economy) At(ref num.Fixed) *Thing {
	if ref <= 0 {
		vm.Fail("this ref holds nothing; test it with exists() first")
	}
	if bytecode.IsUnit(ref) {
		vm.Fail("this ref holds a unit, %s, but a definition is needed", e.herd.Name(ref))
	}
	t := e.things[ref]
	if t == nil || e.disposed && e.m.Frame.Thread != nil && t.Script != bytecode.IdleScript {
		vm.Fail("%w: %s belongs to a world that has been disposed", vm.ErrInvalidOperation, e.m.Code.Things[ref].Name)
	}
	return t
}

func (e *Economy) read(in *bytecode.Instr) {
	t, field := e.At(e.m.Fixeds[in.B]), bytecode.Field(in.C)
	if priced := e.m.Frame.Priced; priced != bytecode.None {
		e.things[priced].sale.noteRead(t, field)
	}
	e.m.Numbers[in.A] = t.kind.read(field)
}

func (e *Economy) readSpan(in *bytecode.Instr, through int64) bool {
	m, t, field := e.m, e.At(e.m.Fixeds[in.B]), bytecode.Field(in.C)
	if m.Frame.Tracing && t.ID == m.Frame.Priced && (field == bytecode.Owned || field == bytecode.Bought) {
		m.SetCurve(in.A, bytecode.Counting(t.kind.read(field), t.sale.steps))
		return true
	}
	span, bounded := t.kind.span(field, through)
	m.SetRange(in.A, e.widen(t, field, span))
	return bounded
}

// widen is [spree.widen], while one is being tried.
func (e *Economy) widen(t *Thing, field bytecode.Field, span bytecode.Interval) bytecode.Interval {
	if e.spree == nil {
		return span
	}
	return e.spree.widen(t, field, span)
}

// newMark gives a mark that no thing has yet.
func (e *Economy) newMark() uint64 {
	e.marks++
	return e.marks
}
