package flowmap

import (
	"cmp"
	"slices"
	"strings"

	"tickloom/sim/bytecode"
)

// linkFlows adds an arrow for each Change Resource and Spawn: from the event that leads to it, or the units that do it.
func (e *economy) linkFlows() {
	for _, loop := range e.code.Loops {
		if e.code.Things[loop.Kind].Script != e.script {
			continue
		}
		units, body := placeOfThing(e.code, loop.Kind), e.code.Routines[loop.Body].Code
		for pc := range body {
			e.linkDeed(body, pc, units, nil)
		}
		e.sway(slices.DeleteFunc(slices.Clone(e.sourcesOf(loop.Body)), func(s source) bool { return s.through == "" }), units, "")
	}
	for _, script := range [...]*bytecode.Script{&e.code.Scripts[e.script], &e.code.Scripts[bytecode.IdleScript]} {
		// What On Start does is part of how things begin, and no flow of goods.
		events := slices.Concat(script.Ticks, script.Timers, script.Whens, script.Listeners, script.Milestones)
		for _, action := range script.Actions {
			events = append(events, action.Event)
		}
		for _, bot := range script.Bots {
			events = append(events, bot.Event)
		}
		for _, event := range script.Starts {
			if e.repeats(event) {
				events = append(events, event)
			}
		}
		for _, event := range events {
			at := placeOf(e.code, event.Site)
			for _, pc := range e.reach(event) {
				e.linkDeed(e.code.Flow, pc, at, func() { e.addEvent(at.whole()) })
			}
		}
	}
}

// repeats reports whether an event's flow waits, and so goes on after the start.
func (e *economy) repeats(event bytecode.Event) bool {
	return slices.ContainsFunc(e.reach(event), func(pc int) bool {
		op := e.code.Flow[pc].Op
		return op == bytecode.Wait || op == bytecode.WaitUntil
	})
}

// reach lists the instructions that an event's flow can come to.
func (e *economy) reach(event bytecode.Event) []int {
	flow := e.code.Flow
	var found []int
	seen := map[int]bool{}
	for next := []int{int(e.code.Sites[event.Site].Resume)}; len(next) > 0; {
		pc := next[len(next)-1]
		if next = next[:len(next)-1]; pc <= 0 || pc >= len(flow) || seen[pc] {
			continue
		}
		seen[pc], found = true, append(found, pc)
		in := flow[pc]
		if in.Op.Info().A == bytecode.Address {
			next = append(next, int(in.A))
		}
		switch in.Op {
		case bytecode.Jump, bytecode.Return, bytecode.Fail:
		case bytecode.Step:
			for i := range int(in.B) {
				next = append(next, pc+1+i)
			}
		default:
			next = append(next, pc+1)
		}
	}
	slices.Sort(found)
	return found
}

// linkDeed adds the arrow of one instruction, if it has one. It calls prepare first, unless that is nil.
func (e *economy) linkDeed(code []bytecode.Instr, pc int, doer Place, prepare func()) {
	in := code[pc]
	id := e.thingIn(code[:pc], in.Op == bytecode.Change, in.A)
	if in.Op == bytecode.Spawn {
		id = bytecode.ThingID(in.A)
	}
	if id == bytecode.None || e.code.Things[id].Script != e.script || placeOfThing(e.code, id) == doer {
		return
	}
	if prepare != nil {
		prepare()
	}
	l := link{ends: ends{doer, placeOfThing(e.code, id), Changes}, written: placeOf(e.code, in.Site)}
	if amount := e.typed(l.written, "amount"); amount != "" {
		size, negative := strings.CutPrefix(amount, "-")
		if l.against, l.caption = negative, "+"+size; negative {
			l.caption = "−" + size
		}
	}
	e.join(l)
}

// addEvent gives an event a box, unless it has one, as a milestone does.
func (e *economy) addEvent(at Place) {
	n := e.nodes[at]
	if e.byNode[at] != nil || n == nil {
		return
	}
	g := &group{Place: at, kind: Event, name: e.typed(at, "name")}
	switch n.Type {
	case "gameplay.action":
		g.caption = "By hand"
	case "gameplay.every":
		g.name, g.caption = cmp.Or(g.name, "Every"), cmp.Or(e.typed(at, "seconds"), "0")
		if strings.Trim(g.caption, "0123456789.") == "" {
			g.caption += " s"
		}
	case "gameplay.when":
		g.name, g.caption = "When", e.typed(at, "condition")
	case "gameplay.onSignal":
		g.caption = "On a signal"
	case "gameplay.tick":
		g.name, g.caption = "Each tick", "Flow"
	default:
		g.caption = "Flow"
	}
	g.name = cmp.Or(g.name, "Flow")
	e.add(g)
}
