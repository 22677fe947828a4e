// Package flow owns the flows of a run: the events that begin them, what they wait for, and the order in which they go on.
package flow

import (
	"cmp"
	"slices"

	"tickloom/sim/bytecode"
	"tickloom/sim/internal/economy"
	"tickloom/sim/internal/journal"
	"tickloom/sim/internal/snapshot"
	"tickloom/sim/internal/units"
	"tickloom/sim/internal/vm"
)

const maxWaiting = 10_000

// A Scheduler is all that waits, and all that can fire.
type Scheduler struct {
	// Idle holds the Idle graph's events, and World the present world's, or nil.
	Idle, World *Events
	// Skip is the one under way, if a player has asked for one.
	Skip *snapshot.Skip
	// Interrupted is set by a tick that changes how time goes on.
	Interrupted bool
	// HearPlayspeed is given each SetPlayspeed signal as it is sent.
	HearPlayspeed func(speed int)
	// Records are the results of the run, in the order of the program's.
	Records []vm.Typed
	// Runner runs the unit loops.
	Runner *units.Runner

	m       *vm.Machine
	economy *economy.Economy
	running *flow
	inTick  bool

	timers, delays timerHeap
	// undated are the Delays begun within a batch of ticks, whose instant is not known until it ends.
	undated                   []*flow
	waiters, savers, forwards waitList
	// held are the flows that go on once the tick is done.
	held    []*flow
	signals queue
	// playspeedSignal is the index of the SetPlayspeed signal, or -1 if no node names it.
	playspeedSignal int32
	// dropped is where the flows that have gone with their worlds would have gone on.
	dropped *leads

	waiting int
	serials uint64
	spare   []*flow
}

// A flow is one thread of control, and what it waits for.
type flow struct {
	vm.Thread
	// serial orders the flows that wait at one node.
	serial uint64
	// bytes is the memory that it is counted as while it waits.
	bytes int64

	timer timer
	until vm.Input
	order economy.Order
	// begun and end are the ticks of a Fast Forward.
	begun, end int64
	reached    bool
}

// New readies the Idle graph's events, and has the scheduler do the machine's operations on flows.
func New(m *vm.Machine, e *economy.Economy, j *journal.Journal) *Scheduler {
	s := &Scheduler{
		m: m, economy: e, Records: make([]vm.Typed, len(m.Code.Records)), dropped: newLeads(),
		playspeedSignal: int32(slices.Index(m.Code.Signals, playspeedSignalName)),
	}
	s.Idle, e.Conditions, e.Rewind = s.NewEvents(bytecode.IdleScript), s.conditions, s.rewind
	typed := func(in *bytecode.Instr) vm.Typed { return vm.Typed{Type: in.Type, Value: m.Load(in.Type, in.B)} }
	m.Action(bytecode.Record, func(in *bytecode.Instr) { s.Records[in.A] = typed(in) })
	m.Action(bytecode.Log, func(in *bytecode.Instr) {
		j.Log(journal.Line{Site: in.Site, Tick: m.Tick, Text: in.A, Value: typed(in)})
	})
	m.Action(bytecode.Signal, s.send)
	m.Action(bytecode.Wait, s.sleep)
	m.Action(bytecode.Delay, s.delay)
	m.Action(bytecode.WaitUntil, s.waitUntil)
	m.Action(bytecode.Buy, s.buy)
	m.Action(bytecode.Hold, func(in *bytecode.Instr) {
		if s.inTick {
			s.held = append(s.held, s.suspend(s.running, in.Site))
		}
	})
	return s
}

// Start runs the Idle graph's On Start flows.
func (s *Scheduler) Start() {
	for _, event := range s.Idle.script.Starts {
		s.fire(s.newFlow(event.Site))
		s.Conclude()
	}
	s.Conclude()
}

// StartWorld runs a new world's On Start flows, and starts the Everys on its clock.
func (s *Scheduler) StartWorld() {
	for _, event := range s.World.script.Starts {
		s.run(s.newFlow(event.Site))
	}
	s.startTimers(s.World)
	s.startTimers(s.Idle)
}

