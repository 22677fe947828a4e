package sim

import (
	"cmp"
	"slices"

	"tickloom/sim/bytecode"
)

// A FlowSession is the events of one graph, the Idle graph or a world's, and what they remember.
type FlowSession struct {
	script     *bytecode.Script
	milestones []trigger
	whens      []trigger
	actions    []trigger
	bots       []bot
	// listeners holds the On Signal and On Action nodes of each signal.
	listeners [][]listener
}

// A trigger is an event with a condition.
type trigger struct {
	*bytecode.Event
	condition live
	// was is what a When's condition was when it was last read.
	was bool
}

type listener struct {
	site bytecode.SiteID
	// action is set if the listener is an On Action.
	action *trigger
}

func (s *Session) newFlowSession(index int32) *FlowSession {
	script := &s.code.Scripts[index]
	fs := &FlowSession{
		script: script, milestones: newTriggers(script.Milestones), whens: newTriggers(script.Whens),
		actions: make([]trigger, len(script.Actions)), bots: make([]bot, len(script.Bots)),
		listeners: make([][]listener, len(s.code.Signals)),
	}
	for i := range script.Bots {
		b := &script.Bots[i]
		fs.bots[i] = bot{Bot: b, picker: &s.code.Pickers[b.Picker], active: live{code: b.Code}, stale: true}
	}
	for _, event := range script.Listeners {
		fs.listeners[event.Signal] = append(fs.listeners[event.Signal], listener{site: event.Site})
	}
	for i := range script.Actions {
		event := &script.Actions[i].Event
		fs.actions[i] = trigger{Event: event, condition: live{code: event.Code}}
		fs.listeners[event.Signal] = append(fs.listeners[event.Signal], listener{event.Site, &fs.actions[i]})
	}
	for _, list := range fs.listeners {
		slices.SortStableFunc(list, func(a, b listener) int { return cmp.Compare(a.site, b.site) })
	}
	return fs
}

func newTriggers(events []bytecode.Event) []trigger {
	triggers := make([]trigger, len(events))
	for i := range events {
		triggers[i] = trigger{Event: &events[i], condition: live{code: events[i].Code}}
	}
	return triggers
}

// forgetWorld makes the Idle graph's events ready for another world.
func (fs *FlowSession) forgetWorld(s *Session) {
	for i := range fs.whens {
		if when := &fs.whens[i]; s.code.Routines[when.Code].Traits&bytecode.ReadsWorld != 0 {
			when.was = false
		}
	}
	for i := range fs.bots {
		fs.bots[i].rest()
	}
}

// flowSessions lists the graphs whose events can fire, in the order that breaks ties.
func (s *Session) flowSessions(buffer *[2]*FlowSession) []*FlowSession {
	buffer[1] = s.idle
	if w := s.blackboard.world; w != nil {
		buffer[0] = w.flows
		return buffer[:]
	}
	return buffer[1:]
}

// gone reports whether a flow has disposed the world that these events belong to.
func (s *Session) gone(fs *FlowSession) bool {
	return fs != s.idle && (s.blackboard.world == nil || s.blackboard.world.flows != fs)
}
