package flow

import (
	"maps"
	"slices"

	"tickloom/sim/bytecode"
)

// An Unchecked is an Expect that no flow has come to, and the site of a flow that waits, or waited, ahead of it.
type Unchecked struct{ Expect, Waiting bytecode.SiteID }

// A lead is an address at which a waiting flow would go on, with its site, and its world if there is one.
type lead struct {
	address int32
	waiting bytecode.SiteID
	world   *bytecode.Script
}

// leads lists each lead once, so the list stays short however many worlds come and go.
type leads struct {
	list  []lead
	known map[lead]bool
}

func newLeads() *leads { return &leads{known: map[lead]bool{}} }

// addLeads adds where a flow would go on: after its wait, and in what is left of each loop that it is inside.
func (s *Scheduler) addLeads(to *leads, f *flow) {
	code := s.m.Code
	add := func(address int32) {
		l := lead{address: address, waiting: f.Site}
		if s.World != nil {
			l.world = s.World.script
		}
		if !to.known[l] {
			to.list, to.known[l] = append(to.list, l), true
		}
	}
	add(code.Sites[f.Site].Resume)
	for _, loop := range f.Loops {
		top := code.Sites[loop.Site].Resume
		switch in := &code.Flow[top]; {
		case in.Op == bytecode.Step:
			for step := loop.Index; step < int64(in.B); step++ {
				add(top + 1 + int32(step))
			}
		case in.Op == bytecode.Turn && loop.Index >= loop.Count:
			add(in.A)
		default:
			add(top)
		}
	}
}

// Unchecked lists, in order, the Expects that have never been checked though a flow waits
// ahead of them, or did until its world was disposed. It follows both ways of every branch.
func (s *Scheduler) Unchecked() (list []Unchecked) {
	present := newLeads()
	for _, f := range s.waitingFlows() {
		s.addLeads(present, f)
	}
	w := walk{
		code: s.m.Code, playspeedSignal: s.playspeedSignal, seen: make([]bool, len(s.m.Code.Flow)),
		sent: make([]bool, len(s.m.Code.Signals)), listeners: make([][]bytecode.SiteID, len(s.m.Code.Signals)),
		heard: map[*bytecode.Script]bool{}, expects: map[bytecode.SiteID]bytecode.SiteID{},
	}
	w.listenTo(s.Idle.script)
	for _, l := range slices.Concat(present.list, s.dropped.list) {
		w.waiting, w.pending = l.waiting, append(w.pending, l.address)
		w.listenTo(l.world)
		w.finish()
	}
	for _, site := range slices.Sorted(maps.Keys(w.expects)) {
		if !s.m.HasVisited(site) {
			list = append(list, Unchecked{site, w.expects[site]})
		}
	}
	return list
}

// A walk goes through all the code that some flows could come to, each instruction once.
type walk struct {
	code            *bytecode.Program
	playspeedSignal int32
	// waiting is the site of the flow that is being followed.
	waiting bytecode.SiteID
	pending []int32
	seen    []bool
	// sent marks the signals met so far, and listeners holds those of each in the scripts that are heard.
	sent      []bool
	listeners [][]bytecode.SiteID
	heard     map[*bytecode.Script]bool
	// expects gives the waiting site from which each Expect was first met.
	expects map[bytecode.SiteID]bytecode.SiteID
}

func (w *walk) begin(event bytecode.SiteID) {
	w.pending = append(w.pending, w.code.Sites[event].Resume)
}

func (w *walk) listenTo(script *bytecode.Script) {
	if script == nil || w.heard[script] {
		return
	}
	w.heard[script] = true
	events := slices.Clone(script.Listeners)
	for _, action := range script.Actions {
		events = append(events, action.Event)
	}
	for _, event := range events {
		if w.listeners[event.Signal] = append(w.listeners[event.Signal], event.Site); w.sent[event.Signal] {
			w.begin(event.Site)
		}
	}
}

func (w *walk) send(signal int32) {
	if signal < 0 || w.sent[signal] {
		return
	}
	w.sent[signal] = true
	for _, site := range w.listeners[signal] {
		w.begin(site)
	}
}

// finish follows all that is pending. A Return ends a path, since a loop's other ways are taken where it begins.
func (w *walk) finish() {
	for len(w.pending) > 0 {
		last := len(w.pending) - 1
		address := w.pending[last]
		if w.pending = w.pending[:last]; w.seen[address] {
			continue
		}
		w.seen[address] = true
		in := &w.code.Flow[address]
		w.meet(in)
		if in.Op.Info().A == bytecode.Address {
			w.pending = append(w.pending, in.A)
		}
		switch in.Op {
		case bytecode.Return, bytecode.Jump:
		case bytecode.Step:
			for step := range in.B {
				w.pending = append(w.pending, address+1+step)
			}
		default:
			w.pending = append(w.pending, address+1)
		}
	}
}

// meet notes an Expect, or the flows that an instruction begins.
func (w *walk) meet(in *bytecode.Instr) {
	switch in.Op {
	case bytecode.Fail:
		if _, met := w.expects[in.Site]; !met {
			w.expects[in.Site] = w.waiting
		}
	case bytecode.Signal:
		w.send(in.A)
	case bytecode.SetPlayspeed:
		w.send(w.playspeedSignal)
	case bytecode.MakeWorld:
		script := &w.code.Scripts[in.A]
		w.listenTo(script)
		for _, event := range script.Starts {
			w.begin(event.Site)
		}
	case bytecode.EachUnit:
		body := w.code.Routines[w.code.Loops[in.A].Body].Code
		for i := range body {
			w.meet(&body[i])
		}
	}
}
