package sim

import (
	"cmp"
	"slices"

	"tickloom/sim/bytecode"
)

const maxWaiting = 10_000

// A flow is one thread of control. It is plain data, so that it can be snapshotted while it waits.
type flow struct {
	// origin is the event that began it, and site where it goes on from.
	origin, site bytecode.SiteID
	loops        []loop
	outputs      []output
	waiting      bool
	// serial orders the flows that wait at one node.
	serial uint64

	// The rest is what it waits for.
	timer timer
	until live
	order order
	// begun and end are the ticks of a Fast Forward.
	begun, end int64
	reached    bool
}

// A loop is a Repeat, a While or a Sequence that a flow is inside.
type loop struct {
	site         bytecode.SiteID
	index, count int64
	// since is how much of the budget was spent when it began.
	since int64
}

// An output is what an acting node last gave in one flow.
type output struct {
	slot  int32
	value value
}

// A slot is what an acting node last gave in any flow.
type slot struct {
	changed source
	value   value
	set     bool
	// index is where the running flow has its own value, if it has one there.
	index int
}

// A schedule is all that waits.
type schedule struct {
	timers, delays timerHeap
	// undated are the Delays begun within a batch of ticks, whose instant is not known until it ends.
	undated                   []*flow
	waiters, savers, forwards waitList
	// held are the flows that go on once the tick is done.
	held    []*flow
	skip    *skip
	signals queue
	// playspeedSignal is the index of the SetPlayspeed signal, or -1 if no node names it.
	playspeedSignal int32

	waiting int
	serials uint64
	spare   []*flow

	inTick bool
	// planning is true while the next tick's rates are worked out.
	planning bool
	// interrupted is true once a tick has changed how time goes on.
	interrupted bool
}

func (s *Session) newFlow(event bytecode.SiteID) *flow {
	var f *flow
	if last := len(s.spare) - 1; last >= 0 {
		f, s.spare = s.spare[last], s.spare[:last]
	} else {
		f = &flow{}
	}
	f.origin, f.site = event, event
	return f
}

func (s *Session) release(f *flow) {
	f.loops, f.outputs, f.waiting = f.loops[:0], f.outputs[:0], false
	f.until.drop()
	f.order.drop()
	s.spare = append(s.spare, f)
}

// run runs a flow until it ends or waits.
func (s *Session) run(f *flow) {
	if f.waiting {
		f.waiting = false
		s.waiting--
		s.enter(f)
	}
	outer := s.cx
	s.cx = frame{flow: f}
	s.exec(s.code.Flow, s.code.Sites[f.site].Resume)
	s.cx = outer
	if !f.waiting {
		s.release(f)
	}
}

// fire runs a flow, and then the flows that its signals begin.
func (s *Session) fire(f *flow) {
	s.run(f)
	if !s.signals.empty() {
		s.deliver()
	}
}

// suspend makes a flow wait at a site. The caller puts it where it will be found.
func (s *Session) suspend(f *flow, site bytecode.SiteID) {
	if s.waiting++; s.waiting > maxWaiting {
		s.fail("more than 10,000 flows are waiting; an event that fires while its earlier flow waits begins another")
	}
	s.serials++
	f.site, f.waiting, f.serial, f.reached = site, true, s.serials, false
	for i := range f.loops {
		f.loops[i].since = 0
	}
}

// enter points the slots at a flow's own outputs.
func (s *Session) enter(f *flow) {
	for i, o := range f.outputs {
		s.slots[o.slot].index = i
	}
}

func (s *Session) own(f *flow, slot int32) *value {
	if i := s.slots[slot].index; f != nil && i < len(f.outputs) && f.outputs[i].slot == slot {
		return &f.outputs[i].value
	}
	return nil
}

func (s *Session) keep(f *flow, index int32, v value) {
	slot := &s.slots[index]
	slot.value, slot.set = v, true
	s.touch(&slot.changed)
	if own := s.own(f, index); own != nil {
		*own = v
	} else {
		slot.index, f.outputs = len(f.outputs), append(f.outputs, output{index, v})
	}
}

// recall gives an acting node's last output in this flow, else in any, else none.
func (s *Session) recall(index int32) *value {
	if own := s.own(s.cx.flow, index); own != nil {
		return own
	}
	slot := &s.slots[index]
	s.depend(&slot.changed)
	return &slot.value
}

// A waitList holds flows in the order that breaks ties: by node, then by when they began to wait.
type waitList []*flow

// after is the index of the first flow that comes after a place in the order.
func (l waitList) after(site bytecode.SiteID, serial uint64) int {
	i, _ := slices.BinarySearchFunc(l, site, func(f *flow, site bytecode.SiteID) int {
		return cmp.Or(cmp.Compare(f.site, site), cmp.Compare(f.serial, serial), -1)
	})
	return i
}

func (l *waitList) add(f *flow) { *l = slices.Insert(*l, l.after(f.site, f.serial), f) }