// DropWorld drops the flows that wait on the world: its own, and the Idle
// graph's that wait for its time, its names or a purchase.
func (s *Scheduler) DropWorld() {
	code := s.m.Code
	readsWorld := func(routine bytecode.Code) bool { return code.Routines[routine].Traits&bytecode.ReadsWorld != 0 }
	drop := func(f *flow) bool {
		if site := &code.Sites[f.Site]; site.Waits == bytecode.WaitUntil && site.Script == bytecode.IdleScript && !readsWorld(site.Until) {
			return false
		}
		s.addLeads(s.dropped, f)
		s.unlist(f)
		s.release(f)
		return true
	}
	for _, t := range s.timers {
		if t.flow != nil {
			drop(t.flow)
		}
	}
	s.World, s.timers, s.waiters, s.savers = nil, nil, slices.DeleteFunc(s.waiters, drop), slices.DeleteFunc(s.savers, drop)
	for i := range s.Idle.whens {
		if when := &s.Idle.whens[i]; readsWorld(when.Code) {
			when.was = false
			when.condition.Drop()
		}
	}
}

// Tick runs the steps of the machine's new tick that are flows: timers, On Ticks and conditions.
func (s *Scheduler) Tick() {
	tick := s.m.Tick
	s.inTick = true
	if len(s.timers) > 0 {
		s.fireTimers(tick)
	}
	for _, site := range s.World.ticks {
		s.fire(s.newFlow(site))
	}
	for _, f := range s.forwards {
		s.m.Memos.Stirred = s.m.Memos.Stirred || tick >= f.end
	}
	if s.m.Memos.Stirred {
		s.settle()
	}
	s.inTick = false
	if s.Skip != nil && tick >= s.Skip.End {
		s.Skip, s.Interrupted = nil, true
	}
}

// Abandon forgets what was under way when the run ended in the middle of it.
func (s *Scheduler) Abandon() { s.running, s.inTick, s.signals, s.held = nil, false, queue{}, nil }

func (s *Scheduler) newFlow(event bytecode.SiteID) *flow {
	var f *flow
	if last := len(s.spare) - 1; last >= 0 {
		f, s.spare = s.spare[last], s.spare[:last]
	} else {
		f = &flow{}
	}
	f.Origin, f.Site = event, event
	return f
}

func (s *Scheduler) release(f *flow) {
	f.Loops, f.Outputs, f.Waiting = f.Loops[:0], f.Outputs[:0], false
	f.until.Drop()
	f.order.Drop()
	s.spare = append(s.spare, f)
}

// run runs a flow until it ends or waits.
func (s *Scheduler) run(f *flow) {
	if f.Waiting {
		s.unlist(f)
	}
	outer := s.running
	s.running = f
	s.m.Run(&f.Thread)
	if s.running = outer; !f.Waiting {
		s.release(f)
	}
}

// fire runs a flow, and then the flows that its signals begin.
func (s *Scheduler) fire(f *flow) {
	s.run(f)
	if !s.signals.empty() {
		s.Deliver()
	}
}

// suspend makes a flow wait at a site. The caller puts it where it will be found.
func (s *Scheduler) suspend(f *flow, site bytecode.SiteID) *flow {
	if s.waiting++; s.waiting > maxWaiting {
		vm.Fail("more than 10,000 flows are waiting; an event that fires while its earlier flow waits begins another")
	}
	// These take in a snapshot's text.
	const flowBytes, partBytes = 1000, 400
	f.bytes = flowBytes + partBytes*int64(len(f.Outputs)+len(f.Loops))
	s.m.Memory.Flows += f.bytes
	s.m.Memory.Reserve(0)
	s.serials++
	f.serial, f.reached = s.serials, false
	f.Suspend(site)
	return f
}

// unlist stops counting a flow as one that waits.
func (s *Scheduler) unlist(f *flow) {
	s.waiting--
	s.m.Memory.Flows -= f.bytes
}

// A waitList holds flows in the order that breaks ties: by node, then by when they began to wait.
type waitList []*flow

// after is the index of the first flow that comes after a place in the order.
func (l waitList) after(site bytecode.SiteID, serial uint64) int {
	i, _ := slices.BinarySearchFunc(l, site, func(f *flow, site bytecode.SiteID) int {
		return cmp.Or(cmp.Compare(f.Site, site), cmp.Compare(f.serial, serial), -1)
	})
	return i
}

func (l *waitList) add(f *flow) { *l = slices.Insert(*l, l.after(f.Site, f.serial), f) }
