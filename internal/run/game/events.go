package game

import (
	"slices"

	"tickloom/sim"
	"tickloom/sim/view"
)

// keptEvents is how many wait at least for a host that is slow to take them, or never does.
const keptEvents = 1000

// Faulted is the type of the event by which a run ends in a fault. Its item is the message.
const Faulted view.EventType = "fault"

// An Event is a [view.Event] without the balances, which a screen reads for itself.
type Event struct {
	Type  view.EventType `json:"type"`
	Tick  int64          `json:"tick"`
	Item  string         `json:"item"`
	Count string         `json:"count,omitempty"`
	Seat  int            `json:"seat,omitempty"`
}

type events struct {
	waiting []Event
	faulted bool
}

func (e *events) hear(event view.Event) {
	if len(e.waiting) == 2*keptEvents {
		// A bot's week of purchases must not crowd out the milestones among them.
		old := slices.DeleteFunc(slices.Clone(e.waiting[:keptEvents]), func(old Event) bool { return old.Type != view.Achieved })
		e.waiting = append(old[max(len(old)-keptEvents/2, 0):], e.waiting[keptEvents:]...)
	}
	e.waiting = append(e.waiting, Event{event.Type, event.Tick, event.Item, event.Count, event.Seat})
}

func (e *events) noteFault(session *sim.Session) {
	if fault := session.Fault(); fault != nil && !e.faulted {
		e.faulted = true
		e.waiting = append(e.waiting, Event{Type: Faulted, Tick: fault.Tick, Item: fault.Error()})
	}
}

// Events takes what has happened since the last call, the oldest first.
func (g *Game) Events() []Event {
	taken := append([]Event{}, g.events.waiting...)
	g.events.waiting = g.events.waiting[:0]
	return taken
}

// NextEvent takes the oldest event, if there is one.
func (g *Game) NextEvent() (event Event, found bool) {
	if len(g.events.waiting) == 0 {
		return event, false
	}
	event, g.events.waiting = g.events.waiting[0], g.events.waiting[1:]
	return event, true
}
