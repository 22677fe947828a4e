package flow

import (
	"cmp"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/economy"
	"tickloom/sim/internal/memo"
	"tickloom/sim/internal/vm"
	"tickloom/sim/num"
)

// Events are those of one graph, the Idle graph or a world's, and what they remember.
type Events struct {
	script     *bytecode.Script
	milestones []goal
	whens      []trigger
	// These say which milestones and whens may have changed.
	stirredMilestones, stirredWhens memo.Flags
	actions                         []Action
	// ticks lists the On Ticks of a world, and then those of the Idle graph.
	ticks []bytecode.SiteID
	bots  []economy.Bot
	// listeners holds the On Signal and On Action nodes of each signal.
	listeners [][]listener
}

// A trigger is a When.
type trigger struct {
	*bytecode.Event
	condition vm.Input
	// was is what the condition was when it was last read.
	was bool
}

// A goal is a milestone's condition.
type goal struct {
	site      bytecode.SiteID
	condition vm.Input
	milestone *economy.Milestone
}

// An Action is a player's button.
type Action struct {
	*bytecode.Action
	condition vm.Input
}

// Enabled reports whether it can be pressed now.
func (a *Action) Enabled() bool { return a.condition.Truth() }

type listener struct {
	site bytecode.SiteID
	// action is set if the listener is an On Action.
	action *Action
}

// NewEvents readies the events of a script whose things exist.
func (s *Scheduler) NewEvents(index int32) *Events {
	script := &s.m.Code.Scripts[index]
	e := &Events{
		script: script, milestones: make([]goal, len(script.Milestones)), whens: make([]trigger, len(script.Whens)),
		actions: make([]Action, len(script.Actions)), bots: s.economy.Bots(index), listeners: make([][]listener, len(s.m.Code.Signals)),
		stirredMilestones: memo.NewFlags(len(script.Milestones)), stirredWhens: memo.NewFlags(len(script.Whens)),
	}
	condition := func(event *bytecode.Event) vm.Input { return s.m.Input(event.Code, bytecode.None) }
	for i, event := range script.Milestones {
		e.milestones[i] = goal{event.Site, condition(&event), s.economy.Milestone(event.Thing)}
		e.stirredMilestones.Attach(i, &e.milestones[i].condition.Memo)
	}
	for i := range script.Whens {
		e.whens[i] = trigger{Event: &script.Whens[i], condition: condition(&script.Whens[i])}
		e.stirredWhens.Attach(i, &e.whens[i].condition.Memo)
	}
	for _, event := range slices.Concat(script.Ticks, s.m.Code.Scripts[bytecode.IdleScript].Ticks) {
		e.ticks = append(e.ticks, event.Site)
	}
	for _, event := range script.Listeners {
		e.listeners[event.Signal] = append(e.listeners[event.Signal], listener{site: event.Site})
	}
	for i := range script.Actions {
		action := &script.Actions[i]
		e.actions[i] = Action{action, condition(&action.Event)}
		e.listeners[action.Signal] = append(e.listeners[action.Signal], listener{action.Site, &e.actions[i]})
	}
	for _, list := range e.listeners {
		slices.SortStableFunc(list, func(a, b listener) int { return cmp.Compare(a.site, b.site) })
	}
	return e
}

// graphs lists the events that can fire, in the order that breaks ties.
func (s *Scheduler) graphs(buffer *[2]*Events) []*Events {
	if buffer[0], buffer[1] = s.World, s.Idle; s.World == nil {
		return buffer[1:]
	}
	return buffer[:]
}

// gone reports whether a flow has disposed the world that these events belong to.
func (s *Scheduler) gone(e *Events) bool { return e != s.Idle && e != s.World }

// Actions lists every seat's buttons.
func (s *Scheduler) Actions() (list []*Action) {
	for _, e := range s.graphs(&[2]*Events{}) {
		for i := range e.actions {
			list = append(list, &e.actions[i])
		}
	}
	return list
}

// Press runs an On Action for a seat, if it allows that now.
func (s *Scheduler) Press(action *Action, seat int, x, y num.Fixed) {
	if action.Enabled() {
		s.m.Result = vm.Value{Number: num.FromInt(int64(max(seat, 1))), X: x, Y: y}
		s.run(s.newFlow(action.Site))
	}
}

// Ticking reports whether the present world or the Idle graph has an On Tick.
func (s *Scheduler) Ticking() bool { return len(s.World.ticks) > 0 }

// Restless names an event that fires on every tick, if one does.
func (s *Scheduler) Restless() (site bytecode.SiteID, reason string) {
	for _, e := range s.graphs(&[2]*Events{}) {
		if ticks := e.script.Ticks; len(ticks) > 0 {
			return ticks[0].Site, "On Tick runs on every tick"
		}
	}
	for _, t := range s.timers {
		if t.flow == nil && t.period.Tick() <= 2 {
			return t.site, "it fires on most ticks"
		}
	}
	return 0, ""
}
